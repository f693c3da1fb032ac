// Reads a test file for Jest, vitest or node:test as a draft of a testplan. The file is never run.
import path from "node:path";
import { type Node } from "../../analysis/syntax.ts";
import { InputError, type Place } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";
import { MAX_CASES, TOO_MANY_CASES } from "../../plan/size.ts";
import type { DraftPlan, DraftContext } from "../draft.ts";
import { caseCounter, withinTime } from "../limits.ts";
import { recordAssertion } from "./assertions/assertion.ts";
import { changesIn } from "./changes.ts";
import { Collector, type Test } from "./collect.ts";
import { Contexts, DEFAULT_SECONDS } from "./contexts.ts";
import { setupOf } from "./helpers.ts";
import { parseTestFile } from "./limits.ts";
import { dialectOf, moduleLoader, specifiersIn } from "./modules.ts";
import { Reading } from "./reading.ts";
import { suitesAround } from "./run.ts";

/** A `describe` is a tab. One that holds all the others adds nothing to their names. */
function tabsOf(file: string, kept: { test: Test; context: DraftContext }[]): DraftPlan["tabs"] {
  const paths = kept.map(({ test }) =>
    suitesAround(test)
      .map(({ title }) => title)
      .filter(Boolean),
  );
  const hasOneRoot = paths.every(([outer]) => outer === paths[0]![0]);
  const tabs = new Map<string, DraftContext[]>();
  for (const [index, { context }] of kept.entries()) {
    const titles = paths[index]!;
    const name =
      titles.slice(hasOneRoot && titles.length > 1 ? 1 : 0).join(" › ") ||
      path.basename(file).split(".")[0] ||
      "tests";
    if (!tabs.has(name)) tabs.set(name, []);
    tabs.get(name)!.push(context);
  }
  return [...tabs].map(([name, contexts]) => ({ name, contexts }));
}

function packagesIn(tabs: DraftPlan["tabs"]): string[] | undefined {
  const statements = tabs.flatMap(({ contexts }) =>
    contexts.flatMap(({ cases }) => cases.map(({ statement }) => statement)),
  );
  const names = statements.flatMap(
    (own) => /^import .* from "((?:@[^/"]+\/)?[^./"][^/"]*)/.exec(own ?? "")?.[1] ?? [],
  );
  return names.length > 0 ? [...new Set(names)] : undefined;
}

function expectsNumbers(tabs: DraftPlan["tabs"]): boolean {
  const cases = tabs.flatMap(({ contexts }) => contexts.flatMap((context) => context.cases));
  const withoutTexts = (literal: string): string => literal.replace(/"(\\.|[^"\\])*"|[\w$]+:/g, "");
  return cases.some((own) => /\b\d/.test(withoutTexts(own.return ?? "")));
}

function draftOf(file: string, text: string, tree: Node & { body: Node[] }): DraftPlan {
  const positionOf = positionsIn(text);
  const placeOf = (node: Node): Place & { line: number } => ({ file, ...positionOf(node.start) });
  let tests = 0;
  const countTest = (node: Node): void => {
    if (++tests > MAX_CASES) throw new InputError(placeOf(node), TOO_MANY_CASES);
  };
  const reading = new Reading(text, changesIn(tree));
  const specifiers = specifiersIn(tree);
  reading.dialect = dialectOf(specifiers, text);
  reading.load = moduleLoader(reading, file, specifiers);
  reading.record = (node, scope, operand) => recordAssertion(reading, node, scope, operand);

  const { walker, root } = new Collector(reading, tree, countTest);
  const countCases = caseCounter();
  const contexts = new Contexts(
    walker,
    (node) => placeOf(node).line,
    ({ cases }, { node }) => countCases(cases, placeOf(node)),
  );
  contexts.addSuite(root);

  const tabs = tabsOf(
    file,
    contexts.outcomes.filter((outcome) => "context" in outcome),
  );
  const leftOut = contexts.outcomes
    .filter((outcome) => "obstacle" in outcome)
    .map(({ test, obstacle }) => {
      const [place, { line }] = [placeOf(test.node), placeOf(obstacle.node)];
      return { place, reason: line === place.line ? obstacle.message : `${obstacle.message} (line ${line})` };
    });
  const warnings = reading.warnings.map(({ node, text: own }) => ({ place: placeOf(node), text: own }));
  const distinct = <Item>(items: Item[]): Item[] => [
    ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
  ];
  const config = {
    allOrNothing: true,
    looseObjects: true,
    looseErrors: true,
    awaitResults: false,
    tolerance: expectsNumbers(tabs) ? { relative: 0, absolute: 0, strict: true } : undefined,
    timeLimit: DEFAULT_SECONDS,
    packages: packagesIn(tabs),
    setup: setupOf(reading),
  };
  return {
    config,
    tabs,
    leftOut: distinct(leftOut),
    warnings: distinct(warnings),
  };
}

export function readSuite(file: string, text: string): DraftPlan {
  const tree = parseTestFile(file, text);
  return withinTime(file, () => draftOf(file, text, tree));
}
