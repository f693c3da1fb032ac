// Finds the test files of a repository, and the code that each is about.
import path from "node:path";
import { firstOfEach } from "../../../collections.ts";
import { InputError } from "../../../files/input-error.ts";
import { readText } from "../../../files/text.ts";
import {
  type Links,
  TEST_FOLDER,
  isNamedAsHelper,
  isNamesake,
  linksOf,
  usesFramework,
} from "../../../import/suites/links.ts";
import { type CodeFile, tryToRead } from "../../../import/suites/parse.ts";
import { holdsTests } from "../../../import/suites/read.ts";
import { asTestFile, isNamedAsTest, subjectOf } from "../../../import/suites/recognise.ts";
import { freeNames } from "../../../import/suites/student-names.ts";
import type { Repository } from "./repository.ts";
import { type RunnerPage, isTestTool, runnerPages } from "./runner-pages.ts";
import { setupFor } from "./setup-files.ts";

export interface FoundTest {
  links: Links;
  /** Modules that must load before the test file. */
  preloads: string[];
  /** Where the student's files lie or would lie, the main one first. */
  subjects: string[];
  /** The subjects share one scope, as a page's scripts do, and stand in the page's order. */
  areScripts: boolean;
  page?: RunnerPage;
}

export interface Findings {
  tests: FoundTest[];
  /** Of the test files that cannot be read. */
  faults: InputError[];
  /** All code that belongs to tests, also to those that make no exercise. */
  testCode: Set<string>;
}

/** The scripts that declare these names, and those that they need in turn. */
function scriptsDeclaring(names: string[], scripts: string[]): string[] {
  const parsed = scripts.flatMap((file) => tryToRead(file) ?? []);
  const [wanted, needed] = [new Set(names), new Set<string>()];
  for (const name of wanted)
    for (const { file, facts } of parsed.filter((own) => own.facts.declares.includes(name))) {
      needed.add(file);
      for (const free of facts.free) wanted.add(free);
    }
  return scripts.filter((file) => needed.has(file));
}

function subjectsOf(
  links: Links,
  scripts: string[],
  repository: Repository,
  testCode: Set<string>,
): string[] {
  const test = links.test.file;
  const rank = (file: string): number => (isNamesake(test, file) ? 0 : isNamedAsHelper(file) ? 2 : 1);
  const imported = links.modules.map(({ file }) => file).sort((a, b) => rank(a) - rank(b));
  if (imported.length > 0) return imported;
  const names = [...freeNames(links), ...links.test.facts.outermost];
  if (scripts.length > 0) {
    const needed = scriptsDeclaring(names, scripts);
    const own = scripts.filter((file) => needed.includes(file) || isNamesake(test, file));
    return own.length > 0 ? own : scripts;
  }
  const { key, folderKey } = repository.marks(test, true);
  const near = repository.code.filter((file) => {
    const marks = repository.marks(file);
    return !testCode.has(file) && !marks.role && (marks.key === key || marks.folderKey === folderKey);
  });
  const namesake = near.find((file) => repository.marks(file).key === key);
  return [
    namesake ?? scriptsDeclaring(names, near)[0] ?? path.join(test, "..", `${subjectOf(test) || "index"}.js`),
  ];
}

/** The copy of a test file that checks the solution makes no second exercise. */
function withoutCopies(tests: Links[], repository: Repository): Links[] {
  const marks = new Map(tests.map((links) => [links, repository.marks(links.test.file, true)]));
  const plain = [...marks.values()].filter(({ role }) => role !== "solution");
  const kept = [...marks].filter(
    ([{ test }, { role, key, folderKey }]) =>
      role !== "solution" ||
      !plain.some(
        (own) =>
          own.key === key ||
          (folderKey !== "" && own.folderKey === folderKey && isInMarkedFolder(test.file, repository)),
      ),
  );
  return firstOfEach(kept, ([{ test }, { role, key }]) => (role === "solution" ? key : test.file)).map(
    ([links]) => links,
  );
}

const isInMarkedFolder = (file: string, repository: Repository): boolean =>
  repository.marks(path.join(file, "..", "index.js")).role === "solution";

export function findTests(repository: Repository): Findings {
  const faults: InputError[] = [];
  const testCode = new Set<string>();
  const attempt = <Result>(file: string, read: () => Result | undefined): Result[] => {
    try {
      const result = read();
      return result === undefined ? [] : [result];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isMeant = isNamedAsTest(file) || TEST_FOLDER.test(path.basename(path.dirname(file)));
      if (isMeant && !isInMarkedFolder(file, repository)) faults.push(error);
      if (isMeant) testCode.add(file);
      return [];
    }
  };
  const candidates = repository.files
    .filter((file) => /\.[cm]?[jt]sx?$/i.test(file) && !isTestTool(file))
    .flatMap((file) => attempt(file, () => asTestFile(file, readText(file))));
  const pages = runnerPages(repository);
  const pageOf = ({ file }: CodeFile): RunnerPage | undefined =>
    pages.find(({ scripts }) => scripts.includes(file));
  const scriptsOf = (test: CodeFile): string[] =>
    (pageOf(test)?.scripts ?? []).filter((own) => !candidates.some(({ file }) => file === own));
  const isSetup = (file: string): boolean =>
    [tryToRead(file)].some((code) => code && (usesFramework(code) || /(spec|test)[._-]?helper/i.test(file)));

  const linked = candidates.flatMap((test) =>
    attempt(test.file, () =>
      linksOf(test, {
        setup: [...setupFor(repository, test.file).files, ...scriptsOf(test).filter(isSetup)],
        provide: (specifier, importer) => repository.provide(specifier, importer),
        mayRead: (file) => repository.mayRead(file),
      }),
    ),
  );
  // A student may be asked to write something that calls `it`.
  const tested = new Set(linked.flatMap(({ modules }) => modules.map(({ file }) => file)));
  const isTested = ({ file }: CodeFile): boolean =>
    !isNamedAsTest(file) &&
    (tested.has(file) ||
      linked.some(
        ({ test }) =>
          test.file !== file &&
          isNamedAsTest(test.file) &&
          path.dirname(test.file) === path.dirname(file) &&
          isNamesake(test.file, file),
      ));
  const all = linked.filter((links) => holdsTests(links) && !isTested(links.test));
  const helpers = new Set(all.flatMap((links) => [...links.helpers.keys()]));
  for (const file of [...helpers, ...all.map(({ test }) => test.file)]) testCode.add(file);
  for (const { test } of linked.filter((links) => !holdsTests(links) && !helpers.has(links.test.file)))
    if (!isInMarkedFolder(test.file, repository))
      faults.push(new InputError({ file: test.file }, "it has no test"));
  const own = all.filter(({ test }) => !helpers.has(test.file));
  const tests = withoutCopies(own, repository).map((links): FoundTest => {
    const scripts = scriptsOf(links.test).filter((file) => !testCode.has(file));
    return {
      links,
      preloads: setupFor(repository, links.test.file).modules,
      subjects: subjectsOf(links, scripts, repository, testCode),
      areScripts: links.modules.length === 0 && scripts.length > 0,
      page: pageOf(links.test),
    };
  });
  return { tests, faults, testCode };
}
