// Finds the test files of a repository.
import path from "node:path";
import { firstOfEach } from "../../../collections.ts";
import { InputError } from "../../../files/input-error.ts";
import { readText } from "../../../files/text.ts";
import { type Links, TEST_FOLDER, isNamesake, linksOf, usesFramework } from "../../../import/suites/links.ts";
import { type CodeFile, tryToRead } from "../../../import/suites/parse.ts";
import { holdsTests } from "../../../import/suites/read.ts";
import { asTestFile, isNamedAsTest } from "../../../import/suites/recognise.ts";
import type { Repository } from "./repository.ts";
import { type RunnerPage, isTestTool, runnerPages } from "./runner-pages.ts";
import { setupFor } from "./setup-files.ts";
import { subjectsOf } from "./subjects.ts";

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

function isSetupScript(file: string): boolean {
  const code = tryToRead(file);
  return code !== undefined && (usesFramework(code) || /(spec|test)[._-]?helper/i.test(file));
}

/** Students may be asked to write something that calls `it`, which makes their file no test file. */
function isTestedBy({ test, modules }: Links, file: string): boolean {
  if (isNamedAsTest(file)) return false;
  const isBeside = isNamedAsTest(test.file) && path.dirname(test.file) === path.dirname(file);
  return modules.some((module) => module.file === file) || (isBeside && isNamesake(test.file, file));
}

export function findTests(repository: Repository): Findings {
  const faults: InputError[] = [];
  const testCode = new Set<string>();
  const leaveOut = (file: string, fault: InputError): void => {
    testCode.add(file);
    if (!isInMarkedFolder(file, repository)) faults.push(fault);
  };
  const attempt = <Result>(file: string, read: () => Result | undefined): Result[] => {
    try {
      const result = read();
      return result === undefined ? [] : [result];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (isNamedAsTest(file) || TEST_FOLDER.test(path.basename(path.dirname(file)))) leaveOut(file, error);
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
  const linked = candidates.flatMap((test) =>
    attempt(test.file, () =>
      linksOf(test, {
        setup: [...setupFor(repository, test.file).files, ...scriptsOf(test).filter(isSetupScript)],
        provide: (specifier, importer) => repository.provide(specifier, importer),
        mayRead: (file) => repository.mayRead(file),
      }),
    ),
  );

  const helpers = new Set(linked.filter(holdsTests).flatMap((links) => [...links.helpers.keys()]));
  const own = linked.filter(
    ({ test }) => !helpers.has(test.file) && !linked.some((links) => isTestedBy(links, test.file)),
  );
  for (const { test } of own.filter(
    (links) => !holdsTests(links) && links.test.facts.free.includes("describe"),
  ))
    leaveOut(test.file, new InputError({ file: test.file }, "it has no test"));
  const withTests = own.filter(holdsTests);
  for (const file of [...helpers, ...withTests.map(({ test }) => test.file)]) testCode.add(file);

  const tests = withoutCopies(withTests, repository).map((links): FoundTest => {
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
