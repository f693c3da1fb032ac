/** The same for both Unicode forms and any letter case. */
export function caseless(text: string): string {
  // By way of capitals, `ß` meets `ss` and both forms of sigma meet.
  return text.normalize("NFKC").toUpperCase().toLowerCase().normalize();
}

const PLAIN_LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ð: "d", æ: "ae", œ: "oe" };

/** For text that is already caseless. */
export function withoutAccents(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[øłđðæœ]/g, (letter) => PLAIN_LETTERS[letter]!)
    .normalize();
}

/** Caseless, and without apostrophes, which the name of a file often loses. */
export function wordsOf(text: string): string[] {
  return caseless(text.replace(/['’‘`´ʼ\p{Cf}]/gu, "")).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words alone, so that `Één_test` and `een test` are the same. */
export function loosely(text: string): string {
  return withoutAccents(wordsOf(text).join(" "));
}

/** The same whatever the case, accents, spaces and punctuation. */
export function squash(text: string): string {
  return loosely(text).replaceAll(" ", "");
}

/** Finds which of some comma-separated lists has a text, once both are squashed. */
export function lookUpIn<Key extends string>(lists: Record<Key, string>): (text: string) => Key | undefined {
  let keys: Map<string, Key> | undefined;
  return (text) => {
    keys ??= new Map(
      (Object.keys(lists) as Key[]).flatMap((key) =>
        lists[key].split(",").map((word) => [squash(word), key] as const),
      ),
    );
    return text.length < 100 ? keys.get(squash(text)) : undefined;
  };
}

export function oneOf(list: string): (text: string) => boolean {
  const lookUp = lookUpIn({ list });
  return (text) => lookUp(text) !== undefined;
}
