// The parts that show a case, on the student's page and on the teacher's.
import type { Messages } from "../../messages/catalogue.ts";
import { checkLabel, isUnexpectedError } from "../checks.ts";
import { markDifferences } from "../differences/marks.ts";
import { firstMarks } from "../differences/pieces.ts";
import type { Check, ShownCase } from "../schema.ts";
import { type SetUp, shortened } from "../steps.ts";
import { type Clipped, clip, clipText, expandable, withFull } from "./long-text.ts";
import { type Content, type Markup, markup } from "./markup.ts";

/** How much of a set-up shows until the reader asks for all of it. */
const SET_UP_LINES = 6;

/** A browser drops a line break that directly follows `<pre>`, so the text gets a `<code>` of its own. */
function labelled(label: string, content: Content): Markup {
  return markup`<div><p class="label">${label}</p><pre><code>${content}</code></pre></div>`;
}

export function textBlock(label: string, text: string, words: Messages, full?: string): Markup {
  const clipped = clipText(text, full);
  return expandable([clipped], labelled(label, clipped.content), words);
}

const MARKS = [
  (text: string): Markup => markup`<ins>${text}</ins>`,
  (text: string): Markup => markup`<del>${text}</del>`,
] as const;

function sidesOf({ expected, actual, floats, full }: Check): Clipped[] {
  const short = markDifferences(expected, actual, floats);
  const focus = firstMarks(...short);
  const long = full && markDifferences(full.expected, full.actual, floats);
  return MARKS.map((mark, side) => {
    const clipped = clip(short[side]!, focus[side], mark);
    const whole = long?.[side]!.map(({ text, differs }) => (differs ? mark(text) : text));
    return whole ? withFull(clipped, whole, full!.isCut === true) : clipped;
  });
}

export function comparison(check: Check, words: Messages, actualLabel: string = words.view.actual): Markup {
  if (isUnexpectedError(check))
    return textBlock(checkLabel(check, words), check.actual, words, check.full?.actual);
  const [expected, actual] = sidesOf(check) as [Clipped, Clipped];
  const side = (label: string, content: Content): Markup =>
    labelled(
      check.channel === "return" ? label : `${checkLabel(check, words)}, ${label}`,
      content || markup`<span class="soft">${words.view.nothing}</span>`,
    );
  const sides = markup`
    <div class="sides">
      ${side(words.view.expected, check.expected && expected.content)}
      ${side(actualLabel, check.actual && actual.content)}
    </div>`;
  return expandable([expected, actual], sides, words);
}

function setUpLines(earlier: SetUp, words: Messages): Clipped[] {
  const shown = new Set(
    shortened(
      earlier.filter((line) => typeof line === "object"),
      SET_UP_LINES,
    ),
  );
  const isShown = (line: ShownCase | number | undefined): boolean =>
    typeof line === "object" && shown.has(line);
  return earlier.map((line, index, lines) => {
    const clipped = clip(
      typeof line === "number" ? `… ${words.view.stepsLeftOut(line)}` : (line.step ?? line.input),
    );
    const row = markup`<div class="set-up"><code>${clipped.content}</code></div>`;
    if (isShown(line)) return { ...clipped, content: row };
    const gap = isShown(lines[index - 1]) && markup`<div class="gap">…</div>`;
    const isCut = clipped.isCut || typeof line === "number";
    return { content: markup`${gap}<div class="beyond">${row}</div>`, isClipped: true, isCut };
  });
}

/** A call below the cases that ran before it. `frame` puts the call in its element. */
export function callAfter(
  earlier: SetUp,
  call: string,
  frame: (code: Markup) => Markup,
  words: Messages,
  fullCall?: string,
): Markup {
  const setUp = setUpLines(earlier, words);
  const own = clipText(call, fullCall);
  const lines = markup`${setUp.map(({ content }) => content)}${frame(markup`<code>${own.content}</code>`)}`;
  return expandable([...setUp, own], lines, words);
}
