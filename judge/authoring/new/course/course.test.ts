import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { walk } from "../../../files/tree.ts";
import { judge } from "../../../testing/command.ts";
import { folderWith } from "../../../testing/folders.ts";
import { exerciseIds } from "./outline.ts";

const RIGHT = "exports.double = (n) => 2 * n;";
const STUB = "exports.double = () => {};";
const testOf = (module) => `const { double } = require("${module}");
it("of 0", () => expect(double(0)).toBe(0));
it("of 4", () => expect(double(4)).toBe(8));`;

const filesIn = (root) => [...walk(root)].filter(({ entry }) => entry.isFile()).map(({ name }) => name);

async function courseFrom(files, from = "repo") {
  const folder = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`repo/${name}`, text])),
  );
  const command = (...args) => judge(args, { cwd: folder.root });
  const { stdout, stderr, exitCode } = await command("new", "made", "--from", from, "--course");
  expect(exitCode, stderr).toBeLessThan(2);
  expect(filesIn(folder.path("repo")).sort()).toEqual(Object.keys(files).sort());
  return {
    exitCode,
    told: stdout.replace(/\s+/g, " "),
    files: filesIn(folder.path("made")),
    read: (name) => folder.read(`made/${name}`),
    verified: async () => (await command("verify", "made")).stdout.trim().split("\n").at(-1),
  };
}

test.for([
  ["double/double.spec.js", "./double", "double/double.js", "double/solution/double-solution.js"],
  ["double/double-test.js", "./double", "double/double.js", "double/twice-solution.js"],
  ["double/test.js", "./", "double/index.js", "double/solution.js"],
  ["double/double.test.js", "./double", "double/double.js", "double/double.solution.js"],
  ["double/double.test.js", "./double", "double/double.js", "double/.meta/proof.ci.js"],
  ["exercises/double/test.js", "./index", "exercises/double/index.js", "completed_exercises/double/index.js"],
  ["test/double.js", "../src/double", "src/double.js", "answers/double.js"],
  ["double/spec/doubleSpec.js", "../src/double", "double/src/double.js", "solutions/double/src/double.js"],
  ["double/double.test.js", "./double", "double/template.js", "double/double.js"],
  ["double/double.test.js", "./solution", "double/starter.js", "double/solution.js"],
])("tells starter from solution: %s %s %s %s", async ([file, module, starter, solution]) => {
  const course = await courseFrom({ [file]: testOf(module), [starter]: STUB, [solution]: RIGHT });
  expect([course.read("double/starter.js"), course.read("double/solution.js")]).toEqual([STUB, RIGHT]);
  expect(await course.verified()).toBe("1 of 1 verified");
});

test("makes a course in the repository's order, with statements and their images", async () => {
  const course = await courseFrom({
    "week/10-b/double.spec.js": testOf("./double").replace('it("of 4"', 'it.skip("of 4"'),
    "week/10-b/double.js": RIGHT,
    "week/10-b/README.md": "# B\n![](plot.png) [answer](double.js)",
    "week/10-b/plot.png": "picture",
    "week/2-a/double.spec.js": testOf("./double"),
    "week/2-a/solution/double.spec.js": testOf("./double"),
    "week/2-a/solution/double.js": RIGHT,
    "week/2-a/.docs/instructions.md": "# A",
  });
  expect(course.exitCode).toBe(0);
  expect(course.told).toMatch(/Made 2 exercises in made, from 2 test files.* 1 skipped test is switched on/);
  expect(parse(course.read("course.yaml")).series).toEqual([
    { title: "Exercises", exercises: ["2-a", "10-b"] },
  ]);
  expect(course.read("2-a/description.en.md")).toBe("# A\n");
  expect(course.files.filter((name) => name.startsWith("10-b/"))).toEqual(
    ["description.en.md", "plot.png", "solution.js", "testplan.yaml"].map((name) => `10-b/${name}`),
  );
});

test("gives students nothing that may be an answer", async () => {
  const course = await courseFrom({
    "half/half.test.js": testOf("./half"),
    "half/half.js": "exports.double = (n) => n;",
    "slip/slip.test.js": testOf("./slip"),
    "slip/slip.js": `${RIGHT}\nconsole.log(doubel(1));`,
    "wrong/wrong.test.js": testOf("./wrong"),
    "wrong/solution.js": "exports.double = (n) => 2 * n + 1;",
  });
  expect(course.files.filter((name) => /(starter|solution|undecided\/1)\.js/.test(name))).toEqual(
    ["half", "slip", "wrong"].map((name) => `${name}/undecided/1.js`),
  );
  expect(course.exitCode).toBe(1);
  expect(course.told).toContain("passes the tests: half, slip, wrong");
  expect(course.told).toContain("half: repo/half/half.js earns 1 of 2. of 4: expected 8, got 4");
});

