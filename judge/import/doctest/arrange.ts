import { assignedNames } from "../../python/resolve.ts";
import { isBuiltIn, partsOf } from "../../value/expression.ts";
import { calledName } from "./doctest-names.ts";
import { namesIn } from "./losses.ts";
import type { Kept, Translation } from "./translate.ts";

export interface TabDraft {
  name: string;
  contexts: Kept[][];
}

/** A variable ties its examples into one context. After `+NEWCONTEXT`, assigning a name starts a new variable. */
function groupByVariables(translations: Translation[], oneContext: boolean): Kept[][] {
  const leaders = new Map<Kept, Kept>();
  const leaderOf = (kept: Kept): Kept => {
    let leader = kept;
    while (leaders.get(leader) !== leader) leader = leaders.get(leader)!;
    leaders.set(kept, leader);
    return leader;
  };
  const lastUse = new Map<string, { kept: Kept; section: number }>();
  let section = 0;
  for (const kept of translations) {
    if (kept.example.directives.has("NEWCONTEXT")) section++;
    if (kept.kind !== "kept") continue;
    leaders.set(kept, kept);
    const { target, value } = kept.statement;
    const assigned = assignedNames(target);
    const read = [...namesIn(value), ...namesIn(target).filter((name) => !assigned.includes(name))].filter(
      (name) => lastUse.has(name),
    );
    // With --one-context, all examples act as if they assigned one more variable.
    const written = oneContext ? [...assigned, ""] : assigned;
    const shared = [...read, ...written.filter((name) => lastUse.get(name)?.section === section)];
    for (const name of shared) leaders.set(leaderOf(kept), leaderOf(lastUse.get(name)!.kept));
    for (const name of [...read, ...written]) lastUse.set(name, { kept, section });
  }
  const groups = new Map<Kept, Kept[]>();
  for (const kept of leaders.keys()) {
    const leader = leaderOf(kept);
    if (!groups.has(leader)) groups.set(leader, []);
    groups.get(leader)!.push(kept);
  }
  return [...groups.values()];
}

/** The functions that a context puts to the test; for one about an object, its class. */
function subjectOf(context: Kept[]): string {
  const functionIn = ({ statement }: Kept): string[] =>
    partsOf(statement.value)
      .flatMap((part) =>
        part.kind === "call" && part.callee.kind === "name" && !isBuiltIn(part.callee.name)
          ? [calledName(part)!]
          : [],
      )
      .slice(0, 1);
  const tested = context.filter(({ statement }) => !statement.target).flatMap(functionIn);
  const names = [...new Set(tested.length > 0 ? tested : context.flatMap(functionIn).slice(-1))];
  return names.length > 0 && names.length <= 3 ? names.join(", ") : "Examples";
}

export function arrange(translations: Translation[], oneContext: boolean): TabDraft[] {
  const tabs = new Map<string, TabDraft>();
  for (const context of groupByVariables(translations, oneContext)) {
    const name = tabs.size < 100 ? subjectOf(context) : "Examples";
    if (!tabs.has(name)) tabs.set(name, { name, contexts: [] });
    tabs.get(name)!.contexts.push(context);
  }
  return [...tabs.values()];
}
