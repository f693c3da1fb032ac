// An edit can leave a hole where some text belongs. The judge fills it in afterwards, so that nothing of
// what is expected goes to the child.
import { toWire } from "../value/wire.ts";
import type { VisibleCase } from "./input.ts";
import type { CaseRun, ContextRun } from "./runs.ts";
import { HOLE } from "./suspect.ts";

const MAX_FILLING = 80;

function textsIn(wire: unknown): string[] {
  return typeof wire === "string" ? [wire] : Array.isArray(wire) ? wire.slice(1).flatMap(textsIn) : [];
}

/** The text that makes `given` into `wanted`, when it stands in each hole. */
function solve(given: string, wanted: string): string | undefined {
  const parts = given.split(HOLE);
  const length = (wanted.length - parts.join("").length) / (parts.length - 1);
  const filling = wanted.slice(parts[0]!.length, parts[0]!.length + length);
  return length >= 0 && length <= MAX_FILLING && parts.join(filling) === wanted ? filling : undefined;
}

export function fillingFor(
  { testCase: { expected } }: VisibleCase,
  { ending, stdout = "", prompted = "" }: CaseRun,
): string | undefined {
  const given = [
    stdout,
    prompted,
    ...("thrown" in ending ? [ending.thrown.message] : "value" in ending ? textsIn(ending.value) : []),
  ];
  const wanted = [
    expected.stdout?.text,
    expected.exception?.message,
    ...(expected.return ? textsIn(toWire(expected.return.value)) : []),
  ];
  for (const [index, text] of given.entries()) {
    // Texts in a result pair off by their place in it.
    const filling = text.includes(HOLE)
      ? [wanted[index], wanted[0], wanted[1]]
          .map((own) => (own === undefined ? undefined : solve(text, own)))
          .find((own) => own !== undefined)
      : undefined;
    if (filling !== undefined) return filling;
  }
  return undefined;
}

export function filled(runs: ContextRun[], filling: string | undefined): ContextRun[] {
  if (filling === undefined) return runs;
  return JSON.parse(JSON.stringify(runs).replaceAll(HOLE, () => JSON.stringify(filling).slice(1, -1)));
}
