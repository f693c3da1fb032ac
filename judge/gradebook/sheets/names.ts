import { withoutAccents, wordsOf } from "./words.ts";

/** Anything longer is no name, and would be slow to compare. */
const MAX_NAME_LENGTH = 300;

export interface Name {
  /** Caseless, with the first name in front if `firstWords` is known. */
  words: string[];
  /** How many of the words are the first name. Known from two columns, or from `Last, First`. */
  firstWords?: number;
  /** Canvas's form: one word, with the last name in front. */
  squashed?: boolean;
}

export function nameFromParts(first: string, last: string): Name | undefined {
  if (first.length + last.length > MAX_NAME_LENGTH) return undefined;
  const [firsts, lasts] = [wordsOf(first), wordsOf(last)];
  const words = [...firsts, ...lasts];
  if (words.length === 0) return undefined;
  return firsts.length > 0 && lasts.length > 0 ? { words, firstWords: firsts.length } : { words };
}

export function readName(text: string): Name | undefined {
  const parts = text.split(",");
  return parts.length === 2 ? nameFromParts(parts[1]!, parts[0]!) : nameFromParts("", text);
}

export function squashedName(text: string): Name | undefined {
  const name = readName(text);
  if (!name || /[\s,]/.test(text.trim())) return name;
  return { words: [name.words.join("")], squashed: true };
}

export function unaccented(name: Name): Name {
  return { ...name, words: name.words.map(withoutAccents) };
}

export function hasAccents({ words }: Name): boolean {
  return words.some((word) => withoutAccents(word) !== word);
}

/** The same for all names that `sameName` accepts, with or without accents, so that they can be looked up. */
export function lettersOf({ words }: Name): string {
  return [...words.map(withoutAccents).join("")].sort().join("");
}

/** The ways to write a name with its last name in front, as far as it is known where that starts. */
function lastNameFirst({ words, firstWords }: Name): string[][] {
  const turned = (at: number): string[] => [...words.slice(at), ...words.slice(0, at)];
  if (firstWords !== undefined) return [turned(firstWords)];
  // `1-23` is not `23-1`.
  return words.some((word) => /\d/.test(word)) ? [words] : words.map((_, at) => turned(at));
}

/** Whether two names can be two ways to write one. Accents count. */
export function sameName(a: Name, b: Name): boolean {
  if (a.squashed || b.squashed) {
    const [squashed, other] = a.squashed ? [a, b] : [b, a];
    return lastNameFirst(other).some((words) => words.join("") === squashed.words[0]);
  }
  const sameOrder = a.words.join(" ") === b.words.join(" ");
  if (a.firstWords !== undefined && b.firstWords !== undefined) {
    return sameOrder && a.firstWords === b.firstWords;
  }
  const [turning, other] = b.firstWords === undefined ? [a, b] : [b, a];
  return sameOrder || lastNameFirst(turning).some((words) => words.join(" ") === other.words.join(" "));
}

function isPartOf(short: Name, long: Name): boolean {
  const left = [...long.words];
  const whole = short.words.filter((word) => word.length > 1);
  const initials = short.words.filter((word) => word.length === 1);
  const take = (fits: (word: string) => boolean): boolean => {
    const at = left.findIndex(fits);
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  return (
    whole.length > 0 &&
    whole.every((word) => take((other) => other === word)) &&
    initials.every((initial) => take((other) => other.startsWith(initial)))
  );
}

/**
 * Whether two names that an id ties are not plainly different. One may lack accents or a middle name,
 * have initials, or have its letters outside ASCII garbled by an archive.
 */
export function namesAgree(a: Name, b: Name): boolean {
  const [plainA, plainB] = [unaccented(a), unaccented(b)];
  const ascii = ({ words }: Name): string => words.join("").replace(/[^a-z\d]/g, "");
  return (
    sameName(plainA, plainB) ||
    isPartOf(plainA, plainB) ||
    isPartOf(plainB, plainA) ||
    (ascii(a).length > 3 && ascii(a) === ascii(b))
  );
}
