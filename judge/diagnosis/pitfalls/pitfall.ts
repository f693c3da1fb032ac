// A pitfall is where the language does something else than a beginner believes. Its text may show the right code.
import type { Span, Splice } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { isNumber } from "../../value/value.ts";
import { quoteValue } from "../evidence.ts";
import { type Told, family } from "../rule.ts";
import { COST, type Scene, type Suspect } from "../suspect.ts";

/** Its finder is asked of every node in the functions that a failed case ran. */
export const pitfallRule = family<[node: Node, scene: Scene], Suspect[]>();

/** One explanation, with each of the edits that could confirm it. */
export function pitfall(
  at: Pick<Span, "start">,
  edits: (Splice | Splice[])[],
  { code, said }: Told,
  cost: number = COST.pitfall,
): Suspect[] {
  return edits.map((own) => ({ at, splices: [own].flat(), cost, code, say: () => said, isPitfall: true }));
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
