import { describe, expect, test } from "vitest";
import { grade, planOf, returns } from "../testing/command.ts";

const plan = planOf([returns("f(1)", 2), returns("f(1)", 2)], { config: { typecheck: "error" } });

describe("legal TypeScript runs as tsc emits it", () => {
  test.for([
    [
      "a variable in a namespace",
      "namespace N { export let n = 0; export const up = () => n++; }\nexport function f(x: number) { N.up(); return x + N.n; }",
    ],
    [
      "a namespace in two parts",
      "namespace N { export const a = 1; }\nnamespace N { export const b = a + 1; }\nconst f = () => N.b;",
    ],
    [
      "a function with a namespace",
      "export function f() { return f.two; }\nexport namespace f { export const two = 2; }",
    ],
    ["using", "let n = 1;\nfunction f() { { using _ = { [Symbol.dispose]() { n++; } }; } return n; }"],
    [
      "await using",
      "export async function f(n: number) { { await using _ = { async [Symbol.asyncDispose]() { n++; } }; } return n; }",
    ],
    ["accessor", "class A { static accessor k = 2; }\nexport const f = () => A.k;"],
    [
      "a decorator on a method",
      "const twice = (m: (n: number) => number, _: ClassMethodDecoratorContext) => (n: number) => 2 * m(n);\nclass A { @twice same(n: number) { return n; } }\nconst f = (n: number) => new A().same(n);",
    ],
    [
      "a decorator before export",
      "let n = 1;\nconst count = (..._: unknown[]) => void n++;\n@count export class A {}\nexport const f = () => n;",
    ],
    [
      "enums that merge",
      "enum E { A = 1 }\nenum E { B = A << 1 }\nconst enum C { Two = E.B }\nconst f = () => C.Two;",
    ],
    ["an alias", "namespace A { export const two = 2; }\nimport two = A.two;\nconst f = () => two;"],
    [
      "a script that extends a global",
      "interface Number { twice(): number }\nNumber.prototype.twice = function () { return 2 * Number(this); };\nconst f = (n: number) => n.twice();",
    ],
    [
      "the words of a directive in a string",
      "const word: '@ts-ignore' = `@ts-${'ignore'}`;\nconst f = () => word.length / 5;",
    ],
    ["half of a surrogate pair", Buffer.from("\ufeffconst f = () => '\ud83d!'.length;", "utf16le")],
  ])("%s", async ([, code]) => {
    expect(await grade({ plan, code })).toMatchObject({ status: "correct", annotations: [] });
  });

  test("types that are exported again, and a const enum from another file", async () => {
    const code = {
      "index.ts":
        "import { Shape, Size } from './b';\nexport { Shape };\nexport { T } from './b.js';\nexport * from './c';\nexport const f = () => Size.Two;",
      "b.ts": "export type T = 1;\nexport interface Shape {}\nexport const enum Size { Two = 2 }",
      "c.d.ts": "export type U = 2;",
    };
    expect(await grade({ plan, code })).toMatchObject({ status: "correct", annotations: [] });
  });

  test.for(["Smith, J.D.ts", "Smith, J.d.ts", "a.d.b.ts", "LOUD.TS", "back\\slash.ts"])(
    "a file called %s, which is checked too",
    async (name) => {
      const report = await grade({
        plan: planOf([returns("f()", 2)]),
        name,
        code: "const f = (): string => 2;",
      });
      expect(report).toMatchObject({ status: "correct", annotations: [{ file: name, severity: "warning" }] });
    },
  );
});

test.for([
  ["a type declared twice", "type A = 1;\ntype A = 2;", "correct"],
  ["a method without a body", "class A { m(): void; }", "correct"],
  ["a variable declared twice", "let a = 1;\nlet a = 2;", "compilation error"],
  [
    "a function declared twice in a module",
    "export function g() {}\nexport function g() {}",
    "compilation error",
  ],
  ["an await outside an async function", "function g() { await f(1); }", "compilation error"],
])("%s is refused only if no JavaScript comes of it", async ([, extra, status]) => {
  const report = await grade({
    plan: planOf([returns("f(1)", 2)]),
    code: `const f = (n: number) => 2 * n;\n${extra}`,
  });
  expect([report.status, report.annotations.length > 0]).toEqual([status, true]);
});

test("the types have just what the running Node has", async () => {
  const members = [
    "Object.groupBy",
    "Array.fromAsync",
    "Promise.try",
    "RegExp.escape",
    "ArrayBuffer.prototype.transfer",
    "ArrayBuffer.prototype.resize",
    "Set.prototype.union",
    "globalThis.DisposableStack",
    "globalThis.Float16Array",
    "String.prototype.isWellFormed",
    "globalThis.navigator",
  ];
  const { annotations } = await grade({
    plan: planOf([{ statement: "1" }]),
    code: members.map((member) => `void ${member};`).join("\n"),
  });
  const lacking = members.filter(
    (member) => member.split(".").reduce((owner, key) => owner[key], globalThis) === undefined,
  );
  expect(annotations.map(({ line }) => members[line - 1])).toEqual(lacking);
});
