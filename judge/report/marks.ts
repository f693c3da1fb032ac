import { diffArrays } from "diff";
import { visible } from "./visible.ts";

export interface Piece {
  text: string;
  differs: boolean;
}

const MAX_EDITS = 200;

/** White space that differs gets a shape. */
function withShapes(text: string): string {
  return text
    .replace(/^[ \xa0]+$|[ \xa0]+(?=\n)/g, (spaces) => spaces.replaceAll(" ", "·").replaceAll("\xa0", "⍽"))
    .replaceAll("\t", "→")
    .replaceAll("\n", "↵\n");
}

/** Both texts in pieces, with the words that the other side lacks marked. */
export function markDifferences(expected: string, actual: string): [Piece[], Piece[]] {
  const words = (text: string): string[] => visible(text).match(/[\p{L}\p{N}_]+(?:\.\d+)?|[^]/gu) ?? [];
  const changes =
    expected && actual ? diffArrays(words(expected), words(actual), { maxEditLength: MAX_EDITS }) : undefined;
  if (!changes)
    return [[{ text: visible(expected), differs: false }], [{ text: visible(actual), differs: false }]];
  const side = (other: "added" | "removed"): Piece[] =>
    changes
      .filter((change) => !change[other])
      .map(({ value, added, removed }) => ({
        text: added || removed ? withShapes(value.join("")) : value.join(""),
        differs: added || removed,
      }));
  return [side("added"), side("removed")];
}
