// Tells HTML's tags from text that looks like one, such as the end of Promise<number>.
// An HTML parser cannot: it takes all of it for tags, and has swallowed the text by the time it is done.
import {
  CONTAINERS,
  DOCUMENT,
  ELEMENTS,
  EMBEDS,
  KEPT,
  OPAQUE,
  RENAMED,
  STRIPPED,
  VOID,
} from "./html-elements.ts";

/** Something that starts with `<`, and that an HTML parser would not take for text. */
export interface TagCandidate {
  kind: "start" | "end" | "comment" | "other";
  offset: number;
  written: string;
  /** In lower case. Empty for what is no start or end tag. */
  name: string;
  attributes: string;
  /** Whether a start tag has an end tag, or the other way round. */
  isPaired: boolean;
  isText: boolean;
}

const COMMENT = /<!--(?:-?>|[^]*?(?:--!?>|$))/;
const DECLARATION = /<(?:!doctype\s|\?xml[\s:]|!\[(?:end)?if\b)[^<>]*>/;
const TAG = /<\/?([a-z][\w:-]*)([\s/](?:[^<>=]|=\s*"[^"]*"|=\s*'[^']*'|=(?!\s*["']))*)?>/;
const CANDIDATE = `${COMMENT.source}|${DECLARATION.source}|${TAG.source}|<(?=[a-z/!?])`;
/** As opposed to the rest of `a<b and c>d` or `<U extends T>`. */
const ATTRIBUTES = /^[\s/]*($|[\w:-]+\s*=(?!=)|(hidden|open|reversed|controls|noshade|nowrap|compact)\b)/i;
const MAX_NAME_LENGTH = 40;
const WHOLE_PAGE = /^\s*<(!doctype|\?xml|html|head|body|meta)\b/i;

export const isBare = ({ attributes }: TagCandidate): boolean => /^[\s/]*$/.test(attributes);
export const isShown = (name: string): boolean => KEPT.includes(name) || RENAMED.has(name);

function candidateOf({ 0: written, 1: name = "", 2: attributes = "", index }: RegExpExecArray): TagCandidate {
  const kind = name
    ? written[1] === "/"
      ? "end"
      : "start"
    : written.startsWith("<!--")
      ? "comment"
      : "other";
  const isText = written === "<";
  return { kind, offset: index, written, name: name.toLowerCase(), attributes, isPaired: false, isText };
}

/** Whether a start tag reads as a type's argument, a comparison or a placeholder, unless it is closed. */
function readsAsText(tag: TagCandidate, html: string): boolean {
  const { name, written, offset, attributes } = tag;
  if (/^(br|hr|wbr)$/.test(name)) return !ATTRIBUTES.test(attributes) && !attributes.includes("=");
  if (name === "img") return !/\bsrc(set)?\s*=/i.test(attributes);
  if (!ATTRIBUTES.test(attributes)) return true;
  if (!isBare(tag)) return false;
  if (name === "a" || /^<[A-Z][a-z]/.test(written)) return true;
  const [before] = /[\p{L}\p{M}\p{N}_$]*$/u.exec(html.slice(Math.max(0, offset - MAX_NAME_LENGTH), offset))!;
  if (/^<[A-Z]/.test(written)) return before !== "" || html[offset + written.length] === "(";
  // As in Array<code>. A paragraph needs no end tag.
  return /^\p{Lu}./u.test(before) && name !== "p";
}

/** Where the end tag of a script or a drawing starts. A bare `<script>` leaves that tag to a later one. */
function endOfOpaque(tag: TagCandidate, html: string): number | undefined {
  if (tag.written.endsWith("/>")) return undefined;
  const next = new RegExp(`<(/?)${tag.name}[\\s/>]`, "gi");
  next.lastIndex = tag.offset + tag.written.length;
  const yields = isBare(tag) || readsAsText(tag, html);
  for (let found = next.exec(html); found; found = next.exec(html)) {
    if (found[1]) return found.index;
    if (yields) break;
  }
  return undefined;
}

/** The start tags that still wait for their end. In `<b>Pair<B></b>`, the doubtful one has to wait longer. */
class OpenTags {
  private readonly byName = new Map<string, Record<"sure" | "doubtful", TagCandidate[]>>();

  add(tag: TagCandidate, isDoubtful: boolean): void {
    if (!this.byName.has(tag.name)) this.byName.set(tag.name, { sure: [], doubtful: [] });
    this.byName.get(tag.name)![isDoubtful ? "doubtful" : "sure"].push(tag);
  }

  take(name: string): TagCandidate | undefined {
    const open = this.byName.get(name);
    return open?.sure.pop() ?? open?.doubtful.pop();
  }

  /** Whether this is a cell in a table or an item in a list. `<TD>` takes a `<TABLE>` in capitals too. */
  contain({ name, written }: TagCandidate): boolean {
    return (CONTAINERS.get(name) ?? []).some((outer) => {
      const open = this.byName.get(outer);
      const start = open?.sure.at(-1) ?? open?.doubtful.at(-1);
      return start !== undefined && (/^<[a-z]/.test(written) || /^<[A-Z]/.test(start.written));
    });
  }
}

/** Whether a start tag is one even if nothing closes it. */
function standsUnclosed(tag: TagCandidate, isWholePage: boolean): boolean {
  const { name } = tag;
  if (DOCUMENT.includes(name)) return isWholePage || !isBare(tag);
  if (CONTAINERS.get(name)?.includes("table")) return !isBare(tag);
  if (isShown(name) || name === "wbr") return true;
  const takesTheRest = STRIPPED.includes(name) || (OPAQUE.includes(name) && !EMBEDS.includes(name));
  return ELEMENTS.has(name) && !isBare(tag) && !takesTheRest;
}

/** In the order of the text, without what comments, scripts and drawings hold. */
export function tagCandidatesIn(html: string): TagCandidate[] {
  const candidates: TagCandidate[] = [];
  const open = new OpenTags();
  const isWholePage = WHOLE_PAGE.test(html);
  const pattern = new RegExp(CANDIDATE, "gi");
  for (let found = pattern.exec(html); found; found = pattern.exec(html)) {
    const tag = candidateOf(found);
    const { kind, name } = tag;
    candidates.push(tag);
    if (kind === "end") {
      const start = open.take(name);
      if (start) Object.assign(start, { isPaired: true, isText: false });
      tag.isPaired = start !== undefined;
      tag.isText =
        !start && !isShown(name) && !VOID.includes(name) && !(isWholePage && DOCUMENT.includes(name));
    } else if (kind === "start") {
      const isDoubtful = readsAsText(tag, html);
      const isPart = open.contain(tag) && ATTRIBUTES.test(tag.attributes);
      tag.isText = !isPart && (isDoubtful || !standsUnclosed(tag, isWholePage));
      const end = OPAQUE.includes(name) ? endOfOpaque(tag, html) : pattern.lastIndex;
      if (end === undefined || VOID.includes(name)) continue;
      open.add(tag, isDoubtful);
      pattern.lastIndex = end;
    }
  }
  return candidates;
}

function repaired({ kind, name, written, isText, isPaired }: TagCandidate): string {
  if (isText) return written.replaceAll("<", "&lt;");
  // A frame or a video that is never closed would hold the rest of the statement.
  const lacksEnd = kind === "start" && !isPaired && EMBEDS.includes(name) && !VOID.includes(name);
  return lacksEnd ? `${written}</${name}>` : written;
}

function replaceCandidates(html: string, replace: (tag: TagCandidate) => string): string {
  let [result, from] = ["", 0];
  for (const tag of tagCandidatesIn(html)) {
    result += html.slice(from, tag.offset) + replace(tag);
    from = tag.offset + tag.written.length;
  }
  return result + html.slice(from);
}

/** The same HTML, in which what only looks like a tag is text to any parser. */
export function escapeFalseTags(html: string): string {
  return replaceCandidates(html, repaired);
}

export function withoutTags(html: string): string {
  return replaceCandidates(html, ({ isText, written }) => (isText ? written : ""));
}
