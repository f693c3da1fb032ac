import { describe, expect, test } from "vitest";
import { grade, judge, planOf, setUp } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";

const typed = (contexts, config = {}) => planOf(contexts, { language: "typescript", config });
const passes = async (contexts, code, name) =>
  (await grade({ plan: typed(contexts), code, name })).statuses.map((status) => status === "correct");

const STACK = `class Stack<T> {
  private items: T[] = [];
  push(item: T): void { this.items.push(item); }
  pop(): T | undefined { return this.items.pop(); }
}`;
const STACK_CASES = [
  [
    { statement: "const stack = new Stack<number>(); stack.push(1);" },
    { does_not_compile: "stack.push('a')" },
    { type: "ReturnType<typeof stack.pop>", is: "number | undefined" },
    { expression: "stack.pop()", return: 1 },
    { does_not_compile: "stack.items" },
  ],
];

describe("type and is", () => {
  test("hold two types to be the same by what they say, and any only as any", async () => {
    const rows = [
      ["{ a: 1 } & { b: 2 }", "{ b: 2; a: 1 }", true],
      ["Named & { age: number }", "{ name: string; age: number }", true],
      ["{ list: Promise<Array<{ a: 1 } & { b: 2 }>> }", "{ list: Promise<{ a: 1; b: 2 }[]> }", true],
      ["(x: Named & { a: 1 }) => void", "(y: { name: string; a: 1 }) => void", true],
      ["{ f(): number }", "{ f: () => number }", true],
      ["true | false", "boolean", true],
      ["Tree", "{ left?: Tree } & { right?: Tree }", true],
      ["any", "any", true],
      ["never", "never", true],
      ["any", "unknown", false],
      ["any", "string", false],
      ["never", "any", false],
      ["string[]", "any[]", false],
      ["{ a: { b: any } }", "{ a: { b: string } }", false],
      ["(x: any) => void", "(x: string) => void", false],
      ["Map<string, any>", "Map<string, number>", false],
      ["{ readonly a: 1 }", "{ a: 1 }", false],
      ["readonly 1[]", "1[]", false],
      ["ReadonlySet<1>", "Set<1>", false],
      ["{ a?: 1 }", "{ a: 1 | undefined }", false],
      ["{ a: 1; b?: 2 }", "{ a: 1 }", false],
      ["[1, 2]", "(1 | 2)[]", false],
      ["string", "'a'", false],
      ["<T>(x: T) => T", "(x: unknown) => unknown", false],
      ["(a: 1, b?: 2) => void", "(a: 1) => void", false],
      ["Record<string, 1>", "{}", false],
      ["Broken", "string", false],
      ["{ a: Broken }", "{ a: string }", false],
      ["string", "Broken", false],
    ];
    const code =
      "interface Named { name: string }\ntype Tree = { left?: Tree; right?: Tree };\ntype Broken = Nowhere;";
    const found = await passes(
      rows.map(([type, is]) => ({ type, is })),
      code,
    );
    expect(rows.map(([type, is], index) => [type, is, found[index]])).toEqual(rows);
  });

  test("show the type that was wanted and the one that the student has", async () => {
    const plan = typed([{ type: "Point", is: "{ x: number; y: number }" }]);
    const { cases, annotations } = await grade({ plan, code: "interface Point { x: number; y: string }" });
    expect(cases[0].checks).toMatchObject([
      { expected: "{ x: number; y: number; }", actual: "{ x: number; y: string; }" },
    ]);
    expect(annotations).toEqual([]);
  });
});

