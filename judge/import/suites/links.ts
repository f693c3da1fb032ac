// Follows the imports of a test file, and tells its helpers from the code that it tests.
import path from "node:path";
import { ALIAS, isRelative } from "../../analysis/imports.ts";
import { DATA_FILE } from "../../analysis/source-file.ts";
import type { Place } from "../../files/input-error.ts";
import { readText } from "../../files/text.ts";
import { isShipped } from "../../value/frameworks.ts";
import { type CodeFile, parseCode, tryToRead, withoutSyntaxErrors } from "./parse.ts";
import { stemOf, subjectOf } from "./recognise.ts";
import { hasTests } from "./registrations.ts";
import { commonFolder, moduleAt, packageOf, specifierFor, withSpecifiers } from "./specifiers.ts";

export const TEST_FOLDER = /^(_*(tests?|specs?|typetests)_*)$/i;
const HELPER_NAME = /(^|[._-])(helpers?|fixtures?|mocks?|setup|matchers?|test-?(utils?|cases?|data))_*$/i;

/** A module that the tests import, and that is no helper. */
interface TestedModule {
  /** Each way in which it is written. */
  specifiers: string[];
  /** Where it is, or else where the import looks for it. */
  file: string;
  exists: boolean;
  place: Place;
}

export interface Links {
  test: CodeFile;
  /** Code and JSON, by their files. */
  helpers: Map<string, CodeFile | undefined>;
  modules: TestedModule[];
  packages: string[];
  /** For each file, the imports that must be written differently in a suite. */
  changes: Map<string, Map<string, string>>;
}

/** What a repository adds to the file system. */
export interface Surroundings {
  /** They run before the test file, which need not import them. */
  setup: string[];
  /** The file behind an import that is not relative, if the repository has that itself. */
  provide: (specifier: string, importer: string) => string | undefined;
  mayRead: (file: string) => boolean;
}

const ALONE: Surroundings = { setup: [], provide: () => undefined, mayRead: () => true };

export function isNamesake(test: string, file: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const name = stemOf(file) === "index" && subjectOf(test) !== "index" ? path.dirname(file) : stemOf(file);
  const subject = subjectOf(test) || path.dirname(test);
  return !DATA_FILE.test(file) && plain(path.basename(name)) === plain(path.basename(subject));
}

export const isNamedAsHelper = (file: string): boolean =>
  DATA_FILE.test(file) ||
  HELPER_NAME.test(stemOf(file).replace(/(?<=[a-z])(?=Helper)/, "-")) ||
  HELPER_NAME.test(path.basename(path.dirname(file)));

/** A student's code may use `node:assert`, so that alone is no sign. */
export function usesFramework({ tree, facts }: CodeFile): boolean {
  return (
    hasTests(tree) ||
    facts.free.some((name) => /^(expect|chai|sinon|jest|vi|jasmine|(before|after)(Each|All))$/.test(name)) ||
    facts.imports.some(({ specifier }) => isShipped(specifier) && specifier !== "jsdom") ||
    facts.declares.some((name) => /^(Expect|typeAssert)$/.test(name))
  );
}

function isHelper(file: string, test: CodeFile, isOnlyImport: boolean): boolean {
  if (DATA_FILE.test(file)) return true;
  const code = tryToRead(file);
  if (isNamesake(test.file, file) || !code) return false;
  if (usesFramework(code)) return true;
  const folders = path.relative(commonFolder([test.file, file]), path.dirname(file)).split(path.sep);
  const liesWithTests = [path.basename(path.dirname(file)), ...folders].some((own) => TEST_FOLDER.test(own));
  const asserts = code.facts.passages.assertions.length > 0;
  return !isOnlyImport && (isNamedAsHelper(file) || liesWithTests || asserts);
}

/** What the tested modules import themselves cannot be a helper, since a submission cannot reach those. */
function importedBy(modules: TestedModule[]): Set<string> {
  const files = new Set(modules.filter(({ exists }) => exists).map(({ file }) => file));
  const imported = new Set<string>();
  for (const file of files)
    for (const { specifier } of (!DATA_FILE.test(file) && tryToRead(file)?.facts.imports) || []) {
      const found = isRelative(specifier) && moduleAt(path.resolve(file, "..", specifier));
      if (found) for (const set of [files, imported]) set.add(found);
    }
  return imported;
}

function follow(test: CodeFile, { setup, provide, mayRead }: Surroundings, shared: Set<string>): Links {
  const links: Links = { test, helpers: new Map(), modules: [], packages: [], changes: new Map() };
  const queue = [test];
  const addHelper = (file: string): void => {
    if (links.helpers.has(file) || file === path.resolve(test.file)) return;
    const code = DATA_FILE.test(file) ? undefined : withoutSyntaxErrors(parseCode(file, readText(file)));
    links.helpers.set(file, code);
    if (code) queue.push(code);
  };
  setup.forEach(addHelper);
  const own = new Set(test.facts.imports.map(({ specifier }) => specifier).filter(isRelative));
  for (const { file: importer, facts } of queue) {
    const changes = new Map<string, string>();
    links.changes.set(importer, changes);
    for (const { specifier, line, column, isNeeded } of facts.imports) {
      const name = packageOf(specifier);
      const provided = name || ALIAS.test(specifier) ? provide(specifier, importer) : undefined;
      if (provided) changes.set(specifier, specifierFor(importer, provided));
      else if (ALIAS.test(specifier)) changes.set(specifier, specifier.replace(ALIAS, "./"));
      else if (name && (isNeeded || !facts.registersTests)) links.packages.push(name);
      const relative = changes.get(specifier) ?? specifier;
      if (!isRelative(relative)) continue;
      const target = path.resolve(importer, "..", relative);
      const file = [provided ?? moduleAt(target)].find((found) => found && mayRead(found));
      const isOnlyImport = importer === test.file && own.size === 1 && !test.facts.outermost.length;
      const isLibrary = name !== undefined && !isNamesake(test.file, file ?? "");
      if (file && !shared.has(file) && (isLibrary || isHelper(file, test, isOnlyImport))) addHelper(file);
      else {
        const known = links.modules.find((module) => module.file === (file ?? target));
        const place = { file: importer, line, column };
        if (known) known.specifiers.push(specifier);
        else links.modules.push({ specifiers: [specifier], file: file ?? target, exists: !!file, place });
      }
    }
  }
  return { ...links, packages: [...new Set(links.packages)] };
}

export function linksOf(test: CodeFile, surroundings: Surroundings = ALONE): Links {
  const links = follow(test, surroundings, new Set());
  const shared = importedBy(links.modules);
  return [...links.helpers.keys()].some((file) => shared.has(file))
    ? follow(test, surroundings, shared)
    : links;
}

/** The test file and its helpers, each under its path from the folder that they share. */
export function suiteFiles({ test, helpers, changes }: Links): { path: string; content: string }[] {
  const files = [[path.resolve(test.file), test] as const, ...helpers];
  const root = commonFolder(files.map(([file]) => file));
  // A folder of this name would be skipped when the exercise is copied.
  const visible = (name: string): string => name.replace(/(?<=^|\/)node_modules\//g, "packages/");
  return files.map(([file, code]) => {
    const own = [...(changes.get(code?.file ?? "") ?? [])].map(([from, to]) => [from, visible(to)] as const);
    return {
      path: visible(path.relative(root, file)),
      content: code ? withSpecifiers(code, new Map(own)) : readText(file),
    };
  });
}
