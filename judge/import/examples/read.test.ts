import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../plan/plan.ts";
import { readPlan } from "../../plan/read.ts";
import { judge, reportOf } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { casesIn } from "../draft.ts";
import { textOfLines } from "../plan-lines.ts";
import { draftLines } from "../write.ts";
import { readPrintedValue } from "./printed-value.ts";
import { readExamples } from "./read.ts";

const fenced = (code, language = "ts") => `Text.\n\n\`\`\`${language}\n${code}\n\`\`\`\n`;
const read = (code) => readExamples("a.md", fenced(code));
const casesFrom = (code) => casesIn(read(code)).map(({ line: _line, ...rest }) => rest);
const codeByContext = (code) =>
  read(code).tabs.flatMap(({ contexts }) =>
    contexts.map(({ cases }) => cases.map((own) => own.expression ?? own.statement)),
  );

describe("a comment or an output", () => {
  test.for([
    ["f(1); // 2", { return: "2" }],
    ["f(1) //=> 'a'", { return: '"a"' }],
    ["f(1);\n// => { a: [null] }", { return: "{ a: [null] }" }],
    ["f(1); // the first\n// returns true", { return: "true" }],
    ["f(1);\n// [\n//   1,\n// ]", { return: "[1]" }],
    ["f(1); // -2.5 (rounded down)", { return: "-2.5" }],
    ["f(1); // new Map([[1, 2n]])", { return: "new Map([[1, 2n]])" }],
    ["console.log(f(1)); // [ 'a' ]", { return: '["a"]' }],
    ["f(1); // throws", { exception: {} }],
    ["f(1); // throws a RangeError", { exception: { instanceOf: "RangeError" } }],
    ['f(1); // throws new Error("too low")', { exception: { message: "too low" } }],
    [
      "f(1); // => RangeError: low, if anything",
      { exception: { message: "low, if anything", instanceOf: "RangeError" } },
    ],
    ["> f(1)\nSet(2) { 'a', 1 }", { return: 'new Set(["a", 1])' }],
    ["> f(1)\nundefined", { return: "undefined" }],
    [">> f(1);\nbusy\n[\n  1\n]", { stdout: "busy\n", return: "[1]" }],
    [
      "> f(1)\nUncaught:\nOwnError: no\n    at f (REPL1:1:1) {\n  code: 1\n}",
      { exception: { message: "no", instanceOf: "OwnError" } },
    ],
  ])("%j gives an expectation", ([code, expected]) => {
    expect(casesFrom(code)).toEqual([{ expression: "f(1)", ...expected }]);
  });

  test.for([
    ["console.log(f(1)); // 101", "101\n"],
    ["console.log(f(1)); // Hello, Ada!", "Hello, Ada!\n"],
    ["f(1); // prints 'a b'", "a b\n"],
    ["f(1);\n// Output:\n// *\n//  *", "*\n *\n"],
    ["> f(1)\na\n\nb\nundefined", "a\n\nb\n"],
  ])("%j gives printed text", ([code, stdout]) => {
    expect(casesFrom(code)).toEqual([{ statement: expect.stringContaining("f(1)"), stdout }]);
  });

  test.for([
    "f(1); // the first one",
    "f(1); // 2 items are added",
    "f(1); // 2021-10-11",
    "f(1); // 1.",
    "f(1);\n\n// 2",
    "f(1); // returns the total",
    "console.log(f(1)); // show the result",
    "[1, 2].length; // 2",
    "const limit = 5; // 5",
    "> npm test\nok",
    "> Alice\n5",
  ])("%j is no example", (code) => {
    expect(read(code)).toMatchObject({ tabs: [], leftOut: [] });
  });

  test.for([
    ["f(1); // [1, 2, ...]", "shortened"],
    ["f(1); // 3.14...", "shortened"],
    ["f(1); // => a list", "no value"],
    ["f(1); // 0 or 1", "more than a value"],
    ["f(1); // throws if it is negative", "when an error is thrown"],
    ["f(1); // Error: Argument of type 'number' is not assignable", "type checker"],
    ["f(n); // 2", "what n is"],
    ["f(Math.random()); // 2", "chance"],
    ["f(prompt()); // 2", "depends on prompt"],
    ["f(1).then(console.log); // 2", "printed or"],
    ["f(1; // => 2", "no TypeScript"],
    ["for (const n of [1]) {\n  f(n); // 2\n}", "inside a loop"],
    ["const [a, b] = f(1); // 2", "which variable"],
    ["const f = (n) => n + 1; f(1); // 2", "itself defines"],
    ["> f(1)\n[ [ [Object] ] ]", "shortened"],
    ["> f(1)\nUncaught 'text'", "no Error"],
    [`f(${"[".repeat(5000)}${"]".repeat(5000)}); // 2`, "nested"],
    [`f(${"!".repeat(50000)}1); // 2`, "nested"],
  ])("is left out: %#", ([code, reason]) => {
    expect(read(code)).toMatchObject({
      tabs: [],
      leftOut: [{ place: { line: 4 }, reason: expect.stringContaining(reason) }],
    });
  });
});

