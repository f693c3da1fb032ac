// A suite works wherever plain cases do.
import { expect, test } from "vitest";
import { walk } from "../../files/tree.ts";
import { grade, gradeAs, judge, reportOf, setUp } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { HALF, RIGHT, eventually, siteWith } from "../../testing/site.ts";

const HEAD = 'import { triple } from "./triple";\n';
const OPEN = `${HEAD}import { check } from "./check.js";\ntest("of one", () => check(triple(1), 3));\ntest("of two", () => {\n  expect(triple(2)).toBe(6);\n});`;
const PLAN = `tabs:
  - { tab: Open, suite: test/open.js, helpers: [test/check.js] }
  - { tab: Closed, suite: test/closed.js, hidden: true, weight: 3 }
`;
const EXERCISE = {
  "testplan.yaml": PLAN,
  "test/open.js": OPEN,
  "test/check.js": "export const check = (a, b) => expect(a).toBe(b);",
  "test/closed.js": `${HEAD}test("secret name", () => expect(triple(80413)).toBe(241239));`,
  "solution.ts": RIGHT,
  "description.en.md": "# Triple",
};
const SECRETS = /\b80413\b|\b241239\b|secret name/;

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const filesIn = (folder) =>
  [...walk(folder)]
    .filter(({ entry }) => entry.isFile())
    .map(({ name }) => name)
    .sort();

test.for(["text", "html", "junit"])(
  "%s shows a test's name and its lines, and nothing hidden",
  async (format) => {
    const { stdout } = await gradeAs(format, { plan: PLAN, exercise: EXERCISE, code: HALF });
    expect(stdout).toContain("of two");
    expect(stdout).toContain("expect(triple(2)).toBe(6)");
    expect(stdout).not.toMatch(SECRETS);
  },
);

test("verify names the line of a test that the reference fails, and a name under skip that no test has", async () => {
  const folder = folderWith({
    ...EXERCISE,
    "solution.ts": HALF,
    "testplan.yaml": PLAN.replace("] }", "], skip: [of too] }"),
  });
  const { stdout, exitCode } = await judge(["verify", folder.root]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/open\.js:4:\d+: solution\.ts fails of two: expected 6, got 3/);
  expect(stdout).toContain('no test is called "of too"');
});

test("verify takes folders as the reference and the starter, and mutates each file of the reference", async () => {
  const folder = folderWith({
    "testplan.yaml": "tabs: [{ tab: t, suite: all.test.js }]",
    "all.test.js":
      'import { a } from "./src/a.js";\nimport { b } from "./src/b.js";\ntest("both", () => expect([a(), b(1)]).toEqual([true, 2]));',
    "solution/src/a.js": "export const a = () => true;",
    "solution/src/b.js": "export const b = (n) => (n > 5 ? 0 : 2);",
    "starter/src/a.js": "export const a = () => {};",
  });
  const { stdout, exitCode } = await judge(["verify", folder.root, "--mutate"]);
  expect(exitCode, stdout).toBe(0);
  expect(stdout).toMatch(/solution.src.b\.js:1:\d+: note: this mutant survives/);
  folder.write({
    "starter/src/a.js": "export const a = () => !0;",
    "starter/src/b.js": "export const b = () => 2;",
  });
  expect((await judge(["verify", folder.root])).stdout).toContain("the starter passes the testplan as it is");
});

test("a hand-out has the visible suite with its helpers, and grades it as the original does", async () => {
  const folder = folderWith(
    under("e", { ...EXERCISE, "starter/triple.ts": HALF, "workdir/copy.js": EXERCISE["test/closed.js"] }),
  );
  const { exitCode, stderr } = await judge(["pack", "student", "e", "--out", "out"], { cwd: folder.root });
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining("a part of a hidden suite")]);
  const names = filesIn(folder.path("out"));
  expect(names).toEqual(
    expect.arrayContaining(["starter/triple.ts", "test/check.js", "test/open.js", "testplan.yaml"]),
  );
  expect(names.map((name) => folder.read(`out/${name}`)).join()).not.toMatch(SECRETS);
  const [own, original] = await Promise.all(
    ["out", "e"].map((at) => reportOf([folder.path(at), folder.path("out/starter")])),
  );
  expect(own.tabs).toEqual(original.tabs.slice(0, 1));
});

