// A test file with only assertions about types goes to the checker, and never runs.
import { checkTypeTests } from "../../compile/tsc/type-tests.ts";
import type { Case, Suite } from "../../plan/plan.ts";
import { SUITE_ROOT } from "../../value/suite-module.ts";
import { gradeTypeTests } from "../../verdicts/grade-type-tests.ts";
import type { RunContext } from "../run/case-runner.ts";
import { type CaseResult, decidedResult } from "../run/results.ts";
import { studentLinks } from "./job.ts";

export async function gradeTypeSuite(
  suite: Suite,
  cases: Case[],
  { exercise, program, tools, words }: RunContext,
): Promise<Map<Case, CaseResult>> {
  const { files, free, wanted, settings } = exercise.suites!.get(suite)!;
  const types = files[0]!.facts!.types!;
  const links = studentLinks(suite, exercise, { program });
  const texts = files.map(({ module, text }) => ({
    name: module.name.slice(SUITE_ROOT.length),
    text,
    links: [...module.links, ...(links.get(module.name) ?? [])],
  }));
  const checked = await checkTypeTests(texts, types, free, program, tools);
  const declared = program.modules[0]!.topLevelWithTypes;
  const verdicts = gradeTypeTests(
    {
      ...types,
      checked,
      text: files[0]!.text,
      studentNames: [...free, ...wanted.flatMap(({ names }) => names)],
      // TypeScript's own would pass for these.
      lacking: exercise.reference ? settings.studentNames.filter((name) => !declared.includes(name)) : [],
      declared,
      planNames: exercise.names,
    },
    words,
  );
  return new Map(
    cases.map((testCase) => [
      testCase,
      decidedResult(
        testCase,
        suite.settings.hidden,
        verdicts[testCase.action.kind === "test" ? testCase.action.index : 0]!,
      ),
    ]),
  );
}
