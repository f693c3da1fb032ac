import path from "node:path";
import { startersIn } from "../course/find.ts";
import { isFolder } from "../files/tree.ts";
import { filesIn, referenceFiles } from "../plan/layout.ts";
import type { Sources } from "../compile/program.ts";
import { SOURCE_FILE } from "../analysis/source-file.ts";
import { readTrusted } from "../compile/trusted.ts";

export interface ReferenceFile {
  file: string;
  sources: Sources;
}

/** A file that another imports is a helper. */
export function referencesIn(folder: string): ReferenceFile[] {
  const all = referenceFiles(folder).map((file) => ({ file, sources: readTrusted(file) }));
  return all.filter(
    ({ sources: { entry } }) =>
      !all.some(({ sources }) => sources.entry !== entry && sources.files.some(({ name }) => name === entry)),
  );
}

/** The starter and the known mistakes. */
export function wrongSolutionsIn(folder: string): string[] {
  return [
    ...startersIn(folder),
    ...filesIn(path.join(folder, "mistakes"), /./).filter((file) => SOURCE_FILE.test(file) || isFolder(file)),
  ];
}