test("batch knows what a suite is worth, also for a student who has handed in nothing for it", async () => {
  const indexed = (by) => ({
    "testplan.yaml": "tabs: [{ tab: t, suite: index.test.js }]",
    "index.test.js": `const f = require("./index");\ntest("a", () => expect(f(1)).toBe(${by}));`,
  });
  const catching = {
    "testplan.yaml":
      "tabs: [{ tab: t, catches: { module: one, faults: [{ path: two.js, content: exports.n = 2 }] } }]",
    "support/one.js": "exports.n = 1;",
  };
  const folder = folderWith({
    ...under("c/triple", EXERCISE),
    ...under("c/twice", indexed(2)),
    ...under("c/fourfold", indexed(4)),
    ...under("c/testing", catching),
    "in/ann/triple.ts": RIGHT,
    "in/ann/twice/index.js": "module.exports = (n) => 2 * n;",
    "in/ann/fourfold/index.js": "module.exports = (n) => 4 * n;",
    "in/ann/mine.test.js": 'test("a", () => expect(require("./one").n).toBe(1));',
    "in/bo/twice/index.js": "module.exports = (n) => 2 * n;",
  });
  const { exitCode, stderr } = await judge(["batch", "c", "in", "--out", "out"], { cwd: folder.root });
  expect(exitCode, stderr).toBeLessThan(2);
  const [head, ...rows] = folder
    .read("out/grades.csv")
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  const cells = (row) =>
    ["earned", "possible", "fourfold", "testing", "triple", "twice"].map((name) => row[head.indexOf(name)]);
  expect(rows.map(cells)).toEqual([
    ["8", "8", "1", "1", "5", "1"],
    ["1", "8", "0", "0", "0", "1"],
  ]);
});

test("the site grades a suite, and takes an edit of the test file as a new version", async () => {
  const site = await siteWith(under("course/triple", EXERCISE));
  const [staff, ann] = [await site.person("teacher", "--staff"), await site.person("ann")];
  const report = await ann.graded("triple", HALF);
  expect(report.score).toEqual({ earned: 1, possible: 5 });
  expect(JSON.stringify(report) + (await ann.send(`/attempts/${report.id}`)).text).not.toMatch(SECRETS);
  expect((await ann.send("/api/marks?exercise=triple")).json()).toMatchObject({ points: 1, possible: 5 });
  site.folder.write({
    "course/triple/test/open.js": `${OPEN}\ntest("of none", () => expect(triple(0)).toBe(0));`,
  });
  await eventually(async () => (await staff.send("/api/notices")).text).toContain("needs-regrade");
  expect((await ann.graded("triple", RIGHT)).score).toEqual({ earned: 6, possible: 6 });
});

test("Dodona, which gives the judge no reference, gets each test under its name", async () => {
  const { "solution.ts": _, "testplan.yaml": plan, ...files } = EXERCISE;
  const mount = folderWith({
    ...under("resources", { ...files, "suite.yaml": plan }),
    source: HALF,
    "workdir/.keep": "",
  });
  const request = {
    resources: mount.path("resources"),
    source: mount.path("source"),
    workdir: mount.path("workdir"),
    programming_language: "typescript",
    time_limit: 3600,
  };
  const { stdout } = await judge(["dodona"], { input: JSON.stringify(request) });
  const commands = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const started = commands
    .filter(({ command }) => command === "start-testcase")
    .map(({ description }) => description);
  expect(started.slice(0, 2)).toEqual(
    ["of one", "of two"].map((description) => ({ format: "plain", description })),
  );
  expect(JSON.stringify(commands.filter(({ message }) => message?.permission !== "staff"))).not.toMatch(
    SECRETS,
  );
});

test("a file in workdir/ that only a hidden suite names is not there for a visible one", async () => {
  const looks = (name) =>
    `import { read } from "./read";\ntest("a", () => expect(read(${JSON.stringify(name)})).toBe("x"));`;
  const plan = "tabs: [{ tab: a, suite: open.js }, { tab: b, suite: closed.js, hidden: true }]";
  const exercise = {
    "open.js": looks("open.txt"),
    "closed.js": looks("closed.txt"),
    "workdir/open.txt": "x",
    "workdir/closed.txt": "x",
  };
  const code =
    'import fs from "node:fs";\nexport const read = (name) => (console.log(fs.readdirSync(".").join()), fs.readFileSync(name, "utf8"));';
  const { cases } = await grade({ plan, exercise, code, name: "read.js" });
  expect(cases).toMatchObject([{ status: "correct", output: "open.txt\n" }, { status: "correct" }]);
});

test.for([
  ["{ tab: t, suite: gone.js }", /testplan\.yaml:1:\d+: there is no file .*gone\.js/],
  ["{ tab: t, suite: description.en.md }", /must be a file in JavaScript or TypeScript/],
  [
    "{ tab: t, suite: test/open.js, testcases: [{ expression: f(), return: 1 }] }",
    /"suite" and "testcases" cannot stand together/,
  ],
  ["{ tab: t, skip: [a], testcases: [{ expression: f(), return: 1 }] }", /this belongs with a "suite"/],
  ["{ tab: t, suite: test/open.js, framework: ava }", /jest.*vitest.*mocha/],
  ["{ tab: t, suite: { path: a.js, content: 'test(' } }", /testplan\.yaml:1:\d+: a\.js, line 1: /],
  ["{ tab: t, suite: test/check.js }", /check\.js:1: this file has no test that counts/],
  ["{ tab: t, catches: { module: gone, faults: [solution.ts] } }", /there is no module gone in support/],
  [
    "{ tab: t, catches: { module: a, faults: [] } }, { tab: u, suite: test/open.js }",
    /students hand in tests and no code/,
  ],
])("the tab %s is refused", async ([tabs, message]) => {
  const { exitCode, stderr } = await judge([
    "grade",
    ...setUp({ plan: "", exercise: { ...EXERCISE, "testplan.yaml": `tabs: [${tabs}]` }, code: RIGHT }),
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});
