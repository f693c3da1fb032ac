import fs from "node:fs";
import path from "node:path";

/**
 * A child's stdin, stdout and stderr, as regular files. On pipes, endless printing would pile up
 * inside the child, and a case's output could arrive after its reply.
 */
export class Streams {
  readonly descriptors: [stdin: number, stdout: number, stderr: number];
  private readonly inputFile: string;

  constructor(folder: string) {
    this.inputFile = path.join(folder, "stdin");
    const output = (name: string): number => fs.openSync(path.join(folder, name), "a+");
    const input = fs.openSync(this.inputFile, fs.constants.O_RDONLY | fs.constants.O_CREAT);
    this.descriptors = [input, output("stdout"), output("stderr")];
  }

  feed(text: string): void {
    fs.appendFileSync(this.inputFile, text);
  }

  printedBytes(): number {
    return fs.fstatSync(this.descriptors[1]).size + fs.fstatSync(this.descriptors[2]).size;
  }

  /** Takes what was printed since the last time, up to `limit` bytes of each stream. */
  drain(limit: number): { stdout: string; stderr: string; bytes: number } {
    let bytes = 0;
    const take = (descriptor: number): string => {
      const { size } = fs.fstatSync(descriptor);
      if (size === 0) return "";
      bytes += size;
      const buffer = Buffer.alloc(Math.min(size, limit));
      fs.readSync(descriptor, buffer, 0, buffer.length, 0);
      fs.ftruncateSync(descriptor);
      return buffer.toString();
    };
    return { stdout: take(this.descriptors[1]), stderr: take(this.descriptors[2]), bytes };
  }

  close(): void {
    for (const descriptor of this.descriptors) fs.closeSync(descriptor);
  }
}
