// What statements from Dodona have beyond CommonMark, as rules for markdown-it.
import type { MarkdownIt, StateBlock, StateCore, StateInline, Token } from "markdown-it";
import { UNCLOSED_COMMENT } from "./lost-tags.ts";
import type { StatementWarnings } from "./warnings.ts";

/** What markdown-it hands to every rule, as `state.env`. */
export type MarkdownEnv = { warnings: StatementWarnings; footnotes?: { refs?: Record<string, number> } };

/** Also without the colon, as Pandoc leaves it on an image. */
const ATTRIBUTE_LIST = /^\{(?::(?![:/])|(?=(?:width|height)=))((?:"[^"\n]*"|'[^'\n]*'|[^}"'\n])*)\}/;
const ATTRIBUTE = /([\w-]+)=(?:"([^"]*)"|'([^']*)'|(\S+))|\.([\w-]+)|#([\w:-]+)/g;
const MAX_LIST_LENGTH = 2000;
/** Lets a rule end these blocks without an empty line before it. */
export const INTERRUPTS = { alt: ["paragraph", "reference", "blockquote", "list"] };

export function lineAt({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string {
  return src.slice(bMarks[line]! + tShift[line]!, eMarks[line]).trimEnd();
}

export function isIndentedCode({ sCount, blkIndent }: StateBlock, line: number): boolean {
  return sCount[line]! - blkIndent >= 4;
}

/** `{% highlight js %}`, which is a fence by another name, and comments, which students must not see. */
function enclosedBlock(state: StateBlock, start: number, end: number, isTrial: boolean): boolean {
  const opening = /^\{%-? *(highlight|comment)\b *([\w+-]*)[^%]*%\}$|^\{::comment\}$/.exec(
    lineAt(state, start),
  );
  if (!opening || isIndentedCode(state, start)) return false;
  if (isTrial) return true;
  const [, kind, language = ""] = opening;
  const closing = kind ? new RegExp(`^\\{%-? *end${kind} *-?%\\}$`) : /^\{:\/(comment)?\}$/;
  let last = start + 1;
  while (last < end && !closing.test(lineAt(state, last))) last++;
  if (kind === "highlight") {
    const content = state.getLines(start + 1, last, state.sCount[start]!, true);
    Object.assign(state.push("fence", "code", 0), { info: language, content });
  } else if (last === end) {
    (state.env as MarkdownEnv).warnings.warnOfLine(start + 1, UNCLOSED_COMMENT);
  }
  state.line = Math.min(last + 1, end);
  return true;
}

function inlineComment(state: StateInline): boolean {
  if (state.src[state.pos] !== "{") return false;
  const comment = /\{::comment\}[^]*?(\{:\/(comment)?\}|$)|\{% *comment *%\}[^]*?(\{% *endcomment *%\}|$)/y;
  comment.lastIndex = state.pos;
  if (!comment.test(state.src)) return false;
  state.pos = Math.min(comment.lastIndex, state.posMax);
  return true;
}

/** In CommonMark, all up to the next empty line would be HTML. */
function tagAroundMarkdown(state: StateBlock, start: number, _: number, isTrial: boolean): boolean {
  const line = lineAt(state, start);
  const isOne =
    /^<\w+ [^<>]*\bmarkdown=["']?(1|block)\b[^<>]*>(<summary>.*<\/summary>)?$|^<summary>.*<\/summary>$/.test(
      line,
    );
  if (!isOne || isIndentedCode(state, start)) return false;
  if (isTrial) return true;
  state.push("html_block", "", 0).content = `${line}\n`;
  state.line = start + 1;
  return true;
}

function blockAttributes(state: StateBlock, start: number, _: number, isTrial: boolean): boolean {
  const line = lineAt(state, start);
  const list = ATTRIBUTE_LIST.exec(line.slice(0, MAX_LIST_LENGTH));
  if (list?.[0] !== line || isIndentedCode(state, start)) return false;
  if (isTrial) return true;
  const meta = { follows: start > 0 && !state.isEmpty(start - 1) };
  Object.assign(state.push("attributes", "", 0), { content: list[1], meta });
  state.line = start + 1;
  return true;
}

function inlineAttributes(state: StateInline, isTrial: boolean): boolean {
  // After plain text it is text, as in f"{x}{:>5}".
  if (state.src[state.pos] !== "{" || state.pending !== "" || state.tokens.length === 0) return false;
  const list = ATTRIBUTE_LIST.exec(
    state.src.slice(state.pos, Math.min(state.posMax, state.pos + MAX_LIST_LENGTH)),
  );
  if (!list) return false;
  if (!isTrial) Object.assign(state.push("attributes", "", 0), { content: list[1], meta: { follows: true } });
  state.pos += list[0].length;
  return true;
}

function setAttributes(token: Token, list: string): void {
  for (const [, name, double, single, bare, className, id] of list.matchAll(ATTRIBUTE)) {
    const value = double ?? single ?? bare ?? className ?? id!;
    if (className || name === "class") token.attrJoin("class", value);
    else token.attrSet(name ?? "id", value);
  }
}

/** A list belongs to what ends right before it, or else to what comes next. */
function withAttributesSet(tokens: Token[]): Token[] {
  const open: Token[] = [];
  let previous: Token | undefined;
  let waiting = "";
  return tokens.filter((token) => {
    if (token.type === "attributes") {
      if (previous && (token.meta as { follows: boolean }).follows) setAttributes(previous, token.content);
      else waiting += ` ${token.content}`;
      return false;
    }
    if (token.nesting >= 0) setAttributes(token, waiting);
    waiting = "";
    if (token.nesting > 0) open.push(token);
    // The marks around emphasis leave empty texts behind.
    if (token.type !== "text" || token.content !== "")
      previous = token.nesting < 0 ? open.pop() : token.nesting === 0 ? token : undefined;
    token.children &&= withAttributesSet(token.children);
    return true;
  });
}

export function kramdown({ block, inline, core }: MarkdownIt): void {
  block.ruler.before("table", "enclosed_block", enclosedBlock, INTERRUPTS);
  block.ruler.before("table", "block_attributes", blockAttributes, INTERRUPTS);
  block.ruler.before("html_block", "tag_around_markdown", tagAroundMarkdown, INTERRUPTS);
  inline.ruler.push("inline_comment", inlineComment);
  inline.ruler.push("inline_attributes", inlineAttributes);
  core.ruler.push(
    "set_attributes",
    (state: StateCore) => void (state.tokens = withAttributesSet(state.tokens)),
  );
}
