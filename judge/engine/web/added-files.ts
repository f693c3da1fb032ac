// The files that a page loads only as its code runs.
import {
  DATA_FILE,
  DECLARATION_FILE,
  PAGE_FILE,
  SOURCE_FILE,
  type SourceFile,
} from "../../analysis/source-file.ts";
import { type Library, isInSupport, textOfModule } from "../../compile/library.ts";
import { dataAddressesIn, filesAt, isComputed, scriptAddressesIn } from "../../compile/page/addresses.ts";

/** By name, both the student's and the teacher's. */
export interface AddedFiles {
  scripts: string[];
  data: string[];
  /** The addresses of scripts that are spelled out, and that no file has. */
  lost: string[];
}

/** `running` are the student's files that are known to run, and `names` those that could be loaded. */
export function addedFiles(
  html: string[],
  library: Library,
  running: SourceFile[],
  names: string[],
): AddedFiles {
  const given = library.modules.filter(({ name }) => isInSupport(name));
  const texts = [
    ...html,
    ...running.flatMap(({ name, text }) => (PAGE_FILE.test(name) ? [] : (text ?? []))),
    ...given.map((own) => textOfModule(own) ?? ""),
  ];
  const all = [...names, ...given.map(({ name }) => name)];
  const code = all.filter((name) => SOURCE_FILE.test(name) && !DECLARATION_FILE.test(name));
  const data = all.filter((name) => DATA_FILE.test(name));
  const found = scriptAddressesIn(texts).map((address) => ({
    address,
    files: filesAt(address, code, texts),
  }));
  return {
    scripts: found.flatMap(({ files }) => files),
    // Data is not compiled, so one file too many does no harm.
    data: [...new Set(dataAddressesIn(texts).flatMap((address) => filesAt(address, data, [])))],
    lost: found.flatMap(({ address, files }) => (files.length > 0 || isComputed(address) ? [] : address)),
  };
}
