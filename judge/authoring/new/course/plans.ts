// The testplans that a test file can become, the best first.
import { InputError } from "../../../files/input-error.ts";
import type { DraftPlan } from "../../../import/draft.ts";
import { importDraft } from "../../../import/import.ts";
import { tryToRead } from "../../../import/suites/parse.ts";
import { NotPlain } from "../../../import/suites/plain/scope.ts";
import { NOTHING_OF_THE_STUDENTS, frameworkFor, suiteDraft, translate } from "../../../import/suites/read.ts";
import { testsTypes } from "../../../import/suites/recognise.ts";
import { studentNames } from "../../../import/suites/student-names.ts";
import type { ExerciseFiles } from "../new.ts";
import { dataFilesOf } from "./data-files.ts";
import type { FoundTest } from "./find.ts";
import type { Repository } from "./repository.ts";
import type { ExerciseCode } from "./versions.ts";

const TESTS = "tests";

export interface PlanChoice {
  /** The testplan, and the test files that it names. */
  files: ExerciseFiles;
  isSuite: boolean;
}

function choiceOf(draft: DraftPlan): PlanChoice {
  const suite = draft.tabs[0]!.suite;
  const tests = (suite?.files ?? []).map(({ path, content }) => [`${TESTS}/${path}`, content]);
  return {
    files: { "testplan.yaml": importDraft("tests", draft).text, ...Object.fromEntries(tests) },
    isSuite: suite !== undefined,
  };
}

export function plansFor(
  { links, preloads, page }: FoundTest,
  code: ExerciseCode,
  keepsSuite: boolean,
  repository: Repository,
): PlanChoice[] {
  // Code that only changes a built-in, such as a polyfill, is used without being named.
  const names =
    studentNames(links) ?? (links.modules.length === 0 && code.versions.length > 0 ? [] : undefined);
  if (!names) throw new InputError({ file: links.test.file, line: 1 }, NOTHING_OF_THE_STUDENTS);
  const framework = preloads.length > 0 ? "mocha" : frameworkFor(links, page?.framework);
  const { packages } = code;
  const configured = (draft: DraftPlan, config?: DraftPlan["config"]): PlanChoice =>
    choiceOf({
      ...draft,
      config: { ...draft.config, packages: packages[0] ? packages : undefined, ...config },
    });

  const draft = suiteDraft(links, framework, names, code.page);
  const suite = Object.assign(draft.tabs[0]!.suite!, { folder: TESTS });
  const content = preloads.map((name) => `require("${name}");\n`).join("");
  if (content) suite.files.splice(1, 0, { path: "register-chai.cjs", content });
  const data = dataFilesOf(links, `${TESTS}/${suite.files[0]!.path}`, repository);
  const asSuite = configured(draft);
  Object.assign(asSuite.files, data);
  // An exercise about types is often to mend the errors in the student's own file.
  if (testsTypes(links.test)) return [configured(draft, { typecheck: "error" }), asSuite];

  const modules = code.versions.flatMap(({ files }) =>
    files.flatMap(({ source }) => tryToRead(source) ?? []),
  );
  const plain = keepsSuite || code.page ? undefined : translate(links, framework, modules);
  return [...(plain && !(plain instanceof NotPlain) ? [configured(plain)] : []), asSuite];
}
