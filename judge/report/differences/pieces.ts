import { excerptStart } from "../../value/show.ts";

/** A part of a text in which the differences with another are marked. */
export interface Piece {
  text: string;
  differs: boolean;
}

export const unmarked = (text: string): Piece[] => [{ text, differs: false }];

export function textOf(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).join("");
}

/** Where the first mark in any of the texts begins, or 0. Two sides are the same up to there. */
export function firstMark(...sides: Piece[][]): number {
  const offsets = sides.flatMap((pieces) => {
    const index = pieces.findIndex(({ differs }) => differs);
    return index < 0 ? [] : [textOf(pieces.slice(0, index)).length];
  });
  return offsets.length > 0 ? Math.min(...offsets) : 0;
}

/** The place of the first difference in each of two sides. Numbers that are spelt another way can move it. */
export function firstMarks(wanted: Piece[], found: Piece[]): [number, number] {
  const [a, b] = [wanted[0], found[0]];
  const isMarked = [...wanted, ...found].some(({ differs }) => differs);
  return isMarked && a && b && !a.differs && !b.differs ? [a.text.length, b.text.length] : [0, 0];
}

/** As a string's `slice`, but a cut inside a surrogate pair moves to before it. */
export function sliceOf(pieces: Piece[], start: number, end = Infinity): Piece[] {
  let offset = 0;
  return pieces.flatMap(({ text, differs }) => {
    const [from, to] = [start - offset, end - offset].map((at) =>
      Math.max(0, /[\udc00-\udfff]/.test(text[at] ?? "") ? at - 1 : at),
    );
    offset += text.length;
    const part = text.slice(from, to);
    return part ? [{ text: part, differs }] : [];
  });
}

/** At most `length` characters, from a little before `focus`, with `…` where the text is cut. */
export function excerptOf(pieces: Piece[], length: number, focus: number): Piece[] {
  const total = textOf(pieces).length;
  const start = total <= length ? 0 : excerptStart(length, focus);
  return [
    ...(start > 0 ? unmarked("…") : []),
    ...sliceOf(pieces, start, start + length),
    ...(start + length < total ? unmarked("…") : []),
  ];
}

/** A line break at the very end starts no new line. */
export function linesOf(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const { text, differs } of pieces)
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)!.push({ text: part, differs });
    }
  return lines.at(-1)!.length > 0 ? lines : lines.slice(0, -1);
}
