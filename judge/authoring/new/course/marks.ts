// What a path says about a file: whether it is a solution or a starter, and of which exercise.
import path from "node:path";
import { TEST_FOLDER } from "../../../import/suites/links.ts";
import { stemOf, subjectOf } from "../../../import/suites/recognise.ts";

const SOLUTION = "solutions?|solved|answers?|completed?|final|finished|reference|oplossing(?:en)?";
const STARTER = "starters?|start|template|stubs?|skeleton|boilerplate|problem";
/** `solution`, `stack-solution`, `solution_stack` and `stack.solution2`. */
const affix = (words: string): RegExp =>
  new RegExp(`(?:^[._]*|[._ -])(?:${words})[._-]?\\d*$|^[._]*(?:${words})[._ -]`, "i");
const MARKS = [
  ["solution", affix(SOLUTION)],
  ["solution", /(?<=[a-z\d])(Solution|Answer)s?$|^([._]meta|proof(\.ci)?|exemplar|example|alternatives)$/],
  ["starter", affix(STARTER)],
] as const;
/** Folders and files whose name says nothing about the exercise. */
const NEUTRAL = /^(src|source|lib|js|code|files|index|main|exercises?|problems|challenges?|tasks?|)$/i;

export interface Marks {
  /** A file without one lies where students work. It may be either. */
  role?: "solution" | "starter";
  /** The words that give it that role. Files with the same words belong together. */
  words: string;
  /** Its path without those words. */
  home: string;
  /** What all files of one exercise have in common, as `week1/stack` is to `solutions/week1/stack/index.js`. */
  key: string;
  /** The same for its folder. */
  folderKey: string;
}

function keyOf(parts: string[]): string {
  return parts
    .filter((part) => !NEUTRAL.test(part) && !TEST_FOLDER.test(part))
    .map((part) => part.toLowerCase().replace(/[^\p{L}\d]/gu, ""))
    .filter((part, index, all) => part !== all[index - 1])
    .join("/");
}

export function marksOf(root: string, file: string, isTest = false): Marks {
  const stem = isTest ? subjectOf(file) : stemOf(file);
  const found: [Marks["role"], string][] = [];
  const parts = [...path.relative(root, path.dirname(file)).split(path.sep), stem].map((part) => {
    const [role, pattern] = MARKS.find(([, own]) => own.test(part)) ?? [];
    if (!pattern) return part;
    found.push([role, pattern.exec(part)![0].replace(/^\W+|\W+$/g, "")]);
    return part.replace(pattern, "");
  });
  const folders = parts.slice(0, -1);
  return {
    role: (found.find(([role]) => role === "solution") ?? found[0])?.[0],
    words: found.map(([, words]) => words).join(),
    home: path.join(
      root,
      ...folders,
      (parts.at(-1) || stem) + path.basename(file).slice(stemOf(file).length),
    ),
    key: keyOf(parts),
    folderKey: keyOf(folders),
  };
}
