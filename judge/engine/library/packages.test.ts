import fs from "node:fs";
import { expect, test } from "vitest";
import { grade, judge, planOf, reportOf, returns, setUp } from "../../testing/command.ts";
import { folderWith, project } from "../../testing/folders.ts";
import { atBothLevels } from "../../testing/levels.ts";

const packageWith = (at, manifest, files) =>
  Object.fromEntries(
    Object.entries({ "package.json": JSON.stringify({ version: "1.0.0", ...manifest }), ...files }).map(
      ([name, text]) => [`node_modules/${at}/${name}`, text],
    ),
  );

const INSTALLED = {
  ...packageWith(
    "@school/dual",
    { exports: { ".": { import: "./main.mjs", require: "./main.cjs" }, "./part/*": "./parts/*.mjs" } },
    {
      "main.mjs": "export default class Box {}",
      "main.d.mts": "export default class Box { private box: 1 }",
      "main.cjs": "module.exports = class Box {};",
      "parts/one.mjs": 'export { default } from "inner";',
      "parts/one.d.mts": "declare const n: number; export default n;",
      "parts/broken.mjs": 'import "absent";',
    },
  ),
  ...packageWith("inner", {}, { "index.js": "module.exports = 1;" }),
  ...packageWith(
    "old",
    { dependencies: { inner: "2" } },
    { "index.js": 'let n = 0; exports.next = () => (n += require("inner"));' },
  ),
  ...packageWith("old/node_modules/inner", {}, { "index.js": "module.exports = 2;" }),
  ...packageWith("@types/old", {}, { "index.d.ts": "export function next(): number;" }),
  ...packageWith("untyped", {}, { "index.js": "module.exports = () => 7;" }),
  ...packageWith("only-types", { types: "index.d.ts" }, { "index.d.ts": "export type Id = number;" }),
};
const ALLOWED = ["@school/dual", "old", "untyped", "only-types"];
const planWith = (contexts, packages = ALLOWED) =>
  planOf(contexts, { language: "typescript", config: { typecheck: "error", packages } });

atBothLevels(({ grade }) => {
  test("packages of each kind load with their types, afresh in each context", async () => {
    const code = `import Box from "@school/dual";
      import one from "@school/dual/part/one";
      import { next } from "old";
      import seven from "untyped";
      export { Id } from "only-types";
      export const f = (): number[] => [one, next(), seven()];
      export const box = new Box();`;
    const cases = [
      returns("f()", [1, 2, 7]),
      returns("f()", [1, 2, 7]),
      returns('box instanceof require("@school/dual")', true),
    ];
    const report = await grade({ plan: planWith(cases), code, exercise: INSTALLED });
    expect(report).toMatchObject({ annotations: [], statuses: ["correct", "correct", "correct"] });
  });
});

test("zod works through a link above the exercise, and its errors are placed on the student's line", async () => {
  const cases = [
    returns('User.parse({ name: "An", more: 1 })', { name: "An" }),
    returns('import { ZodError } from "zod"; User.safeParse(1).error instanceof ZodError', true),
    { type: "Person", is: "{ name: string }" },
    returns("f()", 1),
  ];
  const folder = folderWith({
    "week/e/testplan.yaml": JSON.stringify(planWith(cases, ["zod"])),
    "node_modules/.keep": "",
    "mine.ts": `import { z } from "zod";
      const User = z.object({ name: z.string() });
      type Person = z.infer<typeof User>;
      const f = () => User.parse(5);`,
  });
  fs.symlinkSync(project.path("node_modules/zod"), folder.path("node_modules/zod"));
  expect(await reportOf([folder.path("week/e"), folder.path("mine.ts")])).toMatchObject({
    statuses: ["correct", "correct", "correct", "runtime error"],
    annotations: [{ file: "mine.ts", line: 4 }],
  });
});

test.for([
  ['import { next } from "old"; const text: string = next();', /'number' is not assignable/],
  ['import "inner";', /allows are: @school\/dual, old/],
  ['import "old/../inner";', /allows are/],
  ['import "old/node_modules/inner";', /allows are/],
  ['import "../node_modules/inner/index.js";', /not part of your submission/],
  ['require("@school/dual/main.cjs");', /Cannot find module '@school\/dual\/main.cjs'/],
  ['require("@school/dual/part/broken");', /cannot be used here: .*broken.mjs:1: .*absent/],
])("%s is the student's fault", async ([code, message]) => {
  const report = await grade({
    withCauses: true,
    plan: planWith([returns("1", 1)]),
    code,
    exercise: INSTALLED,
  });
  expect(report.accepted).toBe(false);
  expect(report.json).toMatch(message);
});

test.for([
  ["absent", "", /testplan.yaml:\d+:\d+: absent is not installed/],
  ["bad/part", "", /is not a package's name/],
  ["bad", 'throw new Error("broken");', /bad does not load: it throws Error: broken/],
  ["bad", 'require("absent");', /node_modules\/bad\/index.js:1: .*absent/],
  ["bad", 'module.exports = require("../../solution.js");', /a package cannot be used/],
  ["bad", 'module.exports = require("ROOT/solution.js");', /not part of a package/],
  ["bad", 'module.exports = require("./link.js");', /a package cannot be used/],
  ["itself", "", /links to the exercise itself/],
  ["others", "", /links to the exercise itself/],
])("the package %s with %j is the exercise's fault", async ([name, text, message]) => {
  const exercise = { "solution.js": "exports.f = () => 4;", ...packageWith("bad", {}, {}) };
  const [root, mine] = setUp({ plan: planWith([returns("1", 1)], [name]), code: "", exercise });
  fs.writeFileSync(`${root}/node_modules/bad/index.js`, text.replace("ROOT", root));
  fs.symlinkSync("../../solution.js", `${root}/node_modules/bad/link.js`);
  fs.symlinkSync("..", `${root}/node_modules/itself`);
  fs.mkdirSync(`${root}/alternatives`);
  fs.symlinkSync("../alternatives", `${root}/node_modules/others`);
  expect(await judge(["grade", root, mine])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});
