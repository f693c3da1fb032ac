import type { Messages } from "../messages/catalogue.ts";
import { commonPrefixLength } from "../value/difference.ts";
import { excerpt } from "../value/show.ts";
import { checkLabel, extraOutput, failedChecks, isTextCheck } from "./digest.ts";
import { type Piece, markDifferences } from "./marks.ts";
import { visible } from "./visible.ts";
import type { Check, Hint, ShownCase } from "./schema.ts";

const MAX_LINES = 12;
const CODES = {
  bold: 1,
  dim: 2,
  red: 31,
  green: 32,
  yellow: 33,
  cyan: 36,
  markedRed: "1;4;31",
  markedGreen: "1;4;32",
};

export interface Terminal {
  colour: boolean;
  columns: number;
}

export const PLAIN: Terminal = { colour: false, columns: 100 };

export function paint({ colour }: Terminal, style: keyof typeof CODES, text: string): string {
  return colour ? text.replace(/[^\n]+/g, (line) => `\x1b[${CODES[style]}m${line}\x1b[0m`) : text;
}

export function indent(lines: string[], by = "  "): string[] {
  return lines.map((line) => (line ? by + line : line));
}

/** Breaks between words. The lines of a student's text get a bar, so that none starts as a CI command does. */
export function wrap(text: string, columns: number): string[] {
  const [first = "", ...rest] = visible(text).replace(/\n$/, "").split("\n");
  const width = Math.max(30, columns);
  const lines = first.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "gu")) ?? [];
  return [...lines.map((line) => (line.startsWith("::") ? `│ ${line}` : line)), ...quoted(rest)];
}

/** A block of text, cut down to the lines around `focus`. */
function quoted(lines: string[], focus = 0): string[] {
  const start = focus < MAX_LINES - 2 ? 0 : focus - 3;
  const part = lines.slice(start, start + MAX_LINES).map((line) => `│ ${line}`);
  return [...(start > 0 ? ["│ …"] : []), ...part, ...(start + MAX_LINES < lines.length ? ["│ …"] : [])];
}

function block(label: string, text: string, terminal: Terminal, focus = 0): string[] {
  return [paint(terminal, "dim", `${label}:`), ...quoted(text.replace(/\n$/, "").split("\n"), focus)];
}

function checkLines(check: Check, words: Messages, terminal: Terminal): string[] {
  const { view } = words;
  if (check.channel === "exception" && check.expected === "")
    return wrap(check.actual, terminal.columns).map((line) => paint(terminal, "red", line));
  const width = Math.max(view.expected.length, view.actual.length) + 2;
  const isBlock = isTextCheck(check) || `${check.expected}${check.actual}`.includes("\n");
  const focus = commonPrefixLength(check.expected, check.actual);
  const fit = (text: string): string =>
    isBlock ? text : excerpt(text, Math.max(40, terminal.columns - width - 2), focus);
  const [wanted, found] = markDifferences(fit(check.expected), fit(check.actual));
  const join = (pieces: Piece[], style: "markedGreen" | "markedRed"): string =>
    pieces.map(({ text, differs }) => (differs ? paint(terminal, style, text) : text)).join("") ||
    paint(terminal, "dim", view.nothing);
  const [expected, actual] = [join(wanted, "markedGreen"), join(found, "markedRed")];

  if (isBlock) {
    const line = check.expected.slice(0, focus).split("\n").length - 1;
    const label = (side: string): string => `${checkLabel(check, words)}, ${side}`;
    return [
      ...block(label(view.expected), expected, terminal, line),
      ...block(label(view.actual), actual, terminal, line),
    ];
  }
  // Without colour, carets mark the difference: under the actual value, or else above it, for what it lacks.
  const carets = (pieces: Piece[]): string[] => {
    const marks = pieces
      .map(({ text, differs }) => (differs ? "^" : " ").repeat([...text].length))
      .join("")
      .trimEnd();
    return marks && !terminal.colour && pieces.some(({ differs }) => !differs)
      ? [" ".repeat(width) + marks]
      : [];
  };
  return [
    ...(check.channel === "return" ? [] : [paint(terminal, "dim", `${checkLabel(check, words)}:`)]),
    paint(terminal, "dim", view.expected.padEnd(width)) + expected,
    ...(carets(found).length > 0 ? [] : carets(wanted)),
    paint(terminal, "dim", view.actual.padEnd(width)) + actual,
    ...carets(found),
  ];
}

export function hintLines(hints: Hint[], words: Messages, terminal: Terminal): string[] {
  const label = `${words.view.hint}: `;
  const lead = (index: number): string =>
    index === 0 ? paint(terminal, "cyan", label) : " ".repeat(label.length);
  return hints.flatMap(({ text }) =>
    wrap(text, terminal.columns - label.length).map((line, index) => lead(index) + line),
  );
}

/** What there is to say about one case, below its call. */
export function caseDetails(testCase: ShownCase, words: Messages, terminal: Terminal): string[] {
  const output = extraOutput(testCase);
  return [
    ...(testCase.stdin ? block(words.view.input, visible(testCase.stdin), terminal) : []),
    ...failedChecks(testCase).flatMap((check) => checkLines(check, words, terminal)),
    ...(output
      ? block(
          words.view.printed,
          visible(output).replace(/.+/g, (line) => excerpt(line, 2 * terminal.columns)),
          terminal,
        )
      : []),
    ...hintLines(testCase.hints, words, terminal),
  ];
}

/** A case's explanation for the formats that hold plain text. */
export function explainCase(testCase: ShownCase, words: Messages): string {
  const heading = [testCase.description, testCase.input].flatMap((text) => (text ? [visible(text)] : []));
  return [...heading, ...caseDetails(testCase, words, PLAIN)].join("\n");
}

export function oneLine(text: string, length: number): string {
  return excerpt(visible(text).replace(/\s*\n\s*/g, " ↵ "), length);
}

/** Tells a case from its neighbours in one line. Programs differ only in their input. */
export function caseTitle({ input, stdin }: ShownCase, length: number): string {
  return oneLine(stdin ? `${input} < ${JSON.stringify(stdin)}` : input, length);
}
