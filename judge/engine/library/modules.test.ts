import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { grade, judge, planOf, reportOf, returns, setUp } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { atBothLevels } from "../../testing/levels.ts";

const TREE = `export interface Shape { size: number }
export let made = 0;
export default class Leaf { private mark = 1; }
export class Tree {
  private id = made++;
  constructor(public left?: Tree) {}
}
export function fail(): never {
  throw new Error("from the teacher");
}
export const sortInPlace = (list: number[]) => { for (;;) return list.sort(); };
`;
const exercise = { "support/tree.ts": TREE };
const DEPTH = `import { Tree } from "./tree";
export const depth = (tree?: Tree): number => (tree instanceof Tree ? 1 + depth(tree.left) : 0);`;
const IMPORT = { statement: 'import { Tree, made, type Shape } from "./tree";' };
const inTypeScript = (contexts, config = {}) =>
  planOf(contexts, { language: "typescript", config: { typecheck: "error", ...config } });
const DEPTH_PLAN = inTypeScript([[IMPORT, returns("depth(new Tree(new Tree()))", 2)]]);
const refusal = async (attempt) => {
  const { exitCode, stderr } = await judge(["grade", ...setUp(attempt)]);
  expect(exitCode, stderr).toBe(2);
  return stderr;
};

atBothLevels(({ grade }) => {
  test("a case and the submission share a module, which starts afresh in each context", async () => {
    const context = [
      IMPORT,
      returns("made", 0),
      returns("depth(new Tree(new Tree()))", 2),
      returns("made", 2),
    ];
    const others = [
      returns('depth(new (require("./tree.js").Tree)())', 1),
      returns('depth(new (await import("./support/tree")).Tree())', 1),
      returns('import * as all from "./tree"; import Leaf from "./tree"; all.default === Leaf', true),
      returns('import path, { sep } from "node:path"; path.join("a", "b") + sep', "a/b/"),
      returns('import data from "./data.json"; import old = require("./old"); data.n + old()', 9),
    ];
    const report = await grade({
      plan: inTypeScript([context, context, ...others]),
      code: DEPTH,
      exercise: {
        ...exercise,
        "workdir/data.json": '{"n": 4}',
        "workdir/old.js": "module.exports = () => 5;",
      },
    });
    expect(report.statuses).toEqual(Array(13).fill("correct"));
  });
});

describe("the teacher's file wins", () => {
  const FAKE = "export class Tree { left?: Tree; wrong: string = 1; }";
  test.for([
    { "mine.ts": DEPTH, "tree.ts": FAKE },
    { "mine.ts": DEPTH, "tree.js": "syntax error (" },
    { "mine.ts": DEPTH.replace("./tree", "./tree.mjs"), "tree.mts": FAKE },
    { "p/src/mine.ts": DEPTH, "p/src/tree.ts": `${FAKE}\nexport const depth = () => 2;` },
    { "mine.ts": DEPTH.replace("./tree", "./lib/tree.js"), "lib/tree.ts": FAKE },
    { "src/mine.ts": DEPTH.replace("./tree", "../support/tree"), "support/tree.ts": FAKE },
    {
      "mine.ts": `import Leaf, { Tree } from "./tree"; import { use } from "./lib/use";
        export const depth = (tree: Tree) => use(tree, new Leaf());`,
      "lib/use.ts": `import Leaf, { Tree } from "./tree"; export const use = (_: Tree, __: Leaf) => 2;`,
    },
  ])("in project %#", async (code) => {
    const report = await grade({ withCauses: true, plan: DEPTH_PLAN, code, exercise });
    expect(report).toMatchObject({ accepted: true, annotations: [] });
    expect(report.json).toMatch(/"entry": ?"[\w/]*mine.ts"/);
  });

  test("but data does not replace code", async () => {
    const report = await grade({
      plan: inTypeScript([returns("f()", 6)]),
      code: {
        "words.js": 'const f = () => require("./data") + require("./words.json") + require("./more");',
        "data.js": "module.exports = 1;",
      },
      exercise: { "workdir/data.json": "100", "workdir/words.json": "2", "workdir/more.json": "3" },
    });
    expect(report.accepted).toBe(true);
  });

  test("but an entry or an index of the student's own stays theirs", async () => {
    const report = await grade({
      plan: inTypeScript([returns("f()", 4)]),
      code: {
        "index.ts": 'import { n } from "./parts/index"; export const f = () => n;',
        "parts/index.ts": "export const n = 4;",
      },
      exercise: { "support/index.ts": "export const other = 1;" },
    });
    expect(report.accepted).toBe(true);
  });
});

