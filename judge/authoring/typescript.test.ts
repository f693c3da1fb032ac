import { describe, expect, test } from "vitest";
import { judge, reportOf } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const fenced = (code) => `\`\`\`ts\n${code}\n\`\`\`\n`;

describe("judge new", () => {
  test("infers a starter from examples in TypeScript, and brings the media along", async () => {
    const code = `const bank = new Bank("x");\nbank.pay(1n);\nbank.total; // 1.5
await find_all([{ id: 1 }], (n) => n); // => { ids: new Set([1]), next: null }
paint(Colour.Red); // true`;
    const folder = folderWith({
      "from/task.nl.md": `![a](media/a%20b.png) ![b](gone.png) [key](solution.ts)\n\n${fenced(code)}`,
      "from/media/a b.png": new Uint8Array([0, 255]),
      "from/solution.ts": "",
    });
    const { stderr } = await judge(["new", "made", "--from", "from/task.nl.md"], { cwd: folder.root });
    expect(stderr).toMatch(/gone\.png is not copied[^]*solution\.ts is not copied/);
    expect([folder.list("made"), folder.list("made/media")]).toEqual([
      ["description.nl.md", "media", "solution.ts", "starter.ts", "testplan.yaml"],
      ["a b.png"],
    ]);
    expect(folder.read("made/starter.ts").match(/^(export| {2}\w+[(:,]).*/gm)).toEqual([
      "export class Bank {",
      "  total: number;",
      "  constructor(text: string) {",
      "  pay(value: bigint): void {",
      "export async function find_all(items: { id: number }[], callback: (...values: any[]) => unknown): Promise<{ ids: Set<number>; next: null }> {",
      "export function paint(value: unknown): boolean {",
      "export enum Colour {",
      "  Red,",
    ]);
    folder.write({ "mine.ts": `export const planted: string = 1;\n${folder.read("made/starter.ts")}` });
    const { annotations } = await reportOf(["made", "mine.ts"], { cwd: folder.root });
    expect(annotations.filter(({ severity }) => severity === "warning")).toMatchObject([{ line: 1 }]);
  });

  test.for([
    ["data", { "data/1.in": "2\n", "data/1.out": "4\n" }, "prompt()", "console.log(2 * Number(prompt()));"],
    [
      "tests.js",
      { "tests.js": "judge.test('f(2);', [4]);" },
      "f(number: number): number[]",
      "export const f = (n: number) => [2 * n];",
    ],
  ])("starts from %s", async ([source, files, signature, solution]) => {
    const folder = folderWith(files);
    await judge(["new", "made", "--from", source], { cwd: folder.root });
    expect(folder.read("made/starter.ts")).toContain(signature);
    folder.write({ "made/solution.ts": solution });
    expect(await judge(["verify", "made"], { cwd: folder.root })).toMatchObject({ exitCode: 0 });
  });
});

describe("judge verify", () => {
  const verify = (code) =>
    judge(["verify", "."], {
      cwd: folderWith({
        "testplan.yaml":
          "- tab: t\n  config: { tolerance: { absolute: 0.01 } }\n  testcases: [{ expression: third(3), return: 1 }]",
        "solution.ts":
          "export const third = (n: number) => n / 3;\nexport const clear = (items: number[]) => void items.pop();",
        "description.md": fenced(code),
      }).root,
    });

  test("holds the reference against an example, with the plan's tolerance", async () => {
    const { exitCode, stdout } = await verify("third(1); // 0.33\nthird(6); // 3");
    expect([exitCode, stdout.match(/description.*/g)]).toEqual([
      1,
      ["description.md:3: the reference disagrees with third(6): expected 3, got 2"],
    ]);
  });

  test("does not fail over what may be no example", async () => {
    const code = `other(1); // 2\nthird(3); // 2 decimals\nconsole.log(third(3)); // Easy!\nclear([1]); // []
const third = (n) => n;\nthird(3); // 3\nthird(${"(".repeat(9000)}); // 1`;
    const { exitCode, stdout } = await verify(code);
    expect([exitCode, stdout.match(/description\S* \w+/g)]).toEqual([
      0,
      [4, 5, 7, 8].map((line) => `description.md:${line}: note`),
    ]);
  });
});

test("a plan in TypeScript gets its killing case, its hand-out and its warnings in TypeScript", async () => {
  const plan = `language: typescript
tabs:
  - tab: t
    generate: { function: pick_big, file: inputs.ts, name: inputs, count: 1 }
    testcases:
      - { expression: "pickBig({ n: 1 }, true)", return: [null] }
      - { expression: "undefined + ''", return: undefined }
`;
  const solution =
    "export const pickBig = (o: { n: number }, _: boolean) => [o.n > 7 ? new Set([o.n]) : null];";
  const folder = folderWith({
    "e/testplan.yaml": plan,
    "e/solution.ts": solution,
    "e/inputs.ts":
      "export const inputs = (fc) => fc.tuple(fc.record({ n: fc.integer({ min: 0, max: 20 }) }, { noNullPrototype: true }), fc.constant(true));",
    "mutant.ts": solution.replace("> 7", "> 8"),
  });
  const options = { cwd: folder.root };
  const { stdout } = await judge(["verify", "e", "--mutate"], options);
  expect(stdout).toContain("write !typescript undefined");
  const [killer] = /^ +- expression: .*pick_big\(\{ n: 8 \}, true\).*\n.*\n/m.exec(stdout) ?? [stdout];
  folder.write({ "e/testplan.yaml": plan + killer });
  expect((await reportOf(["e", "mutant.ts"], options)).statuses[2]).toBe("wrong");
  await judge(["pack", "student", "e", "--out", "out"], options);
  expect(folder.read("out/testplan.yaml") + stdout).not.toMatch(/None|True|!expression|Python/);
  expect((await reportOf(["out", "e/solution.ts"], options)).statuses).toEqual(Array(4).fill("correct"));
});
