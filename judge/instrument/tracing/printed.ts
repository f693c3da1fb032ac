// Reads back what the code prints. The child's stdout and stderr are files, which the judge empties between requests.
import fs from "node:fs";
import { Buffer } from "../../sandbox/child/host.ts";
import { MAX_OUTPUT_BYTES } from "../recorder.ts";

const { fstatSync, readSync } = fs;
const { utf8Slice } = Buffer.prototype;
const bytes = new Uint8Array(MAX_OUTPUT_BYTES);

export class PrintedText {
  private readonly offsets = new Map([
    [1, 0],
    [2, 0],
  ]);

  /** What is new since the last call. */
  take(): string {
    let text = "";
    for (const [descriptor, offset] of this.offsets) {
      const { size } = fstatSync(descriptor);
      if (size <= offset) continue;
      const length = readSync(descriptor, bytes, 0, Math.min(size - offset, bytes.length), offset);
      text += Reflect.apply(utf8Slice, bytes, [0, length]) + (offset + length < size ? "…\n" : "");
      this.offsets.set(descriptor, size);
    }
    return text;
  }
}
