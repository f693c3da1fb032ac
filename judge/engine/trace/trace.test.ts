// Traces from the real sandbox.
import { afterAll, describe, expect, test } from "vitest";
import { readSubmission } from "../../hand-in/read.ts";
import { traceAsJson } from "../../report/trace/json.ts";
import { momentOf, printedUntil } from "../../report/trace/moment.ts";
import { planOf, returns, setUp } from "../../testing/command.ts";
import { project } from "../../testing/folders.ts";
import { TRACE_LIMITS } from "../../value/trace-limits.ts";
import { readExercise } from "../exercise/read.ts";
import { Grader } from "../grader.ts";
import { traceRun } from "./trace.ts";

const grader = new Grader();
afterAll(() => grader.close());

const TYPESCRIPT = { language: "typescript" };
const ANY_PLAN = planOf([returns("f()", 1)], TYPESCRIPT);

async function traceOf([exercise, submission], request) {
  const asked = { language: "en", isStaff: false, stdin: "", ...request };
  const trace = await traceRun(grader, readExercise(exercise), await readSubmission(submission), asked);
  if ("refusal" in trace) return trace;
  const json = JSON.parse(traceAsJson(trace));
  const on = (line, name) => json.steps.filter((own) => own.line === line).map((own) => own.variables[name]);
  const stacks = json.steps.map(({ stack }) => stack.map((own) => `${own.function}:${own.line}`).join(" "));
  return { ...json, trace, on, stacks, lines: json.steps.map(({ line }) => line) };
}

const ofCall = (lines, call = "f()", name = "mine.js") =>
  traceOf(setUp({ plan: ANY_PLAN, code: lines.join("\n"), name }), { call });
const ofCase = (given, number = 1, more = {}) => traceOf(setUp(given), { case: number, ...more });
const ofBundled = (name, file, number) =>
  traceOf([project.path(`exercises/${name}`), project.path(`exercises/${name}/${file}`)], { case: number });

describe("lines", () => {
  test.for([
    ["for", ["for (let i = 0; i < 2; i++)", "n++"], [2, 3, 4, 3, 4, 3, 5]],
    ["while", ["while (n < 2)", "n++"], [2, 3, 4, 3, 4, 3, 5]],
    ["do", ["do n++", "while (n < 2)"], [2, 3, 4, 3, 4, 5]],
    ["break", ["for (const x of [1, 2])", "break"], [2, 3, 4, 5]],
    ["continue", ["a: for (const x in [1, 2])", "for (;;) continue a"], [2, 3, 4, 4, 3, 4, 4, 3, 5]],
    ["else if", ["if (n) n++", "else if (!n) n--"], [2, 3, 4, 4, 5]],
    ["switch", ["switch (n) { case 1: n++", "default: n-- }"], [2, 3, 4, 5]],
    ["catch", ["try { null.x }", "catch { n++ }"], [2, 3, 4, 5]],
  ])("of %s", async ([, body, lines]) => {
    expect((await ofCall(["function f() {", "let n = 0", ...body, "return n }"])).lines).toEqual(lines);
  });

  test("are those of the TypeScript, without what the compiler adds", async () => {
    const code = [
      "interface Point {",
      "  x: number }",
      "enum Side { Left, Right }",
      "namespace Shapes { export const twice = (n: number) =>",
      "  2 * n; }",
      "export const f = (): Point => ({ x: Shapes.twice(Side.Right) });",
    ];
    const run = await ofCall(code, "f()", "mine.ts");
    expect([run.stacks, run.returned]).toEqual([["f:6", "f:6 twice:5"], "{ x: 2 }"]);
  });

  test("lie in each of the student's files, and in none of the teacher's", async () => {
    const run = await ofCase({
      plan: ANY_PLAN,
      exercise: {
        "support/given.ts": "export function apply(g: () => number) {\n  const secret = 7;\n  return g();\n}",
      },
      code: {
        "main.ts":
          'import { apply } from "./given";\nimport { one } from "./one";\nexport const f = () => apply(one);',
        "one.ts": "export function one() {\n  return 1;\n}",
      },
    });
    expect(run.steps.map(({ file, line }) => `${file}:${line}`)).toEqual(["main.ts:3", "one.ts:2"]);
    expect(JSON.stringify(run.trace)).not.toContain("secret");
  });
});

