// From the text of answers.yaml to what was written for each question. Nothing here has a type yet.
import { isMap, isScalar, isSeq, parseDocument } from "yaml";

export type WrittenAnswer = string | WrittenAnswer[] | { entries: [key: string, value: WrittenAnswer][] };

interface AnswerSheet {
  /** In the file's order. A key may come twice. */
  entries: [key: string, value: WrittenAnswer][];
  fault?: "too-long" | "no-answers";
}

const MAX_ANSWERS_LENGTH = 200_000;
const MAX_LINES = 5000;
const MAX_DEPTH = 12;

/** Throws for what a student hardly means as YAML: an alias, an anchor or a tag, as in `*p`, `&x` and `!done`. */
function convert(node: unknown, source: string, depth: number): WrittenAnswer {
  if (node === null) return "";
  if (!(isScalar(node) || isSeq(node) || isMap(node)) || node.anchor || node.tag || depth > MAX_DEPTH)
    throw new SyntaxError();
  const inner = (part: unknown): WrittenAnswer => convert(part, source, depth + 1);
  if (isSeq(node)) return node.items.map(inner);
  if (isMap(node))
    return { entries: node.items.map(({ key, value }) => [flowText(inner(key), true), inner(value)]) };
  // YAML would fold the rows of a table into one line.
  if (node.type === "PLAIN") return withoutIndents(source.slice(node.range![0], node.range![1]));
  return String(node.value ?? "");
}

function withoutIndents(text: string): string {
  return text
    .trim()
    .split("\n")
    .map((line) => line.trim())
    .join("\n");
}

/** Undefined where the text is no plain YAML. */
export function parseWritten(source: string): WrittenAnswer | undefined {
  if (source.length > MAX_ANSWERS_LENGTH) return undefined;
  try {
    const document = parseDocument(source, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
    return document.errors.length > 0 ? undefined : convert(document.contents, source, 0);
  } catch {
    return undefined;
  }
}

export function entriesIn(written: WrittenAnswer | undefined): AnswerSheet["entries"] | undefined {
  return typeof written === "object" && !Array.isArray(written) ? written.entries : undefined;
}

/** On one line, as YAML. Text that stands alone gets no quotes. */
export function flowText(written: WrittenAnswer, standsAlone = false): string {
  if (Array.isArray(written)) return `[${written.map((item) => flowText(item)).join(", ")}]`;
  if (typeof written !== "string")
    return `{${written.entries.map(([key, value]) => `${flowText(key)}: ${flowText(value)}`).join(", ")}}`;
  const isPlain = /^-?[\p{L}\p{N}_.+][\p{L}\p{N}_.+ -]*$/u.test(written) && !written.endsWith(" ");
  return standsAlone || isPlain ? written : JSON.stringify(written);
}

/** All that stands after each id, up to the next one. */
function passagesIn(source: string, isId: (key: string) => boolean): [key: string, body: string][] {
  const parts: { key: string; indent: number; lines: string[] }[] = [];
  for (const line of source.split("\n")) {
    const [, indent = "", key = "", rest] =
      /^([ \t]*)["']?([^\s:：="']+)["']?[ \t]*[:：=](.*)$/.exec(line) ?? [];
    const last = parts.at(-1);
    const isNew = rest !== undefined && isId(key) && indent.length <= (last?.indent ?? Infinity) + 1;
    if (isNew) parts.push({ key, indent: indent.length, lines: [rest.trim()] });
    else if (!/^(#|```|---\s*$|\.\.\.\s*$)/.test(line))
      last?.lines.push(line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)));
  }
  return parts.map(({ key, lines }) => [key, lines.join("\n")]);
}

/** Each answer is read by itself, so that one slip does not cost the others. What is no YAML is taken as text. */
function entriesByLine(source: string, isId: (key: string) => boolean): AnswerSheet["entries"] {
  return passagesIn(source, isId).map(([key, body]) => {
    const [only, other] = entriesIn(parseWritten(`key: ${body}`)) ?? [];
    return [key, only && !other ? only[1] : withoutIndents(body.replace(/^[|>][-+]?\n/, ""))];
  });
}

/** Each answer that starts as plain text, whole. YAML would cut a sentence at a `#`, or at a line with a colon. */
export function proseIn(text: string, isId: (key: string) => boolean): [key: string, prose: string][] {
  return passagesIn(normalised(text), isId)
    .filter(([, body]) => /^\s*[^\s"'|>]/.test(body))
    .map(([key, body]) => [key, withoutIndents(body)]);
}

function normalised(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** `isId` tells the start of an answer from a line of another, in a file that is no proper YAML. */
export function readSheet(text: string, isId: (key: string) => boolean): AnswerSheet {
  const source = normalised(text);
  if (source.length > MAX_ANSWERS_LENGTH || source.split("\n").length > MAX_LINES)
    return { entries: [], fault: "too-long" };
  const whole = parseWritten(source);
  if (whole === "") return { entries: [] };
  const proper = entriesIn(whole);
  if (proper?.every(([key]) => isId(key))) return { entries: proper };
  // An editor or a web page may have left no-break spaces.
  const entries = entriesByLine(source.replaceAll("\u00a0", " "), isId);
  const known = proper?.filter(([key]) => isId(key)) ?? [];
  if (proper && known.length >= entries.length) return { entries: proper };
  return entries.length > 0 ? { entries } : { entries, fault: "no-answers" };
}
