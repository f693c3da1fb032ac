import path from "node:path";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { readTrusted } from "../../compile/trusted.ts";
import { starterProjectIn, startersIn } from "../../plan/layout.ts";
import { referencesIn } from "../exercise/references.ts";
import { readBytes } from "../../files/text.ts";
import { isFile, isInside } from "../../files/tree.ts";
import { type Secrets, pathsOf } from "./secrets.ts";

interface LeftOutFile {
  file: string;
  text: string;
}

const leftOutAs = (file: string, role: string): LeftOutFile => ({
  file,
  text: `this file of the starter is left out, since it is ${role}`,
});

/** Dodona's `boilerplate` becomes a file that an editor and `judge grade` take. */
function boilerplateName(folder: string, file: string, isFirst: boolean): string {
  const [reference] = referencesIn(folder);
  const language = isFirst ? "" : path.basename(file).slice("boilerplate".length).replace(SOURCE_FILE, "");
  return `starter${language}${reference?.file.endsWith("js") ? ".js" : ".ts"}`;
}

/** The starters and what they import, each by its path in the hand-out. */
export function starterFiles(
  folder: string,
  secrets: Secrets,
): { origins: Map<string, string>; leftOut: LeftOutFile[] } {
  const origins = new Map<string, string>();
  const leftOut: LeftOutFile[] = [];
  for (const [index, starter] of startersIn(folder).filter(isFile).entries()) {
    const isOurs = path.basename(starter).startsWith("starter");
    for (const file of isOurs ? pathsOf(starter, readTrusted(starter)) : [starter]) {
      const role = isInside(folder, file) ? secrets.roleOf(readBytes(file)) : "outside the exercise";
      if (role) leftOut.push(leftOutAs(file, role));
      else if (isOurs) origins.set(path.relative(folder, file).replaceAll(path.sep, "/"), file);
      else {
        const name = boilerplateName(folder, file, index === 0);
        if (!origins.has(name)) origins.set(name, file);
      }
    }
  }
  for (const { name, file } of starterProjectIn(folder)) {
    const role = secrets.roleOf(readBytes(file));
    if (role) leftOut.push(leftOutAs(file, role));
    else origins.set(`starter/${name}`, file);
  }
  return { origins, leftOut };
}
