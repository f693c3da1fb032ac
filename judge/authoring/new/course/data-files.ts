// The files that a test reads through `fs` go to `workdir/`, at the path by which it asks for them.
import fs from "node:fs";
import path from "node:path";
import { PAGE_FILE, SOURCE_FILE } from "../../../analysis/source-file.ts";
import { isInside } from "../../../files/tree.ts";
import type { Links } from "../../../import/suites/links.ts";
import type { ExerciseFiles } from "../new.ts";
import type { Repository } from "./repository.ts";

/** `testPath` is the test file's place in the exercise, where its `__dirname` will point. */
export function dataFilesOf(
  { test, helpers }: Links,
  testPath: string,
  repository: Repository,
): ExerciseFiles {
  const readers = [test, ...helpers.values()].filter((own) =>
    own?.facts.imports.some(({ specifier }) => /^(node:)?fs\b/.test(specifier)),
  );
  if (readers.length === 0) return {};
  const text = [test, ...readers].map((own) => own!.text).join("\n");
  const texts = new Set(
    Array.from(text.matchAll(/(["'`])([^"'`\n]+)\1/g), ([, , own]) => path.normalize(own!)),
  );
  const names = new Set([...texts].map((own) => path.basename(own)));
  const home = path.dirname(test.file);
  const placesOf = (file: string): string[] => {
    const fromCurrentFolder = repository
      .foldersAround(test.file)
      .map((folder) => path.relative(folder, file))
      .filter((own) => texts.has(own));
    const isNear = /__dirname|import\.meta/.test(text) && isInside(path.dirname(home), file);
    const fromTest = path.join(path.dirname(testPath), path.relative(home, file));
    const isNamed = path
      .relative(home, path.dirname(file))
      .split(path.sep)
      .every((part) => text.includes(part));
    return [...fromCurrentFolder, ...(isNear && isNamed ? [fromTest] : [])];
  };
  const data = repository.files.filter(
    (file) =>
      names.has(path.basename(file)) &&
      ![SOURCE_FILE, PAGE_FILE].some((own) => own.test(file)) &&
      repository.marks(file).role !== "solution",
  );
  return Object.fromEntries(
    data.flatMap((file) =>
      placesOf(file)
        .filter((place) => !place.startsWith(".."))
        .map((place) => [`workdir/${place}`, fs.readFileSync(file)]),
    ),
  );
}
