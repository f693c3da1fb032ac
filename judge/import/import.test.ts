import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../plan/plan.ts";
import { readPlan } from "../plan/read.ts";
import { folderWith } from "../testing/folders.ts";
import { mutated, unlessRefused } from "../testing/mutations.ts";
import { casesIn } from "./draft.ts";
import { hasCases, importFrom } from "./import.ts";

const SOUND = {
  "jest.test.ts": `import { Stack, sum } from "./mine";
const ROWS = [[1, 2, 3], [0.5, 2, 2.5]];
const twice = (n: number) => sum(n, n);
let stack: Stack;
beforeEach(() => { stack = new Stack([1, "a"]); });
describe("sum", () => {
  test.each(ROWS)("%d and %j", (a, b, total) => { expect(sum(a, b)).toBeCloseTo(total, 2); });
  it.each\`a | b\n\${1} | \${{ c: 2 }}\`("$a $b.c", ({ a, b }) => { expect(twice(a)).toBe(b.c); });
  for (const n of [1, 2]) it(\`n is \${n}\`, () => expect(sum(n)).not.toBeLessThan(n), 500);
});
describe("stack", () => {
  it("pops", () => { stack.pop(); expect(stack.items).toEqual([1]); expect(stack).toHaveProperty("size", 1); });
  it("throws", () => { expect(() => stack.at(9)).toThrow(/range/); });
  it("waits", async () => { await expect(stack.later()).resolves.toMatchObject({ id: expect.any(Number) }); });
  xit("calls", () => { const spy = jest.fn(); stack.each(spy); expect(spy).toHaveBeenCalledWith(1, 0); });
});
`,
  "node.test.mjs": `import test, { describe, it } from "node:test";
import assert from "node:assert/strict";
import * as mine from "./mine.js";
test("outer", { timeout: 100 }, async (t) => {
  await t.test("inner", () => assert.deepEqual(mine.count("ab"), new Map([["a", 1]])));
});
describe("more", () => {
  it("throws", () => { assert.throws(() => mine.count(1), { name: "TypeError", message: "no text" }); });
  it("rejects", () => assert.rejects(mine.load("x"), RangeError));
  it("holds", () => { const size = mine.size(2n); assert.ok(size > 1 && size <= 3, "why"); });
  it("matches", () => { assert.match(mine.name(new Date(0)), /^a/); });
});
`,
  "chai.spec.js": `const { expect } = require("chai");
const { split } = require("./mine");
describe("split", function () {
  it("parts", function (done) { split("a b", (parts) => { expect(parts).to.have.lengthOf(2); done(); }); });
  it("keeps", () => { expect(split("a")).to.deep.equal(["a"]).and.include("a"); });
  it("is near", () => { expect(split.ratio(1)).to.be.closeTo(0.5, 0.1); });
  it("fails", () => { expect(() => split(null)).to.throw(TypeError, "no"); });
});
`,
  "tests.js": `function near(expected, actual, margin) { return Math.abs(expected - actual) <= margin; }
const START = [3, { n: 4 }];
judge.config("switch-tab", "Counter");
judge.config("auto-switch-context", false);
judge.test("var c = new Counter(3);");
judge.test("c.state();", JSON.parse('{"n":4}'));
judge.test("c.half();", 2.2, near, 0.5);
judge.test("c.up(-1);", "exception:RangeError: down");
judge.config("switch-context");
judge.test("start()", START);
`,
  "examples.md": `# Stack

\`\`\`ts
import { Stack } from "./stack";
const stack = new Stack<number>([1, 2]);
stack.pop(); // 2
stack.items(); // => [1, { a: "b" }]
console.log(stack.name()); // small
stack.at(9); // throws RangeError: too far
await later(0.5);
// 1.5
\`\`\`

\`\`\`
> const p = at(
... 1)
undefined
> near(p)
Map(1) { 'k' => Point { x: 1 } }
> at(-1)
Uncaught Error: low
\`\`\`
`,
  "examples.html": `<h1>Sum</h1>
<pre><code>&gt; sum([1, 2])
3
&gt; words("a b")
[ 'a', 'b' ]
</code></pre>
<pre class="language-ts">half(3); // 1.5<br>keys({ a: 1 }); // ["a"]</pre>
`,
};

