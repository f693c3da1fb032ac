// The calls on which versions are compared.
import type { AnsweredCall } from "../reference.ts";
import type { RepairContext } from "../repairs.ts";

const SAMPLE = { size: 12, passing: 4 };
const STEPS = { measured: 2000, least: 300, slack: 5 };

const sizeOf = ({ cases }: AnsweredCall): number =>
  cases.reduce((sum, { input, testCase }) => sum + input.length + (testCase.stdin?.length ?? 0), 0);

/** So many items, from the first to the last at even distances. */
function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from(
    { length: count },
    (_, at) => items[Math.round((at * (items.length - 1)) / (count - 1))]!,
  );
}

/** Short and long calls, most of which the submission fails. The shortest come first. */
export function sampleOf(calls: AnsweredCall[], fails: (call: AnsweredCall) => boolean): AnsweredCall[] {
  const bySize = (some: AnsweredCall[]): AnsweredCall[] => some.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const safe = bySize(calls.filter(({ isBold }) => !isBold));
  const passing = spread(
    safe.filter((own) => !fails(own)),
    SAMPLE.passing,
  );
  return bySize([...spread(safe.filter(fails), SAMPLE.size - passing.length), ...passing]);
}

/** Many versions never end, so a call gets only a few times the steps that the submission takes for it. */
export async function withFewSteps(
  calls: AnsweredCall[],
  { runner }: RepairContext,
): Promise<AnsweredCall[]> {
  const requests = calls.map(({ request }) => ({ ...request, steps: STEPS.measured }));
  const [runs] = await runner.run([[]], requests, true);
  return calls.map((call, at) => {
    const steps = runs![at]?.steps ?? 0;
    const most = steps < STEPS.measured ? Math.max(STEPS.least, STEPS.slack * steps) : STEPS.measured;
    return { ...call, request: { ...call.request, steps: most } };
  });
}
