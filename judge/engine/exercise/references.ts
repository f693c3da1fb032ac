import type { Sources } from "../../compile/program.ts";
import { readTrusted } from "../../compile/trusted.ts";
import { referenceFiles } from "../../plan/layout.ts";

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