test.for([
  ["const a = f();\na.add();\ng(); // 1\na.size; // 1", [["const a = f()", "a.add()", "a.size"], ["g()"]]],
  [
    "const a = 1;\nf(a); // 1\nconst a = 2;\nf(a); // 2",
    [
      ["const a = 1", "f(a)"],
      ["const a = 2", "f(a)"],
    ],
  ],
  ["const a = f(); // 1", [["const a = f()", "a"]]],
  ["const a = f();\n// a => 1", [["const a = f()", "a"]]],
  ["next(); // 1\nnext(); // 2", [["next()", "next()"]]],
  ["add(1);\ntotal(); // 1", [["add(1)", "total()"]]],
  ["f(-1); // not allowed\nf(1); // 1", [["f(1)"]]],
  ["const twice = (n) => 2 * n;\nf(twice); // 1", [["const twice = (n) => 2 * n", "f(twice)"]]],
  ["function f(n: number) {\n  // TODO\n}\nf(1); // 1", [["f(1)"]]],
  ["import { fetch } from './mine';\nfetch(1); // 1", [["fetch(1)"]]],
  ["const a = f();\na.add(unknown);\na.size; // 1", []],
  ["const a = f();\n...\na.size; // 1", []],
])("%j makes these contexts", ([code, contexts]) => {
  expect(codeByContext(code)).toEqual(contexts);
});

test.for([
  ["a.html", "<p>f(0); // 0</p>\n<pre>\n<b>&gt; </b>f(1)\n2\n</pre>", 3],
  ["a.md", "> f(0)\n> 0\n\n- Like this:\n\n  ```js\n  f(1); // 2\n  ```", 7],
  ["a.md", `${fenced("f(0) // 2", "python")}\n    f(1); // 2`, 7],
  ["a.md", "<pre><code>f(1); // =&gt; 2</code></pre>", 1],
  ["a.txt", "Like this:\n> f(1)\n2\n\nGood luck.", 2],
])("%s has its example found, with its line", ([file, text, line]) => {
  expect(casesIn(readExamples(file, text))).toEqual([{ line, expression: "f(1)", return: "2" }]);
});

test("whatever Node prints of a value is read back as that value", () => {
  const values = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    stringUnit: "grapheme",
    maxDepth: 3,
  });
  fc.assert(
    fc.property(values, (value) => {
      const printed = inspect(value, { depth: null, maxArrayLength: null });
      const { value: written, rest } = readPrintedValue(printed);
      expect([inspect(new Function(`return ${written.return}`)(), { depth: null }), rest]).toEqual([
        printed,
        "",
      ]);
    }),
  );
});

test("any text gives a testplan that opens", () => {
  const unit = fc.constantFrom(
    ..."\n\n\n ()[]{},;`'",
    "\n> ",
    "\n... ",
    "f(1)",
    "\nf(a);",
    "\nconst a = f()",
    "a.b",
    " // ",
    "\n// ",
    "=> ",
    "2",
    "'x'",
    "throws ",
    "Uncaught Error: ",
    "console.log",
    "Point { x: 1 }",
    "prints ",
    "undefined",
    "import ",
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: "max" }), (code) => {
      const draft = read(`${code}\ng(); // 1`);
      if (draft.tabs.length > 0)
        expect(casesOf(readPlan(textOfLines(draftLines(draft)), "plan.yaml", "."))).toHaveLength(
          casesIn(draft).length,
        );
    }),
  );
});

test("an imported statement accepts what its examples show, and nothing else", async () => {
  const session =
    "> const p = at(\n... 1)\nundefined\n> [p, { s: new Set([p]) }, new Map([['k', p]])]\n[\n  Point { x: 1 },\n  { s: Set(1) { Point { x: 1 } } },\n  Map(1) { 'k' => Point { x: 1 } }\n]\n> at(-1)\nUncaught RangeError: low";
  const right = `class Point { constructor(public x: number) {} }
    function at(x: number) { if (x < 0) throw new RangeError("low"); return new Point(x); }
    const bits = (n: number) => n.toString(2), size = () => 2;`;
  const wrong = right
    .replace("new Point(x)", "({ x })")
    .replace("Range", "")
    .replace("(2)", "()")
    .replace("=> 2", '=> "2"');
  const statement =
    fenced(session, "") + fenced("console.log(bits(5)); // 101\nsize(); // 2\nsize(1); // [1, …]");
  const folder = folderWith({ "a.md": statement, "right.ts": right, "wrong.ts": wrong });
  const options = { cwd: folder.root };
  expect(await judge(["import", "a.md", "--output", "plan.yaml"], options)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^a\.md:\d+: left out: the result is shortened.*\n$/),
  });
  expect(await reportOf(["plan.yaml", "right.ts"], options)).toMatchObject({
    accepted: true,
    score: { earned: 4 },
  });
  expect((await reportOf(["plan.yaml", "wrong.ts"], options)).score).toEqual({ earned: 0, possible: 4 });
});

test("too much code is refused, but does not keep doctests from being imported", async () => {
  const code = fenced("f(1); // 2\n".repeat(20_000));
  const options = { cwd: folderWith({ "a.md": code, "b.md": `>>> f(1)\n2\n\n${code}` }).root };
  expect(await judge(["import", "a.md"], options)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("200000 characters"),
  });
  expect(await judge(["import", "b.md"], options)).toMatchObject({ exitCode: 0, stderr: "" });
});
