import type { Messages } from "../messages/catalogue.ts";
import { checkLabel, isTextCheck, isUnexpectedError } from "./checks.ts";
import { markDifferences } from "./differences/marks.ts";
import { type Piece, excerptOf, firstMark, firstMarks, linesOf, textOf } from "./differences/pieces.ts";
import type { Check } from "./schema.ts";
import { type Terminal, indent, paint, quoted, wrap } from "./terminal.ts";

type Side = "expected" | "actual";

function painted(pieces: Piece[], side: Side, terminal: Terminal): string {
  const style = side === "expected" ? "markedGreen" : "markedRed";
  return pieces.map(({ text, differs }) => (differs ? paint(terminal, style, text) : text)).join("");
}

/** Without colour, carets mark the difference: under the actual line, or else the expected one, for what it lacks. */
function caretsFor(wanted: Piece[], found: Piece[], terminal: Terminal): Record<Side, string[]> {
  const under = (pieces: Piece[]): string[] => {
    const marks = pieces
      .map(({ text, differs }) => text.replace(/[^\t]/gu, differs ? "^" : " "))
      .join("")
      .trimEnd();
    return marks && !terminal.colour && pieces.some(({ differs }) => !differs) ? [marks] : [];
  };
  const actual = under(found);
  return { expected: actual.length > 0 ? [] : under(wanted), actual };
}

/** Two texts, each as a block around the first line that differs. */
function blockLines(check: Check, words: Messages, terminal: Terminal): string[] {
  const [wanted, found] = markDifferences(check.expected, check.actual, check.floats);
  const focus = firstMarks(wanted, found);
  const before = [wanted, found].map((pieces, side) => textOf(pieces).slice(0, focus[side]).split("\n"));
  const at = before[0]!.length - 1;
  const fitted = (pieces: Piece[], side: number): Piece[][] =>
    linesOf(pieces).map((line, index) =>
      index === at
        ? excerptOf(line, Math.max(40, terminal.columns - 4), before[side]!.at(-1)!.length)
        : excerptOf(line, 2 * terminal.columns, firstMark(line)),
    );
  const sides = { expected: fitted(wanted, 0), actual: fitted(found, 1) };
  const carets = caretsFor(sides.expected[at] ?? [], sides.actual[at] ?? [], terminal);
  return (["expected", "actual"] as const).flatMap((side) => {
    const lines = sides[side].flatMap((line, index) => [
      painted(line, side, terminal),
      ...(index === at ? carets[side] : []),
    ]);
    return [
      paint(terminal, "dim", `${checkLabel(check, words)}, ${words.view[side]}:`),
      ...quoted(lines.length > 0 ? lines : [paint(terminal, "dim", words.view.nothing)], at),
    ];
  });
}

/** Two values of one line each, one above the other. */
function valueLines(check: Check, words: Messages, terminal: Terminal): string[] {
  const { view } = words;
  const width = Math.max(view.expected.length, view.actual.length) + 2;
  const [wanted, found] = markDifferences(check.expected, check.actual);
  const fitted = (pieces: Piece[]): Piece[] =>
    excerptOf(pieces, Math.max(40, terminal.columns - width - 2), firstMark(wanted, found));
  const sides = { expected: fitted(wanted), actual: fitted(found) };
  const carets = caretsFor(sides.expected, sides.actual, terminal);
  return [
    ...(check.channel === "return" ? [] : [paint(terminal, "dim", `${checkLabel(check, words)}:`)]),
    ...(["expected", "actual"] as const).flatMap((side) => [
      paint(terminal, "dim", view[side].padEnd(width)) +
        (painted(sides[side], side, terminal) || paint(terminal, "dim", view.nothing)),
      ...indent(carets[side], " ".repeat(width)),
    ]),
  ];
}

export function checkLines(check: Check, words: Messages, terminal: Terminal): string[] {
  if (isUnexpectedError(check))
    return wrap(check.actual, terminal.columns).map((line) => paint(terminal, "red", line));
  const isBlock = isTextCheck(check) || `${check.expected}${check.actual}`.includes("\n");
  return (isBlock ? blockLines : valueLines)(check, words, terminal);
}
