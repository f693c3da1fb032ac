import path from "node:path";
import { HTML_FILE } from "../analysis/source-file.ts";
import { BLANK_PAGE } from "../value/environment.ts";
import { checkRules } from "./check-rules.ts";
import { Cursor } from "./cursor.ts";
import { overlay } from "./expectations.ts";
import { FloatOptions } from "./float-options.ts";
import {
  type Case,
  type CaseConfig,
  type Context,
  type Generator,
  type Plan,
  type RootConfig,
  type Tab,
  hasCatches,
} from "./plan.ts";
import { type Inherited, inherit, readCase } from "./read-case.ts";
import { readQuestions, readRubric, refuseSharedIds } from "./read-questions.ts";
import { readRules } from "./rules.ts";
import {
  CONTEXT_KEYS,
  type CaseData,
  type ContextData,
  type RootData,
  type TabData,
  testplanSchema,
} from "./schema.ts";
import { settleCasts } from "./settle-casts.ts";
import { MAX_CASES, MAX_TABS, TOO_MANY_CASES, refuseOversized } from "./size.ts";
import { readCatches, readSuite } from "./suite.ts";
import { validate } from "./validate.ts";
import { YamlFile, childAt, isNull } from "./yaml.ts";

const ROOT_DEFAULTS: RootConfig = {
  totalTimeLimit: 30,
  memoryLimit: 256,
  typecheck: "warn",
  lint: false,
  diagnosis: "point",
  languages: ["typescript", "javascript"],
  packages: [],
  builtIns: {},
  forbid: [],
  require: [],
};
export const CASE_DEFAULTS: CaseConfig = {
  unordered: false,
  looseObjects: false,
  strictOutput: false,
  keepArguments: false,
  dictionaries: "map",
  timeLimit: 2,
  stdout: {},
  stderr: {},
  file: {},
};

function nonEmpty(list: Cursor): Cursor[] {
  return list.items.length > 0 ? list.items : list.fail("this list has no case");
}

function contextWith({ hidden, allOrNothing, world }: Inherited, cases: Case[], title?: string): Context {
  return { title, hidden, allOrNothing, world, cases };
}

/** A case that stands in a tab is a context of its own. */
function readLoneCase(cursor: Cursor, data: CaseData, outer: Inherited): Context {
  return contextWith(inherit(outer, cursor, data), [readCase(cursor, data, outer)]);
}

function readContext(cursor: Cursor, data: ContextData, outer: Inherited): Context {
  const inherited = inherit(outer, cursor, data);
  const items = nonEmpty(cursor.required("testcases", "script"));
  const cases = items.map((item, index) => {
    const testCase = readCase(item, (data.testcases ?? data.script)![index]!, inherited);
    for (const key of CONTEXT_KEYS)
      item
        .at("config")
        ?.at(key)
        ?.fail(`"${key}" holds for a whole context, so it belongs in the context's config`);
    if (index > 0 && testCase.action.kind === "program") {
      item.fail(
        'a case without "expression" or "statement" runs the program, and must come first in its context',
      );
    }
    if (index < items.length - 1)
      item.at("exit_code")?.fail('only the last case of a context can have an "exit_code"');
    return testCase;
  });
  return contextWith(inherited, cases, cursor.at("context")?.written);
}

function readGenerator(
  cursor: Cursor,
  count: number,
  { hidden, weight, config, world }: Inherited,
): Generator {
  return {
    place: cursor.place,
    function: cursor.required("function").written,
    file: cursor.required("file").existingFile(),
    name: cursor.required("name").written,
    reference:
      cursor.at("reference")?.existingFile() ?? path.join(path.dirname(cursor.place.file), "solution.ts"),
    count,
    hidden,
    weight,
    config,
    world,
  };
}

function readTab(cursor: Cursor, data: TabData, outer: Inherited): Tab {
  const inherited = inherit(outer, cursor, data);
  const name = cursor.required("tab", "unit").written;
  const [suite, catches] = [cursor.at("suite"), cursor.at("catches")];
  if (!suite) (cursor.at("helpers") ?? cursor.at("skip"))?.fail('this belongs with a "suite"');
  if (suite ?? catches) {
    cursor.at("suite", "catches", "questions", "generate", "testcases", "scripts", "contexts", "cases");
    const rules = readRules(cursor.at("config"));
    return suite
      ? { name, rules, contexts: [], suite: readSuite(cursor, data, inherited) }
      : { name, rules, ...readCatches(cursor, data, inherited) };
  }
  cursor.at("framework")?.fail('this belongs with a "suite", or with "catches"');
  if (cursor.at("questions"))
    return {
      name,
      rules: readRules(undefined),
      contexts: [],
      questions: readQuestions(cursor, data, inherited),
    };
  const generate = cursor.at("generate");
  const keys = ["testcases", "scripts", "contexts", "cases"];
  const list = generate ? cursor.at(...keys) : cursor.required(...keys);
  const contexts = (list ? nonEmpty(list) : []).map((item, index): Context => {
    const context = (data.contexts ?? data.cases)?.[index];
    return context
      ? readContext(item, context, inherited)
      : readLoneCase(item, (data.testcases ?? data.scripts)![index]!, inherited);
  });
  return {
    name,
    rules: readRules(cursor.at("config")),
    contexts,
    generator: generate && readGenerator(generate, data.generate?.count ?? 100, inherited),
  };
}

