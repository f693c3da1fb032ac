import { type DefaultTreeAdapterMap, defaultTreeAdapter, parse } from "parse5";
import { escapeFalseTags } from "../../files/html-tags.ts";
import { InputError } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";
import { Enclosures } from "./enclosures.ts";

/** A line of text as a reader sees it, with its number in the file. */
export interface TextLine {
  text: string;
  number: number;
}

type HtmlNode = DefaultTreeAdapterMap["node"];

const MAX_HTML_DEPTH = 1000;
const BLOCK_ELEMENT = /^(p|pre|h\d|li|ul|ol|table|tr|td|th|blockquote|section|details|summary|hr|dd|dt)$/;

export function numbered(text: string, first = 1): TextLine[] {
  return text.split("\n").map((line, index) => ({ text: line, number: first + index }));
}

export function parseHtml(file: string, html: string, first: number): HtmlNode {
  let depth = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPop: () => void depth--,
    onItemPush({ sourceCodeLocation }): void {
      if (++depth <= MAX_HTML_DEPTH) return;
      const line = first + (sourceCodeLocation?.startLine ?? 1) - 1;
      throw new InputError(
        { file, line, column: sourceCodeLocation?.startCol ?? 1 },
        `the HTML is nested more than ${MAX_HTML_DEPTH} deep`,
      );
    },
  };
  return parse(html, { sourceCodeLocationInfo: true, treeAdapter });
}

export function htmlLines(file: string, html: string, first = 1): TextLine[] {
  const lines: TextLine[] = [{ text: "", number: first }];
  const endLine = (): void => void lines.push({ text: "", number: lines.at(-1)!.number });
  const endLineWithText = (): void => (lines.at(-1)!.text.trim() ? endLine() : undefined);

  function addText(text: string, lastLine: number, isPreformatted: boolean, breaksByTag: boolean): void {
    const parts = text.replaceAll("\xa0", " ").split("\n");
    parts.forEach((part, index) => {
      if (index > 0 && (isPreformatted || !breaksByTag)) endLine();
      const current = lines.at(-1)!;
      if (!current.text.trim()) current.number = first + lastLine - parts.length + index;
      current.text += index > 0 && breaksByTag && !isPreformatted ? part.trimStart() : part;
    });
  }

  function collect(node: HtmlNode, isPreformatted: boolean): void {
    if (node.nodeName === "br") return endLine();
    if (!("childNodes" in node) || /^(script|style|head)$/.test(node.nodeName)) return;
    const isBlock = BLOCK_ELEMENT.test(node.nodeName);
    const inPre = isPreformatted || node.nodeName === "pre";
    const breaksByTag = node.childNodes.some(({ nodeName }) => nodeName === "br" || nodeName === "div");
    if (isBlock) lines.push({ text: "", number: first }, { text: "", number: first });
    else if (node.nodeName === "div") endLineWithText();
    for (const child of node.childNodes) {
      if ("value" in child) addText(child.value, child.sourceCodeLocation?.endLine ?? 1, inPre, breaksByTag);
      else collect(child, inPre);
    }
    if (isBlock) lines.push({ text: "", number: first }, { text: "", number: first });
    else if (node.nodeName === "div") endLineWithText();
  }

  collect(parseHtml(file, escapeFalseTags(html), first), false);
  return lines;
}

function unenclosed({ text, number }: TextLine, enclosures: Enclosures): TextLine[] {
  return enclosures.read(text).map((kept) => ({ text: kept, number }));
}

/** A fence is no part of an example's output, but ends it. */
function withoutFences(lines: TextLine[]): TextLine[] {
  const enclosures = new Enclosures();
  return lines.flatMap((line) => unenclosed(line, enclosures));
}

/** A `<pre>` outside the fences is HTML. */
function markdownLines(file: string, text: string): TextLine[] {
  const source = numbered(text);
  const lines: TextLine[] = [];
  const enclosures = new Enclosures();
  for (let index = 0; index < source.length; index++) {
    const line = source[index]!;
    if (!enclosures.isInFence && /^\s*(<\w[^<>]*>\s*)*<pre\b/i.test(line.text)) {
      const start = index;
      while (index < source.length - 1 && !/<\/pre>/i.test(source[index]!.text)) index++;
      const html = source.slice(start, index + 1).map((own) => own.text);
      for (const own of withoutFences(htmlLines(file, html.join("\n"), line.number))) lines.push(own);
    } else lines.push(...unenclosed(line, enclosures));
  }
  return lines;
}

/** Python reads a docstring's escapes before doctest does. Those that would break the example stay as written. */
function unescaped(line: string): string {
  return line.replace(
    /\\(?:([\\"'])|t|x([\da-fA-F]{2})|u([\da-fA-F]{4}))/g,
    (whole, sign?: string, x?: string, u?: string) => {
      if (whole === "\\t") return "\t";
      const character = sign ?? String.fromCharCode(parseInt((x ?? u)!, 16));
      return sign || character > "\xa0" ? character : whole;
    },
  );
}

/** A backslash at the end of a docstring's line joins the next one to it. */
function docstringText(lines: TextLine[]): TextLine[] {
  const joined: TextLine[] = [];
  let continues = false;
  for (const { text, number } of lines) {
    const start: TextLine = continues ? joined.pop()! : { text: "", number };
    continues = text.replaceAll("\\\\", "").endsWith("\\");
    joined.push({ ...start, text: start.text + unescaped(continues ? text.slice(0, -1) : text) });
  }
  return joined;
}

function docstringLines(text: string): TextLine[] {
  const token = /#.*|(\b[rR])?(?:("""|''')((?:\\[^]|[^\\])*?)\2|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/g;
  const positionOf = positionsIn(text);
  return [...text.matchAll(token)].flatMap(({ 1: isRaw, 3: body, index }) => {
    if (body === undefined) return [];
    const lines = numbered(body, positionOf(index).line);
    return [
      ...withoutFences(isRaw ? lines : docstringText(lines)),
      { text: "", number: lines.at(-1)!.number },
    ];
  });
}

/** The lines of a statement in which doctests can stand. The file's extension says how to read it. */
export function linesOf(file: string, text: string): TextLine[] {
  if (/\.x?html?$/i.test(file)) return withoutFences(htmlLines(file, text));
  if (/\.pyi?$/i.test(file)) return docstringLines(text);
  if (!/\.in$/i.test(file)) return markdownLines(file, text);
  // Such a file is no Markdown, unless it was copied from some.
  return /^\s*(```|~~~)/.test(text) ? withoutFences(numbered(text)) : numbered(text);
}
