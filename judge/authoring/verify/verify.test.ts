import { describe, expect, test } from "vitest";
import { judge, planOf, reportOf, returns } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";

const PLAN =
  "- tab: t\n  testcases:\n    - { expression: fee(10), return: 5 }\n    - { expression: fee(40), return: 9 }\n";
const SOUND = {
  "testplan.yaml": PLAN,
  "solution.ts": "export function fee(age: number): number {\n  return age < 18 ? 5 : 9;\n}\n",
  "starter.ts": "export function fee(age: number) {}\n",
  "description.en.md": "Fees.\n\n```\n>>> fee(3)\n5\n```\n",
  "alternatives/branches.js": "function fee(age) {\n  if (age < 18) return 5;\n  return 9;\n}\n",
  "alternatives/table/fee.ts":
    'import { FEES } from "./fees.ts";\nexport const fee = (age: number) => FEES[+(age > 17)];\n',
  "alternatives/table/fees.ts": "export const FEES = [5, 9];\n",
  "mistakes/flat.ts": "export const fee = () => 5;\n",
};
const verify = (files, ...flags) => judge(["verify", ".", ...flags], { cwd: folderWith(files).root });

describe("judge verify", () => {
  test("passes a sound exercise", async () => {
    expect(await verify(SOUND)).toMatchObject({ exitCode: 0, stdout: "✓ .\n1 of 1 verified\n" });
  });

  test.for([
    [
      { "solution.ts": "export const fee = () => 5;" },
      /testplan.yaml:4:\d+: solution.ts fails fee\(40\): expected 9, got 5/,
    ],
    [
      { "solution.ts": `${SOUND["solution.ts"]}let a: string = 1;` },
      /solution.ts:4:5: .* is of type `number`/,
    ],
    [
      { "alternatives/flat.js": "const fee = () => 5;" },
      /flat.js:1: this alternative must pass, and gets: wrong/,
    ],
    [
      { "alternatives/table/fees.ts": "export const FEES = [5];" },
      /alternatives\/table\/fee.ts fails fee\(40\)/,
    ],
    [{ "alternatives/empty.js": new Uint8Array([0, 1, 0, 255, 0]) }, /empty.js:1:1: this is not a text file/],
    [{ "starter.ts": SOUND["solution.ts"] }, /starter.ts:1: the starter passes/],
    [
      { "mistakes/sixty.ts": "const fee = (age: number) => (age < 16 ? 5 : 9);" },
      /sixty.ts:1: the testplan accepts this known mistake/,
    ],
    [
      { "description.nl.md": "Tarief.\n\n>>> fee(3)\n4\n" },
      /description.nl.md:3: the reference disagrees with fee\(3\)/,
    ],
    [
      {
        "testplan.yaml": JSON.stringify(
          planOf([returns("fee()", 0.5)], { config: { tolerance: { absolute: 5 } } }),
        ),
        "solution.ts": "export const fee = () => Math.random();",
      },
      /a second run of the reference gives another result/,
    ],
    [
      { "solution.ts": `${SOUND["solution.ts"]}export const held = Buffer.alloc(2e8, 1);` },
      /MB of the 256 MB \(memoryLimit\) allowed/,
    ],
  ])("names problem %# with its file and line", async ([change, problem]) => {
    expect(await verify({ ...SOUND, ...change })).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(problem),
    });
  });

  test("goes on after a broken exercise, and takes Dodona's folders too", async () => {
    const course = {
      "a/testplan.yaml": "tabs: [",
      "b/c/evaluation/suite.yaml": PLAN,
      "b/c/solution/answer.ts": SOUND["solution.ts"],
    };
    const { stdout, exitCode } = await verify(course);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^✗ a\n {2}a\/testplan.yaml:1:\d+: .*\n✓ b\/c\n1 of 2 verified/);
  });

  const WITHOUT_REFERENCE = {
    "a/evaluation/suite.yaml": PLAN,
    "a/solution/answer.py": "def fee(age): return 5",
    "b/evaluation/0.in": ">>> fee(3)\n5\n",
    "c/evaluation/suite.yaml": "- { tab: t, testcases: [{ expression: { python: fee(3) }, return: 5 }] }",
    "d/evaluation/suite.yaml": `language: python\ntabs:\n${PLAN}`,
  };

  test("fails a course that only lacks references, and calls none of it broken", async () => {
    const { stdout, exitCode } = await verify(WITHOUT_REFERENCE);
    expect(exitCode).toBe(1);
    expect(stdout.match(/^\S.*/gm)).toEqual([
      "? a",
      "? b",
      "? c",
      "? d",
      "0 of 4 verified, 4 with no TypeScript reference",
    ]);
  });

  test("counts a broken exercise as broken, with or without a reference", async () => {
    const { stdout } = await verify({
      "a/evaluation/suite.yaml": PLAN,
      "b/evaluation/suite.yaml": "tabs: [",
      "c/evaluation/suite.yaml":
        "- { tab: t, testcases: [{ stdout: { data: a, oracle: custom_check, file: check.js } }] }",
      "c/evaluation/check.js": "let = = 1",
      "d/evaluation/0.in": ">>> fee(3)\n5\n",
      "d/solution/answer.ts": SOUND["solution.ts"],
      "e/evaluation/suite.yaml": PLAN,
      "e/solution/answer.ts": SOUND["solution.ts"],
    });
    expect(stdout.match(/^\S.*/gm)).toEqual([
      "? a",
      "✗ b",
      "✗ c",
      "✗ d",
      "✓ e",
      "1 of 5 verified, 1 with no TypeScript reference, 3 with problems",
    ]);
  });
});

