import fc from "fast-check";
import { expect, test } from "vitest";
import { offsetBefore, overlap, spliced } from "./splice.ts";

const TEXT = "abcdefghijklmnop";
const splice = fc
  .tuple(fc.nat(TEXT.length), fc.nat(2), fc.constantFrom("", "_", "___"))
  .map(([start, length, text]) => ({ start, end: Math.min(start + length, TEXT.length), text }));

test("every character that is kept can be traced back to its place", () => {
  fc.assert(
    fc.property(fc.array(splice, { maxLength: 4 }), (splices) => {
      fc.pre(!overlap(splices));
      for (const [offset, character] of [...spliced(TEXT, splices)].entries())
        if (character !== "_") expect(TEXT[offsetBefore(splices, offset)]).toBe(character);
    }),
  );
});
