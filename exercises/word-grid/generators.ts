import type * as FastCheck from "fast-check";

/** With only two letters, a short word occurs often and in every direction. */
export function woordEnRooster(fc: typeof FastCheck): FastCheck.Arbitrary<[string, string[][]]> {
  const letter = fc.constantFrom("A", "B");
  const rijen = fc.array(fc.array(letter, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 5 });
  const rooster = rijen.map((alle) => alle.map((rij) => alle[0].map((_, kolom) => rij[kolom] ?? "A")));
  return fc.tuple(fc.string({ unit: letter, minLength: 2, maxLength: 3 }), rooster);
}
