// What a page loads, and the code that stands in it.
import { type DefaultTreeAdapterTypes as Tree, parse } from "parse5";
import type { SourceFile } from "../../analysis/source-file.ts";
import { CLASSIC_TYPE, inlineName, pathOf } from "../../value/environment.ts";

const IMPORTED = /(?<=\b(?:from|import)\s*\(?\s*["'])\.{0,2}\/[^"'\n]+(?=["'](?!\s*\+))/g;
const LINKED = /(?<=["'=])[^"'=<>\n]{1,200}\.html?\b/gi;

export interface PageCode {
  /** The paths of the scripts that it loads from its own host. */
  scripts: string[];
  /** Each inline script and handler, at the line and column that it has in the page. */
  inline: SourceFile[];
  /** The paths that its inline modules import. */
  imported: string[];
  /** The HTML itself. */
  texts: string[];
}

function placed(html: string, start: number, code: string): string {
  const before = html.slice(0, start);
  return "\n".repeat(before.split("\n").length - 1) + " ".repeat(start - before.lastIndexOf("\n") - 1) + code;
}

interface HtmlFile {
  path: string;
  name: string;
  text?: string;
}

/** The code of a page, and of those in its folder or below that it leads to. */
export function codeInSite(start: HtmlFile, files: HtmlFile[]): PageCode {
  const folder = start.path.replace(/[^/]*$/, "");
  const pages = new Map([[start.path, start]]);
  for (const { path, text = "" } of pages.values())
    for (const address of text.match(LINKED) ?? []) {
      const target = pathOf(address, path);
      const page = files.find((own) => own.path === target && target.startsWith(folder));
      if (page && !pages.has(page.path)) pages.set(page.path, page);
    }
  const all = [...pages.values()].map(({ text = "", path, name }) => codeIn(text, path, name));
  return {
    scripts: all.flatMap(({ scripts }) => scripts),
    inline: all.flatMap(({ inline }) => inline),
    imported: all.flatMap(({ imported }) => imported),
    texts: all.flatMap(({ texts }) => texts),
  };
}

/** `path` is the page's place on its host, and `name` that of its file. */
export function codeIn(html: string, path: string, name: string): PageCode {
  const found: PageCode = { scripts: [], inline: [], imported: [], texts: [html] };
  const left: Tree.Node[] = [parse(html, { sourceCodeLocationInfo: true })];
  for (let node = left.pop(); node; node = left.pop()) {
    if ("childNodes" in node) for (const child of node.childNodes.toReversed()) left.push(child);
    if (!("attrs" in node) || !node.sourceCodeLocation) continue;
    const { attrs, sourceCodeLocation: location } = node;
    const valueOf = (wanted: string): string | undefined => attrs.find((own) => own.name === wanted)?.value;
    for (const { name: key, value } of attrs.filter((own) => /^on[a-z]+$/.test(own.name))) {
      const { startOffset, endOffset } = location.attrs?.[key] ?? location;
      const start =
        startOffset + (/^[^=]*=\s*["']?/.exec(html.slice(startOffset, endOffset))?.[0].length ?? 0);
      found.inline.push({ name: inlineName(name, start, false), text: placed(html, start, value) });
    }
    const type = (valueOf("type") ?? "").trim().toLowerCase();
    if (node.tagName !== "script" || (type !== "module" && !CLASSIC_TYPE.test(type))) continue;
    const [source, start] = [valueOf("src"), location.startTag!.endOffset];
    const code = node.childNodes.map((own) => ("value" in own ? own.value : "")).join("");
    if (source !== undefined) found.scripts.push(...[pathOf(source, path) ?? []].flat());
    else if (code.trim()) {
      found.inline.push({
        name: inlineName(name, start, type === "module"),
        text: placed(html, start, code),
      });
      found.imported.push(...(code.match(IMPORTED) ?? []).flatMap((own) => pathOf(own, path) ?? []));
    }
  }
  return found;
}
