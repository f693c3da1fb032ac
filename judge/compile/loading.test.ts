import fs from "node:fs";
import { builtinModules } from "node:module";
import { describe, expect, test } from "vitest";
import { grade, planOf, reportOf, returns, setUp } from "../testing/command.ts";

const plan = planOf([returns("add_one(1)", 2)]);

describe("a declaration is found", () => {
  test.for([
    ["mine.ts", "export function add_one(n: number) { return n + 1; }"],
    ["mine.ts", "const addOne = (n: number): number => n + 1;"],
    ["mine.ts", "export default function addOne(n: number) { return n + 1; }"],
    ["mine.ts", "export default { addOne: async (n: number) => n + 1 };"],
    [
      "mine.ts",
      "enum Step { One = 1 }\nnamespace N { export const k = Step.One; }\nfunction addOne(n: number) { return n + N.k; }",
    ],
    ["mine.ts", "import os = require('node:os');\nfunction addOne(n: number) { return n + os.EOL.length; }"],
    ["mine.ts", "function addOne(n: number) { return n + 1; }\nexport = { addOne };"],
    ["mine.ts", "function addOne(n: number): number;\nfunction addOne(n: any) { return n + 1; }"],
    [
      "mine.mts",
      "const one = await Promise.resolve(1);\nconst f = (n: number) => n + one;\nexport { f as addOne };",
    ],
    ["mine.js", "function addOne(n) { leaked = n + 1; return leaked; }"],
    ["mine.js", "#!/usr/bin/env node\nmodule.exports = { addOne(n) { return n + 1; } };"],
    [
      "mine.cjs",
      "exports.addOne = (n) => n + 1;\nif (require.main === module) throw new Error('no program');",
    ],
    ["mine.mjs", "import { EOL } from 'os';\nexport const addOne = (n) => n + EOL.length;"],
  ])("in %s: %s", async ([name, code]) => {
    expect(await grade({ plan, code, name })).toMatchObject({ status: "correct" });
  });

  test("in a folder whose files import each other", async () => {
    const code = {
      "index.ts": "export { addOne } from './lib/one.js';",
      "lib/one.ts":
        "import { ONE } from '../two.cjs';\nexport const addOne = (n: number): number => n + ONE;",
      "two.cjs": "exports.ONE = 1;",
      "notes.ts": "this is never read",
    };
    expect(await grade({ plan, code })).toMatchObject({ status: "correct", annotations: [] });
  });
});

describe("code that only TypeScript objects to still runs", () => {
  test.for([
    "function addOne(unused?: number, n: number) { return unused + 1; }",
    "function addOne(n?: number = 0) { return n + 1; }",
    "class A { constructor(): void {} }\nexport function addOne(n: number) { return n + 1; }",
    "class A { get a(): number { return 1; } set a(v: number): void {} }\nconst addOne = (n: number) => n + 1;",
  ])("%s", async (code) => {
    const { status, annotations } = await grade({ plan, code });
    expect([status, annotations[0]?.severity]).toEqual(["correct", "warning"]);
  });
});

describe("a compilation error", () => {
  test.for([
    ["a syntax error", "type A = 1;\n\nlet x: = 1;", 3, /Syntax error/],
    ["a bracket left open", "function f() {\n  if (true) {\n}\n", 1, /still open/],
    ["a name declared twice", "let a = 1;\nlet a = 2;", 2, /already been declared/],
    ["an invalid regular expression", "\nexport const addOne = () => /(/;", 2, /regular expression/i],
    ["an unused package", "\nimport _ from 'lodash';", 2, /"lodash"/],
    ["a neighbour", "import { a } from './other.js';", 1, /"\.\/other\.js"/],
    ["bytes that are no text", Buffer.from([80, 75, 3, 4, 0, 0, 1]), 1, /cannot be read as text/],
    ["nesting that would crash the parser", `x = ${"[".repeat(200_000)}`, 1, /nested too deeply/],
    ["a source past the limit", `//${"x".repeat(5 << 20)}`, 1, /too large/],
    ["an empty folder", {}, 1, /holds no TypeScript/],
    ["an ambiguous folder", { "a.ts": "", "b.ts": "" }, 1, /a\.ts, b\.ts/],
  ])("for %s names the line and the cause", async ([, code, line, cause]) => {
    expect(await grade({ plan, code })).toMatchObject({
      status: "compilation error",
      statuses: ["not run"],
      annotations: [{ line, severity: "error", text: expect.stringMatching(cause) }],
    });
  });

  test("is what a link to the reference gets", async () => {
    const exercise = { "solution.ts": "export const addOne = (n: number) => n + 1; // the answer" };
    const [folder, submission] = setUp({ plan, exercise, code: {} });
    fs.symlinkSync(`${folder}/solution.ts`, `${submission}/index.ts`);
    for (const path of [submission, `${submission}/index.ts`]) {
      expect((await reportOf([folder, path])).status).toBe("compilation error");
    }
  });
});

