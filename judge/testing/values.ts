import fc from "fast-check";
import { NONE, type Value, dict, float, integer, list, set, string } from "../value/value.ts";

const key = fc.oneof(
  fc.integer({ min: -3, max: 3 }).map(integer),
  fc.constantFrom("a", "NO", "", "two words", "it's").map(string),
);

const scalar: fc.Arbitrary<Value> = fc.oneof(
  key,
  fc.constant(NONE),
  fc.boolean().map((value) => ({ kind: "boolean" as const, value })),
  fc.bigInt({ min: -(2n ** 70n), max: 2n ** 70n }).map(integer),
  fc.double().map((value) => float(value + 0)),
  fc.string({ unit: "binary", maxLength: 6 }).map(string),
  fc.string({ unit: fc.constantFrom(..."01e.:-_ #'\"\\\n[]{},&*!|>yN~"), maxLength: 5 }).map(string),
);

/** Any value that a testplan can expect. */
export const anyValue: fc.Arbitrary<Value> = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { maxLength: 4 }).map(list),
    fc.array(fc.oneof(key, fc.array(key, { maxLength: 2 }).map(list)), { maxLength: 4 }).map(set),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(dict),
  ),
})).value;

/** Text that is mostly made of a language's own pieces gets much further into a parser than noise does. */
export function soupOf(pieces: string[], maxLength = 25) {
  const piece = fc.oneof(
    { weight: 15, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
  );
  return fc.array(piece, { maxLength, size: "max" }).map((parts) => parts.join(""));
}

/** A sound text with a few pieces put in or cut out. */
export function damaged(text: string, pieces: string[]) {
  const edit = fc.tuple(fc.nat(text.length), fc.nat(6), fc.constantFrom("", ...pieces));
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce((own, [at, cut, piece]) => own.slice(0, at) + piece + own.slice(at + cut), text),
    );
}
