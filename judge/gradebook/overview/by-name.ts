import { byText } from "../../files/tree.ts";
import type { Language } from "../../messages/catalogue.ts";

type Named = string | { name: string };

/** Sorts names, or what has one, as a class list does: Émile among the E's, and s2 before s10. */
export function byName(language: Language): (a: Named, b: Named) => number {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const nameOf = (named: Named): string => (typeof named === "string" ? named : named.name);
  // To the collator, s1 and s01 are equal.
  return (a, b) => compare(nameOf(a), nameOf(b)) || byText(nameOf(a), nameOf(b));
}
