// The files that a student's editor starts with. They are those that a hand-out would have.
import fs from "node:fs";
import path from "node:path";
import { HTML_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import { Secrets } from "../../engine/secrets/secrets.ts";
import { starterFiles } from "../../engine/secrets/starter.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { unlessUnreadable } from "../../engine/exercise/references.ts";
import { readBytes, readText } from "../../files/text.ts";
import { isFile } from "../../files/tree.ts";
import { starterProjectIn, startersIn } from "../../plan/layout.ts";
import { BLANK_PAGE } from "../../value/environment.ts";
import { editorFilesOf } from "../models/editable.ts";
import type { StudentContent } from "../models/student-content.ts";
import { UPLOAD_LIMITS } from "../models/upload.ts";

const IN_FOLDER = /^starter\//;
/** The starter of one file, and what the exercise itself gives to a submission. */
const NOT_BESIDE = /^(starter\.|support\/|workdir\/)/;

/** The folder `starter/`, and the files that a starter of one file imports. */
function furtherFiles(exercise: Exercise, warnings: Set<string>): [name: string, file: string][] {
  const { folder } = exercise.layout;
  const imports = startersIn(folder).some((file) => isFile(file) && /["']\.\//.test(readText(file)));
  if (!imports && starterProjectIn(folder).length === 0) return [];
  return unlessUnreadable(() => {
    const { origins, leftOut } = starterFiles(folder, new Secrets(exercise));
    for (const { file, text } of leftOut) warnings.add(`${path.relative(folder, file)}: ${text}`);
    return [...origins].filter(([name]) => !NOT_BESIDE.test(name));
  });
}

export function readStarter(
  exercise: Exercise,
  warnings: Set<string>,
): Pick<StudentContent, "starters" | "project"> {
  const { layout, plan, library } = exercise;
  const further = furtherFiles(exercise, warnings);
  const isFolderWhole = further.some(([name]) => IN_FOLDER.test(name) && SOURCE_FILE.test(name));
  const all = further
    .filter(([name]) => !isFolderWhole || IN_FOLDER.test(name))
    .map(([name, file]) => ({ name: name.replace(IN_FOLDER, ""), content: readBytes(file) }));
  const files = editorFilesOf(all);
  if (all.length > 0 && !files)
    warnings.add(
      `starter/: students start without it, since the editor holds under ${UPLOAD_LIMITS.files} files and 1 MB`,
    );

  // A link could lead to the reference.
  const starters = (isFolderWhole ? [] : startersIn(layout.folder))
    .filter((file) => fs.lstatSync(file).isFile())
    .map((file) => ({
      language: /jsx?$/.test(file) ? ("javascript" as const) : ("typescript" as const),
      text: readText(file),
    }))
    .filter(({ language }) => plan.config.languages.includes(language))
    .sort((a, b) => b.language.localeCompare(a.language));
  const { page = BLANK_PAGE } = plan.config;
  const hasPage =
    page === BLANK_PAGE ||
    library.pageFiles?.some((own) => own.path === page) ||
    all.some(({ name }) => HTML_FILE.test(name));
  return { starters, project: hasPage ? files : { [page]: "", ...files } };
}
