// A key that takes one of a few words takes it in any letter case.
import * as z from "zod/mini";

/** The form in which words are compared. */
export function foldCase(written: string): string {
  return written.trim().toLowerCase();
}

/** YAML has read a bare `off` as false before the schema sees it. */
function asWord(value: unknown): unknown {
  if (value === false) return "off";
  return typeof value === "string" ? foldCase(value) : value;
}

export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodMiniType<Word> {
  return z.pipe(z.transform(asWord), z.enum(words));
}

/** The mappings whose keys are words, such as the names of languages. The JSON Schema has to say so. */
export const WORD_KEYED = new WeakSet<object>();

/** A key that is none of the words stays as it is, so that the message can point at it. */
export function keyedByWords<Data>(mapping: z.ZodMiniType<Data> & { shape: object }): z.ZodMiniType<Data> {
  const fold = (key: string): string => (Object.hasOwn(mapping.shape, foldCase(key)) ? foldCase(key) : key);
  const foldKeys = (value: unknown): unknown =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).map(([key, own]) => [fold(key), own]))
      : value;
  WORD_KEYED.add(mapping);
  return z.pipe(z.transform(foldKeys), mapping);
}
