// A pitfall is where the language does something else than a beginner believes. Its text may show the right code.
import type { Span, Splice } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { isNumber } from "../../value/value.ts";
import { quoteValue } from "../evidence.ts";
import { COST, type Scene, type Suspect } from "../suspect.ts";

/** One explanation, with each of the edits that could confirm it. */
export function pitfall(
  code: string,
  at: Pick<Span, "start">,
  edits: (Splice | Splice[])[],
  en: string,
  nl: string,
  cost: number = COST.pitfall,
): Suspect[] {
  return edits.map((splices) => ({
    at,
    splices: [splices].flat(),
    cost,
    code,
    say: () => ({ en, nl }),
    isPitfall: true,
  }));
}

/** The first value that an expression had, for a text. */
export function valueAt(node: Node, { evidence }: Scene): string {
  const [value] = evidence.valuesOf(node);
  return value ? quoteValue(value) : "…";
}

export function numbersAt(node: Node, { evidence }: Scene): number[] {
  return evidence.valuesOf(node).flatMap((value) => (isNumber(value) ? Number(value.value) : []));
}

export function textsAt(node: Node, { evidence }: Scene): string[] {
  return evidence.valuesOf(node).flatMap((value) => (value.kind === "string" ? value.value : []));
}
