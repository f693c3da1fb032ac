import type { Element } from "hast";
import { text, textIn } from "../tree.ts";

/** Where Unicode has each alphabet and its digits, and the letters of it that it has elsewhere. */
const ALPHABETS = new Map<string, { letters: number; digits?: number; elsewhere?: string }>([
  ["bold", { letters: 0x1d400, digits: 0x1d7ce }],
  ["italic", { letters: 0x1d434, elsewhere: "ℎ" }],
  ["bold-italic", { letters: 0x1d468, digits: 0x1d7ce }],
  ["script", { letters: 0x1d49c, elsewhere: "ℬℰℱℋℐℒℳℛℯℊℴ" }],
  ["bold-script", { letters: 0x1d4d0, digits: 0x1d7ce }],
  ["fraktur", { letters: 0x1d504, elsewhere: "ℭℌℑℜℨ" }],
  ["double-struck", { letters: 0x1d538, digits: 0x1d7d8, elsewhere: "ℂℍℕℙℚℝℤ" }],
  ["bold-fraktur", { letters: 0x1d56c, digits: 0x1d7ce }],
  ["sans-serif", { letters: 0x1d5a0, digits: 0x1d7e2 }],
  ["bold-sans-serif", { letters: 0x1d5d4, digits: 0x1d7ec }],
  ["sans-serif-italic", { letters: 0x1d608, digits: 0x1d7e2 }],
  ["sans-serif-bold-italic", { letters: 0x1d63c, digits: 0x1d7ec }],
  ["monospace", { letters: 0x1d670, digits: 0x1d7f6 }],
]);

/**
 * Chromium ignores `mathvariant`, and would show the natural numbers as a plain N. Words, which a student may
 * copy, and signs that Unicode has in one form only, are left to the style sheet.
 */
export function spellOutAlphabet(node: Element): void {
  const variant = String(node.properties.mathvariant);
  const alphabet = ALPHABETS.get(variant);
  const canBeStyled = !/script|fraktur|double-struck/.test(variant);
  if (!alphabet || !/^m([ino]|text)$/.test(node.tagName)) return;
  if (canBeStyled && (node.tagName === "mtext" || !/^[a-z\d]+$/i.test(textIn(node)))) return;
  const { letters, digits, elsewhere = "" } = alphabet;
  const spellLetter = (letter: string): string =>
    [...elsewhere].find((own) => own.normalize("NFKC") === letter) ??
    String.fromCodePoint(letters + parseInt(letter, 36) - 10 + (letter >= "a" ? 26 : 0));
  const spelt = textIn(node)
    .replace(/[a-z]/gi, spellLetter)
    .replace(/\d/g, (digit) => (digits ? String.fromCodePoint(digits + Number(digit)) : digit));
  if (spelt === textIn(node)) return;
  node.children = [text(spelt)];
  node.properties.mathvariant = "normal";
}
