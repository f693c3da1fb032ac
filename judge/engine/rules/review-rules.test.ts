import { describe, expect, test } from "vitest";
import { grade, gradeAs, judge, returns, setUp } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { readExercise } from "../exercise/read.ts";

const LOOP = "for (const _ of []);";
const tabOf = (tab, config, more = {}) => ({ tab, config, testcases: [returns(tab, 1)], ...more });

/** Gives each call a tab with the rule, and expects that just the tabs in `lost` lose their point. */
async function expectLost({
  code,
  name,
  kept,
  lost,
  config = { forbid: ["loops"] },
  language = "typescript",
}) {
  const tabs = [...kept, ...lost].map((call) => tabOf(call, config));
  const report = await grade({ plan: { language, config: { typecheck: "skip" }, tabs }, code, name });
  expect(report.statuses).toEqual(tabs.map(() => "correct"));
  expect(report.messages.flatMap(({ tab }) => tabs[tab]?.tab ?? [])).toEqual(lost);
  expect(report.cases.map(({ points }) => points.earned)).toEqual([
    ...kept.map(() => 1),
    ...lost.map(() => 0),
  ]);
  expect(report.status).toBe("wrong");
}

describe("a rule on a tab covers what its cases reach", () => {
  test("through helpers, aliases and callbacks", () =>
    expectLost({
      code: `function slow() { ${LOOP} return 1; }
        const clean = () => 1, alias = slow;
        const helped = () => middle();
        function middle() { return slow(); }
        const called = () => [0].map(slow)[0];
        const shadowed = (slow = clean) => slow();
        const worded = () => ({ slow: 1 }).slow; // slow()
        const fallback = (n = slow()) => n;
        function idle() { function unused() { ${LOOP} } return 1; }
        function inner() { const used = () => { ${LOOP} return 1; }; return used(); }
        const typed = (): ReturnType<typeof slow> => 1;
        const table = { slow, clean };
        const pick = (key: string) => table[key]();
        const make = () => { function b() { ${LOOP} return 1; } return { a: () => 1, b }; };`,
      kept: [
        "clean()",
        "shadowed()",
        "worded()",
        "idle()",
        "typed()",
        "table.clean()",
        "make().a()",
        "((slow) => slow)(1)",
      ],
      lost: [
        "slow()",
        "alias()",
        "helped()",
        "called()",
        "fallback()",
        "inner()",
        "table.slow()",
        "pick('clean')",
        "make().b()",
        "submission.slow()",
      ],
    }));

  test("a class's methods one by one", () =>
    expectLost({
      code: `class Queue { count() { ${LOOP} return 1; } push() { ${LOOP} return 1; } }
        class Stack {
          queue = new Queue(); items: number[] = [];
          count() { return 1; }
          push() { return this.items.push(0); }
          deep() { return this.queue.count(); }
          own() { return this.#hidden(); }
          #hidden() { ${LOOP} return 1; }
          get top() { ${LOOP} return 1; }
          arrow = () => { ${LOOP} return 1; };
          *[Symbol.iterator]() { ${LOOP} yield 1; }
          toString() { ${LOOP} return "1"; }
        }
        class Base { area() { ${LOOP} return 1; } show() { return this.area(); } }
        class Fast extends Base { area() { return 1; } }
        class Lazy extends Base { area() { return super.area(); } }
        class Built { constructor() { ${LOOP} } static one() { return 1; } two() { return 1; } }
        class Heir extends Built {}
        const test = (x?: Built) => (x instanceof Built ? 0 : Built.one());
        const countOf = (x) => x.count();`,
      kept: [
        "new Stack().count()",
        "new Stack().push()",
        "new Fast().area()",
        "new Fast().show()",
        "test()",
        "countOf(new Stack())",
      ],
      lost: [
        "new Stack().deep()",
        "new Stack().own()",
        "new Stack().top",
        "new Stack().arrow()",
        "[...new Stack()][0]",
        "+String(new Stack())",
        "new Base().show()",
        "new Lazy().show()",
        "new Heir().two()",
        "countOf(new Queue())",
      ],
    }));

  test("code that fills a variable, and not code that tries a function out", () =>
    expectLost({
      code: `const direct = [], viaCall = [], viaArgument = [], grid = [[]], data = [1], memo = new Map();
        let late;
        for (const n of [1]) direct.push(n);
        function setUp() { for (const n of [1]) viaCall[0] = n; }
        setUp();
        function fill(list) { for (const n of [1]) list.push(n); }
        fill(viaArgument);
        for (const row of grid) row.push(1);
        late = () => { ${LOOP} return 1; };
        const read = () => data[0];
        function cached() { memo.set(0, 1); return memo.get(0); }
        for (const n of data) read();
        for (const n of data) cached();`,
      kept: ["read()", "cached()"],
      lost: ["direct[0]", "viaCall[0]", "viaArgument[0]", "grid[0][0]", "late()"],
    }));

  test("the student's other files", () =>
    expectLost({
      code: {
        "index.ts": `import fallback, { slow as other, clean } from "./all";
          import * as tools from "./tools.js";
          export { slow as passed } from "./tools";
          export const a = () => clean(), b = () => other(), c = () => tools.clean(), d = () => tools.slow();
          export const e = () => fallback(), f = async () => (await import("./tools")).slow();`,
        "all.ts": `export * from "./tools"; export { slow as default } from "./tools";`,
        "tools.ts": `export function slow() { ${LOOP} return 1; }\nexport const clean = () => 1;`,
      },
      kept: ["a()", "c()"],
      lost: ["b()", "d()", "e()", "passed()", "await f()"],
    }));

  test("CommonJS and prototypes, from cases in Python", () =>
    expectLost({
      language: "python",
      code: {
        "index.js": `const { slow, clean } = require("./tools"), tools = require("./tools");
          function Box() { this.own = function () { ${LOOP} return 1; }; }
          Box.prototype.open = function () { return 1; };
          Box.prototype.shakeHard = function () { ${LOOP} return 1; };
          const { first } = require("./state");
          module.exports = { first, Box, a() { return clean(); }, slowOne: () => slow(), c: () => tools.clean(), d: () => tools.slow() };`,
        "tools.js": `exports.slow = () => { ${LOOP} return 1; };\nexports.clean = () => 1;`,
        "state.js": `const seen = [1];\nexports.first = () => seen[0];\nexports.note = () => { ${LOOP} seen.push(1); };`,
      },
      kept: ["a()", "c()", "Box().open()", "first()"],
      lost: ["slow_one()", "d()", "Box().shake_hard()", "Box().own()"],
    }));

  test("what the code adds to JavaScript's own objects, and namespaces", () =>
    expectLost({
      code: `Array.prototype.slow = function () { ${LOOP} return 1; };
        Array.prototype.clean = function () { return 1; };
        globalThis.shared = () => { ${LOOP} return 1; };
        const viaSlow = () => [].slow();
        namespace Tools { export function a() { return 1; } export function b() { ${LOOP} return 1; } }
        const viaA = () => Tools.a(), viaB = () => Tools.b();`,
      kept: ["[].clean()", "Tools.a()", "viaA()"],
      lost: ["[].slow()", "viaSlow()", "shared()", "Tools.b()", "viaB()"],
    }));

  test("the types that it mentions", () =>
    expectLost({
      config: { forbid: ["any"] },
      code: `type T = any; interface Inner { a: T } interface Outer extends Inner {}
        const a = (x?: Outer) => 1, b = <T>(x?: T) => 1;
        function c(x?: any): number;
        function c() { return 1; }
        class K { d() { return 1; } e(x?: T) { return 1; } }`,
      kept: ["b()", "new K().d()"],
      lost: ["a()", "c()", "new K().e()"],
    }));

  test("with doubt in the student's favour for require too", () =>
    expectLost({
      config: { require: ["recursion"] },
      code: `const down = (n = 1) => (n ? down(0) : 1), flat = () => 1, helped = () => down();
        class A { go() { return down(); } stay() { return 1; } by(name) { return this[name](); } }`,
      kept: ["down()", "helped()", "new A().go()", "new A().by('go')"],
      lost: ["flat()", "new A().stay()"],
    }));

  test("everything for a program, its function for a generator, and nothing for a case's own variable", async () => {
    const config = { forbid: ["loops"] };
    const tabs = [
      { tab: "program", config, testcases: [{ stdin: "", stdout: "" }] },
      { tab: "generated", config, generate: { function: "slow", file: "inputs.ts", name: "none", count: 2 } },
      { tab: "own", config, contexts: [{ testcases: [{ statement: "slow = 1" }, returns("slow", 1)] }] },
    ];
    const exercise = {
      "solution.ts": "export const slow = () => 1;",
      "inputs.ts": "export const none = (fc: any) => fc.tuple();",
    };
    const report = await grade({ plan: { tabs }, exercise, code: `function slow() { ${LOOP} return 1; }` });
    expect(report.messages.map(({ tab }) => tab)).toEqual([0, 1]);
    expect(report.score).toEqual({ earned: 1, possible: 3 });
  });
});

