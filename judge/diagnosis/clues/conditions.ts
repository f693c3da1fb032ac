// What can be said of the arguments of a call, in words that a beginner knows.
import { type Value, identity, isNumber } from "../../value/value.ts";
import type { Said } from "../finding.ts";

export interface Condition {
  /** Fits after "whenever", and in Dutch after "als". */
  said: Said;
  holds: (given: Value[]) => boolean;
  /** Only one value meets it. */
  isOneValue?: boolean;
}

type OfOne = [en: string, nl: string, holds: (value: Value) => boolean, isOneValue?: boolean];
type OfTwo = [en: string, nl: string, holds: (value: number, items: number[]) => boolean];

/** NaN meets no comparison. */
const numberOf = (value: Value | undefined): number => (value && isNumber(value) ? Number(value.value) : NaN);
const itemsOf = (value: Value | undefined): Value[] => (value?.kind === "list" ? value.items : []);
const textOf = (value: Value): string => (value.kind === "string" ? value.value : "");
const lengthOf = (value: Value): number =>
  value.kind === "list" ? value.items.length : value.kind === "string" ? value.value.length : NaN;

/** The plainest come first, and win a tie. */
const OF_ONE: OfOne[] = [
  ["is empty", "leeg is", (value) => lengthOf(value) === 0, true],
  ["is 0", "0 is", (value) => numberOf(value) === 0, true],
  ["is negative", "negatief is", (value) => numberOf(value) < 0],
  ["is not an array", "geen array is", (value) => value.kind !== "list"],
  ["is not a number", "geen getal is", (value) => !isNumber(value)],
  ["is not a string", "geen string is", (value) => value.kind !== "string"],
  ["is not a whole number", "geen geheel getal is", (value) => Math.abs(numberOf(value) % 1) > 0],
  ["has length 1", "lengte 1 heeft", (value) => lengthOf(value) === 1],
  [
    "has an item that is not a number",
    "een element heeft dat geen getal is",
    (value) => itemsOf(value).some((item) => !isNumber(item)),
  ],
  [
    "has the same item more than once",
    "hetzelfde element meer dan eens bevat",
    (value) => new Set(itemsOf(value).map(identity)).size < itemsOf(value).length,
  ],
  [
    "has only negative numbers",
    "alleen negatieve getallen bevat",
    (value) => itemsOf(value).length > 0 && itemsOf(value).every((item) => numberOf(item) < 0),
  ],
  [
    "has a negative number",
    "een negatief getal bevat",
    (value) => itemsOf(value).some((item) => numberOf(item) < 0),
  ],
  ["has a 0", "een 0 bevat", (value) => itemsOf(value).some((item) => numberOf(item) === 0)],
  [
    "is not in rising order",
    "niet oplopend gesorteerd is",
    (value) =>
      itemsOf(value).some((item, index, all) => {
        const next = all[index + 1];
        return next?.kind === "string" ? textOf(item) > next.value : numberOf(item) > numberOf(next);
      }),
  ],
  ["has a capital letter", "een hoofdletter bevat", (value) => /\p{Lu}/u.test(textOf(value))],
  ["has a space", "een spatie bevat", (value) => textOf(value).includes(" ")],
];

/** Of a number and an array that has items. `@` stands for the array. */
const OF_TWO: OfTwo[] = [
  ["is above every item of @", "groter is dan elk element van @", (n, all) => all.every((own) => n > own)],
  ["is below every item of @", "kleiner is dan elk element van @", (n, all) => all.every((own) => n < own)],
  ["is one of the items of @", "een van de elementen van @ is", (n, all) => all.includes(n)],
  ["is the length of @", "de lengte van @ is", (n, all) => n === all.length],
  ["is more than the length of @", "groter is dan de lengte van @", (n, all) => n > all.length],
  ["is less than the length of @", "kleiner is dan de lengte van @", (n, all) => n < all.length],
];

/** `names` has what to call each argument. */
export function conditionsOn(names: Said[]): Condition[] {
  const ofOne = OF_ONE.flatMap(([en, nl, holds, isOneValue]) =>
    names.map((name, at): Condition => ({
      said: { en: `${name.en} ${en}`, nl: `${name.nl} ${nl}` },
      holds: (given) => given[at] !== undefined && holds(given[at]),
      isOneValue,
    })),
  );
  const ofTwo = OF_TWO.flatMap(([en, nl, holds]) =>
    names.flatMap((name, at) =>
      names.map((list, listAt): Condition => ({
        said: {
          en: `${name.en} ${en.replace("@", () => list.en)}`,
          nl: `${name.nl} ${nl.replace("@", () => list.nl)}`,
        },
        holds: (given) =>
          itemsOf(given[listAt]).length > 0 &&
          !Number.isNaN(numberOf(given[at])) &&
          holds(numberOf(given[at]), itemsOf(given[listAt]).map(numberOf)),
      })),
    ),
  );
  return [...ofOne, ...ofTwo];
}
