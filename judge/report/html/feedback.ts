import type { Messages } from "../../messages/catalogue.ts";
import { excerpt } from "../../value/show.ts";
import { type View, digest, hiddenFailureText, summaryOf } from "../digest.ts";
import { casesIn, scoreOf } from "../report.ts";
import type { Annotation, TabReport } from "../schema.ts";
import { hasRunCases } from "../status.ts";
import { failureCard, passedItem } from "./case.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { bar, page } from "./page.ts";

const SHOWN_CODE = { lines: 3000, characters: 200_000, lineLength: 1000 };

const hasPassed = (tab: TabReport): boolean => casesIn([tab]).every(({ status }) => status === "correct");

/** Radio buttons make the tabs, so arrow keys work without a script. */
function tabMarkup(tab: TabReport, index: number, isOpen: boolean, words: Messages): Markup {
  const sorted = digest(tab);
  const { failures, passed, passedCount, notRunCount, hiddenFailures } = sorted;
  const { earned, possible } = scoreOf([tab]);
  const passedText = markup`<span class="good">✓ ${words.view.passed(passedCount)}</span>`;
  const passedList = markup`<details><summary>${passedText}</summary><ul>${passed.map((own) => passedItem(own, words))}</ul></details>`;
  return markup`
    <input type="radio" name="tab" id="tab-${index}"${isOpen && markup` checked`}>
    <label for="tab-${index}">
      ${hasPassed(tab) ? markup`<span class="good">✓</span>` : markup`<span class="bad">✗</span>`} ${tab.name} <span class="soft">${earned}/${possible}</span>
    </label>
    <section aria-label="${tab.name}">
      ${failures.map((failure) => failureCard(failure, words))}
      ${hiddenFailures.length > 0 && markup`<p class="card bad">✗ ${hiddenFailureText(sorted, words)}</p>`}
      ${notRunCount > 0 && markup`<p class="soft">– ${words.view.notRun(notRunCount)}</p>`}
      ${passedCount > 0 && (passed.length > 0 ? passedList : markup`<p>${passedText}</p>`)}
    </section>`;
}

function note({ severity, text, line }: Annotation, words: Messages): Markup {
  return markup`<p class="note ${severity}"><b>${words.severity[severity]}, ${words.view.line(line)}:</b> ${text}</p>`;
}

function sourceMarkup({ report, words, files }: View): Content {
  const readable = files.filter(({ text }) => text !== undefined);
  const unplaced = new Set(report.annotations);
  const cards = readable.map(({ name, text = "" }) => {
    const lines = text.slice(0, SHOWN_CODE.characters / readable.length).split("\n", SHOWN_CODE.lines);
    const isCut = lines.join("\n").length < text.length;
    const rows = lines.map((line, index) => {
      const notes = report.annotations.filter(
        (own) => own.file === name && own.line === index + 1 && unplaced.delete(own),
      );
      if (!line && index === lines.length - 1 && notes.length === 0) return false;
      return markup`
        <div class="row${notes.length > 0 && " noted"}"><span>${index + 1}</span><code>${excerpt(line, SHOWN_CODE.lineLength)}</code></div>
        ${notes.map((own) => note(own, words))}`;
    });
    return markup`<p class="soft">${name}</p><div class="card source">${rows}</div>${isCut && markup`<p class="soft">${words.view.codeCut}</p>`}`;
  });
  return [
    cards.length > 0 && markup`<h2 id="code">${words.view.code}</h2>`,
    [...unplaced].map((own) => note(own, words)),
    cards,
  ];
}

export function renderHtml(view: View): string {
  const { report, words } = view;
  const { earned, possible } = report.score;
  const hasRun = hasRunCases(report.status);
  const open = Math.max(
    0,
    report.tabs.findIndex((tab) => !hasPassed(tab)),
  );
  const tabs = report.tabs.map((tab, index) => tabMarkup(tab, index, index === open, words));
  const body = markup`
    <header>
      <h1 class="${report.accepted ? "good" : "bad"}">${report.accepted ? "✓" : "✗"} ${words.status[report.status]}</h1>
      <p class="score">${words.view.score(earned, possible)}</p>
      ${bar(earned, possible)}
      <p>${summaryOf(report, words)}</p>
      ${report.messages.map(({ text }) => markup`<p class="note">${text}</p>`)}
    </header>
    ${hasRun && markup`<div class="tabs">${tabs}</div>`}
    ${sourceMarkup(view)}`;
  return page(words.code, `${words.view.feedback}: ${words.status[report.status]}`, body);
}