test("a module's types are checked in the student's code, and can be exported again", async () => {
  const code = `${DEPTH}\nexport { Shape } from "./tree";\nnew Tree(5);`;
  const report = await grade({
    plan: inTypeScript([returns("depth()", 0)], { typecheck: "warn" }),
    code,
    exercise,
  });
  expect(report).toMatchObject({ accepted: true, annotations: [{ file: "mine.ts", line: 4 }] });
});

test("cases about types see the modules, whether the submission imports them or not", async () => {
  const cases = [
    { compiles: 'import { Tree } from "./tree"; const tree: Tree = same(new Tree());' },
    { type: 'import("./support/tree").Shape["size"]', is: "number" },
    { does_not_compile: 'import { Tree } from "./tree"; same<Tree>(5);' },
  ];
  const report = await grade({ plan: inTypeScript(cases), code: "const same = <T>(x: T) => x;", exercise });
  expect(report.statuses).toEqual(["correct", "correct", "correct"]);
});

test("what is private in a teacher's class is private in the student's subclass", async () => {
  const plan = `- { tab: t, testcases: [{ expression: "Oak()", return: !instance { class: Oak, fields: { age: 1 } } }] }`;
  const code = 'import Leaf from "./tree"; class Oak extends Leaf { age = 1; }';
  expect((await grade({ plan, code, exercise })).accepted).toBe(true);
});

test.for(["typescript", "python"])(
  "rules, lint and keepArguments pass a module over, in %s",
  async (language) => {
    const report = await grade({
      plan: planOf([returns("sortInPlace([2, 1])", [1, 2])], {
        language,
        config: { forbid: ["loops", "sort"], lint: true, keepArguments: true },
      }),
      code: 'import { sortInPlace } from "./tree";\nsortInPlace([]);',
      exercise: { "support/tree.ts": `${TREE}\ndebugger;` },
    });
    expect(report).toMatchObject({ accepted: true, annotations: [] });
  },
);

test("an error from deep inside a module is placed on the student's line", async () => {
  const report = await grade({
    plan: inTypeScript([returns("f()", 1)]),
    code: 'import { dig } from "./deep";\n\nexport const f = () => dig(30);',
    exercise: {
      "support/deep.ts":
        'export function dig(n: number): number {\n  if (!n) throw new Error("rock");\n  return dig(n - 1);\n}',
    },
  });
  expect(report.annotations).toMatchObject([{ file: "mine.ts", line: 3, text: "Error: rock" }]);
});

test("the reference, mistakes, mutants, generators and checks import modules too", async () => {
  const folder = folderWith({
    "support/times.ts": "export const times = (a: number, b: number) => a * b;",
    "solution.ts": 'import { times } from "./times";\nexport const f = (n: number) => times(n, 3);',
    "mistakes/two.ts":
      'import { times } from "../support/times";\nexport const f = (n: number) => times(n, 2);',
    "generators.ts":
      'import { times } from "./times";\nexport const some = (fc: any) => fc.tuple(fc.nat(times(3, 3)));',
    "check.ts":
      'import { times } from "./times";\nexport const check = ({ actual }: any) => actual === times(2, 3);',
    "testplan.yaml": `- tab: t
  testcases:
    - { expression: f(2), return: !oracle { value: 6, oracle: custom_check, file: check.ts, name: check } }
- tab: g
  generate: { function: f, file: generators.ts, name: some, count: 5 }
`,
  });
  const { exitCode, stdout, stderr } = await judge(["verify", folder.root, "--mutate"]);
  expect(exitCode, stdout + stderr).toBe(0);
});

