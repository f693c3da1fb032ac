import type { Messages } from "../../messages/catalogue.ts";
import { type Failure, checkLabel, extraOutput, failedChecks } from "../digest.ts";
import { type Piece, markDifferences } from "../marks.ts";
import type { Check, ShownCase } from "../schema.ts";
import { caseTitle } from "../text-case.ts";
import { type Content, type Markup, markup } from "./markup.ts";

/** A browser drops a line break that directly follows `<pre>`, so the text gets a `<code>` of its own. */
function labelled(label: string, content: Content): Markup {
  return markup`<div><p class="label">${label}</p><pre><code>${content}</code></pre></div>`;
}

export function comparison(check: Check, words: Messages, actualLabel: string = words.view.actual): Markup {
  if (check.channel === "exception" && check.expected === "")
    return labelled(checkLabel(check, words), check.actual);
  const [expected, actual] = markDifferences(check.expected, check.actual);
  const side = (label: string, pieces: Piece[], mark: (text: string) => Markup): Markup =>
    labelled(
      check.channel === "return" ? label : `${checkLabel(check, words)}, ${label}`,
      pieces.some(({ text }) => text)
        ? pieces.map(({ text, differs }) => (differs ? mark(text) : text))
        : markup`<span class="soft">${words.view.nothing}</span>`,
    );
  return markup`
    <div class="sides">
      ${side(words.view.expected, expected, (text) => markup`<ins>${text}</ins>`)}
      ${side(actualLabel, actual, (text) => markup`<del>${text}</del>`)}
    </div>`;
}

function details(testCase: ShownCase, words: Messages): Content {
  const output = extraOutput(testCase);
  return [
    testCase.stdin && labelled(words.view.input, testCase.stdin),
    failedChecks(testCase).map((check) => comparison(check, words)),
    output && labelled(words.view.printed, output),
    testCase.hints.map(({ text }) => markup`<p class="note"><b>${words.view.hint}:</b> ${text}</p>`),
  ];
}

export function failureCard({ testCase, title, earlier, repeats }: Failure, words: Messages): Markup {
  const notes = [
    words.status[testCase.status],
    testCase.hidden && words.view.hiddenCase,
    title,
    testCase.description,
  ];
  const repeated = repeats.map(
    (other) => markup`<div class="card"><h3><code>${other.input}</code></h3>${details(other, words)}</div>`,
  );
  return markup`
    <article class="card">
      <p class="bad">✗ ${notes.filter(Boolean).join(" · ")}</p>
      ${earlier.map(({ input }) => markup`<div class="soft"><code>${input}</code></div>`)}
      <h3><code>${testCase.input}</code></h3>
      ${details(testCase, words)}
      ${repeats.length > 0 && markup`<details><summary>${words.view.sameCause(repeats.length)}</summary>${repeated}</details>`}
    </article>`;
}

export function passedItem(testCase: ShownCase, words: Messages): Markup {
  const result = testCase.checks.find(({ channel }) => channel === "return")?.actual;
  return markup`
    <li>
      <code>${caseTitle(testCase, 300)}${result !== undefined && markup`<span class="soft"> → ${result}</span>`}</code>
      ${testCase.description && markup` <span class="soft">${testCase.description}</span>`}
      ${details({ ...testCase, stdin: undefined }, words)}
    </li>`;
}
