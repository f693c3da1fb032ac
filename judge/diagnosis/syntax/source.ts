// Text that does not parse has no tree, so it is read by lines.
import type { Splice } from "../../analysis/splice.ts";
import { type Told, family } from "../rule.ts";

export interface SourceLine {
  number: number;
  start: number;
  raw: string;
  /** As long as `raw` up to its last code, with comments and the insides of strings blanked. */
  code: string;
  indent: number;
}

/** A fault that may be there, and the edits that would mend it. They never add or remove a line. */
export interface SyntaxSuspect extends Told {
  at: number;
  edits: Splice[];
  /** The mended line is surely what the student meant, and may be shown. */
  isShown?: boolean;
  /** Nothing in the text points to it, so only the parser can bear it out. */
  isGuess?: boolean;
}

/** A source, and the place where the parser gave up on it. */
export interface Broken {
  file: string;
  text: string;
  /** All of `text`, blanked like a line's `code`. */
  code: string;
  /** Those that hold code. */
  lines: SourceLine[];
  offset: number;
  message: string;
  /** The line of `offset`, and then the one before it. */
  near: SourceLine[];
}

/** Its finder is asked each time that the parser gives up. */
export const syntaxRule = family<[broken: Broken], Iterable<SyntaxSuspect>>();

const NOT_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<=#)[ \t].*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\[^]|[^`\\])*`?|(?<=[(,=:!&|] ?|return )\/(?:\\.|\[[^\]\n]{0,99}\]|[^/\\\n[]){1,200}\//g;

function blanked(text: string): string {
  return text.replace(NOT_CODE, (found) => {
    if (/^(\/[/*]|\s)/.test(found)) return found.replace(/[^\n]/g, " ");
    const inside = found.slice(1, -1).replace(/[^\n]/g, found[0] === "`" ? " " : "_");
    return found.length < 2 ? found : found[0] + inside + (found.at(-1) === found[0] ? found[0] : "_");
  });
}

export function brokenAt(file: string, text: string, offset: number, message: string): Broken {
  const code = blanked(text);
  let next = 0;
  const all = text.split("\n").map((raw, index): SourceLine => {
    const start = next;
    next += raw.length + 1;
    return {
      number: index + 1,
      start,
      raw: raw.trimEnd(),
      code: code.slice(start, next - 1).trimEnd(),
      indent: /^\s*/.exec(raw)![0].replaceAll("\t", "    ").length,
    };
  });
  const lines = all.filter((line) => line.code !== "");
  const near = lines.filter(({ start }) => start <= offset).slice(-2);
  return { file, text, code, lines, offset, message, near: near.reverse() };
}

export const endOf = ({ start, code }: SourceLine): number => start + code.length;
export const replace = (start: number, length: number, text: string): Splice => ({
  start,
  end: start + length,
  text,
});
export const countOf = (text: string, sign: string): number => text.split(sign).length - 1;

/** The last line of what is indented under `head`, or else `head` itself. */
export function lastUnder(head: SourceLine, lines: SourceLine[]): SourceLine {
  let index = lines.indexOf(head);
  while ((lines[index + 1]?.indent ?? -1) > head.indent) index++;
  return lines[index]!;
}

/** The end of the code before `offset`. */
export const endBefore = ({ code }: Broken, offset: number): number => code.slice(0, offset).trimEnd().length;
