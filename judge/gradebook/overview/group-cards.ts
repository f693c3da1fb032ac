import { groupBy, groupsOf } from "../../collections.ts";
import { causeTitle } from "../../messages/cause-titles.ts";
import { callAfter, comparison, textBlock } from "../../report/html/blocks.ts";
import { causeText } from "../../report/html/cause-text.ts";
import { type Content, type Markup, markup } from "../../report/html/markup.ts";
import { fold } from "../../report/html/page.ts";
import { setUpOf } from "../../report/steps.ts";
import { byName } from "./by-name.ts";
import type { OverviewContext } from "./context.ts";
import type { Group, StudentInGroup } from "./groups.ts";
import type { MistakeDetails } from "./mistakes.ts";

const SHOWN = { openGroups: 8, groups: 100, openNames: 30 };

/** The value that most members have, if more than half of them do. */
function majorityOf<Value>(
  members: StudentInGroup[],
  valueOf: (member: StudentInGroup) => Value,
): Value | undefined {
  const [value] = [...groupBy(members, valueOf)].find(([, own]) => own.length > members.length / 2) ?? [];
  return value;
}

function titleOf({ members, evidence }: Group, { words, messages, language }: OverviewContext): string {
  const named = (titles: object, code: string | undefined): string | undefined =>
    new Map<unknown, string>(Object.entries(titles)).get(code);
  const told = members.filter(({ cause }) => cause);
  // Where the causes differ, the group is one by what its code does.
  const cause = majorityOf(told.length * 3 >= members.length ? told : [], (own) => own.cause!.code);
  const status = majorityOf(members, (own) => own.status) ?? "wrong";
  return (
    (cause && causeTitle(cause, language)) ??
    named(
      words.clueTitles,
      majorityOf(members, ({ clue }) => clue?.code),
    ) ??
    named(
      words.titles,
      majorityOf(members, ({ code }) => code),
    ) ??
    (status === "wrong" && evidence.answer && members.length > 1 ? words.sameAnswer : messages.status[status])
  );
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
    call && callAfter(setUpOf(call), call.testCase.input, frame, messages),
    call?.testCase.stdin && textBlock(messages.view.input, call.testCase.stdin, messages),
    answer?.map((check) => comparison(check, messages, words.given)),
    error && textBlock(messages.channel.exception, error, messages),
    feedback && markup`<p class="note"><b>${label}:</b> ${feedback}</p>`,
    tab !== undefined &&
      !answer &&
      markup`<p class="soft">${call ? words.answersDiffer : words.callsDiffer}</p>`,
  ];
}

/** What the first student with the commonest cause was told, or else the first with a clue. */
function exampleMarkup({ members }: Group, { words, messages }: OverviewContext): Content {
  const [commonest] = groupsOf(
    members.filter(({ cause }) => cause),
    ({ cause }) => cause!.code,
  ).sort((a, b) => b.length - a.length);
  const example = commonest?.[0] ?? members.find(({ clue }) => clue);
  if (!example) return false;
  const { student, cause, clue } = example;
  const label = words.exampleOf(student.name) + (cause ? `, ${messages.view.line(cause.line)}` : "");
  return markup`<p class="note"><b>${label}:</b> ${causeText((cause ?? clue)!)}</p>`;
}

export function groupCard(group: Group, setting: OverviewContext, ending?: Content): Markup {
  const { words, outline, language } = setting;
  const { id, members, evidence } = group;
  const links = members
    .map(({ student }) => student)
    .sort(byName(language))
    .map(({ name, href }) => markup`<li><a href="${href}">${name}</a></li>`);
  const names = markup`<ul class="names">${links}</ul>`;
  const { name } = members[0]!;
  const heading = markup`
    <span class="count">${words.studentCount(members.length)}</span>${" "}
    <span>${name && markup`<code class="span">${name}</code>: `}${titleOf(group, setting)}</span>
    ${!name && evidence.tab !== undefined && markup` <span class="soft">${words.inTab(evidence.tab)}</span>`}`;
  return markup`
    <article class="card group" id="${outline.id(`mistake-${id}`)}">
      ${outline.heading(2, "mistake", heading)}
      ${exampleMarkup(group, setting)}
      ${evidence.call && members.length > 1 && markup`<p class="label">${words.allFail}</p>`}
      ${evidenceMarkup(evidence, setting)}
      ${members.length > SHOWN.openNames ? fold(words.showNames(members.length), names) : names}
      ${ending}
    </article>`;
}

/** Those that get a card. `groups` has the largest first. */
export const shownGroups = (groups: Group[]): Group[] => groups.slice(0, SHOWN.groups);

export function groupCards(
  groups: Group[],
  setting: OverviewContext,
  cardOf = (group: Group): Content => groupCard(group, setting),
): Content {
  const { words } = setting;
  if (groups.length === 0) return markup`<p class="soft">${words.noMistakes}</p>`;
  const cards = (part: Group[]): Content => part.map(cardOf);
  const folded = (summary: (count: number) => string, part: Group[]): Content =>
    part.length > 0 && fold(summary(part.length), cards(part));
  const shown = shownGroups(groups);
  const common = shown.filter(({ members }) => members.length > 1);
  const single = shown.slice(common.length);
  return [
    common.length === 0 && markup`<p class="soft">${words.noCommonMistakes}</p>`,
    cards(common.slice(0, SHOWN.openGroups)),
    folded(words.moreGroups, common.slice(SHOWN.openGroups)),
    shown.length > SHOWN.openGroups ? folded(words.ownMistakes, single) : cards(single),
    groups.length > shown.length && markup`<p class="soft">${words.restNotShown}</p>`,
  ];
}
