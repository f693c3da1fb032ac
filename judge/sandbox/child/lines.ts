import fs from "node:fs";
import { Buffer } from "./host.ts";

const { readSync } = fs;
const { indexOf, subarray } = Uint8Array.prototype;
const decode = (Buffer.prototype as unknown as { utf8Slice(start: number, end: number): string }).utf8Slice;
const NEWLINE = 10;

/** Returns a function that blocks until the descriptor's next line is there; undefined at the end. */
export function lineReader(descriptor: number): () => string | undefined {
  let buffer = new Uint8Array(1 << 16);
  let [start, end] = [0, 0];
  return () => {
    for (let searched = start; ;) {
      const found = indexOf.call(subarray.call(buffer, searched, end), NEWLINE);
      if (found >= 0) {
        const line = decode.call(buffer, start, searched + found);
        start = searched + found + 1;
        return line;
      }
      const next = end - start > buffer.length / 2 ? new Uint8Array(2 * buffer.length) : buffer;
      if (next !== buffer || start > 0) next.set(buffer.subarray(start, end));
      [buffer, searched, end, start] = [next, end - start, end - start, 0];
      const count = readSync(descriptor, buffer, end, buffer.length - end, null);
      end += count;
      if (count > 0) continue;
      start = end;
      return end > 0 ? decode.call(buffer, 0, end) : undefined;
    }
  };
}
