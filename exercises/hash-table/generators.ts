import type * as FastCheck from "fast-check";

/** Short words from few letters, so that they collide and repeat. */
export function woordenlijsten(fc: typeof FastCheck): FastCheck.Arbitrary<[string[]]> {
  const woord = fc.string({ unit: fc.constantFrom("A", "B", "C", "Z"), minLength: 1, maxLength: 3 });
  return fc.tuple(fc.array(woord, { maxLength: 8 }));
}
