// Reads zips in memory. Nothing of one is ever unpacked on a disk.
import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, type ZipFile, fromBuffer, getFileNameLowLevel, open } from "yauzl";
import { isClutter } from "../files/tree.ts";
import type { Item } from "./item.ts";

const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];
const PACKING_SLACK_BYTES = 1024;
const OPTIONS = { lazyEntries: true, autoClose: false, decodeStrings: false };

export class ZipError extends Error {
  constructor(readonly code: "broken-archive" | "locked-archive" | "large-archive") {
    super(code);
  }
}

interface Archive {
  items: Item[];
  /** How many it lists, clutter and folders included. */
  entries: number;
  close: () => void;
}

/** What the system refuses is the machine's fault, and all else the archive's. */
function blamed(error: unknown): unknown {
  return error instanceof ZipError || (error as NodeJS.ErrnoException).syscall
    ? error
    : new ZipError("broken-archive");
}

/** macOS writes UTF-8 without saying so, and Windows its old code page, at times with backslashes. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const name = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return name.replaceAll("\\", "/").replace(/(?<=^|\/)\.\/|(?<=\/)\//g, "");
}

async function contentOf(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new ZipError("locked-archive");
  // Packing adds a few bytes at most. Endless empty blocks would take time, and count towards no limit.
  if (entry.compressedSize > 2 * entry.uncompressedSize + PACKING_SLACK_BYTES)
    throw new ZipError("broken-archive");
  // The stream fails as soon as it gives more than the entry's stated size, so no bomb gets past that.
  const content = await new Promise<Buffer>((resolve, reject) =>
    zip.openReadStream(entry, (error, stream) => (error ? reject(error) : resolve(buffer(stream)))),
  ).catch((error: unknown) => Promise.reject(blamed(error)));
  if (crc32(content) !== entry.crc32) throw new ZipError("broken-archive");
  return content;
}

function itemOf(zip: ZipFile, entry: Entry): Item | undefined {
  const name = nameOf(entry);
  const parts = name.split("/");
  const escapes = parts.includes("..") || /^(\/|[a-z]:\/)|\0/i.test(name);
  if (name.endsWith("/") || (!escapes && parts.some(isClutter))) return undefined;
  const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK;
  return {
    name,
    bytes: entry.uncompressedSize,
    flaw: escapes ? "escapes" : isLink ? "link" : undefined,
    read: () => contentOf(zip, entry),
  };
}

/** Lists a zip, given as its path or its bytes. Rejects with a `ZipError`, and so may reading an item. */
export function openZip(source: string | Buffer, mostEntries: number): Promise<Archive> {
  return new Promise((resolve, reject) => {
    const list = (error: Error | null, zip: ZipFile): void => {
      const fail = (cause: unknown): void => {
        zip?.close();
        reject(blamed(cause));
      };
      if (error || zip.entryCount > mostEntries) return fail(error ?? new ZipError("large-archive"));
      // Of two entries with one name the last counts, as it does when a zip is unpacked.
      const items = new Map<string, Item>();
      zip.on("entry", (entry: Entry) => {
        const item = itemOf(zip, entry);
        if (item) items.set(item.name, item);
        zip.readEntry();
      });
      zip
        .on("error", fail)
        .on("end", () =>
          resolve({ items: [...items.values()], entries: zip.entryCount, close: () => zip.close() }),
        );
      zip.readEntry();
    };
    if (typeof source === "string") open(source, OPTIONS, list);
    else fromBuffer(source, OPTIONS, list);
  });
}
