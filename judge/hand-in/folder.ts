import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "../files/input-error.ts";
import { decode } from "../files/text.ts";
import { isClutter } from "../files/tree.ts";
import type { Item } from "./item.ts";

export const MAX_PATH = 1000;

/** A file that the system refuses to give is a fault of the machine, and no mark of the student's. */
export function onPath<T>(location: Buffer, operation: (location: Buffer) => T): T {
  return onUserPath(decode(location), () => operation(location));
}

export function below(folder: Buffer, name: Buffer): Buffer {
  return Buffer.concat([folder, Buffer.from(path.sep), name]);
}

export function itemAt(name: string, file: Buffer, stats: fs.Stats): Item {
  const read = async (): Promise<Buffer> => onPath(file, (own) => fs.readFileSync(own));
  return { name, bytes: stats.size, flaw: stats.isSymbolicLink() ? "link" : undefined, read };
}

/**
 * The files below a folder, without following links. Undefined when there are more than `most` entries.
 * Paths are bytes here, since an archive from Windows leaves names that are not UTF-8.
 */
export function listFolder(root: Buffer, most: number): Item[] | undefined {
  const items: Item[] = [];
  const folders: [prefix: string, folder: Buffer][] = [["", root]];
  let entries = 0;
  for (const [prefix, folder] of folders) {
    for (const raw of onPath(folder, (own) => fs.readdirSync(own, "buffer"))) {
      const name = prefix + decode(raw);
      if (isClutter(decode(raw))) continue;
      if (++entries > most || name.length > MAX_PATH) return undefined;
      const file = below(folder, raw);
      const stats = onPath(file, (own) => fs.lstatSync(own));
      if (stats.isDirectory()) folders.push([`${name}/`, file]);
      else if (stats.isFile() || stats.isSymbolicLink()) items.push(itemAt(name, file, stats));
    }
  }
  return items;
}
