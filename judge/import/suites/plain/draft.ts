// From a test file to plain cases: all of its tests, or none.
import { groupBy } from "../../../collections.ts";
import { positionsIn } from "../../../files/positions.ts";
import type { Framework } from "../../../value/frameworks.ts";
import { type DraftContext, type DraftPlan, casesIn } from "../../draft.ts";
import type { Links } from "../links.ts";
import type { CodeFile } from "../parse.ts";
import { NotPlain } from "./scope.ts";
import { refuseSharedState } from "./state.ts";
import { type PlainTest, plainTests } from "./tests.ts";

/** That of a test under Jest. */
const SECONDS = 5;

/** A `describe` is a tab. One that holds all the others adds nothing to their names. */
function tabsOf(tests: PlainTest[], fallback: string, text: string): DraftPlan["tabs"] {
  const positionOf = positionsIn(text);
  const hasOneRoot = tests.every(({ groups }) => groups[0] === tests[0]!.groups[0]);
  const nameOf = ({ groups }: PlainTest): string =>
    groups.slice(hasOneRoot && groups.length > 1 ? 1 : 0).join(" › ") || fallback;
  // A test is worth one point, which its last case carries.
  const contextOf = ({ title, assertions }: PlainTest): DraftContext => ({
    title: title || undefined,
    cases: assertions.map(({ call, expects }, index) => ({
      line: positionOf(call.node.start).line,
      expression: call.code,
      ...expects,
      weight: index < assertions.length - 1 ? 0 : undefined,
    })),
  });
  return [...groupBy(tests, nameOf)].map(([name, own]) => ({ name, contexts: own.map(contextOf) }));
}

/** Throws `NotPlain` for a file that must stay a suite. */
export function plainDraft(
  links: Links,
  framework: Framework,
  modules: CodeFile[],
  name: string,
): Pick<DraftPlan, "config" | "tabs"> {
  const { tree, text } = links.test;
  if (links.helpers.size > 0) throw new NotPlain(tree, "it has helpers");
  if (text.includes("@ts-")) throw new NotPlain(tree, "it has comments for the type checker");
  const tests = plainTests({ test: links.test, specifiers: links.modules[0]?.specifiers ?? [] }, framework);
  if (tests.length === 0) throw new NotPlain(tree);
  refuseSharedState(tests, modules);
  const tabs = tabsOf(tests, name, text);
  const cases = casesIn({ tabs });
  const expectsNumbers = cases.some((own) => /\d/.test(own.return ?? ""));
  const config = {
    allOrNothing: cases.length > tests.length || undefined,
    looseErrors: cases.some(({ exception }) => exception) || undefined,
    awaitResults: false,
    tolerance: expectsNumbers ? { relative: 0, absolute: 0, strict: true } : undefined,
    timeLimit: SECONDS,
  };
  return { config, tabs };
}
