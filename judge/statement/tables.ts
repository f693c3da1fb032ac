// markdown-it ends a cell at every bar, also in code or a formula, and drops the cells that the header lacks.
import type { MarkdownIt, StateBlock } from "markdown-it";
import { builtInRule } from "./block-rule.ts";
import { FORMULA } from "./formulas.ts";
import { type MarkdownEnv, lineAt } from "./kramdown.ts";

/** Stands for a bar that ends no cell. markdown-it has taken this character out of the text. */
const MASK = "\0";
const BAR = /(?<!\\)\|/g;
const DELIMITER_ROW = /^[|:-][\s|:-]+$/;
const CODE_OR_FORMULA = new RegExp(
  `(?<![\`\\\\])(\`+)(?!\`).+?(?<!\`)\\1(?!\`)|<(code|kbd|samp|tt)>.*?</\\2>|${FORMULA.source}`,
  "g",
);
/** May be a cell that ends in a backtick, dollars or a bracket, and opens nothing. */
const DOUBTFUL = /^((`+|\$\$|\\\()\s*\||\\\[)/;

const table = builtInRule("table");

function cellsOf(row: string): string[] {
  return row.replace(/^\||(?<!\\)\|$/g, "").split(BAR);
}

function maskInnerBars(row: string, columns: number): string {
  const fits = cellsOf(row).length === columns;
  return row.replace(CODE_OR_FORMULA, (span: string, _ticks: unknown, _tag: unknown, formula?: string) => {
    if (fits && DOUBTFUL.test(span) && span.search(BAR) >= 0) return span;
    // In code `\|` is Markdown for a bar. In a formula it is TeX for a double one.
    return span.replace(formula ? /\|/g : BAR, MASK);
  });
}

/** The last column takes the cells that have none. */
function maskSurplusBars(row: string, columns: number): string {
  const filled = cellsOf(row).findLastIndex((cell) => cell.trim() !== "") + 1;
  let cell = row.startsWith("|") ? -1 : 0;
  return row.replace(BAR, (bar) => (++cell >= columns && cell < filled ? MASK : bar));
}

function maskedTable(state: StateBlock, start: number, end: number, isTrial: boolean): boolean {
  if (start + 2 > end || !DELIMITER_ROW.test(lineAt(state, start + 1))) return false;
  const { src, tokens } = state;
  const columns = cellsOf(lineAt(state, start + 1)).length;
  const overfull: number[] = [];
  let masked = "";
  for (let line = start; line < (isTrial ? start + 1 : end) && !state.isEmpty(line); line++) {
    const row = maskInnerBars(lineAt(state, line), columns);
    const fitted = line === start ? row : maskSurplusBars(row, columns);
    if (fitted !== row) overfull.push(line);
    masked += src.slice(masked.length, state.bMarks[line]! + state.tShift[line]!) + fitted;
  }
  const firstToken = tokens.length;
  state.src = masked + src.slice(masked.length);
  const isTable = table(state, start, end, isTrial);
  state.src = src;
  for (const token of tokens.slice(firstToken)) token.content = token.content.replaceAll(MASK, "|");
  for (const line of overfull.filter((own) => isTable && own < state.line))
    (state.env as MarkdownEnv).warnings.warnOfLine(
      line + 1,
      "this row has more cells than the header, so its last column holds the rest",
    );
  return isTable;
}

export function tables({ block }: MarkdownIt): void {
  block.ruler.at("table", maskedTable, { alt: ["paragraph", "reference"] });
}
