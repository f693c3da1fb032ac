import { toHtml } from "hast-util-to-html";
import markdownIt, { type StateBlock, type StateInline } from "markdown-it";
import footnotes from "markdown-it-footnote";
import { falseMarkup } from "./false-markup.ts";
import { FORMULA, formulaElement } from "./formulas.ts";
import { INTERRUPTS, type MarkdownEnv, isIndentedCode, kramdown, lineAt } from "./kramdown.ts";
import { tables } from "./tables.ts";
import type { StatementWarnings } from "./warnings.ts";

const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n---\n/;
const FORMULA_HERE = new RegExp(FORMULA.source, "y");

/** A formula is set aside before Markdown can take its `*`, `_` and `\` for markup. */
function inlineFormula(state: StateInline, isTrial: boolean): boolean {
  // In `\\\[x\_1\\\]` all is escaped for Markdown, and the formula is found in the HTML.
  if (state.src[state.pos - 1] === "\\") return false;
  FORMULA_HERE.lastIndex = state.pos;
  const [formula] = FORMULA_HERE.exec(state.src) ?? [];
  if (!formula || state.pos + formula.length > state.posMax || formula.includes("`")) return false;
  // Markdown writes a plain bracket in the same way, as in list\[0\].
  if (formula.startsWith("\\[") && !/^\s|[\\^_=]/.test(formula.slice(2, -2))) return false;
  if (!isTrial) state.push("html_inline", "", 0).content = toHtml(formulaElement(formula));
  state.pos += formula.length;
  return true;
}

/** A formula on lines of its own, which may start with what looks like a list's dash. */
function blockFormula(state: StateBlock, start: number, end: number, isTrial: boolean): boolean {
  const first = lineAt(state, start);
  // In a paragraph, a line may happen to hold nothing but a short formula.
  if (!(isTrial ? /^(\$\$|\\\[)$/ : /^(\$\$|\\\[)/).test(first) || isIndentedCode(state, start)) return false;
  const closing = first.startsWith("$") ? "$$" : "\\]";
  let [source, last] = [first, start];
  while (!source.includes(closing, 2) && ++last < end && !state.isEmpty(last))
    source += `\n${lineAt(state, last)}`;
  if (FORMULA.exec(source)?.[0] !== source) return false;
  if (isTrial) return true;
  state.push("html_block", "", 0).content = `<p>${toHtml(formulaElement(source))}</p>\n`;
  state.line = last + 1;
  return true;
}

/** Without a fence around it, Markdown would take `>>>` for three quotations. */
function doctest(state: StateBlock, start: number, end: number, isTrial: boolean): boolean {
  if (!lineAt(state, start).startsWith(">>> ")) return false;
  if (isTrial) return true;
  let next = start + 1;
  while (next < end && !state.isEmpty(next)) next++;
  state.push("code_block", "code", 0).content = state.getLines(start, next, state.sCount[start]!, true);
  state.line = next;
  return true;
}

/** markdown-it-footnote marks each note that nothing refers to with -1. */
function warnOfUnusedFootnotes({ footnotes: notes, warnings }: MarkdownEnv): void {
  for (const [key, index] of Object.entries(notes?.refs ?? {}))
    if (index < 0) warnings.warn(`[^${key.slice(1)}]:`, "nothing refers to this footnote, so it is left out");
}

/** The result is not safe yet: Markdown may hold any HTML. */
export function markdownToHtml(source: string, warnings: StatementWarnings): string {
  const markdown = markdownIt({ html: true }).use(footnotes).disable("footnote_inline").use(kramdown);
  markdown.use(falseMarkup).use(tables);
  markdown.inline.ruler.before("escape", "formula", inlineFormula);
  markdown.block.ruler.before("table", "formula", blockFormula, INTERRUPTS);
  markdown.block.ruler.before("blockquote", "doctest", doctest, INTERRUPTS);
  // The sanitiser judges addresses, for Markdown and HTML alike.
  markdown.validateLink = () => true;
  const env: MarkdownEnv = { warnings };
  // Empty lines keep the numbers of the others.
  const body = source.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""));
  const html = markdown.render(body, env);
  warnOfUnusedFootnotes(env);
  return html;
}