describe("variables", () => {
  test("appear once declared, and the nearest of one name wins", async () => {
    const run = await ofCall(["let a = 1", "function f() {", "let b = 2", "{ let a = 3", "b++ }", "b++ }"]);
    expect(run.steps.map(({ variables: { a, b } }) => [a, b])).toEqual([
      ["1", undefined],
      ["1", "2"],
      ["3", "2"],
      ["1", "3"],
    ]);
  });

  test("include those of a closure, `this` and its private fields", async () => {
    const code = [
      "class A { constructor() { this.x = 1 } }",
      "class B extends A { #y = 2; constructor() {",
      "super() }",
      "adder(n) { return (m) =>",
      "m + n + this.#y } }",
    ];
    const run = await ofCall(code, "new B().adder(3)(4)");
    expect(run.stacks).toEqual(["B:3", "B:3 A:1", "adder:4", "(anonymous):5"]);
    expect(run.steps[0].variables.this).toBeUndefined();
    expect(run.steps[3]).toMatchObject({
      variables: { this: 'B { x: 1, "#y": 2 }', n: "3", m: "4" },
      returned: "9",
    });
  });

  test("read as they do in the feedback", async () => {
    const values = `[1.5, -0, NaN, 2n, "a\\n", null, , new Map([[{}, new Set([1])]]), new Date(0), /a/gi, new RangeError("x"), f, Symbol("s"), new Uint8Array(2), { "a b": [] }]`;
    const run = await ofCall(["function f() {", `const all = ${values}; all.push(all)`, "return all }"]);
    expect(run.on(3, "all")).toEqual([run.returned]);
  });

  test("tell two names for one array from two equal arrays, and what has changed", async () => {
    const { trace } = await ofCall(["function f() {", "const a = [], b = a, c = []", "b.push(1)", "}"]);
    expect(momentOf(trace, 2).scopes[0].variables).toMatchObject([
      { name: "a", text: "[1]", change: "inside", sameAs: undefined },
      { name: "b", text: "[1]", change: "inside", sameAs: "a" },
      { name: "c", text: "[]", sameAs: undefined },
    ]);
  });
});

describe("calls", () => {
  test("stack up in recursion, and each tells what it returns", async () => {
    const run = await ofCall(["const f = (n) =>", "n ? n * f(n - 1) : 1"], "f(2)");
    expect(run.steps.map(({ stack, returned }) => [stack.length, returned])).toEqual([
      [1, "2"],
      [2, "1"],
      [3, "1"],
    ]);
  });

  test("are left by an error", async () => {
    const run = await ofCall([
      "function g() { throw new TypeError('no') }",
      "function f() {",
      "try { g() } catch {}",
      "g() }",
    ]);
    expect(run.stacks).toEqual(["f:3", "f:3 g:1", "f:4", "f:4 g:1"]);
    expect([run.steps.at(-1).thrown, run.thrown]).toEqual(['new TypeError("no")', "TypeError: no"]);
  });

  test("are not under way while they await", async () => {
    const code = [
      "async function g() { await 0",
      "return 1 }",
      "const h = (x) => x",
      "async function f() { const p = g()",
      "return h(await p) }",
    ];
    expect((await ofCall(code)).stacks).toEqual(["f:4", "f:4 g:1", "f:5", "g:2", "f:5 h:3"]);
  });

  test("of generators come and go with each value", async () => {
    const code = [
      "function* g() { yield 1",
      "yield }",
      "function* h() { yield* g() }",
      "function f() { for (const x of h())",
      "void x }",
    ];
    expect((await ofCall(code)).stacks).toEqual([
      "f:4",
      "f:4 h:3",
      "f:4 h:3 g:1",
      "f:5",
      "f:4",
      "f:4 h:3 g:2",
      "f:5",
      "f:4",
    ]);
  });
});

