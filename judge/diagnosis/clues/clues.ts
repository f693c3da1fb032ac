// What can be said of a function that fails, where no line can be blamed.
import type { FoundClue } from "../finding.ts";
import type { ReferenceRunner } from "../reference.ts";
import type { RepairContext } from "../repairs.ts";
import { firstRound, neverCalled, noReturn, unwritten } from "./flow.ts";
import { failsOnlyWhen, failsWhen, sameAnswer, smallestFailure } from "./inputs.ts";
import { type FailingFunction, functionNamed } from "./failing-function.ts";
import { trialsOf } from "./trials.ts";

const MAX_FOR_A_FUNCTION = 2;

/** The most telling first. */
export async function cluesFor(
  failing: Omit<FailingFunction, "written">,
  context: RepairContext,
  reference: ReferenceRunner,
): Promise<FoundClue[]> {
  const { baseline } = context;
  const subject = { ...failing, written: functionNamed(failing.name, baseline.evidence.codes) };
  const nothingRuns = unwritten(subject);
  if (nothingRuns) return [nothingRuns];
  const trials = await trialsOf(subject, context, reference);
  const oneRound = firstRound(subject, baseline);
  return [
    neverCalled(subject),
    oneRound,
    // What a loop of one round gets right is luck, and no kind of input.
    sameAnswer(subject, trials) ??
      failsWhen(subject, trials) ??
      (oneRound ? undefined : failsOnlyWhen(subject, trials)),
    noReturn(subject, baseline) ?? smallestFailure(trials),
  ]
    .filter((clue) => clue !== undefined)
    .slice(0, MAX_FOR_A_FUNCTION);
}