describe("judge verify --mutate", () => {
  test("lists the survivors, and fails only under --min-killed", async () => {
    const { stdout, exitCode } = await verify(SOUND, "--mutate");
    expect(exitCode).toBe(0);
    expect(
      stdout.match(/solution.ts:2:\d+: note: this mutant survives: .*/g).map((line) => line.split("→ ")[1]),
    ).toEqual(["age <= 18", "age < 19", "age < 17"]);
    expect(stdout).toContain("kills 7 of 10 mutants");
    expect((await verify(SOUND, "--min-killed", "70")).exitCode).toBe(0);
    expect(await verify(SOUND, "--min-killed", "71")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("kills 7 of 10 mutants (70%), and 71% is required"),
    });
  });

  test("finds cases that kill the survivors once they are pasted", async () => {
    const files = {
      ...SOUND,
      "testplan.yaml": `- tab: random\n  generate: { function: fee, file: ages.ts, name: ages, count: 1 }\n${PLAN}`,
      "ages.ts": "export const ages = (fc: any) => fc.tuple(fc.nat(60));",
    };
    const pasted = (await verify(files, "--mutate")).stdout
      .match(/^ {6}(- expression| {2}return): .*\n/gm)
      .map((line) => line.slice(2));
    expect(pasted).toContain("    - expression: fee(18)\n");
    const extended = { ...files, "testplan.yaml": files["testplan.yaml"] + pasted.join("") };
    expect(await verify(extended, "--min-killed", "100")).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("kills 10 of 10 mutants"),
    });
  });

  test("counts a mutant that hangs as killed", async () => {
    const files = {
      "testplan.yaml": JSON.stringify(
        planOf([returns("steps(2)", 2)], { config: { timeLimit: 3600, totalTimeLimit: 3600 } }),
      ),
      "solution.ts":
        "export function steps(n: number) {\n  let count = 0;\n  while (count !== n) count++;\n  return count;\n}",
    };
    const { stdout, exitCode } = await verify(files, "--mutate");
    expect(exitCode).toBe(0);
    // Two of the four never end: one counts down, and the other does not count.
    expect(stdout).toContain("kills 4 of 6 mutants");
    expect(stdout.match(/(?<=survives: ).*/g)).toEqual(["count = 0 → count = 1", "count = 0 → count = (-1)"]);
  });
});

describe("judge new", () => {
  test("starts from a sound exercise, and spares existing files", async () => {
    const folder = folderWith({ "taken/starter.ts": "mine" });
    const inFolder = (...args) => judge(args, { cwd: folder.root });
    expect([(await inFolder("new", "fresh")).exitCode, (await inFolder("verify", "fresh")).exitCode]).toEqual(
      [0, 0],
    );
    expect(await inFolder("new", "taken")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^taken.*already/),
    });
    expect([folder.list("taken"), folder.read("taken/starter.ts")]).toEqual([["starter.ts"], "mine"]);
  });

  test("infers signatures from a statement's examples", async () => {
    const statement = `>>> word_sets(['a'], limit=2)\n{1: {'a'}}\n>>> word_sets([])\n{}\n>>> bank = Bank('x')\n>>> bank.pay_in(1.5)\n>>> bank.total\n1.5\n`;
    const folder = folderWith({ "task.md": statement });
    await judge(["new", "made", "--from", "task.md"], { cwd: folder.root });
    expect(folder.list("made")).toEqual(["description.en.md", "solution.ts", "starter.ts", "testplan.yaml"]);
    expect(folder.read("made/starter.ts").match(/^(export| {2}\w+[(:]).*/gm)).toEqual([
      "export function wordSets(items: string[], limit?: number): Map<number, Set<string>> {",
      "export class Bank {",
      "  total: number;",
      "  constructor(text: string) {",
      "  payIn(number: number): void {",
    ]);
    // The one planted type error shows that the starter compiled and was checked.
    folder.write({ "mine.ts": `export const planted: string = 1;\n${folder.read("made/starter.ts")}` });
    const { annotations } = await reportOf(["made", "mine.ts"], { cwd: folder.root });
    expect(annotations.filter(({ severity }) => severity === "warning")).toMatchObject([{ line: 1 }]);
  });
});

test("an example in another order is only a note where a suite decides", async () => {
  const files = {
    "solution.ts": "export const divisors = (n: number): number[] => [n, 1];\n",
    "description.en.md": "# Divisors\n\n    divisors(7); // [1, 7]\n",
    "divisors.test.js": 'test("a prime", () => expect(divisors(5).sort()).toEqual([1, 5]));\n',
  };
  const asSuite = await verify({ ...files, "testplan.yaml": "tabs: [{ tab: t, suite: divisors.test.js }]" });
  expect([asSuite.exitCode, asSuite.stdout]).toEqual([
    0,
    expect.stringContaining("note: the reference disagrees"),
  ]);
  const plain = JSON.stringify(planOf([returns("divisors(5)", [5, 1])]));
  expect((await verify({ ...files, "testplan.yaml": plain })).exitCode).toBe(1);
});
