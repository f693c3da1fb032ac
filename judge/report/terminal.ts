import { visible } from "./visible.ts";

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
export function quoted(lines: string[], focus = 0): string[] {
  const start = focus < MAX_LINES - 2 ? 0 : focus - 3;
  const part = lines.slice(start, start + MAX_LINES).map((line) => `│ ${line}`);
  return [...(start > 0 ? ["│ …"] : []), ...part, ...(start + MAX_LINES < lines.length ? ["│ …"] : [])];
}
