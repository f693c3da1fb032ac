import type { Messages } from "../../messages/catalogue.ts";
import { FULL_LENGTH } from "../../value/show.ts";
import { type Piece, sliceOf, textOf, unmarked } from "../differences/pieces.ts";
import { type CaseStatus, isLimit } from "../status.ts";
import { type Content, type Markup, markup } from "./markup.ts";

/** What shows of a long text until the reader asks for all of it, and how much of that leads up to the focus. */
const WINDOW = { lines: 12, characters: 480, linesBefore: 3, charactersBefore: 120 };
/** A text is shown whole unless it is this many windows long, so that no button hides a mere line. */
const SLACK = 1.5;
const RUNAWAY_LINES = 40;

export interface Clipped {
  content: Content;
  isClipped: boolean;
  /** The report lacks a part of the text, so no button can show all of it. */
  isCut: boolean;
}

/** Whether a long text or value has the `…` that shortening leaves. Stored reports have no other sign of it. */
function hasGap(text: string): boolean {
  if (/^…|…$/.test(text)) return true;
  const parts = text.match(/"(?:[^"\\\n]|\\.)*"|[[{,:] ?…|…[n,\]]/g) ?? [];
  return parts.some((part) => !part.startsWith('"') || (part.length > 40 && /^"…|…"$/.test(part)));
}

const lengthOfLines = (lines: string[]): number => lines.join("\n").length;

function windowOf(text: string, focus: number): [number, number] {
  const fits = (part: string, windows: number): boolean =>
    part.length <= windows * WINDOW.characters && part.split("\n").length <= windows * WINDOW.lines;
  if (fits(text, SLACK)) return [0, text.length];
  const before = text.slice(0, focus);
  const lead = lengthOfLines(before.split("\n").slice(-1 - WINDOW.linesBefore));
  const start = fits(before, 0.6) ? 0 : focus - Math.min(lead, WINDOW.charactersBefore);
  const length = lengthOfLines(text.slice(start).split("\n", WINDOW.lines)) + 1;
  return [start, start + Math.min(length, WINDOW.characters)];
}

/** The whole text, in which all but the part around `focus` can be hidden. It needs `expandable` around it. */
export function clip(
  text: string | Piece[],
  focus = 0,
  mark: (text: string) => Content = (own) => own,
): Clipped {
  const pieces = typeof text === "string" ? unmarked(text) : text;
  const [start, end] = windowOf(textOf(pieces), focus);
  const drawn = (part: Piece[]): Content => part.map((own) => (own.differs ? mark(own.text) : own.text));
  const beyond = (part: Piece[], gap: string): Content =>
    part.length > 0 && markup`<span class="gap">${gap}</span><span class="beyond">${drawn(part)}</span>`;
  const [before, after] = [sliceOf(pieces, 0, start), sliceOf(pieces, end)];
  const isClipped = before.length + after.length > 0;
  return {
    content: [
      beyond(before, textOf(before).endsWith("\n") ? "…\n" : "…"),
      drawn(sliceOf(pieces, start, end)),
      beyond(after, "…"),
    ],
    isClipped,
    isCut: isClipped && hasGap(textOf(pieces)),
  };
}

/** The button puts `full` in the place of the short text. Paper keeps the short one. */
export function withFull(short: Clipped, full: Content, isCut: boolean): Clipped {
  const content = markup`<span class="in-short">${short.content}</span><span class="in-full">${full}</span>`;
  return { content, isClipped: true, isCut };
}

/** As `clip`, for a text that the report may also have in `full`. */
export function clipText(text: string, full?: string): Clipped {
  if (full === undefined) return clip(text);
  return withFull(clip(text), full, full.length >= FULL_LENGTH && full.endsWith("…"));
}

/** Gives `content` one button that opens the `texts` in it, and says so if that is not all of them. */
export function expandable(texts: Clipped[], content: Markup, words: Messages): Markup {
  if (!texts.some(({ isClipped }) => isClipped)) return content;
  const isCut = texts.some((own) => own.isCut);
  return markup`
    <div class="long">
      <details><summary>${isCut ? words.view.showMore : words.view.showAll}</summary></details>
      <div>${content}${isCut && markup`<p class="cut">${words.view.isCut}</p>`}</div>
    </div>`;
}

/** What a loop printed until a limit stopped it would fill dozens of sheets of paper, so only its start is kept. */
export function withoutRunaway(output: string, status: CaseStatus, expected = ""): string {
  const lines = output.split("\n");
  const kept = expected.split("\n").length + RUNAWAY_LINES;
  return isLimit(status) && lines.length > kept ? [...lines.slice(0, kept), "…"].join("\n") : output;
}