const CODE = [
  ..."[] {} () [,] [[]] (...[]) (a,b) 1n /x/ `a` this await new Error new.target a?.b x=>x // =>".split(" "),
  ..."it describe expect each only not resolves rejects toThrow toEqual judge > ... ``` <pre>".split(" "),
  "new Set([1])",
  "new Date(NaN)",
  "Symbol()",
  "class {}",
  '"a\\nb: #\\0"',
  '"\\ud800"',
  '" "',
  '""',
  "({ __proto__: 1 })",
];

async function expectPlanOrRefusal(location, place) {
  const imported = await unlessRefused(place, () => importFrom(location));
  if (!imported || !hasCases(imported) || imported.kind === "doctests") return;
  expect(casesOf(readPlan(imported.text, "plan.yaml", "."))).toHaveLength(casesIn(imported.draft).length);
}

test.for(Object.keys(SOUND))("a mutated %s gives a testplan that opens, or a refusal", async (name) => {
  const folder = folderWith({ [name]: SOUND[name] });
  const sound = importFrom(folder.path(name));
  expect([hasCases(sound), sound.leftOut]).toEqual([true, []]);
  await fc.assert(
    fc.asyncProperty(mutated(SOUND[name], CODE), (text) =>
      expectPlanOrRefusal(folder.write({ [name]: text }).path(name), /\.\w+:\d+:\d+: \S/),
    ),
  );
});

test("mutated files of input and output give a testplan that opens, or a refusal", async () => {
  const folder = folderWith();
  const output = `3\n7\n${"-".repeat(20)}\nblock count: multi\ninput block size: 2\noutput block size: 1\n`;
  const maybe = (text) => fc.oneof(fc.constant(text), mutated(text));
  await fc.assert(
    fc.asyncProperty(maybe("1\n2\n3\n4\n"), maybe(output), (stdin, stdout) =>
      expectPlanOrRefusal(folder.write({ "a.in": stdin, "a.out": stdout }).root, /a\.in: \S/),
    ),
  );
});

const imported = (name, text) => importFrom(folderWith({ [name]: text }).path(name));
const planFrom = (suite) => readPlan(imported("a.test.js", suite).text, "plan.yaml", ".");

test("more groups than a testplan has tabs lose no test, and show no hidden one", () => {
  const suite = `describe.each([${[...Array(250).keys()]}])("%i", (n) => it("a", () => expect(f(n)).toBe(n)));`;
  expect(casesOf(planFrom(suite))).toHaveLength(250);
  const folders = Array.from({ length: 250 }, (_, index) => `${index}/${index % 2 ? "secret/" : ""}a`);
  const files = folders.flatMap((stem) => ["in", "out"].map((end) => [`${stem}.${end}`, stem]));
  const { tabs } = readPlan(importFrom(folderWith(Object.fromEntries(files)).root).text, "plan.yaml", ".");
  const contexts = tabs.flatMap((tab) => tab.contexts);
  expect(contexts.map(({ cases, hidden }) => [cases[0].stdin.trim(), hidden]).sort()).toEqual(
    folders.map((stem) => [stem, stem.includes("secret")]).sort(),
  );
});

test("a tests.js that repeats a long value is refused where it passes the limit", () => {
  const text = `const text = "${"a".repeat(9e5)}";\n${'judge.test("f()", text);'.repeat(9000)}`;
  expect(() => imported("tests.js", text)).toThrow(/:2:\d+: its testplan would be larger than 16 MB/);
});

test("a file whose testplan would hold too many values is refused", () => {
  const text = `const all = [${"true,".repeat(5000)}];\n${'judge.test("f()", all);'.repeat(101)}`;
  expect(() => imported("tests.js", text)).toThrow("tests.js: its testplan would hold too many values");
});

test.for([
  `const text = "${"a".repeat(9e4)}";\nit.each([${"1,".repeat(9000)}])("a", () => expect(f(1)).toBe(text));`,
  `it("a", () => expect(f(1)).toBe(1));${`describe.each([${"1,".repeat(50)}])("a", () => {`.repeat(9)}${"});".repeat(9)}`,
])("a test file that would grow by being written out stays a suite: %#", (text) => {
  expect(imported("a.test.js", text).text.length).toBeLessThan(text.length + 200);
});
