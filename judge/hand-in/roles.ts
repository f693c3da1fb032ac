// What a project's files are for, as far as their names tell.
import { DECLARATION_FILE, SOURCE_FILE, languageOf } from "../analysis/source-file.ts";
import { ZIP_FILE, stemOf, wrapperOf } from "./item.ts";

const TEST =
  /(^|\/)(tests?|specs?|__tests__|__mocks__)\/|[._-](test|spec)s?\.\w+$|(^|\/)(setupTests|(jest|vitest)\.setup)\.\w+$/i;
const CONFIGURATION = /\.(config|conf|workspace)\.\w+$|(^|\/)(gulp|grunt)file\.\w+$/i;
const BUILD_OUTPUT = /(^|\/)(dist|build|out|coverage)\/|\.(min|bundle)\.js$/i;

const TYPES_FOLDER = /(^|\/)(?:@?types|typings|declarations)\/.*/i;
/** The tests and the settings among all of a project's files. */
export function toolFilesAmong(names: string[]): string[] {
  // A folder around everything says nothing, even if it is called `test`.
  const { length } = wrapperOf(names);
  return names.filter((name) => TEST.test(name.slice(length)) || CONFIGURATION.test(name));
}

/** The files that may be a student's own answer: no tests, configuration, declarations or compiled code. */
export function ownWorkAmong(names: string[]): string[] {
  const wrapper = wrapperOf(names);
  const tools = new Set(toolFilesAmong(names));
  const code = names.filter((name) => SOURCE_FILE.test(name) && !DECLARATION_FILE.test(name));
  const typeScript = new Set(
    code.filter((name) => languageOf(name) === "typescript").map((name) => name.replace(/\.\w+$/, "")),
  );
  const isCompiled = (name: string): boolean => {
    if (languageOf(name) === "typescript") return false;
    const bare = name.replace(/\.\w+$/, "");
    const fromSources = bare.replace(/(^|\/)(lib|js)\//, "$1src/");
    return (
      BUILD_OUTPUT.test(name.slice(wrapper.length)) || typeScript.has(bare) || typeScript.has(fromSources)
    );
  };
  return code.filter((name) => !tools.has(name) && !isCompiled(name));
}

/** The declarations that count for the entry without an import: those near it that the student wrote. */
export function declarationsFor(entry: string, names: string[]): string[] {
  const { length } = wrapperOf(names);
  const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);
  const isNear = (name: string): boolean =>
    name.startsWith(folderOf(entry)) || entry.startsWith(folderOf(name.replace(TYPES_FOLDER, "$1")));
  const isCompiled = (name: string): boolean =>
    BUILD_OUTPUT.test(name.slice(length)) || names.includes(name.replace(/\.d(?=\.\w+$)/, ""));
  return names.filter((name) => DECLARATION_FILE.test(name) && isNear(name) && !isCompiled(name));
}

/** `Faro_Shuffle (1).ts` is named after `faro-shuffle`. The number is one that a browser or Canvas added. */
export function isNamedAfter(part: string, exercise: string): boolean {
  const bare = (text: string): string =>
    text
      .normalize("NFD")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const stem = SOURCE_FILE.test(part) || ZIP_FILE.test(part) ? stemOf(part) : part;
  return (
    bare(exercise) !== "" &&
    [stem, stem.replace(/(-\d+| ?\(\d+\))$/, "")].some((own) => bare(own) === bare(exercise))
  );
}
