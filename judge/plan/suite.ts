// The tabs that run test files: the teacher's in `suite`, or the student's in `catches`.
import path from "node:path";
import { SOURCE_FILE } from "../analysis/source-file.ts";
import { InputError } from "../files/input-error.ts";
import { MEGABYTE, readText } from "../files/text.ts";
import type { Cursor } from "./cursor.ts";
import type { Case, Catches, Context, PlanFile, Suite, TestAction } from "./plan.ts";
import { type Inherited, readTranslated } from "./read-case.ts";
import type { TabData } from "./schema.ts";

const MAX_SUITE_MEGABYTES = 1;
const MAX_FAULTS = 100;
/** That of a test, as under Jest. */
const DEFAULT_TEST_SECONDS = 5;

/** A path beside the plan, or `{path, content}`. */
function readFile(cursor: Cursor): PlanFile {
  const named = cursor.node.kind === "map" ? cursor.required("path") : cursor;
  const name = path.posix.normalize(named.written.replaceAll("\\", "/"));
  const content = cursor.at("content");
  const file = content ? undefined : named.existingFile();
  const text = content?.text() ?? readText(file!);
  if (text.length > MAX_SUITE_MEGABYTES * MEGABYTE)
    throw new InputError(
      file ? { file } : cursor.place,
      `this file may have ${MAX_SUITE_MEGABYTES} MB at most`,
    );
  return { name, text, file, place: cursor.place };
}

function readCode(cursor: Cursor): PlanFile {
  const read = readFile(cursor);
  return SOURCE_FILE.test(read.name) ? read : cursor.fail("this must be a file in JavaScript or TypeScript");
}

function settingsOf({ hidden, weight, config, world, setsTimeLimit }: Inherited): Suite["settings"] {
  const timeLimit = setsTimeLimit ? config.timeLimit : DEFAULT_TEST_SECONDS;
  return { hidden, weight, world, config: { ...config, timeLimit }, heedsTimeouts: !setsTimeLimit };
}

/** Each test is a context of its own in the report, though they share a load. */
export function testContext(
  { hidden, weight, config }: Suite["settings"],
  testCase: Pick<Case, "place"> & Partial<Case> & { action: TestAction },
): Context {
  const plain = { isStatement: false, inputFiles: [], expected: { files: [] }, expectsNothing: false };
  return { hidden, cases: [{ ...plain, config, weight, ...testCase }] };
}

export function readSuite(cursor: Cursor, { framework }: TabData, inherited: Inherited): Suite {
  const file = readCode(cursor.required("suite"));
  const helpers = cursor.at("helpers")?.items.map(readFile) ?? [];
  return {
    files: [file, ...helpers.filter(({ name }) => name !== file.name)],
    framework,
    skip: cursor.at("skip")?.items.map(({ written, place }) => ({ name: written, place })) ?? [],
    settings: settingsOf(inherited),
  };
}

export function readCatches(
  tab: Cursor,
  { framework }: TabData,
  inherited: Inherited,
): { catches: Catches; contexts: Context[] } {
  const cursor = tab.required("catches");
  const [module, list] = [cursor.required("module"), cursor.required("faults")];

  list.items[MAX_FAULTS]?.fail(`a tab has at most ${MAX_FAULTS} faults`);
  const settings = settingsOf(inherited);
  const faultCases = list.items.map((item, index) => {
    const hint = item.at("hint");
    const action = { kind: "fault", number: index + 1 } as const;
    return testContext(settings, { place: item.place, action, hint: hint && readTranslated(hint) });
  });
  return {
    catches: {
      module: { name: module.written, place: module.place },
      faults: list.items.map(readCode),
      framework,
      settings,
    },
    contexts: [
      testContext(settings, { place: module.place, action: { kind: "fault", number: 0 }, weight: 0 }),
      ...faultCases,
    ],
  };
}
