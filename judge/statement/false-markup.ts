// Keeps markdown-it from taking a type or a placeholder for a block of HTML, a link or a link's definition.
import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { tagCandidatesIn } from "../files/html-tags.ts";
import { builtInRule } from "./block-rule.ts";
import { lineAt } from "./kramdown.ts";

const CODE = /^[ \t>]*(`{3,}(?=[^`\n]*$)|~{3,})[^]*?^[ \t>]*\1|\\[<`]|(`+)(?!`).+?(?<!`)\2(?!`)/gm;

const htmlBlock = builtInRule("html_block");
const reference = builtInRule("reference");

/** The Markdown with blanks for its fences and code spans, so that all else keeps its place. */
export function withoutCode(source: string): string {
  return source.replace(CODE, (code) => code.replace(/[^\n]/g, " "));
}

/** As in `vector<std::string>` and `<name:text>`. */
function falseAutolink(state: StateInline, isTrial: boolean): boolean {
  if (state.src[state.pos] !== "<") return false;
  if (!/^<(?!https?:|mailto:)[a-z][\w+.-]*:[^\s<>]*>/i.test(state.src.slice(state.pos, state.posMax)))
    return false;
  if (!isTrial) state.pending += "<";
  state.pos++;
  return true;
}

/** `[key: string]: number` would define a link that nothing uses, and vanish. */
function usefulReference(state: StateBlock, start: number, end: number, isTrial: boolean): boolean {
  const [, label] = /^(\[[^\]]+\]):\s*[^\s/.#]+$/.exec(lineAt(state, start)) ?? [];
  const isUsed = (own: string): boolean =>
    state.src
      .toLowerCase()
      .split(own.toLowerCase())
      .slice(1)
      .some((after) => !after.startsWith(":"));
  return (label === undefined || isUsed(label)) && reference(state, start, end, isTrial);
}

export function falseMarkup({ block, inline }: MarkdownIt): void {
  let falseTags: Set<number> | undefined;
  function trueHtmlBlock(state: StateBlock, start: number, end: number, isTrial: boolean): boolean {
    falseTags ??= new Set(
      tagCandidatesIn(withoutCode(state.src)).flatMap(({ isText, offset }) => (isText ? [offset] : [])),
    );
    return (
      !falseTags.has(state.bMarks[start]! + state.tShift[start]!) && htmlBlock(state, start, end, isTrial)
    );
  }
  block.ruler.at("html_block", trueHtmlBlock, { alt: ["paragraph", "reference", "blockquote"] });
  block.ruler.at("reference", usefulReference);
  inline.ruler.before("autolink", "false_autolink", falseAutolink);
}
