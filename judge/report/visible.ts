import { escapeCharacter } from "../value/characters.ts";

/** Control characters could move a terminal's cursor or reverse a line, so they are written out. */
export function visible(text: string): string {
  return text.replace(
    /[\0-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]|\p{Cs}/gu,
    (character) => (character === "\r" ? "\\r" : escapeCharacter(character)),
  );
}
