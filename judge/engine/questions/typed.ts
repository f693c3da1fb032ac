// Numbers, lists and tables as a person types them. Each reader gives undefined for what it cannot read.
import { type WrittenAnswer, entriesIn, flowText, parseWritten } from "./written.ts";

const QUOTED = /^(?:"([^]*)"|'([^]*)'|[“„]([^]*)[”“]|‘([^]*)’|`([^]*)`)$/;
/** A cell up to the next separator, which does not count between quotes. */
const CELL = /\s*(?:"(?:[^"\\]|\\.)*"|'[^']*'|“[^“”]*”|‘[^‘’]*’)\s*(?=[,;\t]|$)|[^,;\t]*/y;
const EMPTY_ROW = /^[-–—]?$/;

export function isBlank(written: WrittenAnswer): boolean {
  return typeof written === "string" && written.trim() === "";
}

export function unquoted(text: string): string {
  const trimmed = text.trim();
  const inner = QUOTED.exec(trimmed)?.slice(1).join("");
  if (inner === undefined) return trimmed;
  const parsed = trimmed.startsWith('"') ? parseWritten(trimmed) : undefined;
  return typeof parsed === "string" ? parsed : inner;
}

/** The number in JavaScript's spelling. A lone point or comma is the decimal one. */
export function numberIn(written: WrittenAnswer): string | undefined {
  if (typeof written !== "string" || written.length > 1000) return undefined;
  const text = unquoted(written).replace(/[−–]/g, "-");
  const [, sign, rest = ""] = /^([-+]?)\s*([^]*)$/.exec(text)!;
  const signed = (digits: string): string => (sign === "-" ? `-${digits}` : digits);
  if (/^(\.?inf|infinity|oneindig|∞)$/i.test(rest)) return signed("Infinity");
  if (/^\.?nan$/i.test(rest)) return "NaN";
  if (/^(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(rest)) return signed(rest.replace(",", "."));
  const [, whole, separator, point, decimals = ""] =
    /^([1-9]\d{0,2}([\s_'.,])\d{3}(?:\2\d{3})*)(?:([.,])(\d+))?$/.exec(rest) ?? [];
  if (whole && separator !== point) return signed(whole.replace(/\D/g, "") + (point ? `.${decimals}` : ""));
  const [, above, below] = /^(\d+) ?\/ ?([1-9]\d*)$/.exec(rest) ?? [];
  return above && signed(String(Number(above) / Number(below)));
}

export function booleanIn(written: WrittenAnswer): boolean | undefined {
  const word = typeof written === "string" ? unquoted(written).replace(/\.$/, "") : "";
  if (/^(true|yes|y|ja|j|waar|juist)$/i.test(word)) return true;
  return /^(false|no|n|nee|neen|onwaar|niet waar|onjuist|fout)$/i.test(word) ? false : undefined;
}

/** Semicolons or tabs, where there are any, part the cells. A comma is then free to be a decimal one. */
function cellsOf(line: string): string[] {
  const pieces: { text: string; separator?: string }[] = [];
  for (let at = 0; at <= line.length; at = CELL.lastIndex + 1) {
    CELL.lastIndex = at;
    pieces.push({ text: CELL.exec(line)![0], separator: line[CELL.lastIndex] });
  }
  const commaParts = !pieces.some(({ separator }) => separator === ";" || separator === "\t");
  const cells = [""];
  for (const { text, separator } of pieces) {
    const joins = separator === "," && !commaParts;
    cells[cells.length - 1] += joins ? `${text},` : text;
    if (separator && !joins) cells.push("");
  }
  if (cells.at(-1)!.trim() === "") cells.pop();
  return cells.map((cell) => cell.trim());
}

/** The items of a list, or the cells of a row. */
export function itemsIn(written: WrittenAnswer): WrittenAnswer[] | undefined {
  if (typeof written !== "string") return Array.isArray(written) ? written : undefined;
  const text = written.trim();
  if (EMPTY_ROW.test(text)) return [];
  const inner = /^(?:\[([^]*)\]|\{([^]*)\}|\(([^()]*)\))$/.exec(text)?.slice(1).join("");
  if (inner === undefined && /^\[[^\]]*$/.test(text)) return undefined;
  const parsed = inner !== undefined && /[[{]/.test(inner) ? parseWritten(text) : undefined;
  if (Array.isArray(parsed)) return parsed;
  return (inner ?? text).split("\n").flatMap((line) => cellsOf(line.trim()));
}

/** The rows of a table, each still as it was written. */
export function rowsIn(written: WrittenAnswer): WrittenAnswer[] | undefined {
  if (typeof written !== "string") return Array.isArray(written) ? written : undefined;
  const text = written.trim();
  const flow = /^\[\s*\[/.test(text) ? text : /^\[.*\]\s*,\s*\[/.test(text) ? `[${text}]` : undefined;
  if (flow === undefined) return written.split("\n");
  const parsed = parseWritten(flow);
  return Array.isArray(parsed) ? parsed : undefined;
}

/** A mapping, or a list of any depth, which is typed as YAML or JSON. */
export function structureIn(written: WrittenAnswer): WrittenAnswer | undefined {
  const parsed = typeof written === "string" ? parseWritten(written) : written;
  return Array.isArray(parsed) || entriesIn(parsed) ? parsed : undefined;
}

/** The line that `itemsIn` reads as these cells. */
export function rowText(cells: WrittenAnswer[]): string {
  if (cells.some((cell) => typeof cell !== "string")) return flowText(cells);
  return cells.length === 0 ? "-" : cells.map((cell) => flowText(cell)).join(", ");
}

/** In any letter case, unless that is all that tells two choices apart. */
export function choiceIn(written: WrittenAnswer, choices: string[]): string | undefined {
  if (typeof written !== "string") return choices.find((choice) => choice === flowText(written));
  const fold = (text: string): string => text.normalize().toLowerCase().replace(/\s+/g, " ");
  const alike = choices.filter((choice) => fold(choice) === fold(unquoted(written)));
  const exact = [written.trim(), unquoted(written)].find((text) => choices.includes(text));
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

/** What was ticked. A choice may itself hold a comma. */
export function ticksIn(written: WrittenAnswer, choices: string[]): WrittenAnswer[] {
  if (Array.isArray(written)) return written;
  return choiceIn(written, choices) === undefined ? (itemsIn(written) ?? [written]) : [written];
}
