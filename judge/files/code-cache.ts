// V8 trusts a code cache that has the right version number and source length. On one that is damaged, or that
// another build of Node wrote, it crashes. So a cache file carries what is needed to check it first:
//
//   the stamp of Node's binary, V8's data, that data again, the source, and Node's description of itself
//
// It holds copies and no checksums, because loading `crypto` or `zlib` takes longer than comparing bytes.
import fs from "node:fs";

const STAMP_BYTES = 40;
const PIECE_BYTES = 32 * 1024;

/** A distribution can patch Node without changing its version. Whole seconds survive an archive. */
function binaryStamp(): Buffer {
  const { size, mtimeMs } = fs.statSync(process.execPath);
  return Buffer.from(`${size} ${Math.floor(mtimeMs / 1000)}`.padEnd(STAMP_BYTES));
}

function nodeDescription(): Buffer {
  return Buffer.from(JSON.stringify([process.platform, process.arch, process.versions, process.config]));
}

/** Undefined if the file cannot be read. The judge only starts more slowly without it. */
function withFile<T>(file: string, read: (descriptor: number) => T): T | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, "r");
    return read(descriptor);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Reads in pieces, since fresh memory for all of it would cost more than the reading. */
function holdsAt(descriptor: number, position: number, parts: Buffer[]): boolean {
  const piece = Buffer.allocUnsafe(PIECE_BYTES);
  for (const part of parts) {
    for (let start = 0; start < part.length; start += PIECE_BYTES) {
      const wanted = part.subarray(start, start + PIECE_BYTES);
      const count = fs.readSync(descriptor, piece, 0, wanted.length, position);
      if (!wanted.equals(piece.subarray(0, count))) return false;
      position += count;
    }
  }
  return true;
}

export function writeCodeCache(file: string, source: Buffer, data: Buffer): void {
  fs.writeFileSync(file, Buffer.concat([binaryStamp(), data, data, source, nodeDescription()]));
}

/** Ask this before `readCodeCache`. The sandboxed child may not look at Node's binary, so its parent asks. */
export function isCacheOfThisBinary(file: string): boolean {
  return withFile(file, (descriptor) => holdsAt(descriptor, 0, [binaryStamp()])) ?? false;
}

/** V8's data, if it is whole and this Node made it from this source. */
export function readCodeCache(file: string, source: Buffer): Buffer | undefined {
  return withFile(file, (descriptor) => {
    const node = nodeDescription();
    const length = (fs.fstatSync(descriptor).size - STAMP_BYTES - source.length - node.length) / 2;
    if (length <= 0 || !Number.isInteger(length)) return undefined;
    const data = Buffer.allocUnsafe(length);
    fs.readSync(descriptor, data, 0, length, STAMP_BYTES);
    return holdsAt(descriptor, STAMP_BYTES + length, [data, source, node]) ? data : undefined;
  });
}