describe("looking changes nothing", () => {
  test("it runs no getter, trap or hook", async () => {
    const run = await ofCall([
      "function f() { let n = 0; const count = () => { n++ }",
      "const traps = new Proxy({}, { get: count })",
      "const proxy = new Proxy({}, traps), heir = Object.create(proxy), callable = new Proxy(f, traps)",
      "const hooks = { get x() { n++ }, get [Symbol.toStringTag]() { n++ }, toString: count, toJSON: count, [Symbol.for('nodejs.util.inspect.custom')]: count }",
      "class Odd extends Map { static get name() { n++ } get size() { n++ } [Symbol.iterator]() { n++ } }",
      "const odd = new Odd(), list = Object.defineProperty([], 0, { get: count })",
      "const error = Object.defineProperty(new Error(), 'message', { get: count })",
      "return n }",
    ]);
    expect(run.returned).toBe("0");
    expect(run.steps.at(-1).variables).toMatchObject({ proxy: "[Proxy]", list: "[[Getter]]" });
  });

  test.for([
    ["strictness", "function f() { 'use strict'\n return this === undefined }"],
    [
      "a function declared twice",
      "'use strict'; function f() { var h; function h() {} function g() { return 1 } function g() { return 2 } return g() }",
    ],
    ["the words of an error", "async function f() { (await {}).go() }"],
    [
      "a closure for each round",
      "function f() { const all = []; for (let i = 0; i < 3; i++) all.push(() => i); return all.map((g) => g()) }",
    ],
    [
      "brackets and commas",
      "const g = (a /* => */) /* => */ => (a++, { a }); function f() { return(g(1)), g(2) }",
    ],
    [
      "for await",
      "async function* g() { yield 1; yield await 2 } async function f() { let n = 0; for await (const x of g()) n += x; return n }",
    ],
    [
      "the order of timers",
      "function f() { return new Promise((done) => { const all = Array(300).fill(0); setTimeout(done, 100, 'late'); for (let i = 0; i < 900; i++) all[i % 300]++; setTimeout(done, 0, 'early') }) }",
    ],
  ])("it keeps %s", async ([, code]) => {
    const [exercise, submission] = setUp({ plan: ANY_PLAN, code, name: "mine.js" });
    const trial = { call: "f()", stdin: "", language: "en" };
    const plain = await grader.tryOut(readExercise(exercise), await readSubmission(submission), trial);
    const run = await traceOf([exercise, submission], trial);
    expect(plain.value ?? plain.error).toBeDefined();
    expect([run.returned, run.thrown, run.cut]).toEqual([plain.value, plain.error, false]);
  });
});

describe("limits", () => {
  test.for([
    ["a loop that catches everything", "function f() { for (;;) try { for (;;); } catch {} }"],
    ["recursion", "function f() { f() }"],
  ])("%s is cut at the last step", async ([, code]) => {
    const run = await ofCall([code]);
    expect([run.cut, run.steps.length, run.notes]).toEqual([true, TRACE_LIMITS.steps, []]);
  });

  test("huge values are shortened", async () => {
    const run = await ofCall([
      "function f() { const list = Array(1e6).fill(0), text = 'x'.repeat(2 ** 28), big = 2n ** 1000000n",
      "const wide = Object.fromEntries(list.slice(0, 1e5).entries()), twice = Array(50).fill().reduce((a) => [a, a], [])",
      "for (let i = 0; i < 50; i++) list[i] = 1 }",
    ]);
    expect(run.cut).toBe(false);
    for (const text of Object.values(run.steps.at(-1).variables)) expect(text.length).toBeLessThan(2000);
  });

  test("a run that passes the limit on memory keeps its steps", async () => {
    const run = await ofCall(["function f() { let all = [0]", "for (;;) all = all.concat(all) }"]);
    expect(run.steps.length).toBeGreaterThan(20);
    expect([run.cut, run.notes]).toEqual([false, [expect.stringMatching(/memory/i)]]);
  });

  test("a case is shown also after a long start", async () => {
    const run = await ofCall(["let n = 0; while (n < 1e5) n++", "const f = () => n"]);
    expect([run.on(2, "n"), run.cut, run.trace.hasGap, run.trace.start]).toEqual([
      ["100000"],
      false,
      true,
      0,
    ]);
  });

  test("a load that never ends shows its start", async () => {
    const run = await ofCall(["let n = 0", "while (true) n++"]);
    expect([run.cut, run.steps.length]).toEqual([true, TRACE_LIMITS.steps]);
  });
});

