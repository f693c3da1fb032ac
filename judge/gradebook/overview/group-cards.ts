import { callAfter, comparison, textBlock } from "../../report/html/blocks.ts";
import { causeText } from "../../report/html/cause-text.ts";
import { type Content, type Markup, markup } from "../../report/html/markup.ts";
import { fold } from "../../report/html/page.ts";
import { byName } from "./by-name.ts";
import type { OverviewContext } from "./context.ts";
import type { Group } from "./groups.ts";
import type { MistakeDetails } from "./mistakes.ts";

const SHOWN = { openGroups: 8, groups: 100, openNames: 30 };

function titleOf({ code, status, cause }: Group, { words, messages }: OverviewContext): Content {
  // Any string can be the code of a cause, so none has a title of its own.
  if (cause) return markup`${messages.view.cause}: <code class="span">${cause.code}</code>`;
  const titles = new Map(Object.entries(words.titles));
  return titles.get(code ?? "") ?? messages.status[status];
}

function evidenceMarkup(
  { tab, feedback, line, error, call, answer }: MistakeDetails,
  setting: OverviewContext,
): Content {
  const { words, messages } = setting;
  const frame = (code: Markup): Markup =>
    markup`<p class="call">${code}${call?.testCase.hidden && markup` <span class="tag">${words.hidden}</span>`}</p>`;
  const label =
    line === undefined ? words.theirFeedback : `${words.theirFeedback}, ${messages.view.line(line)}`;
  return [
    call && callAfter(call.earlier, call.testCase.input, frame, messages),
    call?.testCase.stdin && textBlock(messages.view.input, call.testCase.stdin, messages),
    answer?.map((check) => comparison(check, messages, words.given)),
    error && textBlock(messages.channel.exception, error, messages),
    feedback && markup`<p class="note"><b>${label}:</b> ${feedback}</p>`,
    tab !== undefined &&
      !answer &&
      markup`<p class="soft">${call ? words.answersDiffer : words.callsDiffer}</p>`,
  ];
}

function exampleMarkup({ cause, students: [first] }: Group, { words, messages }: OverviewContext): Content {
  if (!cause) return false;
  const label = `${words.exampleOf(first!.name)}, ${messages.view.line(cause.line)}`;
  return markup`<p class="note"><b>${label}:</b> ${causeText(cause)}</p>`;
}

function groupCard(group: Group, setting: OverviewContext): Markup {
  const { words, outline, language } = setting;
  const { students, evidence } = group;
  const links = students
    .toSorted(byName(language))
    .map(({ name, href }) => markup`<li><a href="${href}">${name}</a></li>`);
  const names = markup`<ul class="names">${links}</ul>`;
  const heading = markup`
    <span class="count">${words.studentCount(students.length)}</span> <span>${titleOf(group, setting)}</span>
    ${evidence.tab !== undefined && markup` <span class="soft">${words.inTab(evidence.tab)}</span>`}`;
  return markup`
    <article class="card group">
      ${outline.heading(2, "mistake", heading)}
      ${exampleMarkup(group, setting)}
      ${evidenceMarkup(evidence, setting)}
      ${students.length > SHOWN.openNames ? fold(words.showNames(students.length), names) : names}
    </article>`;
}

/** `groups` has the largest first. */
export function groupCards(groups: Group[], setting: OverviewContext): Content {
  const { words } = setting;
  if (groups.length === 0) return markup`<p class="soft">${words.noMistakes}</p>`;
  const cards = (part: Group[]): Markup[] => part.map((group) => groupCard(group, setting));
  const folded = (summary: (count: number) => string, part: Group[]): Content =>
    part.length > 0 && fold(summary(part.length), cards(part));
  const shown = groups.slice(0, SHOWN.groups);
  const common = shown.filter(({ students }) => students.length > 1);
  const single = shown.slice(common.length);
  return [
    common.length === 0 && markup`<p class="soft">${words.noCommonMistakes}</p>`,
    cards(common.slice(0, SHOWN.openGroups)),
    folded(words.moreGroups, common.slice(SHOWN.openGroups)),
    shown.length > SHOWN.openGroups ? folded(words.ownMistakes, single) : cards(single),
    groups.length > shown.length && markup`<p class="soft">${words.restNotShown}</p>`,
  ];
}