test("a runtime error points at the student's own line, below types that were stripped", async () => {
  const code =
    "interface Box {\n  n: number;\n}\n\nfunction addOne(n: number): number {\n  return ([] as Box[])[n]!.n;\n}";
  expect(await grade({ plan, code })).toMatchObject({
    status: "runtime error",
    hintCodes: [["undefined-access"]],
    annotations: [{ file: "mine.ts", line: 6, severity: "error" }],
  });
});

test("code behaves as under Node itself", async () => {
  const code = `import fs from "node:fs";
    export function facts(items: unknown[], members: Set<number>) {
      let error;
      try { fs.readFileSync("absent"); } catch (thrown) { error = thrown; }
      return [items instanceof Array, members instanceof Set, structuredClone([1]) instanceof Array, error instanceof Error, prompt() === null];
    }`;
  expect((await grade({ plan: planOf([returns("facts([], {1})", Array(5).fill(true))]), code })).status).toBe(
    "correct",
  );
});

test.for([
  [
    "the student's own tests",
    "import { test } from 'node:test';\nimport assert from 'node:assert';\nexport const addOne = (n: number) => n + 1;\ntest('mine', () => assert.equal(addOne(1), 3));",
  ],
  [
    "a memo on this",
    "function addOne(this: any, n: number) { this.memo ??= {}; return (this.memo[n] ??= n + 1); }",
  ],
  [
    "a memo that is set first",
    "function AddOne(this: any, n: number) { this.last = n + 1; return this.last; }\nconst addOne = AddOne;",
  ],
  [
    "a stream piped to stdout",
    "import { Readable } from 'stream';\nexport const addOne = (n: number) => (Readable.from(['a']).pipe(process['std' + 'out']), n + 1);",
  ],
  [
    "a listener for the end",
    "process.on('beforeExit', () => { throw new Error('too early'); });\nconst addOne = (n: number) => n + 1;",
  ],
])("%s changes nothing", async ([, code]) => {
  expect((await grade({ plan: planOf(Array(2).fill(returns("add_one(1)", 2))), code })).status).toBe(
    "correct",
  );
});

test("a function that counts on this is called plainly, and a constructor with new", async () => {
  const code = `function tick() { this.count = (this.count || 0) + 1; console.log(this.count); }
    function Point(x) { if (!(this instanceof Point)) return new Point(x); this.x = x; }
    function box(x) { Object.assign(this, { x }); }`;
  const ticks = ["1", "2"].map((stdout) => ({ expression: "tick()", stdout }));
  const { cases } = await grade({
    plan: planOf([ticks, returns("Point(1).x", 1), returns("box(1).x", 1)]),
    code,
    name: "mine.js",
  });
  expect(cases).toMatchObject(
    ["tick()", "tick()", "new Point(1).x", "new box(1).x"].map((input) => ({ input, status: "correct" })),
  );
});

test("every module and global of Node's can be touched", async () => {
  const modules = builtinModules.filter((name) => !/^_|^(node:)?(test|sea)|sys|punycode/.test(name));
  const globals = Object.getOwnPropertyNames(globalThis).filter(
    (name) => /^[A-Z]/.test(name) && !/Storage/.test(name),
  );
  const code = `${modules.map((name, index) => `import * as m${index} from "${name}";`).join("")}
    export const f = () => [${globals.map((name) => `typeof ${name}`)}].length;`;
  const report = await grade({
    plan: planOf(Array(2).fill(returns("f()", globals.length))),
    code,
    name: "mine.mjs",
  });
  expect(report.statuses).toEqual(["correct", "correct"]);
});

test("an import survives a collection that an earlier import causes", async () => {
  const code = {
    "index.mjs": `import "./churn.mjs"; import { sep } from "node:path"; import one from "./one.cjs";
      export const f = () => sep + one;`,
    "churn.mjs": "for (let i = 0; i < 100; i++) new Array(500_000).fill(i).concat(i); export {};",
    "one.cjs": "module.exports = 1;",
  };
  const { statuses } = await grade({
    plan: planOf([returns("f()", "/1")], { config: { timeLimit: 10 } }),
    code,
  });
  expect(statuses).toEqual(["correct"]);
});

test("a module stays a module, whatever stands around its exports", async () => {
  const code = `const text = \`\nexport const\`
    let pair = [1, 2]
    export function f() {
      try { (globalThis as any).NaN = 1; return "not strict"; } catch { return [text, pair.length]; }
    }
    function two_ways() { return "helper"; }
    export function g() { return two_ways(); }`;
  const check = async (extra, value) =>
    expect(
      (
        await grade({
          plan: planOf([returns("f()", ["\nexport const", 2]), returns("two_ways()", value)]),
          code: code + extra,
        })
      ).status,
    ).toBe("correct");
  await check("", "helper");
  await check("\nexport const twoWays = () => 'exported';", "exported");
  await check("\nif (this !== undefined) throw new Error('a script');", "helper");
});

test("top-level output becomes one message, and costs no points", async () => {
  const report = await grade({
    withCauses: true,
    plan: planOf([{ expression: "f()" }, { expression: "f()" }]),
    code: "console.log('start');\nfunction f() {}",
  });
  expect(report).toMatchObject({ status: "correct", messages: [{ code: "load-output" }] });
  expect(report.json.match(/start/g)).toHaveLength(1);
});
