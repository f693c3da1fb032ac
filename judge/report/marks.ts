import { diffArrays } from "diff";
import { reveal } from "../value/characters.ts";
import { visible } from "./visible.ts";

export interface Piece {
  text: string;
  differs: boolean;
}

const MAX_EDITS = 200;

/** White space that differs gets a shape, and what cannot be seen is written out. */
function withShapes(text: string): string {
  return reveal(text.replaceAll("\xa0", "⍽"))
    .replace(/^[ ⍽]+$|[ ⍽]+(?=\n)/g, (spaces) => spaces.replaceAll(" ", "·"))
    .replaceAll("\t", "→")
    .replaceAll("\n", "↵\n");
}

/** Both texts in pieces, with the words that the other side lacks marked. */
export function markDifferences(expected: string, actual: string): [Piece[], Piece[]] {
  const words = (text: string): string[] =>
    visible(text).match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*(?:\.\d+)?|[^]\p{M}*/gu) ?? [];
  const changes =
    expected && actual ? diffArrays(words(expected), words(actual), { maxEditLength: MAX_EDITS }) : undefined;
  const whole = (text: string): Piece[] => [{ text: reveal(visible(text)), differs: false }];
  if (!changes) return [whole(expected), whole(actual)];
  const side = (other: "added" | "removed"): Piece[] =>
    changes
      .filter((change) => !change[other])
      .map(({ value, added, removed }) => ({
        text: added || removed ? withShapes(value.join("")) : value.join(""),
        differs: added || removed,
      }));
  return [side("added"), side("removed")];
}