describe("a fault in a module is the exercise's", () => {
  test.for([
    ["export const a = 1;\nconst b = ;", /tree\.ts:2:\d+: Syntax error/],
    [
      'type A = 1;\n\nthrow new Error("broken");',
      /tree\.ts:3:\d+: this file does not load: it throws Error: broken/,
    ],
    ['\nexport * from "../solution";', /tree\.ts:2:1: "..\/solution" is not a module in support\//],
    ['import type { f } from "../solution";', /tree\.ts:1:1: "..\/solution" is not a module/],
    ['import "left-pad";', /tree\.ts:1:1: .*config.packages does not list it/],
    ['import { none } from "node:path"; none();', /tree\.ts: this file does not load: .*none/],
  ])("%s", async ([text, message]) => {
    const files = { "support/tree.ts": text, "solution.ts": "export const f = 1;" };
    expect(await refusal({ plan: DEPTH_PLAN, code: DEPTH, exercise: files })).toMatch(message);
  });

  test("so is a case that imports anything else", async () => {
    const plan = inTypeScript([{ statement: 'import { f } from "./solution";' }]);
    const stderr = await refusal({ plan, code: "", exercise: { "solution.ts": "export const f = 1;" } });
    expect(stderr).toMatch(/testplan.yaml:\d+:\d+: ".\/solution" is not a module/);
  });

  test("but not a module that needs a case's input, nor broken data in workdir/", async () => {
    const report = await grade({
      plan: planOf([{ stdin: "[4]", stdout: "4" }]),
      code: 'import { input } from "./input"; console.log(input[0]);',
      exercise: {
        "support/input.ts":
          'import fs from "node:fs"; export const input = JSON.parse(fs.readFileSync(0, "utf8"));',
        "workdir/broken.json": "{",
        "workdir/sample.js": "(((",
      },
    });
    expect(report.accepted).toBe(true);
  });
});

describe("nothing else of the exercise can be imported", () => {
  const files = { ...exercise, "solution.ts": "export const f = () => 4; export type Secret = 'hush';" };
  const plan = inTypeScript([returns("f()", 4)]);
  test.for([
    'export { f } from "../solution";',
    'export { f } from "./support/../solution.ts";',
    'export { f } from "/support/../solution.ts";',
    'import type { Secret } from "./solution"; const f = (): Secret => 4;',
    'const f = () => require(["..", "solution"].join("/")).f();',
  ])("%s", async (code) => {
    const report = await grade({ withCauses: true, plan, code, exercise: files });
    expect(report.accepted).toBe(false);
    expect(report.json).not.toContain("hush");
  });

  test("also not through a link", async () => {
    const [root, mine] = setUp({
      plan,
      code: 'export { f } from "./link";',
      exercise: { ...files, "workdir/a": "" },
    });
    fs.symlinkSync("../solution.ts", `${root}/workdir/link.ts`);
    expect((await reportOf([root, mine])).status).toBe("compilation error");
    fs.symlinkSync("../solution.ts", `${root}/support/link.ts`);
    expect(await judge(["grade", root, mine])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("link.ts: this links to another part of the exercise"),
    });
  });
});

test("support/ has a limit", async () => {
  const many = Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`support/${index}.js`, ""]));
  expect(await refusal({ plan: DEPTH_PLAN, code: DEPTH, exercise: many })).toContain("200 modules and 4 MB");
});

test("the packages for prompts have types", async () => {
  const code = `import promptSync from "prompt-sync";
    import readlineSync, { questionInt } from "readline-sync";
    import * as all from "readline-sync";
    import again = require("prompt-sync");
    type Asked = [ReturnType<ReturnType<typeof promptSync | typeof again>>, ReturnType<typeof readlineSync.question>, ReturnType<typeof all.questionFloat>];
    const right: Asked = ["a", "b", 1];
    const wrong: ReturnType<typeof questionInt> = "4";`;
  const report = await grade({ plan: inTypeScript([returns("1", 1)]), code });
  expect(report.annotations).toMatchObject([{ line: 7, text: expect.stringContaining("'number'") }]);
});