const TWO_TABS = {
  plan: { tabs: [tabOf("a()", {}), tabOf("b()", { forbid: ["loops"], require: ["class"] })] },
  code: `const a = () => 1;\nfunction b() {\n  ${LOOP}\n  return 1;\n}`,
};

test.for(["text", "html", "junit", "github", "gradescope"])(
  "%s says which tab lost its points, and why",
  async (format) => {
    const text = (await gradeAs(format, TWO_TABS)).stdout
      .replace(/\s+/g, " ")
      .replace(/&\w+;|&#\d+;|\\?"/g, "");
    expect(text).toContain("breaks a rule of the tab b(), so that tab earns no points");
    expect(text).toContain("The tab b() does not allow loops");
    expect(text).toContain("The tab b() requires a class");
    expect(text).not.toContain("rule of this exercise");
  },
);

test("only staff see a place that only hidden cases reach", async () => {
  const attempt = {
    ...TWO_TABS,
    plan: { tabs: [tabOf("b()", { forbid: ["loops"] }, { tab: "t", hidden: true })] },
  };
  const [student, staff] = await Promise.all([
    grade({ ...attempt, withCauses: true }),
    grade({ ...attempt, flags: ["--staff"] }),
  ]);
  expect(student).toMatchObject({
    status: "wrong",
    annotations: [],
    messages: [{ code: "forbidden", tab: 0 }],
  });
  expect(student.json).not.toContain("b()");
  expect(staff.annotations).toMatchObject([{ line: 3, staff: true }]);
});

test("verify holds the reference to the rules of a tab", async () => {
  const [exercise] = setUp({ ...TWO_TABS, exercise: { "solution.ts": TWO_TABS.code } });
  const { exitCode, stdout, stderr } = await judge(["verify", exercise]);
  expect(exitCode).toBe(1);
  expect(stdout + stderr).toMatch(/solution\.ts:3:3.*does not allow loops[^]*requires a class/);
});

test("Dodona shows the loss in the tab itself", async () => {
  const mount = folderWith({
    "resources/suite.yaml": JSON.stringify(TWO_TABS.plan),
    source: TWO_TABS.code,
    "workdir/.keep": "",
  });
  const paths = Object.fromEntries(
    ["resources", "source", "workdir"].map((name) => [name, mount.path(name)]),
  );
  const input = JSON.stringify({ ...paths, natural_language: "nl", time_limit: 3600, memory_limit: 5e8 });
  const commands = (await judge(["dodona"], { input })).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(commands.filter(({ command }) => command === "close-tab")).toMatchObject([
    { badgeCount: 0 },
    { badgeCount: 2 },
  ]);
  const afterStart = commands[commands.findIndex(({ title }) => title === "b()") + 1];
  expect(afterStart.message.description).toContain("Dit tabblad levert geen punten op");
});

test("a hand-out keeps the rules of a tab, allOrNothing and the languages", async () => {
  const config = { allOrNothing: true, languages: ["typescript"] };
  const [exercise] = setUp({ ...TWO_TABS, plan: { ...TWO_TABS.plan, config } });
  const out = folderWith().path("out");
  expect((await judge(["pack", "student", exercise, "--out", out])).exitCode).toBe(0);
  expect(readExercise(out).plan).toMatchObject({
    config: { languages: ["typescript"] },
    tabs: [
      { contexts: [{ allOrNothing: true }] },
      { rules: { forbid: [{ name: "loops" }], require: [{ name: "class" }] } },
    ],
  });
});

test("a case about types reaches what it names", async () => {
  const config = { forbid: ["any"] };
  const tabs = ["Loose", "Tight"].map((tab) => ({
    tab,
    config,
    testcases: [{ type: `keyof ${tab}`, is: "'a'" }],
  }));
  const report = await grade({
    plan: { tabs },
    code: "interface Loose { a: any }\ninterface Tight { a: 1 }",
  });
  expect(report.statuses).toEqual(["correct", "correct"]);
  expect(report.cases.map(({ points }) => points.earned)).toEqual([0, 1]);
});
