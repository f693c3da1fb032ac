import type { Messages } from "../../messages/catalogue.ts";
import { digest, hiddenFailureText } from "../digest.ts";
import { brokenRulesOf, lossInTab } from "../lost-points.ts";
import { type Skipped, skippedIn, skippedText } from "../not-run.ts";
import { casesIn, gradedTabs, scoreOf } from "../report.ts";
import type { Report, TabReport } from "../schema.ts";
import { caseTitle } from "../text-case.ts";
import { type FeedbackContext, failureCard, passedItem } from "./case.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { fold } from "./page.ts";

const MAX_OPEN_SKIPPED = 5;

function hasPassed(tab: TabReport, report: Report): boolean {
  return (
    casesIn([tab]).every(({ status }) => status === "correct") && brokenRulesOf(tab, report).length === 0
  );
}

function skippedCard(skipped: Skipped, words: Messages): Markup {
  const { shown, hiddenCount } = skipped;
  const text = `– ${skippedText(skipped, words)}`;
  if (shown.length === 0) return markup`<p class="card">${text}</p>`;
  const list = markup`
    <ul class="cases">
      ${shown.map((testCase) => markup`<li><code>${caseTitle(testCase, 300)}</code></li>`)}
      ${hiddenCount > 0 && markup`<li class="soft">${words.view.hiddenCases(hiddenCount)}</li>`}
    </ul>`;
  return markup`<div class="card">${shown.length > MAX_OPEN_SKIPPED ? fold(text, list) : markup`<p>${text}</p>${list}`}</div>`;
}

function contentOf(tab: TabReport, report: Report, setting: FeedbackContext): Content {
  const { words } = setting;
  const sorted = digest(tab);
  const { failures, passed, passedCount, hiddenFailures } = sorted;
  const passedText = markup`<span class="good">✓ ${words.view.passed(passedCount)}</span>`;
  const passedList = markup`<ul class="cases">${passed.map((own) => passedItem(own, setting))}</ul>`;
  const loss = lossInTab(tab, report, words);
  return [
    loss && markup`<p class="note">${loss}</p>`,
    failures.map((failure) => failureCard(failure, setting)),
    hiddenFailures.length > 0 && markup`<p class="card bad">✗ ${hiddenFailureText(sorted, words)}</p>`,
    skippedIn(tab, report, words).map((skipped) => skippedCard(skipped, words)),
    passedCount > 0 &&
      markup`<div class="card slim">${passed.length > 0 ? fold(passedText, passedList) : markup`<p>${passedText}</p>`}</div>`,
  ];
}

/** Radio buttons make the tabs, so arrow keys work without a script. The first one with a failure is open. */
export function tabsMarkup(report: Report, setting: FeedbackContext): Markup {
  const { words, outline } = setting;
  const graded = gradedTabs(report);
  const open = Math.max(
    0,
    graded.findIndex((tab) => !hasPassed(tab, report)),
  );
  const tabs = graded.map((tab, index) => {
    const { earned, possible } = scoreOf([tab]);
    const id = outline.id(`tab-${index}`);
    const sign = hasPassed(tab, report)
      ? markup`<span class="good">✓</span>`
      : markup`<span class="bad">✗</span>`;
    const name = markup`${sign} ${tab.name} <span class="soft">${words.view.number(earned)}/${words.view.number(possible)}</span>`;
    return markup`
      <input type="radio" name="${outline.id("tab")}" id="${id}"${index === open && markup` checked`}>
      <label for="${id}">${name}</label>
      <section aria-label="${tab.name}">${outline.heading(1, "part", name)}${contentOf(tab, report, setting)}</section>`;
  });
  return markup`<div class="tabs">${tabs}</div>`;
}
