// How a traced run ended. Nothing is expected of it, so nothing is right or wrong.
import type { SteppingWords } from "../../messages/stepping.ts";
import type { Case } from "../../plan/plan.ts";
import type { TraceEnding } from "../../report/trace/trace.ts";
import type { CaseObservation, Outcome } from "../../sandbox/observation.ts";
import { show } from "../../value/show.ts";
import { thrownText } from "../../verdicts/channels.ts";
import { gradeCase } from "../../verdicts/grade-case.ts";
import type { RunContext } from "../run/case-runner.ts";

/** An assertion that fails is the test's doing, and the feedback has it. */
function outcomeOf({ outcome }: CaseObservation): Outcome {
  const failure = outcome.kind === "returned" ? outcome.suite?.failure : undefined;
  return failure?.kind === "threw" || failure?.kind === "missing" ? failure : outcome;
}

export function endingOf(
  observation: CaseObservation,
  testCase: Case,
  { exercise, program, words }: RunContext,
  stepping: SteppingWords,
): Omit<TraceEnding, "printed"> {
  const outcome = outcomeOf(observation);
  if (outcome.kind === "returned") return { returned: outcome.value && show(outcome.value), notes: [] };
  if ("thrown" in outcome) return { thrown: thrownText(outcome.thrown), notes: [] };
  if (outcome.kind === "exited") return { notes: outcome.code === 0 ? [] : [stepping.exited(outcome.code)] };
  const facts = {
    ...observation,
    outcome,
    language: program.language,
    outline: program.outline,
    customVerdicts: new Map(),
    isLastInContext: true,
    planNames: exercise.names,
  };
  const { status, hints } = gradeCase(
    { ...testCase, expected: { files: [] }, hint: undefined },
    facts,
    words,
  );
  const notes = hints.flatMap(({ text, staff }) => (staff ? [] : text));
  return { notes: notes.length > 0 ? notes : [words.status[status]] };
}
