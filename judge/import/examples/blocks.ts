// The parts of a statement in which TypeScript can stand.
import markdownIt from "markdown-it";
import type { DefaultTreeAdapterMap } from "parse5";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { type TextLine, htmlLines, numbered, parseHtml } from "../doctest/lines.ts";

export type CodeBlock = TextLine[];

/** A block that names any other language is no concern of ours. */
const LANGUAGE =
  /^([cm]?[jt]sx?|(type|java|ecma)script|es6|node(js)?|(\w+-)?repl|console|(plain-?)?(te?xt)?|sh|bash|shell(-?session)?|terminal)$/i;

function htmlBlocks(file: string, html: string, first: number): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  const collect = (node: DefaultTreeAdapterMap["node"]): void => {
    const at = node.sourceCodeLocation;
    const isCode = node.nodeName === "pre" || node.nodeName === "code";
    if (!isCode || !at) return "childNodes" in node ? node.childNodes.forEach(collect) : undefined;
    const source = html.slice(at.startOffset, at.endOffset);
    const language = /\blang(?:uage)?-([\w+#-]+)/.exec(source.slice(0, 300))?.[1] ?? "";
    const isBlock = node.nodeName === "pre" || /\n|<br/i.test(source);
    if (isBlock && LANGUAGE.test(language)) blocks.push(htmlLines(file, source, first + at.startLine - 1));
  };
  collect(parseHtml(file, html, first));
  return blocks;
}

/** Outside a code block, only a paragraph that starts with a call and a comment is taken for code. */
const BARE_EXAMPLE = /^(?:(?:const|let|var) .*\n)*[\w$. ]+\(.*\);? *(?:\n *)?\/\//;

function markdownBlocks(file: string, text: string): CodeBlock[] {
  const reader = markdownIt({ html: true }).disable("inline");
  return reader.parse(text, {}).flatMap(({ type, map, info, content }) => {
    const first = (map?.[0] ?? 0) + 1;
    if (type === "html_block") return htmlBlocks(file, content, first);
    if (type === "code_block" || (type === "inline" && BARE_EXAMPLE.test(content)))
      return [numbered(content, first)];
    const language = /^\{?\.?([\w+#-]*)/.exec(info.trim())![1]!;
    return type === "fence" && LANGUAGE.test(language) ? [numbered(content, first + 1)] : [];
  });
}

/** In plain text a line that starts with `>` is a prompt, and no quotation. */
function paragraphs(text: string): CodeBlock[] {
  const blocks: CodeBlock[] = [[]];
  for (const line of numbered(text)) {
    const startsSession = /^\s*>/.test(line.text) && !/^\s*>/.test(blocks.at(-1)![0]?.text ?? ">");
    if (!line.text.trim() || startsSession) blocks.push([]);
    if (line.text.trim()) blocks.at(-1)!.push(line);
  }
  return blocks;
}

/** The file's extension says how to read it. */
export function blocksOf(file: string, text: string): CodeBlock[] {
  if (/\.(pyi?|in)$/i.test(file)) return [];
  if (/\.x?html?$/i.test(file)) return htmlBlocks(file, text, 1);
  if (SOURCE_FILE.test(file)) return [numbered(text)];
  return /\.txt$/i.test(file) && !/^(```|~~~)/m.test(text) ? paragraphs(text) : markdownBlocks(file, text);
}
