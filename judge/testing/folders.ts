import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { removeTree, writeFile } from "../files/tree.ts";

export const PROJECT = path.join(import.meta.dirname, "..", "..");

export type Files = Record<string, string | Uint8Array>;

const made: string[] = [];

export class Folder {
  constructor(readonly root: string) {}

  path(name: string) {
    return path.join(this.root, name);
  }

  read(name: string) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  list(name = ".") {
    return fs.readdirSync(this.path(name)).sort();
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) writeFile(this.path(name), content);
    return this;
  }
}

export const project = new Folder(PROJECT);

export const BUNDLED_EXERCISES = project.list("exercises").filter((name) => name !== "course.yaml");

/** Every test runs from a path with a space and an accent. */
export function folderWith(files: Files = {}) {
  made.push(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "één test-"))));
  return new Folder(made.at(-1)!).write(files);
}

export function removeFolders() {
  for (const folder of made.splice(0)) removeTree(folder);
}
