// As text, because building a pattern of Unicode classes would slow every start of the command and the child.
const INVISIBLE = String.raw`[\p{Cf}\p{Default_Ignorable_Code_Point}]|(?![\t\n\r])\p{Cc}`;
const BLANK = String.raw`(?! )[\p{Z}\u2800]`;
/** The parts of a Korean syllable combine as accents do. */
const ACCENT = String.raw`[\p{M}\u1160-\u11ff]`;

function onFirstUse(source: string, flags = "u"): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}

const invisible = onFirstUse(INVISIBLE);
const unseen = onFirstUse(`${INVISIBLE}|${BLANK}`, "gu");
const accented = onFirstUse(`([^])(${ACCENT}{1,30})`, "gu");
const leadingLetter = onFirstUse(`^[^]${ACCENT}{0,30}`);
const leadingAccent = onFirstUse(`^${ACCENT}`);

/** Each plain character, and those that word processors and other alphabets have in its place. */
const LOOK_ALIKES = Object.entries({
  "'": "‘’‚‛′ʼʻ´`",
  '"': "“”„‟″",
  "-": "‐‑‒–—―−",
  " ": "\u2800",
  "/": "⁄∕",
  "|": "∣│",
  "*": "∗",
  "~": "∼˜",
  ":": "∶",
  ";": "\u037e",
  "·": "•∙⋅",
  "°": "º˚",
  ß: "β",
  a: "аɑ",
  c: "с",
  e: "е",
  i: "іı",
  j: "ј",
  o: "оο",
  p: "рρ",
  s: "ѕ",
  v: "ν",
  x: "х×",
  y: "у",
  A: "АΑ",
  B: "ВΒ",
  C: "С",
  E: "ЕΕ",
  H: "НΗ",
  I: "ІΙ",
  K: "КΚ",
  M: "МΜ",
  N: "Ν",
  O: "ОΟ",
  P: "РΡ",
  S: "Ѕ",
  T: "ТΤ",
  X: "ХΧ",
  Y: "Υ",
  Z: "Ζ",
});
const PLAIN = new Map(LOOK_ALIKES.flatMap(([plain, others]) => [...others].map((other) => [other, plain])));

/** As JavaScript, JSON and YAML all read it. */
export function escapeCharacter(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function isInvisible(character: string): boolean {
  return invisible().test(character);
}

/** Writes out what shows as nothing or as a plain space, and accents that pass for part of their letter. */
export function reveal(text: string): string {
  if (!/[^\t\n\r -~]/.test(text)) return text;
  return text
    .replace(accented(), (whole, letter: string, accents: string) =>
      whole === whole.normalize() ? whole : letter + escapeCharacter(accents),
    )
    .replace(unseen(), escapeCharacter);
}

/** The same for texts that a reader may take for each other. */
export function appearance(text: string): string {
  return text
    .replace(/[^ -_a-~]/gu, (character) => PLAIN.get(character) ?? (isInvisible(character) ? "" : character))
    .normalize("NFKC");
}

/** The first character of a text, with its accents. */
export function firstLetter(text: string): string {
  return leadingLetter().exec(text)?.[0] ?? "";
}

export function startsWithAccent(text: string): boolean {
  return leadingAccent().test(text);
}
