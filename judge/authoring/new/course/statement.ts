// Finds the text that tells students what to do.
import path from "node:path";
import { readText } from "../../../files/text.ts";
import { TEST_FOLDER } from "../../../import/suites/links.ts";
import { subjectOf } from "../../../import/suites/recognise.ts";
import { filesIn } from "../../../plan/layout.ts";
import { mediaOf } from "../media.ts";
import type { NewExercise } from "../new.ts";
import type { FoundTest } from "./find.ts";
import type { Repository } from "./repository.ts";

const GENERAL = /^(readme|instructions|description|task|exercise|problem)(\.en)?\.(md|markdown)$/i;
const EXERCISM = ["introduction.md", "instructions.md", "instructions.append.md"];

function partsOf(
  { links: { test }, subjects }: FoundTest,
  repository: Repository,
  isOnlyTest: boolean,
): string[] {
  const beside = [test.file, subjects[0]!].map((file) => path.dirname(file));
  const above = beside.filter((own) => TEST_FOLDER.test(path.basename(own)) || path.basename(own) === "src");
  // The README at the top is about the whole course.
  const folders = [
    ...beside,
    ...above.map((own) => path.dirname(own)).filter((own) => isOnlyTest || own !== repository.root),
  ];
  const namesake = `${subjectOf(test.file).toLowerCase()}.md`;
  const choices = folders.flatMap((folder) => [
    filesIn(folder, /\.md$/i).filter((file) => path.basename(file).toLowerCase() === namesake),
    EXERCISM.map((name) => path.join(folder, ".docs", name)),
    filesIn(folder, GENERAL)
      .sort((a, b) => Number(/readme[^/]*$/i.test(b)) - Number(/readme[^/]*$/i.test(a)))
      .slice(0, 1),
  ]);
  return (
    choices
      .map((files) => files.filter((file) => repository.mayRead(file)))
      .find(({ length }) => length > 0) ?? []
  );
}

/** With its images. Undefined if there is none. */
export function statementFor(
  test: FoundTest,
  repository: Repository,
  isOnlyTest: boolean,
): NewExercise | undefined {
  const parts = partsOf(test, repository, isOnlyTest);
  if (parts.length === 0) return undefined;
  const text = parts.map((file) => `${readText(file).trimEnd()}\n`).join("\n");
  const { files, missing } = mediaOf(parts[0]!, text, false);
  // A link in a README may well lead to the solution or to the tests.
  const media = Object.entries(files).filter(([name]) => /\.(png|jpe?g|gif|svg|webp|avif)$/i.test(name));
  return { files: { "description.en.md": text, ...Object.fromEntries(media) }, missing };
}
