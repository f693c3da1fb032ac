import { caseless } from "./words.ts";

/** Takes off what keeps a spreadsheet from reading a cell as a number or a formula: `="007"`, `'007`. */
export function unguarded(text: string): string {
  return text.replace(/^="(.*)"$/, "$1").replace(/^'(?=[\d=+\-@])/, "");
}

/**
 * An id, user name or e-mail address, in the form in which it is compared.
 * Brightspace puts `#` in front, and a program that took it for a number puts `.0` behind.
 */
export function readKey(text: string): string {
  return caseless(unguarded(text.trim()).replace(/^#/, "").trim()).replace(/^(\d+)\.0$/, "$1");
}

export function withoutZeros(key: string): string {
  return /^\d+$/.test(key) ? key.replace(/^0+(?=\d)/, "") : key;
}

/** A spreadsheet drops all the leading zeros of a number, so `007` is `7`, but is not `07`. */
export function sameKey(a: string, b: string): boolean {
  return a === b || withoutZeros(a) === b || a === withoutZeros(b);
}

/** Finds items by any of the texts that they were filed under. */
export function indexBy<T>(items: T[], textsOf: (item: T) => string[]): (text: string) => T[] {
  const index = new Map<string, T[]>();
  for (const item of items) {
    for (const text of new Set(textsOf(item))) {
      if (!index.has(text)) index.set(text, []);
      index.get(text)!.push(item);
    }
  }
  return (text) => index.get(text) ?? [];
}
