// The parts that show a case, on the student's page and on the teacher's.
import type { Messages } from "../../messages/catalogue.ts";
import { checkLabel, isUnexpectedError } from "../checks.ts";
import { markDifferences } from "../differences/marks.ts";
import { firstMarks } from "../differences/pieces.ts";
import type { Check, ShownCase } from "../schema.ts";
import { type SetUp, shortened } from "../steps.ts";
import { type Clipped, clip, expandable } from "./long-text.ts";
import { type Content, type Markup, markup } from "./markup.ts";

/** How much of a set-up shows until the reader asks for all of it. */
const SET_UP_LINES = 6;

/** A browser drops a line break that directly follows `<pre>`, so the text gets a `<code>` of its own. */
function labelled(label: string, content: Content): Markup {
  return markup`<div><p class="label">${label}</p><pre><code>${content}</code></pre></div>`;
}

export function textBlock(label: string, text: string, words: Messages): Markup {
  const clipped = clip(text);
  return expandable([clipped], labelled(label, clipped.content), words);
}

export function comparison(check: Check, words: Messages, actualLabel: string = words.view.actual): Markup {
  if (isUnexpectedError(check)) return textBlock(checkLabel(check, words), check.actual, words);
  const [wanted, found] = markDifferences(check.expected, check.actual, check.floats);
  const focus = firstMarks(wanted, found);
  const expected = clip(wanted, focus[0], (text) => markup`<ins>${text}</ins>`);
  const actual = clip(found, focus[1], (text) => markup`<del>${text}</del>`);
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
    const { content, isClipped } = clip(
      typeof line === "number" ? `… ${words.view.stepsLeftOut(line)}` : (line.step ?? line.input),
    );
    const row = markup`<div class="set-up"><code>${content}</code></div>`;
    if (isShown(line)) return { content: row, isClipped };
    const gap = isShown(lines[index - 1]) && markup`<div class="gap">…</div>`;
    return { content: markup`${gap}<div class="beyond">${row}</div>`, isClipped: true };
  });
}

/** A call below the cases that ran before it. `frame` puts the call in its element. */
export function callAfter(
  earlier: SetUp,
  call: string,
  frame: (code: Markup) => Markup,
  words: Messages,
): Markup {
  const setUp = setUpLines(earlier, words);
  const own = clip(call);
  const lines = markup`${setUp.map(({ content }) => content)}${frame(markup`<code>${own.content}</code>`)}`;
  return expandable([...setUp, own], lines, words);
}
