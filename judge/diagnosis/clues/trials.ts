// Runs the unchanged submission on many calls, and holds each against the reference.
import { firstOfEach } from "../../collections.ts";
import type { Value } from "../../value/value.ts";
import type { VisibleCase } from "../input.ts";
import type { CaseRun, Ending } from "../runs.ts";
import { literalArguments } from "../more-inputs.ts";
import { type ReferenceRunner, agrees } from "../reference.ts";
import type { RepairContext } from "../repairs.ts";
import type { FailingFunction } from "./failing-function.ts";

const INVENTED = 120;

export interface Trial {
  input: string;
  given: Value[];
  ending: Ending;
  hasFailed: boolean;
  /** A bold one is more likely to lie outside the exercise. */
  origin: "visible" | "safe" | "bold";
}

const ranOut = ({ ending }: Trial): boolean => ending.kind === "endless" || ending.kind === "too-large";

/** Only for cases that are one call, with its arguments written out. */
export async function trialsOf(
  { name, runs }: FailingFunction,
  context: RepairContext,
  reference: ReferenceRunner,
): Promise<Trial[]> {
  const trial = (
    { input }: VisibleCase,
    run: CaseRun | undefined,
    hasFailed: boolean,
    origin: Trial["origin"],
  ): Trial[] => {
    const given = literalArguments(input, name);
    return given && run ? [{ input, given, ending: run.ending, hasFailed, origin }] : [];
  };
  const single = runs.filter(({ cases }) => cases.length === 1 && literalArguments(cases[0]!.input, name));
  const visible = single.flatMap(({ cases: [own], run }) =>
    trial(own!, run.cases[0], !context.baseline.passed.has(own!), "visible"),
  );
  if (!visible.some(({ hasFailed }) => hasFailed)) return [];
  const questions = (await reference.questionsLike(single, context, INVENTED)) ?? [];
  const [answers] = await context.runner.run(
    [[]],
    questions.map(({ request }) => request),
  );
  const invented = questions.flatMap(({ cases: [own], answer, isBold }, index) => {
    const [wanted, run] = [answer.cases[0], answers![index]?.cases[0]];
    return wanted ? trial(own!, run, !agrees(own!, wanted, run), isBold ? "bold" : "safe") : [];
  });
  // Code that only needs more steps than the search gives it has not failed.
  const isTooSlow = invented.some(ranOut) && !visible.some(ranOut);
  return firstOfEach([...visible, ...(isTooSlow ? [] : invented)], ({ input }) => input);
}