function readPage(cursor: Cursor): string {
  if (cursor.word === BLANK_PAGE) return BLANK_PAGE;
  return HTML_FILE.test(cursor.written)
    ? cursor.workdirPath().replace(/^support\//, "")
    : cursor.fail("name an HTML file, such as index.html, or write blank");
}

function readRootConfig(cursor: Cursor | undefined, data: RootData["config"]): RootConfig {
  const { totalTimeLimit, memoryLimit, typecheck, lint, diagnosis, entry, languages } = data ?? {};
  if (languages?.length === 0) cursor!.required("languages").fail("name at least one language");
  const page = cursor?.at("page");
  const packages = cursor?.at("packages")?.items.map(({ written, place }) => ({ name: written, place }));
  return overlay(ROOT_DEFAULTS, {
    totalTimeLimit,
    memoryLimit,
    typecheck,
    lint,
    diagnosis,
    entry,
    page: page && readPage(page),
    languages,
    packages,
    builtIns: data?.builtIns,
    ...readRules(cursor),
  });
}

/** With `catches`, the hand-in is test files, so there is no code for other cases. */
function refuseMixedWithCatches(plan: Plan, items: Cursor[]): void {
  if (!hasCatches(plan)) return;
  items[plan.tabs.findIndex(({ catches, questions }) => !catches && !questions)]?.fail(
    'with "catches", students hand in tests and no code. Make an exercise of its own of this tab',
  );
}

function refuseNonPlans(yaml: YamlFile): void {
  const { root } = yaml;
  if (isNull(root)) yaml.fail(root, "the testplan has no case");
  const tabs = childAt(root, "tabs");
  const first = tabs && childAt(tabs, 0);
  if (/\.json$/i.test(yaml.file) && (!first || childAt(first, "name"))) {
    yaml.fail(root, "this is TESTed's JSON suite format, which is not supported. Write the suite in YAML");
  }
}

/** Reads a testplan's text. `file` is for messages, and for the paths that the plan names. */
export function readPlan(text: string, file: string, workdir: string): Plan {
  refuseOversized(text, file);
  const yaml = new YamlFile(file, text);
  refuseNonPlans(yaml);
  const floatOptions = new FloatOptions();
  const cursor = new Cursor({ yaml, workdir, floatOptions }, yaml.root);
  const checked = validate(yaml, yaml.root, testplanSchema);
  const data: RootData = Array.isArray(checked) ? { tabs: checked } : checked;
  const { language = "tested", namespace = "submission" } = data;
  const isNative = language === "typescript" || language === "javascript";
  if (!isNative && language !== "tested" && language !== "python") {
    cursor
      .required("language")
      .fail(`this suite's code is in ${language}, and only TypeScript and JavaScript are graded`);
  }

  const config = readRootConfig(cursor.at("config"), data.config);
  const inherited = inherit(
    { config: CASE_DEFAULTS, weight: 1, hidden: false, namespace, isNative },
    cursor,
    data,
  );
  const rubric = cursor.at("rubric");
  const items =
    rubric && !data.tabs?.length && !data.units?.length
      ? []
      : nonEmpty(Array.isArray(checked) ? cursor : cursor.required("tabs", "units"));
  items[MAX_TABS]?.fail(`a testplan has at most ${MAX_TABS} tabs`);
  let count = 0;
  const tabs = items.map((item, index) => {
    const tab = readTab(item, (data.tabs ?? data.units)![index]!, inherited);
    for (const context of tab.contexts) count += context.cases.length;
    count += tab.questions?.length ?? 0;
    return count > MAX_CASES ? item.fail(TOO_MANY_CASES) : tab;
  });
  const warnings = [...yaml.warnings, ...floatOptions.warnings(tabs.some((tab) => tab.generator))];
  const plan: Plan = { config, language: isNative ? language : "python", namespace, tabs, warnings };
  if (rubric) plan.rubric = readRubric(rubric, data.rubric);
  refuseMixedWithCatches(plan, items);
  refuseSharedIds(plan);
  settleCasts(plan);
  checkRules(plan, workdir);
  return plan;
}