describe("cases", () => {
  test("the earlier ones of a context run first, and can be stepped back into", async () => {
    const plan = planOf([[{ statement: "add(2)" }, returns("add(3)", 5), returns("add(4)", 9)]], TYPESCRIPT);
    const run = await ofCase(
      { plan, code: "let sum = 0;\nfunction add(n: number) {\n  return sum += n;\n}" },
      2,
    );
    expect([run.on(3, "sum"), run.returned, run.trace.parts]).toEqual([["2"], "5", ["", "add(2)", "add(3)"]]);
    expect(run.trace.start).toBeGreaterThan(0);
  });

  test("a program reads its input, and each step has what was printed until then", async () => {
    const code = "const name = prompt();\nconsole.log('hé', name);\nconsole.error('bye');\nprocess.exit(3);";
    const run = await ofCase({ plan: planOf([{ stdin: "Ann", stdout: "hi" }]), code });
    expect(run.trace.steps.map((_, index) => printedUntil(run.trace, index))).toEqual([
      "",
      "",
      "hé Ann\n",
      "hé Ann\nbye\n",
    ]);
    expect(run.notes).toEqual(["The program ended with exit code 3."]);
  });

  test("a generated one has the input of the report", async () => {
    const folder = project.path("exercises/faro-shuffle");
    const [, submission] = setUp({ plan: "", code: project.read("exercises/faro-shuffle/starter.ts") });
    const { report } = await grader.grade(readExercise(folder), await readSubmission(submission), {
      withoutCauses: true,
    });
    const cases = report.tabs.flatMap(({ contexts }) => contexts.flatMap((own) => own.cases));
    const index = cases.findIndex(({ description }) => /random/.test(description ?? ""));
    const run = await traceOf([folder, submission], { case: index + 1, isStaff: true });
    expect(run.trace.parts.at(-1)).toBe(cases[index].input);
  });

  test("a page's listeners have steps", async () => {
    const run = await ofBundled("shopping-list", "solution.ts", 3);
    expect(run.returned).toBe('["Milk"]');
    expect(run.trace.parts[run.trace.steps[run.trace.start].part]).toContain("user.click");
    expect(JSON.stringify(run.steps)).toContain("Milk");
  });

  test("a test of a suite has the steps of the student's code alone", async () => {
    const suite = `import { add } from "./mine";\ntest("one", () => expect(add(1)).toBe(1));\ntest("two", () => expect(add(2)).toBe(70913));`;
    const given = {
      plan: { tabs: [{ tab: "t", suite: "mine.test.ts" }] },
      exercise: { "mine.test.ts": suite },
      code: "let sum = 0;\nexport function add(n: number) {\n  return sum += n;\n}",
    };
    const run = await ofCase(given, 2);
    expect(run.steps).toMatchObject([{ line: 3, variables: { sum: "1", n: "2" }, returned: "3" }]);
    expect(JSON.stringify(run.trace)).not.toContain("70913");
  });

  test("a test is reached also after one that never ends", async () => {
    const suite = `import { f } from "./mine";\ntest("one", () => f(1));\ntest("two", () => f(0));`;
    const given = {
      plan: { tabs: [{ tab: "t", suite: "mine.test.ts" }] },
      exercise: { "mine.test.ts": suite },
      code: "export function f(n: number) {\n  while (n);\n  throw new Error('no');\n}",
    };
    expect(await ofCase(given, 1)).toMatchObject({ cut: true });
    expect(await ofCase(given, 2)).toMatchObject({ cut: false, lines: [2, 3], thrown: "Error: no" });
  });

  test("a program's last step tells what it threw", async () => {
    expect((await ofCall(["let a", "a.b"], "")).steps.at(-1)).toMatchObject({
      line: 2,
      thrown: expect.stringMatching(/^TypeError/),
    });
  });

  test("a hidden one, and the files that only it names, are for staff", async () => {
    const tabs = [
      { tab: "t", testcases: [returns('f("a.txt")', "a")] },
      { tab: "h", hidden: true, testcases: [returns('f("b.txt")', "b")] },
    ];
    const given = {
      plan: { ...TYPESCRIPT, tabs },
      exercise: { "workdir/a.txt": "a", "workdir/b.txt": "b" },
      code: 'import fs from "node:fs";\nexport const f = () => fs.readdirSync(".");',
    };
    expect(await ofCase(given, 2)).toEqual({ refusal: "hidden" });
    expect((await ofCase(given, 1)).returned).toBe('["a.txt"]');
    expect((await traceOf(setUp(given), { call: "f()" })).returned).toBe('["a.txt"]');
    expect((await ofCase(given, 2, { isStaff: true })).returned).toBe('["a.txt", "b.txt"]');
  });

  test("the teacher's faults are never traced", async () => {
    expect(await ofBundled("leap-year-tests", "solution.ts", 2)).toEqual({ refusal: "runs-nothing" });
  });

  test("one that is no longer what the report had is refused", async () => {
    expect(await ofCase({ plan: ANY_PLAN, code: "" }, 1, { input: "g()" })).toEqual({ refusal: "changed" });
  });

  test("a function that is missing is named", async () => {
    const run = await ofCase({ plan: ANY_PLAN, code: "function g() {}" });
    expect([run.steps, run.notes]).toEqual([[], [expect.stringMatching(/\bf\b/)]]);
  });
});
