import fs from "node:fs";
import path from "node:path";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { InputError, onUserPath } from "../../files/input-error.ts";
import { readText } from "../../files/text.ts";
import { isFile } from "../../files/tree.ts";
import type { ImportResult } from "../../import/import.ts";
import { schemaLine } from "../schema-line.ts";
import { mediaOf } from "./media.ts";
import { inferFromDoctests } from "./members-from-doctests.ts";
import { inferFromDraft } from "./members-from-draft.ts";
import { skeletonOf } from "./skeleton.ts";
import { suiteSkeleton } from "./suite-skeleton.ts";

const SAMPLE_PLAN = `language: typescript
tabs:
  - tab: countVowels
    testcases:
      - expression: countVowels("banana")
        return: 3
      - expression: countVowels("rhythm")
        return: 0
      - expression: countVowels("AEIOU aeiou")
        return: 10
        hint: Capitals count too.
`;

const SAMPLE_STATEMENT = `# Counting vowels

Write a function \`countVowels\` that returns how many of a text's letters are a, e, i, o or u, small or capital.

\`\`\`ts
countVowels("banana"); // 3
\`\`\`
`;

const PROGRAM = `// Read a line of input with prompt(), and print with console.log().
throw new Error("not written yet");
`;

const sampleFunction = (body: string): string =>
  `export function countVowels(text: string): number {\n  ${body}\n}\n`;

export type ExerciseFiles = Record<string, string | Buffer>;

export function sampleExercise(): ExerciseFiles {
  return {
    "testplan.yaml": SAMPLE_PLAN,
    "description.en.md": SAMPLE_STATEMENT,
    "solution.ts": sampleFunction("return text.match(/[aeiou]/gi)?.length ?? 0;"),
    "starter.ts": sampleFunction('throw new Error("not written yet");'),
    "mistakes/ignores-capitals.ts": sampleFunction("return text.match(/[aeiou]/g)?.length ?? 0;"),
  };
}

export interface NewExercise {
  files: ExerciseFiles;
  /** Why an image or a download does not come along, by its address. */
  missing?: Map<string, string>;
}

export const emptyStatement = (title: string): ExerciseFiles => ({
  "description.en.md": `# ${title}\n\nTell your students here what to write.\n`,
});

function skeletonFor(imported: ImportResult): string {
  if (imported.kind === "pairs") return PROGRAM;
  if (imported.kind === "doctests") return skeletonOf(inferFromDoctests(imported.kept));
  const suite = imported.draft.tabs[0]?.suite;
  return suite ? suiteSkeleton(suite) : skeletonOf(inferFromDraft(imported.draft));
}

/** The statement keeps its format, which says how its examples are read. Tests come without one. */
function statementFrom(file: string, { kind }: ImportResult, title: string): NewExercise {
  if (kind === "tests" || kind === "pairs") return { files: emptyStatement(title) };
  const text = readText(file);
  const language = /\.(nl|en)\.\w+$/i.exec(file)?.[1]?.toLowerCase() ?? "en";
  const kept = kind === "doctests" ? /\.(html?|py|in)$/i : /\.(html?|txt)$/i;
  const extension = kept.exec(file)?.[0].toLowerCase() ?? ".md";
  const name = `description.${language}${extension}`;
  if (kind === "examples" && SOURCE_FILE.test(file))
    return { files: { [name]: `\`\`\`\`ts\n${text.trimEnd()}\n\`\`\`\`\n` } };
  const media = /md|htm/.test(extension) ? mediaOf(file, text, extension !== ".md") : undefined;
  return { files: { [name]: text, ...media?.files }, missing: media?.missing };
}

export function exerciseFromImport(location: string, imported: ImportResult, folder: string): NewExercise {
  const { files, missing } = statementFrom(location, imported, path.basename(path.resolve(folder)));
  const skeleton = skeletonFor(imported);
  return {
    files: { "testplan.yaml": imported.text, ...files, "solution.ts": skeleton, "starter.ts": skeleton },
    missing,
  };
}

export function refuseToOverwrite(paths: string[]): void {
  const taken = paths.find((file) => onUserPath(file, () => fs.lstatSync(file, { throwIfNoEntry: false })));
  if (taken) throw new InputError({ file: taken }, "this exists already, and `judge new` overwrites nothing");
}

/** Writes all of the files or, if one is in the way, none. Gives their paths. */
export function writeExercise(folder: string, wanted: ExerciseFiles): string[] {
  // An exercise may be started in the statement's own folder, where its images are already.
  const isThere = ([name, content]: [string, string | Buffer]): boolean =>
    typeof content !== "string" &&
    isFile(path.join(folder, name)) &&
    content.equals(fs.readFileSync(path.join(folder, name)));
  const files = Object.fromEntries(Object.entries(wanted).filter((entry) => !isThere(entry)));
  const paths = Object.keys(files).map((name) => path.join(folder, name));
  refuseToOverwrite(paths);
  for (const file of paths) onUserPath(file, () => fs.mkdirSync(path.dirname(file), { recursive: true }));
  Object.values(files).forEach((content, index) => {
    const file = paths[index]!;
    onUserPath(file, () =>
      fs.writeFileSync(file, file.endsWith(".yaml") ? schemaLine(file) + content : content, { flag: "wx" }),
    );
  });
  return paths;
}
