import { expect, test } from "vitest";
import { judge, planOf, returns, setUp } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { readPlan } from "./read.ts";

function read(config, files = {}, cases = [returns("myOwnFunction()", 1)]) {
  const folder = folderWith(files);
  return readPlan(JSON.stringify(planOf(cases, { config })), "plan.yaml", folder.path("workdir"));
}

test("an idle rule is refused with its line, also on a tab", async () => {
  const plan =
    "- tab: t\n  config:\n    forbid: [sort, sortt]\n  testcases: [{ expression: f(), return: 1 }]\n";
  const { exitCode, stderr } = await judge(["grade", ...setUp({ plan, code: "" })]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/testplan\.yaml:3:20: "sortt" is no rule.*Did you mean "sort"\?/);
});

test.for([
  ["let", '"var"'],
  ["while", '"loops"'],
  ["generics", "cases about types"],
  ["interfaces", '"interface"'],
  ["Math.maxx", '"Math.max"'],
  ["math.max", '"Math.max"'],
  ["Array.map", '"map"'],
  ["Array.prototype.sortt", '"sort"'],
  ["readline.question", '"question"'],
  ["fs.readFileSinc", '"fs.readFileSync"'],
  ["node:fs", '"fs"'],
  ["globalThis.parseInt", '"parseInt"'],
  ["sort()", '"sort"'],
  ["myOwnFunction", "call that in a case"],
])("%s is refused with %s", ([rule, advice]) => {
  expect(() => read({ require: [rule] })).toThrow(advice);
});

test("every name of JavaScript and Node is a rule, on whichever Node the plan is read", () => {
  const forbid = `sort Array.prototype.sort length Math.max max Object.groupBy groupBy Array.fromAsync union
    Iterator.from take Promise.try Promise.any RegExp.escape Error.isError Intl.Collator Reflect.ownKeys eval
    arguments require require.main prompt prompt-sync readline-sync.question question fs fs/promises.readFile
    fs.promises.readFile fs.globSync sqlite.DatabaseSync process.stdout.write process.exit console.log
    path.join events.once structuredClone setTimeout fetch Buffer.from groups done`.split(/\s+/);
  expect(read({ forbid }).config.forbid).toHaveLength(forbid.length);
});

test.for([
  [
    "support/",
    { forbid: ["growTree", "tree.growTree"] },
    { "support/tree.ts": "export const growTree = 1;" },
  ],
  ["workdir/", { require: ["fourTimes"] }, { "workdir/lib/four.js": "exports.fourTimes = 4;" }],
  ["a package", { packages: ["@a/b"], forbid: ["@a/b", "@a/b.chunkUp", "chunkUp"] }, {}],
  ["the setup", { setup: "globalThis.fetchUser = () => 1;", require: ["fetchUser"] }, {}],
])("a name from %s is a rule", ([, config, files]) => {
  expect(read(config, files).warnings).toEqual([]);
  expect(() => read({ ...config, forbid: ["Math.maxx"] }, files)).toThrow("Math.max");
});

test("so is a property of what the cases pass in", () => {
  expect(read({ forbid: ["birthYear"] }, {}, [returns('f({"birthYear": 1})', 1)]).warnings).toEqual([]);
});

test.for([
  [{ forbid: ["catch"] }, /not the keyword/],
  [{ require: ["any"] }, /Promise\.any/],
  [{ forbid: ["race", "any"] }, /Promise\.any/],
])("%j gets a warning", ([config, text]) => {
  expect(read(config).warnings).toMatchObject([{ text }]);
});
