import fs from "node:fs";
import { folderWith, project } from "./folders.ts";

/** Parts of this project in another folder, for a test to change. It shares the installed packages. */
export function copyOfProject(...names: string[]) {
  const folder = folderWith();
  for (const name of names) fs.cpSync(project.path(name), folder.path(name), { recursive: true });
  fs.symlinkSync(project.path("node_modules"), folder.path("node_modules"));
  return folder;
}
