import type { Position } from "./input-error.ts";

/** Returns a function from an offset in `text` to its line and column, both counted from 1. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low]! + 1 };
  };
}

/** Where `JSON.parse` gave up on a text. It is the start of the text if the error does not say. */
export function positionOfJsonError({ message }: Error, text: string): Position {
  return positionsIn(text)(Number(/position (\d+)/.exec(message)?.[1] ?? 0));
}

/** The other way round. */
export function offsetAt(text: string, { line, column }: Position): number {
  let start = 0;
  for (let passed = 1; passed < line && start < text.length; passed++)
    start = text.indexOf("\n", start) + 1 || text.length;
  return start + column - 1;
}
