// Makes the list of each suite's tests, once, so that it never depends on a submission.
import type { Sources } from "../../compile/program.ts";
import { InputError, type Place } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";
import { type Context, type Plan, type Suite, casesOf, suitesOf } from "../../plan/plan.ts";
import { MAX_CASES, TOO_MANY_CASES } from "../../plan/size.ts";
import { testContext } from "../../plan/suite.ts";
import { Budget } from "../../sandbox/budget.ts";
import { MAX_TESTS, type RegisteredTest } from "../../sandbox/suite-protocol.ts";
import { spellings } from "../../value/names.ts";
import { thrownText } from "../../verdicts/channels.ts";
import { compileSubmission } from "../exercise/compile-submission.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { explainOutcome } from "../run/teacher-code.ts";
import type { Tools } from "../tools.ts";
import { suiteJob } from "./job.ts";
import { tracedModules, writtenPosition } from "./modules.ts";
import { faultIn, placeIn, prepareSuite } from "./prepare.ts";
import { SuiteProcess, type TestRun, hasPassed, secondsFor } from "./suite-process.ts";

type Listing = TestRun & { tests: RegisteredTest[] };

async function loadWith(
  sources: Sources | undefined,
  suite: Suite,
  exercise: Exercise,
  tools: Tools,
): Promise<Listing | undefined> {
  const { page } = exercise.plan.config;
  const empty = {
    entry: "empty.js",
    files: ["empty.js", ...(page ? [page] : [])].map((name) => ({ name, text: "" })),
  };
  const { program } = await compileSubmission(exercise, sources ?? empty, tools);
  const modules = program && (await tracedModules(program.modules, tools));
  if (!program || !modules) return undefined;
  const job = await suiteJob(
    suite,
    exercise,
    { program, modules, hasStandIn: !sources },
    exercise.workdir,
    tools,
  );
  const process = new SuiteProcess(job, tools);
  try {
    return await process.load(new Budget(Infinity));
  } finally {
    process.close();
  }
}

function loadFault({ outcome, failure }: TestRun, suite: Suite, exercise: Exercise): InputError {
  const [frame] = failure?.frames ?? [];
  const traced = exercise.suites!.get(suite)!.files.find(({ module }) => module.name === frame?.file);
  const file = suite.files.find(({ name }) => traced?.module.name.endsWith(`/${name}`)) ?? suite.files[0]!;
  if (failure?.kind === "too-many-tests")
    return faultIn(file, undefined, `this file registers more than ${MAX_TESTS} tests`);
  const cause = !failure
    ? explainOutcome(outcome)
    : failure.kind === "threw"
      ? `it throws ${thrownText(failure.thrown)}`
      : failure.kind === "assertion"
        ? `an assertion outside its tests fails: ${failure.message}`
        : "it waits for something that never comes";
  return faultIn(file, traced && writtenPosition(traced, frame!), `this test file does not load: ${cause}`);
}

/** With the reference if that loads, and else with a stand-in. */
async function registeredTests(suite: Suite, exercise: Exercise, tools: Tools): Promise<RegisteredTest[]> {
  const first = exercise.reference && (await loadWith(exercise.reference, suite, exercise, tools));
  if (first && hasPassed(first)) return first.tests;
  if (first?.failure?.kind === "too-many-tests" || first?.outcome.kind === "limit")
    throw loadFault(first, suite, exercise);
  const second = await loadWith(undefined, suite, exercise, tools);
  if (!second) throw faultIn(suite.files[0]!, undefined, "a package that it imports cannot be used");
  if (hasPassed(second)) return second.tests;
  throw loadFault(first && first.failure?.kind !== "missing" ? first : second, suite, exercise);
}

async function testsOf(
  suite: Suite,
  exercise: Exercise,
  tools: Tools,
): Promise<(RegisteredTest & { place: Required<Place> })[]> {
  const [file, traced] = [suite.files[0]!, exercise.suites!.get(suite)!.files[0]!];
  const { types } = traced.facts!;
  if (types) {
    const positionOf = positionsIn(file.text);
    return types.assertions.map(({ start, end, directive }) => ({
      names: [
        `${file.text.slice(start, end).replace(/\s+/g, " ").replace(/,? *$/, "")}${directive ? " // @ts-expect-error" : ""}`,
      ],
      place: placeIn(file, positionOf(start)),
    }));
  }
  const tests = await registeredTests(suite, exercise, tools);
  return tests.map((test) => ({
    ...test,
    place: placeIn(file, test.frame && writtenPosition(traced, test.frame)),
  }));
}

export const nameOfTest = ({ names }: Pick<RegisteredTest, "names">): string =>
  names.filter(Boolean).join(" ");

async function contextsOf(
  suite: Suite,
  exercise: Exercise,
  warnings: Plan["warnings"],
  tools: Tools,
): Promise<Context[]> {
  const tests = await testsOf(suite, exercise, tools);
  exercise.suites!.get(suite)!.tests = tests.map(nameOfTest);
  const isCalled = (test: RegisteredTest, name: string): boolean =>
    name === test.names.at(-1) || name === nameOfTest(test);
  for (const { name, place } of suite.skip)
    if (!tests.some((test) => isCalled(test, name)))
      warnings.push({ place, text: `no test is called "${name}"` });
  const { config, heedsTimeouts } = suite.settings;
  const contexts = tests.flatMap((test, index) =>
    suite.skip.some(({ name }) => isCalled(test, name))
      ? []
      : testContext(suite.settings, {
          place: test.place,
          action: { kind: "test", name: nameOfTest(test), index },
          config: { ...config, timeLimit: secondsFor(test, config.timeLimit, heedsTimeouts) },
        }),
  );
  if (contexts.length === 0) throw faultIn(suite.files[0]!, undefined, "this file has no test that counts");
  return contexts;
}

/** The exercise with a case for each test of its suites. */
export async function listTests(unlisted: Exercise, tools: Tools): Promise<Exercise> {
  const suites: NonNullable<Exercise["suites"]> = new Map();
  for (const suite of suitesOf(unlisted.plan)) suites.set(suite, await prepareSuite(suite, unlisted, tools));
  const exercise = { ...unlisted, suites };
  const plan: Plan = { ...exercise.plan, tabs: [], warnings: [...exercise.plan.warnings] };
  for (const tab of exercise.plan.tabs)
    plan.tabs.push(
      tab.suite ? { ...tab, contexts: await contextsOf(tab.suite, exercise, plan.warnings, tools) } : tab,
    );
  const past = casesOf(plan)[MAX_CASES];
  if (past) throw new InputError(past.place, TOO_MANY_CASES);
  const names = [...suites.values()].flatMap(({ free, wanted }) => [
    ...free,
    ...wanted.flatMap((own) => own.names),
  ]);
  return { ...exercise, plan, names: new Set([...exercise.names, ...names.flatMap(spellings)]) };
}
