import { once } from "node:events";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { type Entry, type Options, type ZipFile as Unzipper, fromBuffer } from "yauzl";
import { ZipFile } from "yazl";
import type { Files } from "./folders.ts";

/** A name is UTF-8 text, or Latin-1 text after `bytes:` for its exact bytes. yazl refuses odd ones, so they are put in afterwards. */
export async function zipOf(files: Files, options: object = {}) {
  const zip = new ZipFile();
  const names = Object.keys(files).map((name) =>
    name.startsWith("bytes:") ? Buffer.from(name.slice(6), "latin1") : Buffer.from(name),
  );
  const standIns = names.map((name, index) =>
    String.fromCharCode(65 + (index % 26), 65 + Math.floor(index / 26)).padEnd(name.length, "~"),
  );
  Object.values(files).forEach((content, index) =>
    zip.addBuffer(Buffer.from(content), standIns[index]!, options),
  );
  zip.end();
  const bytes = await buffer(zip.outputStream);
  standIns.forEach((standIn, index) => {
    for (let at = bytes.indexOf(standIn); at >= 0; at = bytes.indexOf(standIn, at + 1))
      names[index]!.copy(bytes, at);
  });
  return bytes;
}

/** What a zip holds, by name. */
export async function unzipped(bytes: Buffer) {
  const zip = await promisify<Buffer, Options, Unzipper>(fromBuffer)(bytes, { lazyEntries: true });
  const files: Record<string, Buffer> = {};
  zip.on("entry", async (entry) => {
    files[entry.fileName] = await buffer(
      await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry),
    );
    zip.readEntry();
  });
  zip.readEntry();
  await once(zip, "end");
  return files;
}
