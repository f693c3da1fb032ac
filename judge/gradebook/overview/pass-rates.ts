import { type Markup, markup } from "../../report/html/markup.ts";
import { bar, fold } from "../../report/html/page.ts";
import { percentage } from "../../report/percentage.ts";
import type { TabReport } from "../../report/schema.ts";
import { type CaseInContext, stepsIn } from "../../report/steps.ts";
import { caseTitle } from "../../report/text-case.ts";
import type { OverviewContext } from "./context.ts";
import type { Overview } from "./overview.ts";

const SHORT_TITLE = 70;
const LONG_TITLE = 200;

interface Rate extends CaseInContext {
  passes: number;
}

const isSetUp = ({ testCase }: CaseInContext): boolean => testCase.points.possible === 0;

/** The first of those that the fewest pass. A set-up is no case to name, unless the tab has nothing else. */
function hardestOf(rates: Rate[]): Rate | undefined {
  const graded = rates.filter((rate) => !isSetUp(rate));
  return (graded.length > 0 ? graded : rates).toSorted((a, b) => a.passes - b.passes)[0];
}

/** A case that only reads a variable is known by the line before it. */
function lead({ testCase, context, index }: CaseInContext): string | undefined {
  const previous = context[index - 1];
  return previous && /^[\w$]+$/.test(testCase.input) ? caseTitle(previous, SHORT_TITLE) : undefined;
}

function tabCard(tab: TabReport, passes: number[], graded: number, { words }: OverviewContext): Markup {
  const rates = stepsIn(tab).map((step) => ({ ...step, passes: passes[step.number - 1]! }));
  const share = (rate: Rate): string => `${percentage(rate.passes, graded)}%`;
  const named = ({ testCase }: Rate, length: number): Markup => markup`
    <code>${caseTitle(testCase, length)}</code>
    ${testCase.description && markup` <span class="soft">${testCase.description}</span>`}
    ${testCase.hidden && markup` <span class="tag">${words.hidden}</span>`}`;
  const row = (rate: Rate): Markup => markup`
    <tr${isSetUp(rate) && markup` class="soft"`}>
      <td class="number soft">${rate.number}</td><td>${named(rate, isSetUp(rate) ? SHORT_TITLE : LONG_TITLE)}</td>
      <td class="meter">${bar(rate.passes, graded)}</td><td class="number">${share(rate)}</td>
    </tr>`;
  // A body for each context, so that a call stands with its set-up.
  const contexts = [...rates.entries()]
    .filter(([, { index }]) => index === 0)
    .map(
      ([start, { context }]) => markup`<tbody>${rates.slice(start, start + context.length).map(row)}</tbody>`,
    );
  const table = markup`
    <table>
      <thead><tr>
        <th scope="col" class="number">${words.number}</th><th scope="col">${words.case}</th>
        <td class="meter"></td><th scope="col" class="number">${words.passRate}</th>
      </tr></thead>
      ${contexts}
    </table>`;
  const hardest = hardestOf(rates);
  const before = hardest && lead(hardest);
  const line =
    hardest && hardest.passes < graded
      ? markup`<span><span class="soft">${words.hardest(hardest.number)}</span> ${before && markup`<code class="soft">${before}; </code>`}${named(hardest, SHORT_TITLE)}</span> ${bar(hardest.passes, graded)}<b>${share(hardest)} <small class="soft">${words.pass}</small></b>`
      : markup`<span class="good">✓ ${words.allPass}</span>`;
  return markup`<div class="card rates">${fold(markup`<b>${tab.name}</b> <span class="hardest">${line}</span>`, table)}</div>`;
}

/** `graded` is the number of students whose work the judge could grade. */
export function passRates({ blank, passes }: Overview, graded: number, setting: OverviewContext): Markup[] {
  return blank.flatMap((tab, index) =>
    tab.contexts.length > 0 ? tabCard(tab, passes[index]!, graded, setting) : [],
  );
}
