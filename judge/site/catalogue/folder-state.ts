import fs from "node:fs";
import path from "node:path";
import { isClutter, isInside } from "../../files/tree.ts";
import { chunksOf } from "../store/chunks.ts";

/** For each file, a text that changes when the file does. */
export type FolderState = Map<string, string>;

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = fs.statSync(file);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}

function filesBelow(folder: string, skipped: string): string[] {
  if (folder === skipped) return [];
  try {
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !isClutter(name))
      .flatMap((entry) =>
        entry.isDirectory()
          ? filesBelow(path.join(folder, entry.name), skipped)
          : path.join(folder, entry.name),
      );
  } catch {
    return [folder];
  }
}

/** `skipped` is the site's own data, which may lie in the course. `outside` are files that the course uses. */
export async function stateOf(folder: string, skipped: string, outside: string[]): Promise<FolderState> {
  const files = [
    ...filesBelow(path.resolve(folder), path.resolve(skipped)),
    ...outside.map((file) => path.resolve(file)),
  ];
  const state: FolderState = new Map();
  for await (const chunk of chunksOf(files, 1000)) for (const file of chunk) state.set(file, stampOf(file));
  return state;
}

export function changedFiles(before: FolderState, after: FolderState): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
}

export function touches(files: string[], folder: string): boolean {
  const root = path.resolve(folder);
  return files.some((file) => isInside(root, file));
}
