import path from "node:path";

import type { Exercise } from "../../engine/exercise/exercise.ts";
import { casesOnly } from "../../engine/exercise/exercise.ts";
import { type ReferenceFile, alternativesIn } from "../../engine/exercise/references.ts";
import type { Grader } from "../../engine/grader.ts";
import { messageTraits } from "../../report/codes.ts";
import { caseTitle } from "../../report/text-case.ts";
import { PAGE } from "../../value/environment.ts";
import { type Remark, note, problem } from "../remark.ts";
import { type SolutionRun, failureText, runSolution } from "../run-solution.ts";
import { remarksOnLayout } from "./layout.ts";

/** Students' code is slower than the teacher's, and so are some graders. */
const SAFE_SHARE = 0.5;
const IDLE_NODE_MEGABYTES = 50;
const MAX_FAILURES = 10;

function failures(
  { report, cases }: SolutionRun,
  { file, folder }: ReferenceFile,
  shownAs: string,
): Remark[] {
  const failed = cases.filter(({ verdict }) => verdict.status !== "correct");
  const at = (name: string): string => path.join(folder, name);
  // A thrown error's annotation would repeat its case.
  const annotations = report.annotations.filter(
    ({ text }) => !failed.some(({ shown }) => shown.checks.some(({ actual }) => actual === text)),
  );
  const messages = report.messages.filter((message) => messageTraits(message).faultsReference);
  return [
    ...annotations.map(({ file: name, line, column, severity, text }) =>
      (severity === "info" ? note : problem)({ file: at(name), line, column }, text),
    ),
    ...messages.map(({ text }) => problem({ file, line: 1 }, text)),
    ...failed
      .slice(0, MAX_FAILURES)
      .map(({ testCase, shown }) => problem(testCase.place, `${shownAs} fails ${failureText(shown)}`)),
    ...(failed.length > MAX_FAILURES
      ? [problem({ file, line: 1 }, `it fails ${failed.length - MAX_FAILURES} more cases`)]
      : []),
  ];
}

function narrowMargins({ cases }: SolutionRun, { plan }: Exercise, file: string): Remark[] {
  const { totalTimeLimit, memoryLimit } = plan.config;
  const tooClose = (used: string, limit: string): string =>
    `the reference needs ${used} of the ${limit} allowed. Keep it under half`;
  const slow = cases.filter(
    ({ testCase, seconds }) =>
      seconds > SAFE_SHARE * testCase.config.timeLimit + (plan.config.page ? PAGE.ownSeconds : 0),
  );
  const idle = IDLE_NODE_MEGABYTES + (plan.config.page ? PAGE.ownMegabytes : 0);
  const hungry = cases.find(({ peakMegabytes }) => peakMegabytes - idle > SAFE_SHARE * memoryLimit);
  const total = cases.reduce((sum, { seconds }) => sum + seconds, 0);
  return [
    ...slow.map(({ testCase, seconds }) =>
      problem(
        testCase.place,
        tooClose(`${seconds.toFixed(2)} s`, `${testCase.config.timeLimit} s (timeLimit)`),
      ),
    ),
    ...(hungry
      ? [
          problem(
            hungry.testCase.place,
            tooClose(`${Math.round(hungry.peakMegabytes - idle)} MB`, `${memoryLimit} MB (memoryLimit)`),
          ),
        ]
      : []),
    ...(total > SAFE_SHARE * totalTimeLimit
      ? [
          problem(
            { file, line: 1 },
            tooClose(`${total.toFixed(1)} s`, `${totalTimeLimit} s (totalTimeLimit)`),
          ),
        ]
      : []),
  ];
}

function instability(first: SolutionRun, second: SolutionRun): Remark[] {
  const resultOf = (own: SolutionRun["cases"][number] | undefined): string =>
    JSON.stringify([own?.verdict.status, own?.verdict.checks]);
  const differing = first.cases.find((own, index) => resultOf(own) !== resultOf(second.cases[index]));
  return differing
    ? [
        problem(
          differing.testCase.place,
          `a second run of the reference gives another result for ${caseTitle(differing.shown, 200)}`,
        ),
      ]
    : [];
}

/** The reference must pass, type-check, stay well within the limits, and do the same twice. */
export async function verifyReference(
  exercise: Exercise,
  reference: ReferenceFile,
  grader: Grader,
): Promise<{ trial: SolutionRun; remarks: Remark[] }> {
  const { file, sources } = reference;
  const trial = await runSolution(exercise, sources, grader);
  const remarks = [
    ...(await remarksOnLayout(exercise, sources, trial, grader)),
    ...failures(trial, reference, path.basename(file)),
  ];
  if (trial.report.accepted) {
    const faults = await grader.checkPlanTypes(exercise, sources);
    remarks.push(
      ...faults.slice(0, MAX_FAILURES).map(({ place, text }) => problem(place, text)),
      ...narrowMargins(trial, exercise, file),
      ...instability(trial, await runSolution(casesOnly(exercise), sources, grader)),
    );
  } else if (!remarks.some(({ isProblem }) => isProblem))
    remarks.push(problem({ file, line: 1 }, `the reference gets: ${trial.report.status}`));
  return { trial, remarks };
}

/** An alternative only has to be accepted, as a student's work would be. */
export async function verifyAlternatives(exercise: Exercise, grader: Grader): Promise<Remark[]> {
  const { folder } = exercise.layout;
  const remarks: Remark[] = [];
  for (const alternative of alternativesIn(folder, exercise.plan)) {
    const { file, sources } = alternative;
    const trial = await runSolution(exercise, sources, grader);
    if (trial.report.accepted) continue;
    remarks.push(
      problem({ file, line: 1 }, `this alternative must pass, and gets: ${trial.report.status}`),
      ...failures(trial, alternative, path.relative(folder, file)),
    );
  }
  return remarks;
}
