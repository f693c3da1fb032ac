// Reads a test file as a draft of a testplan: plain cases where those mean the same, and else a suite.
import path from "node:path";
import { InputError } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";
import type { Framework } from "../../value/frameworks.ts";
import type { DraftPlan, StudentName } from "../draft.ts";
import { frameworkAround } from "./framework.ts";
import { type Links, isNamesake, linksOf, suiteFiles } from "./links.ts";
import { type TestedPage, packagesWith, pageOf } from "./page.ts";
import { type CodeFile, tryToRead } from "./parse.ts";
import { plainDraft } from "./plain/draft.ts";
import { NotPlain } from "./plain/scope.ts";
import { subjectOf, testsTypes } from "./recognise.ts";
import { countedTests, hasTests } from "./registrations.ts";
import { moduleAt } from "./specifiers.ts";
import { studentNames } from "./student-names.ts";

export const NOTHING_OF_THE_STUDENTS =
  "no test uses anything of the student's, so an empty file would pass. Import the code under test, and do not declare it here";

const codeOf = ({ test, helpers }: Links): CodeFile[] =>
  [test, ...helpers.values()].flatMap((own) => own ?? []);

export const frameworkFor = (links: Links, ofPage?: Framework): Framework =>
  frameworkAround(
    links.test.file,
    codeOf(links).map(({ facts }) => facts),
    ofPage,
  );

export const holdsTests = (links: Links): boolean =>
  testsTypes(links.test) ||
  codeOf(links).some(
    ({ tree, facts }) => facts.registersTests || facts.free.includes("it") || hasTests(tree),
  );

/** As they are written: a table or a loop counts once. */
export const skippedIn = (links: Links): number =>
  codeOf(links)
    .flatMap(({ tree }) => [...countedTests(tree).values()])
    .filter(({ isSkipped }) => isSkipped).length;

export const switchedOn = (count: number): string =>
  count === 1 ? "1 skipped test is switched on" : `${count} skipped tests are switched on`;

const tabName = ({ file }: CodeFile): string => subjectOf(file) || "Tests";

export function suiteDraft(
  links: Links,
  framework: Framework,
  names: StudentName[],
  page?: TestedPage,
): DraftPlan {
  const packages = packagesWith(page, links.packages, links.test.file);
  const suite = {
    files: suiteFiles(links),
    framework: testsTypes(links.test) ? undefined : framework,
    names,
  };
  return {
    config: { page: page?.name, packages: packages.length > 0 ? packages : undefined },
    tabs: [{ name: tabName(links.test), contexts: [], suite }],
    leftOut: [],
    warnings: [],
  };
}

/** Plain cases, or why the file must stay a suite. `modules` are the versions of the student's code at hand. */
export function translate(links: Links, framework: Framework, modules: CodeFile[]): DraftPlan | NotPlain {
  try {
    return { ...plainDraft(links, framework, modules, tabName(links.test)), leftOut: [], warnings: [] };
  } catch (error) {
    if (error instanceof NotPlain) return error;
    throw error;
  }
}

/** A test file without imports is about its namesake. */
function modulesBeside({ test, modules }: Links): CodeFile[] {
  const namesake = moduleAt(path.resolve(test.file, "..", subjectOf(test.file)));
  const files = modules.length > 0 ? modules.map(({ file, exists }) => exists && file) : [namesake];
  return files.flatMap((file) => (file && file !== path.resolve(test.file) && tryToRead(file)) || []);
}

function warningsOn({ test, modules }: Links, packages: string[] = []): DraftPlan["warnings"] {
  const main = modules.find(({ file }) => isNamesake(test.file, file)) ?? modules[0];
  return [
    ...modules
      .filter((module) => module !== main)
      .map(({ place, specifiers }) => ({
        place,
        text: `students must hand in ${specifiers[0]} too. If it is yours, put it in the exercise's support/`,
      })),
    ...packages.map((name) => ({
      place: { file: test.file },
      text: `it needs the package ${name}. Install that in the exercise's folder, or in one above it`,
    })),
  ];
}

export function readTests(test: CodeFile, keepsSuite = false): DraftPlan {
  const { file, text } = test;
  const links = linksOf(test);
  const refuse = (reason: string): never => {
    throw new InputError({ file, line: 1, column: 1 }, `there is nothing to import: ${reason}`);
  };
  if (!holdsTests(links)) refuse("it has no test");
  const modules = modulesBeside(links);
  const page = pageOf(links, modules);
  // Students may be asked for their own `parseInt` or `Set`.
  const replacesBuiltIn = modules.some(({ facts }) =>
    facts.declares.some((own) => test.facts.free.includes(own)),
  );
  const names = studentNames(links) ?? (replacesBuiltIn || page ? [] : refuse(NOTHING_OF_THE_STUDENTS));
  const framework = frameworkFor(links);
  const skipped = skippedIn(links);
  const notes = skipped > 0 ? [{ place: { file }, text: switchedOn(skipped) }] : [];
  const plain = keepsSuite || page || testsTypes(test) ? undefined : translate(links, framework, modules);
  if (plain && !(plain instanceof NotPlain)) return { ...plain, notes };
  const why = plain && {
    place: { file, ...positionsIn(text)(plain.node.start) },
    text: `the file becomes a suite, since ${plain.message}`,
  };
  const draft = suiteDraft(links, framework, names, page);
  return {
    ...draft,
    warnings: warningsOn(links, draft.config?.packages),
    notes: [...(why ? [why] : []), ...notes],
  };
}
