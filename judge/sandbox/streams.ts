import fs from "node:fs";
import path from "node:path";
import { decodeOutput } from "../value/bytes.ts";

/**
 * A child's stdin, stdout and stderr, as regular files. On pipes, endless printing would pile up
 * inside the child, and a case's output could arrive after its reply.
 */
export class Streams {
  /** For the child, which appends to the last two. */
  readonly descriptors: [stdin: number, stdout: number, stderr: number];
  /** Our own way into those two, since Windows cannot empty a file through a descriptor that appends. */
  private readonly outputs: [stdout: number, stderr: number];
  readonly inputFile: string;
  private readonly opened: number[] = [];
  private hasInput = false;

  constructor(folder: string) {
    this.inputFile = path.join(folder, "stdin");
    const open = (name: string, flags: string | number): number => {
      this.opened.push(fs.openSync(path.join(folder, name), flags));
      return this.opened.at(-1)!;
    };
    try {
      this.descriptors = [
        open("stdin", fs.constants.O_RDONLY | fs.constants.O_CREAT),
        open("stdout", "a+"),
        open("stderr", "a+"),
      ];
      this.outputs = [open("stdout", "r+"), open("stderr", "r+")];
    } catch (error) {
      this.close();
      throw error;
    }
  }

  feed(text: string): void {
    fs.appendFileSync(this.inputFile, text);
    this.hasInput = true;
  }

  /** True if there was any input. The child must then go back to the start of the file. */
  clearInput(): boolean {
    if (!this.hasInput) return false;
    fs.truncateSync(this.inputFile);
    this.hasInput = false;
    return true;
  }

  printedBytes(): number {
    return fs.fstatSync(this.outputs[0]).size + fs.fstatSync(this.outputs[1]).size;
  }

  /** Takes what was printed since the last time, up to `limit` bytes of each stream. */
  drain(limit: number): { stdout: Buffer; stderr: string } {
    const take = (descriptor: number): Buffer => {
      const { size } = fs.fstatSync(descriptor);
      if (size === 0) return Buffer.alloc(0);
      const buffer = Buffer.alloc(Math.min(size, limit));
      fs.readSync(descriptor, buffer, 0, buffer.length, 0);
      fs.ftruncateSync(descriptor);
      return buffer;
    };
    return { stdout: take(this.outputs[0]), stderr: decodeOutput(take(this.outputs[1])) };
  }

  close(): void {
    for (const descriptor of this.opened.splice(0)) fs.closeSync(descriptor);
  }
}