describe("compiles and does_not_compile", () => {
  test("see what earlier cases of their context declare, and stand between cases that run", async () => {
    expect(await passes(STACK_CASES, STACK)).toEqual([true, true, true, true, true]);
    expect(await passes(STACK_CASES, STACK.replace("private ", "").replace("item: T", "item: any"))).toEqual([
      true,
      false,
      true,
      true,
      false,
    ]);
  });

  test("give nothing for types that are missing", async () => {
    const cases = [
      { compiles: "new Stack<number>().push(1)" },
      { does_not_compile: "new Stack<number>().push('a')" },
      { does_not_compile: "each([1], (item) => item.length)" },
    ];
    const each = "function each<T>(items: T[], f: (item: T) => void) { items.forEach(f); }";
    expect(await passes(cases, `${STACK}\n${each}`)).toEqual([true, true, true]);
    expect(
      await passes(cases, "class Stack { push(item: any) {} }\nfunction each(items: any, f: any) {}"),
    ).toEqual([false, false, false]);
    expect(
      await passes(cases, "class Stack { push(item) {} }\nfunction each(items, f) {}", "mine.js"),
    ).toEqual([false, false, false]);
    expect(await passes(cases, "class Stack<T> { add(item: T) {} }\ntype each = 1;")).toEqual([
      false,
      false,
      false,
    ]);
    expect(await passes(cases, "// @ts-nocheck\nconst Stack: any = 1, each: any = 1;")).toEqual([
      false,
      false,
      false,
    ]);
  });

  test("name what is absent, and the student's own type otherwise", async () => {
    const plan = typed([{ does_not_compile: "first(5)" }, { compiles: "second([1])" }]);
    const { cases } = await grade({ plan, code: "const first = (xs: any) => xs[0];\nconst secnod = 1;" });
    expect(cases[0].hints[1].text).toBe("Your first has the type (xs: any) => any.");
    expect(cases[1].hints).toMatchObject([
      { code: "missing-name", text: expect.stringContaining("You do have secnod") },
    ]);
  });

  test("find types in a project, however its entry passes them on", async () => {
    const cases = [
      { type: "Id", is: "number" },
      { compiles: "const n: Name = make();" },
      { type: "submission.Own", is: "1" },
    ];
    const code = {
      "src/index.ts":
        "export * from './id';\nexport type { Name } from './name';\ntype Own = 1;\nexport default function make() { return 'a'; }",
      "src/id.ts": "export type Id = number;",
      "src/name.ts": "export type Name = string;",
    };
    expect(await passes(cases, code)).toEqual([true, true, true]);
  });

  test("pick the file that has the types", async () => {
    const code = { "a.ts": "const other = 1;", "b.ts": "interface Shape { sides: number }" };
    expect((await grade({ plan: typed([{ type: "Shape['sides']", is: "number" }]), code })).entry).toBe(
      "b.ts",
    );
  });

  test.for([
    [{ compiles: "const = 1" }, /testplan.yaml:\d+:\d+: /],
    [{ type: "A" }, /"is" is missing/],
    [{ expression: "f()", is: "A" }, /"is" needs a "type"/],
    [{ type: "A; const b = 1", is: "A" }, /only one value or type/],
    [{ compiles: "f()", return: 1 }, /does not run, so it cannot have "return"/],
    [{ compiles: "f()", does_not_compile: "f()" }, /cannot stand together/],
    [{ does_not_compile: "[".repeat(5000) }, /nested more than/],
  ])("refuse the faulty case %#", async ([testCase, message]) => {
    const run = await judge(["grade", ...setUp({ plan: typed([testCase]), code: "" })]);
    expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  });
});

describe("verify", () => {
  const verify = (contexts, solution = STACK) =>
    judge([
      "verify",
      folderWith({ "testplan.yaml": JSON.stringify(typed(contexts), undefined, 1), "solution.ts": solution })
        .root,
    ]);

  test("accepts a plan that fits its reference", async () => {
    const meant = [
      { statement: "new Stack<number>().push('a' as any)" },
      { statement: "// @ts-expect-error\nnew Stack<number>().push('a')" },
    ];
    expect(await verify([...STACK_CASES, ...meant])).toMatchObject({ exitCode: 0 });
  });

  test.for([
    [{ does_not_compile: "new Stack<number>().psuh('a')" }, /only through a typo/],
    [{ does_not_compile: "new Stakc<number>().push('a')" }, /nothing called Stakc/],
    [
      { statement: "new Stack<number>().push('a')" },
      /does not fit the reference's types: Argument of type 'string'/,
    ],
  ])("finds the fault in case %#", async ([testCase, message]) => {
    const { exitCode, stdout } = await verify([testCase], STACK);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(message)]);
  });
});