test("gives the course's own modules as support, and never another exercise's answer", async () => {
  const course = await courseFrom(
    {
      "package.json": "{}",
      "shared/two.js": "exports.two = 2;",
      "tasks/add/add.test.js": 'const { add } = require("./add");\nit("a", () => expect(add(1, 2)).toBe(3));',
      "tasks/add/add.js": "exports.add = (a, b) => a + b;",
      "tasks/double/double.test.js": testOf("./double"),
      "tasks/double/double.js": `require("../add/add");\n${STUB}`,
      "tasks/double/solution/double.js": `const { add } = require("../../add/add"), { two } = require("../../../shared/two");
        exports.double = (n) => add(n, n * (two - 1));`,
    },
    "repo/tasks",
  );
  expect(course.files.filter((name) => name.startsWith("double/s"))).toEqual([
    "double/solution/add/add.js",
    "double/solution/double/double.js",
    "double/starter/double/double.js",
    "double/support/two.js",
  ]);
  expect(course.told).toMatch(/another exercise's answer.*double: repo\/tasks\/add\/add\.js/);
  expect(await course.verified()).toBe("2 of 2 verified");
});

test("copies nothing from outside the project", async () => {
  const outside = folderWith({ "keys.json": '"secret"' });
  const folder = folderWith({ "repo/.git": "", "repo/double.js": RIGHT });
  fs.symlinkSync(outside.path("keys.json"), folder.path("repo/link.json"));
  const imports = `require("./link.json");\nrequire("../../${outside.root.split("/").at(-1)}/keys.json");\n`;
  folder.write({ "repo/double.test.js": imports + testOf("./double") });
  await judge(["new", "made", "--from", "repo", "--course"], { cwd: folder.root });
  const texts = filesIn(folder.path("made")).map((name) => folder.read(`made/${name}`));
  expect(texts.join()).toContain("link.json");
  expect(texts.join()).not.toContain("secret");
});

test("takes the files and the framework from a runner's page", async () => {
  const scripts = [
    "lib/jasmine-5.1/jasmine.js",
    "src/two.js",
    "src/maths.js",
    "src/other.js",
    "spec/SpecHelper.js",
    "spec/DoubleSpec.js",
  ];
  const course = await courseFrom({
    "SpecRunner.html": scripts.map((name) => `<script src="${name}"></script>`).join("\n"),
    "lib/jasmine-5.1/jasmine.js": "throw new Error();",
    "src/two.js": "var two = 2;",
    "src/maths.js": "function double(n) { return two * n; }",
    "src/other.js": "function other() {}",
    "spec/SpecHelper.js": "function four() { return 4; }",
    "spec/DoubleSpec.js": 'it("a", function () { expect(double(four())).toBe(8); });',
  });
  expect(parse(course.read("Double/testplan.yaml")).tabs[0].framework).toBe("jasmine");
  expect(course.read("Double/solution.js")).toBe("var two = 2;\nfunction double(n) { return two * n; }");
  expect(await course.verified()).toBe("1 of 1 verified");
});

test.for([
  [".mocharc.json", '{ "require": ["./spec/helpers/start.js", "chai/register-should"] }', "should.equal(8)"],
  [".mocharc.yml", "require:\n  - chai/register-should\n  - spec/helpers/start\n", "should.equal(8)"],
  [
    "spec/support/jasmine.json",
    '{ "spec_dir": "spec", "helpers": ["helpers/**/*.?(m)js"] }',
    "toFixed(expect(FOUR).toBe(4))",
  ],
])("runs the setup files in %s first", async ([name, settings, use]) => {
  const course = await courseFrom({
    [name]: settings,
    "spec/helpers/start.js": "global.FOUR = 4;",
    "spec/double.spec.js": `const { double } = require("../double");\nit("a", () => { double(FOUR).${use}; });`,
    "double.js": RIGHT,
  });
  expect(await course.verified()).toBe("1 of 1 verified");
});

const EXPECT = "export type Expect<T extends true> = T;";

test.for([
  { "kit/package.json": '{ "name": "@course/kit", "types": "main.d.ts" }', "kit/main.d.ts": EXPECT },
  { "node_modules/@course/kit/index.ts": EXPECT },
])("makes a helper of the repository's own package, and counts type errors: %#", async (kit) => {
  const course = await courseFrom({
    ...kit,
    "age/test.ts": `import type { Expect } from "@course/kit";\nimport { age } from "./index";
      type cases = [Expect<typeof age extends number ? true : false>];`,
    "age/index.ts": 'export const age: number = "7";',
    "age/index.solution.ts": "export const age: number = 7;",
  });
  expect(parse(course.read("age/testplan.yaml")).config).toEqual({ typecheck: "error" });
  expect(course.read("age/starter.ts")).toContain('"7"');
  expect(await course.verified()).toBe("1 of 1 verified");
});

test("keeps the suite where the reference fails plain cases", async () => {
  const course = await courseFrom({
    "sum.test.js":
      'const { sum } = require("./sum");\nit("a", () => expect(sum(1)).toBe(1));\nit("b", () => expect(sum(2)).toBe(3));',
    "sum.js":
      "exports.sum = function self(n) { Reflect.set(self, 'all', (self.all ?? 0) + n); return self.all; };",
  });
  expect(course.read("sum/testplan.yaml")).toContain("suite: tests/sum.test.js");
  expect(await course.verified()).toBe("1 of 1 verified");
});

test("lists what is left to do", async () => {
  const course = await courseFrom({
    "a/a.test.js": `require("no-such-package");\n${testOf("./a")}`,
    "a/a.js": RIGHT,
    "b/b.test.js": 'it("a", () => {\n  expect(1).toBe(1;\n});',
    "c/c.test.js": 'it("a", () => expect(1).toBe(1));',
    "d/d.test.js": 'require("./d");\nit("a", () => expect(1).toBe(1));',
    "d/d.js": "",
    "e/e.test.js": testOf("./e"),
    "e/e.js": "export const double = (n) => 2 * n;",
    "e/README.md": "```js\ndouble(2); // 5\n```",
  });
  expect(course.told).toMatch(
    /make no exercise: repo\/b\/b\.test\.js:2:\d+: .* repo\/c\/c\.test\.js:1: no test uses/,
  );
  expect(course.told).toMatch(/Install these packages[^:]*: a: no-such-package/);
  expect(course.told).toContain("an empty file passes: d");
  expect(course.told).toContain("e: line 2: the reference disagrees with double(2)");
  expect(course.told).toContain("no README was found: a, d");
});

test.for([
  ["repo/made --from repo --course", /lies in repo, which is only read/],
  ["taken --from repo --course", /taken\/double: this exists already/],
  ["made --from taken --course", /taken: it has no test file/],
  ["made --from repo/double.js --course", /must be a folder/],
  ["made --from absent --course", /absent: no such file/],
  ["made --course", /--from/],
])("refuses judge new %s", async ([line, message]) => {
  const files = {
    "repo/double.js": RIGHT,
    "repo/double.test.js": testOf("./double"),
    "taken/double/notes": "",
  };
  const folder = folderWith(files);
  const { exitCode, stderr } = await judge(["new", ...line.split(" ")], { cwd: folder.root });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(filesIn(folder.root)).toEqual(Object.keys(files));
});

test("gives each exercise a folder that holds no other", () => {
  const tests = ["a/test.js", "a/b/test.js", "c/x.test.js", "c/test/x.js", "evaluation/test.js", "c.test.js"];
  expect(exerciseIds(tests, "repo")).toEqual(["a/a", "a/b", "c/x", "c/x-2", "evaluation-exercise", "c-2"]);
});

test("an answer in a file that the main one imports, or in declarations, is found", async () => {
  const made = await courseFrom({
    "double/double.test.js": testOf("./index"),
    "double/index.js": 'exports.double = require("./parts/twice").double;',
    "double/parts/twice.js": STUB,
    "double/parts/twice.solution.js": RIGHT,
    "size/test.ts": `import { expectTypeOf } from "vitest";\nimport { size } from "./index";\nexpectTypeOf(size).toEqualTypeOf<number>();`,
    "size/index.ts": "export const size = LIMIT;",
    "size/types/limits.d.ts": "// Declare LIMIT here.",
    "size/types/limits.solution.d.ts": "declare const LIMIT: number;",
  });
  expect([made.read("double/solution/parts/twice.js"), made.read("double/starter/parts/twice.js")]).toEqual([
    RIGHT,
    STUB,
  ]);
  expect(made.read("size/solution/types/limits.d.ts")).toContain("number");
  expect(made.files).toEqual(
    expect.arrayContaining(["size/starter/index.ts", "size/starter/types/limits.d.ts"]),
  );
});

test("data that a test reads goes to workdir/, and no other file does", async () => {
  const made = await courseFrom({
    "double/test/double.test.js": `const fs = require("fs"), path = require("path"), { double } = require("../double");
      it("near", () => expect(double(+fs.readFileSync(path.join(__dirname, "data", "four.txt")))).toBe(8));
      it("from the current folder", () => expect(double(+fs.readFileSync("./five.txt"))).toBe(10));`,
    "double/test/data/four.txt": "4",
    "double/five.txt": "5",
    "double/notes.txt": "secret",
    "double/double.js": STUB,
    "double/solution.js": RIGHT,
  });
  expect(made.files.filter((name) => name.includes("workdir/"))).toEqual([
    "double/workdir/five.txt",
    "double/workdir/tests/data/four.txt",
  ]);
  expect(made.read("double/solution/double.js")).toBe(RIGHT);
});
