// `fixtures/suites` holds test files for the code in its `src`. Its `verdicts.json` says which of their tests fail
// under Jest 30, vitest 4, Mocha 12 with chai 4, Jasmine 5 and the node:test of Node 20.
import { expect, test } from "vitest";
import { run } from "../../testing/command.ts";
import { Folder, folderWith, project } from "../../testing/folders.ts";
import { gradeSuite } from "../../testing/suites.ts";

const fixtures = new Folder(project.path("fixtures/suites"));
const VERDICTS = JSON.parse(fixtures.read("verdicts.json"));
const filesFor = (framework) => Object.keys(VERDICTS).filter((file) => framework in VERDICTS[file]);
const textsOf = (names, prefix = "") =>
  Object.fromEntries(names.map((name) => [prefix + name, fixtures.read(name)]));
const SOURCES = fixtures.list("src").map((name) => `src/${name}`);

/** The tests on which the judge disagrees on purpose. */
const DIFFERENCES = {
  // Jest took these up to its version 26, for which many courses were written.
  "jest-modules.js jest": ["done and a promise", "a returned value"],
  // Mocha reports the hook by itself, and a report here has only tests.
  "hooks.js mocha": ["an afterEach that fails once a"],
  // The judge hoists it as Node does.
  "native-modules.mjs vitest": ["a default function is hoisted"],
};

const judged = new Map();

async function gradeFixture(file, framework, env = {}) {
  const call = { tests: fixtures.read(file), file, tab: { framework }, env };
  const { cases } = await gradeSuite({
    ...call,
    code: textsOf(SOURCES),
    exercise: textsOf(SOURCES, "solution/"),
  });
  return summary(cases.map(({ input, status }) => [input, status === "correct"]));
}

function summary(results) {
  return { tests: results.length, failing: results.flatMap(([name, passes]) => (passes ? [] : name)).sort() };
}

async function expectAgreement(file, framework, { tests, failing }) {
  const key = `${file} ${framework}`;
  if (!judged.has(key)) judged.set(key, gradeFixture(file, framework));
  const flipped = DIFFERENCES[key] ?? [];
  const expected = [
    ...failing.filter((name) => !flipped.includes(name)),
    ...flipped.filter((name) => !failing.includes(name)),
  ];
  expect(await judged.get(key), key).toEqual({ tests, failing: expected.sort() });
}

test.each(Object.keys(VERDICTS).flatMap((file) => Object.keys(VERDICTS[file]).map((own) => [file, own])))(
  "%s gets the verdicts that %s gave",
  (file, framework) => expectAgreement(file, framework, VERDICTS[file][framework]),
);

test.each([
  ["spies.js", "jest"],
  ["files.js", "mocha"],
  ["node-test.js", "node:test"],
])("%s gets them without bubblewrap too", async (file, framework) => {
  expect(await gradeFixture(file, framework, { JUDGE_SANDBOX: "node" })).toEqual(VERDICTS[file][framework]);
});

test("the judge agrees with the vitest that is installed", async () => {
  const files = filesFor("vitest");
  const config = `export default ${JSON.stringify({ test: { globals: true, include: files } })};`;
  const folder = folderWith({ ...textsOf([...files, ...SOURCES]), "vitest.config.mjs": config });
  const flags = ["run", "--reporter=json", "--outputFile=results.json"];
  await run(process.execPath, [project.path("node_modules/vitest/vitest.mjs"), ...flags], {
    cwd: folder.root,
  });
  const { testResults } = JSON.parse(folder.read("results.json"));
  expect(testResults).toHaveLength(files.length);
  for (const { name, assertionResults } of testResults) {
    const results = assertionResults.map((own) => [
      [...own.ancestorTitles, own.title].join(" "),
      own.status === "passed",
    ]);
    await expectAgreement(name.split("/").at(-1), "vitest", summary(results));
  }
});

/** A subtest is a part of its test, so the test takes its place. */
const NODE_REPORTER = `export default async function* (events) {
  const [results, names, marks] = [[], [], []];
  for await (const { type, data } of events) {
    if (type === "test:start") [names[data.nesting], marks[data.nesting]] = [data.name, results.length];
    if (/^test:(pass|fail)$/.test(type) && data.details.type !== "suite")
      results.splice(marks[data.nesting], Infinity, [names.slice(0, data.nesting + 1).join(" "), type === "test:pass"]);
  }
  yield JSON.stringify(results);
}`;

test.each(filesFor("node:test"))("the judge agrees with this Node's own node:test on %s", async (file) => {
  const globals =
    'for (const name of ["describe", "it", "before", "after", "beforeEach", "afterEach"]) globalThis[name] = require("node:test")[name];';
  const folder = folderWith({
    ...textsOf([file, ...SOURCES]),
    "reporter.mjs": NODE_REPORTER,
    "globals.cjs": globals,
  });
  const flags = [
    "--require=./globals.cjs",
    "--test-reporter=./reporter.mjs",
    "--test-reporter-destination=results.json",
  ];
  await run(process.execPath, [...flags, file], { cwd: folder.root });
  await expectAgreement(file, "node:test", summary(JSON.parse(folder.read("results.json"))));
});
