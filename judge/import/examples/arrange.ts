// Sorts the steps of a statement into contexts and tabs.
import { namesDeclaredBy } from "../code.ts";
import type { DraftPlan, DraftCase } from "../draft.ts";
import type { RunnableExample } from "./follow.ts";
import { expectsSomething, expressionOf } from "./step.ts";

const MAX_TABS = 100;

const isExample = ({ outcome }: RunnableExample): boolean => expectsSomething(outcome);

function codeOf({ source }: RunnableExample, { start, end }: { start: number; end: number }): string {
  const indent = /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", start) + 1, start))![0];
  const code = source.slice(start, end).replace(/;$/, "");
  return code.includes("`") ? code : code.replaceAll(`\n${indent}`, "\n");
}

/** Without a variable, a call that shows no result can matter only through the module's own state. */
function withoutIdleCalls(links: RunnableExample[]): RunnableExample[] {
  const withResult = new Set(links.filter(isExample).flatMap(({ subjects }) => subjects));
  const needed = new Set(links.flatMap(({ needs }) => needs));
  const isDescribed = ({ written, subjects }: RunnableExample): boolean =>
    written.some((line) => line.includes("//")) && subjects.every((name) => withResult.has(name));
  return links.filter(
    (link) =>
      isExample(link) || link.needs.length > 0 || needed.has(link) || (link.prepares && !isDescribed(link)),
  );
}

/** The blocks whose examples build on each other through that state. */
function statefulBlocks(links: RunnableExample[]): Set<number> {
  const results = new Map<string, string>();
  const isStateful = (link: RunnableExample): boolean => {
    const expression = expressionOf(link.node);
    if (link.needs.length > 0 || link.subjects.length === 0 || namesDeclaredBy(link.node).length > 0)
      return false;
    if (!isExample(link)) return expression?.type !== "AssignmentExpression";
    const key = `${link.block} ${codeOf(link, link.node)}`;
    const result = JSON.stringify({ ...link.outcome, of: undefined });
    const earlier = results.get(key) ?? result;
    results.set(key, result);
    return earlier !== result;
  };
  return new Set(links.filter(isStateful).map(({ block }) => block));
}

/** A variable ties the steps that use it into one context. */
function group(links: RunnableExample[], oneContext: boolean): RunnableExample[][] {
  const leaders = new Map(links.map((link) => [link, link]));
  const leaderOf = (link: RunnableExample): RunnableExample => {
    let leader = link;
    while (leaders.get(leader) !== leader) leader = leaders.get(leader)!;
    leaders.set(link, leader);
    return leader;
  };
  const stateful = statefulBlocks(links);
  let previous: RunnableExample | undefined;
  for (const link of links) {
    const follows =
      link.subjects.length > 0 &&
      (oneContext || (stateful.has(link.block) && previous?.block === link.block));
    for (const other of [...link.needs, ...(follows && previous ? [previous] : [])])
      leaders.set(leaderOf(link), leaderOf(other));
    if (link.subjects.length > 0) previous = link;
  }
  const groups = new Map<RunnableExample, RunnableExample[]>();
  for (const link of links) {
    const leader = leaderOf(link);
    if (!groups.has(leader)) groups.set(leader, []);
    groups.get(leader)!.push(link);
  }
  return [...groups.values()]
    .map((own) => own.slice(0, own.findLastIndex(isExample) + 1))
    .filter((own) => own.length > 0);
}

function casesOf(link: RunnableExample): DraftCase[] {
  const { line, node, outcome: { of, doubt: _doubt, obstacle: _obstacle, ...expected } = {} } = link;
  const code = codeOf(link, of ?? node);
  const hasValue = (expected.return ?? expected.returnYaml) !== undefined;
  if (expressionOf(node) && (hasValue || expected.exception))
    return [{ line, expression: code, ...expected }];
  if (!hasValue) return [{ line, statement: code, ...expected }];
  // The comment behind a declaration shows its variable.
  const names = namesDeclaredBy(node);
  return [
    { line, statement: code },
    { line, expression: names.at(-1), ...expected },
  ];
}

/** The functions that a context puts to the test; for one about an object, its class. */
function subjectOf(context: RunnableExample[]): string {
  const firstIn = ({ subjects }: RunnableExample): string[] => subjects.slice(0, 1);
  const tested = context.filter(isExample).flatMap(firstIn);
  const names = [...new Set(tested.length > 0 ? tested : context.flatMap(firstIn).slice(0, 1))];
  return names.length > 0 && names.length <= 3 ? names.join(", ") : "Examples";
}

export function arrange(links: RunnableExample[], oneContext: boolean): DraftPlan["tabs"] {
  const tabs = new Map<string, DraftPlan["tabs"][number]>();
  for (const context of group(withoutIdleCalls(links), oneContext)) {
    const name = tabs.size < MAX_TABS ? subjectOf(context) : "Examples";
    if (!tabs.has(name)) tabs.set(name, { name, contexts: [] });
    tabs.get(name)!.contexts.push({ cases: context.flatMap(casesOf) });
  }
  return [...tabs.values()];
}
