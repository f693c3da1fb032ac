import type * as FastCheck from "fast-check";

/** The two parts of a deck that has been split: the second has as many cards as the first, or one more. */
export function helften(fc: typeof FastCheck): FastCheck.Arbitrary<[string[], string[]]> {
  const kaart = fc.integer({ min: 1, max: 13 }).map((waarde) => `harten ${waarde}`);
  return fc.array(kaart, { minLength: 1, maxLength: 12 }).map((kaarten) => {
    const midden = Math.floor(kaarten.length / 2);
    return [kaarten.slice(0, midden), kaarten.slice(midden)];
  });
}
