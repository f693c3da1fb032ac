// Edits run in the child, as any submission does. So a cause is found wherever the code can run.
import { afterAll, describe, expect, test } from "vitest";
import { readExercise } from "../engine/exercise/read.ts";
import { Grader } from "../engine/grader.ts";
import { planOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { REACT, gradeWithPackages } from "../testing/pages.ts";

const warnings = [];
const grader = new Grader({ warn: (text) => warnings.push(text) });
afterAll(() => grader.close().then(() => expect(warnings).toEqual([])));

/** `code` is one file's text, or the files by name with the entry first. */
async function adviceOn(plan, code, given = {}) {
  const unlisted = readExercise(folderWith({ "testplan.yaml": JSON.stringify(plan), ...given }).root);
  const files = Object.entries(typeof code === "string" ? { "mine.js": code } : code).map(([name, text]) => ({
    name,
    text,
  }));
  const { report } = await grader.grade(unlisted, { entry: files[0].name, files });
  expect(report.accepted).toBe(false);
  return { causes: report.causes ?? [], clues: report.clues ?? [] };
}
const placesOf = async (...given) => (await adviceOn(...given)).causes.map(({ line, code }) => [line, code]);

const VOTES = planOf([
  returns("mayVote(17)", false),
  returns("mayVote(18)", true),
  returns("mayVote(40)", true),
]);
const mayVote = (line) => `function mayVote(age) {\n  ${line}\n  return age > 18;\n}`;

describe("a function", () => {
  test.for([
    "console.table([age]);",
    "console.group(); console.count(); console.time();",
    "process.stdout.write(require('node:util').inspect(age));",
    "setTimeout(() => console.log(age), 60000);",
    "require('node:fs').writeFileSync('age.txt', String(age));",
  ])("keeps its cause beside %s", async (line) => {
    expect(await placesOf(VOTES, mayVote(line))).toEqual([[3, "boundary"]]);
  });

  test("keeps its cause above a try-out that leaves a timer", async () => {
    const code = `${mayVote("")}\nsetInterval(() => console.log(mayVote(3)), 5000);`;
    expect(await placesOf(VOTES, code)).toEqual([[3, "boundary"]]);
  });

  test("sees an imported variable change, and may have a default export", async () => {
    const code = {
      "main.js":
        "import raise, { limit } from './law.js';\nraise();\nexport const mayVote = (age) => age > limit;",
      "law.js": "export let limit = 0;\nexport default function raise() { limit = 18; }",
    };
    const { causes } = await adviceOn(VOTES, code);
    expect(causes).toMatchObject([{ file: "main.js", line: 3, code: "boundary" }]);
  });

  test("gets the plan's replies", async () => {
    const plan = planOf([returns("adults()", ["Ada", "Bo"])], {
      config: {
        network: {
          "GET /people": {
            json: [
              { name: "Ada", age: 36 },
              { name: "Bo", age: 18 },
              { name: "Cy", age: 17 },
            ],
          },
        },
      },
    });
    const code = `async function adults() {
  const people = await (await fetch("/people")).json();
  return people.filter(({ age }) => age > 18).map(({ name }) => name);
}`;
    expect(await placesOf(plan, code)).toEqual([[3, "boundary"]]);
  });
});

describe("a program", () => {
  test("with arguments and files, that ends by `process.exit`", async () => {
    const copy = (limit, kept) => ({
      arguments: [limit],
      output_files: [{ path: "kept.txt", content: kept }],
      exit_code: 3,
    });
    const code = `const fs = require("fs");
const all = fs.readFileSync("all.txt", "utf8").split(" ").map(Number);
fs.writeFileSync("kept.txt", all.filter((n) => n < Number(process.argv[2])).join(" ") + "\\n");
try { process.exit(3); } catch { fs.writeFileSync("kept.txt", "caught"); }`;
    const plan = planOf([copy("5", "1 5"), copy("9", "1 5 9"), copy("7", "1 5")]);
    expect(await placesOf(plan, code, { "workdir/all.txt": "1 5 9 12" })).toEqual([[3, "boundary"]]);
  });

  test("that throws in a callback of readline", async () => {
    const code = `const lines = require("readline").createInterface({ input: process.stdin });
lines.on("line", (line) => {
  const words = line.split(" ");
  console.log(words[words.length].toUpperCase());
});`;
    const plan = planOf([
      { stdin: "a b\nc", stdout: "B\nC" },
      { stdin: "x y z", stdout: "Z" },
    ]);
    expect((await placesOf(plan, code))[0][0]).toBe(4);
  });
});

test("a server", async () => {
  const ask = (age, status) => ({ request: `GET /${age}`, response: { status } });
  const code = `require("http").createServer((request, response) => {
  const age = Number(request.url.slice(1));
  response.statusCode = age > 18 ? 200 : 403;
  response.end();
}).listen(3000);`;
  const { causes } = await adviceOn(planOf([ask(17, 403), ask(18, 200), ask(40, 200)]), code);
  expect(causes).toMatchObject([{ line: 3, code: "boundary" }]);
});

describe("a page", () => {
  const press = { statement: 'document.querySelector("button").click()' };

  test("with a classic script", async () => {
    const plan = planOf([[press, returns('texts("p")', ["1"]), press, returns('texts("p")', ["2"])]], {
      language: "typescript",
      config: { page: "index.html" },
    });
    const code = `let count = 0;
document.querySelector("button").addEventListener("click", () => {
  count -= 1;
  document.querySelector("p").textContent = count;
});`;
    const page = '<button>More</button><p>0</p><script src="mine.js"></script>';
    expect(await placesOf(plan, code, { "support/index.html": page })).toEqual([[3, "update"]]);
  });

  test("with a component, whose compiled JSX is never quoted", async () => {
    const shows = (count, text) => [
      { statement: `render(<Stock count={${count}} />)` },
      returns("texts('p')", [text]),
    ];
    const plan = planOf([shows(0, "None"), shows(1, "Some"), shows(7, "Some")], {
      language: "typescript",
      config: REACT,
    });
    const code = `export function Stock({ count }) {
  return <div>{count > 0 ? <p>None</p> : <p title="(">Some</p>}</div>;
}`;
    const { causes } = await gradeWithPackages({ plan, code, name: "mine.jsx", withCauses: true });
    expect(causes).toMatchObject([{ line: 2 }]);
    expect(causes[0].text).not.toContain("$jsx");
  });
});

describe("a suite", () => {
  const suitePlan = (framework, more = []) => ({
    tabs: [{ tab: "t", suite: "votes.test.js", framework }, ...more],
  });
  const testsOf = (head, same, rows) =>
    [
      head,
      'import { mayVote } from "./mine.js";',
      // It keeps the search from taking the tests as plain calls.
      "let unused;",
      ...rows.map(([name, age, may]) => `it("${name}", () => { ${same(`mayVote(${age})`, may)}; });`),
    ].join("\n");
  const toBe = (call, value) => `expect(${call}).toBe(${value})`;
  const ROWS = [
    ["refuses a child", 17, false],
    ["admits a new adult", 18, true],
    ["admits the old", 90, true],
  ];
  const WRONG = `export ${mayVote("")}`;

  test.for([
    ["jest", "", toBe],
    ["vitest", 'import { it, expect } from "vitest";', toBe],
    ["mocha", 'import { expect } from "chai";', (call, value) => `expect(${call}).to.equal(${value})`],
    ["jasmine", "", toBe],
    [
      "node:test",
      'import { it } from "node:test"; import assert from "node:assert";',
      (call, value) => `assert.equal(${call}, ${value})`,
    ],
  ])("under %s", async ([framework, head, same]) => {
    const given = { "votes.test.js": testsOf(head, same, ROWS) };
    const taken = grader.sandbox.takenCount;
    expect(await placesOf(suitePlan(framework), WRONG, given)).toEqual([[3, "boundary"]]);
    // A process for each edit would leave the search only a few tries.
    expect(grader.sandbox.takenCount - taken).toBeLessThan(7);
  });

  test("names the test, and goes on after one that never ends", async () => {
    const code =
      "export function mayVote(age) {\n  for (let year = 0; year < age; year--) {}\n  return age >= 18;\n}";
    const rows = [...ROWS, ["refuses a baby", 0, false]];
    const plan = { ...suitePlan("jest"), config: { timeLimit: 0.3 } };
    const { causes } = await adviceOn(plan, code, { "votes.test.js": testsOf("", toBe, rows) });
    expect(causes).toMatchObject([{ line: 2, text: expect.stringContaining("the test `refuses a child`") }]);
  });

  test("believes no edit that breaks a test which passed, however many there are", async () => {
    const filler = Array.from({ length: 40 }, (_, index) => [`admits ${index}`, 30 + index, true]);
    const rows = [["admits a new adult", 18, true], ...filler, ["contradicts that", 18, false]];
    expect(await placesOf(suitePlan("jest"), WRONG, { "votes.test.js": testsOf("", toBe, rows) })).toEqual(
      [],
    );
  });

  test("believes no edit that mends only one of a function's tests", async () => {
    const code = "export function mayVote(age) {\n  return age % 2 === 1;\n}";
    const rows = [
      ["admits 20", 20, true],
      ["admits 30", 30, true],
      ["refuses 4", 4, false],
      ["refuses 5", 5, false],
    ];
    expect(await placesOf(suitePlan("jest"), code, { "votes.test.js": testsOf("", toBe, rows) })).toEqual([]);
  });

  test("has a cause or a clue for each function that fails", async () => {
    const tests = `import { mayVote, half, later } from "./mine.js";
it("admits a new adult", () => expect([17, 18].map(mayVote)).toEqual([false, true]));
it("halves", () => expect([half(8), half(2)]).toEqual([4, 1]));
it("comes later", () => expect(later()).toBe("done"));`;
    const code = `${WRONG}\nexport const half = (n) => n * 2;\nexport function later() {}`;
    const { causes, clues } = await adviceOn(suitePlan("jest"), code, { "votes.test.js": tests });
    expect([causes.map(({ line }) => line), clues.map((clue) => clue.code)]).toEqual([[3, 5], ["unwritten"]]);
  });

  test("starts each edit without the spies and the fake timers of the last", async () => {
    const head = `if (console.log.mock || setTimeout.clock) throw new Error("left over");
jest.spyOn(console, "log"); jest.useFakeTimers();`;
    const given = { "votes.test.js": testsOf(head, toBe, ROWS) };
    expect(await placesOf(suitePlan("jest"), WRONG, given)).toEqual([[3, "boundary"]]);
  });

  test("learns nothing from a hidden one", async () => {
    const plan = suitePlan("jest", [{ tab: "h", hidden: true, suite: "secret.test.js", framework: "jest" }]);
    const withSecret = (visible, may) => ({
      "votes.test.js": testsOf("", toBe, visible),
      "secret.test.js": testsOf("", toBe, [["secret", 18, may]]),
    });
    const advice = await adviceOn(plan, WRONG, withSecret(ROWS, true));
    expect(advice.causes).toHaveLength(1);
    expect(await adviceOn(plan, WRONG, withSecret(ROWS, false))).toEqual(advice);
    expect(await adviceOn(plan, WRONG, withSecret([ROWS[0]], true))).toEqual({ causes: [], clues: [] });
  });
});

describe("a suite of plain calls", () => {
  const suiteOf = (content, more = {}) => ({
    tabs: [{ tab: "t", suite: { path: "sum.test.js", content }, ...more }],
  });
  const TESTS = `const sumTo = require("./sum");
    describe("sumTo", () => {
      test("small", () => expect(sumTo(3)).toBe(6));
      test.skip("more", () => {
        expect(sumTo(0)).toBe(0);
        expect(sumTo(5)).toEqual(15);
      });
      test("large", () => expect(sumTo(12)).toBe(78));
    });`;
  const sumTo = (body, name = "sumTo") => `function ${name}(n) {\n${body}\n}\nmodule.exports = ${name};`;
  const RIGHT = sumTo("let sum = 0;\nfor (let i = 1; i <= n; i++) sum += i;\nreturn sum;");
  const SHORT = "let sum = 0;\nfor (let i = 1; i < n; i++) sum += i;\nreturn sum;";
  const given = { "solution.js": RIGHT };

  test("quotes a call, and names the tests that the repair mends", async () => {
    const { causes } = await adviceOn(suiteOf(TESTS), sumTo(SHORT), given);
    expect(causes).toMatchObject([{ line: 3, text: expect.stringContaining("`sumTo(3)`") }]);
    expect(causes[0].mends.map((own) => own.case)).toEqual([0, 1, 2]);
  });

  test("gets the clues that need invented calls", async () => {
    const { causes, clues } = await adviceOn(suiteOf(TESTS), sumTo("return String(n).length * 7;"), given);
    expect(causes).toEqual([]);
    expect(clues.map(({ code }) => code)).toContain("smallest-failure");
  });

  test("reaches functions through the module's object", async () => {
    const tests = TESTS.replace("const sumTo", "const math").replaceAll("(sumTo(", "(math.sumTo(");
    const { causes } = await adviceOn(suiteOf(tests), sumTo(SHORT).replace("= sumTo", "= { sumTo }"));
    expect(causes).toMatchObject([{ line: 3, text: expect.stringContaining("`sumTo(3)`") }]);
  });

  test.for([
    ["exports another function under that name", `${sumTo(SHORT, "total")}\nfunction sumTo() { return 0; }`],
    ["remembers something", `${sumTo(`calls++; ${SHORT}`)}\nlet calls = 0;`],
  ])("is run as tests for code that %s", async ([, code]) => {
    const { causes } = await adviceOn(suiteOf(TESTS), code, given);
    expect(causes).toMatchObject([{ line: 3, text: expect.stringContaining("the test `sumTo small`") }]);
  });

  test("gives no call when it is hidden", async () => {
    expect(await adviceOn(suiteOf(TESTS, { hidden: true }), sumTo(SHORT), given)).toEqual({
      causes: [],
      clues: [],
    });
  });
});

test("a cause in a suite asks to try the first test that it mends, by its name", async () => {
  const content = `let unused;
    test("adds up a few small numbers", () => expect(sumTo(3)).toBe(6));
    test("is fast", () => expect(sumTo(400)).toBe(80200));`;
  const plan = { tabs: [{ tab: "t", suite: { path: "sum.test.js", content } }] };
  const code =
    "function sumTo(n) {\n  let sum = 0;\n  for (let i = 1; i < n; i++) sum += i;\n  return sum;\n}";
  const { causes } = await adviceOn(plan, code);
  expect(causes[0].text).toContain("for the test `adds up a few small numbers`");
});

test("a bad value is no cause where the reference fails the same case", async () => {
  // A Python dictionary arrives as a Map, which this teacher has overlooked.
  const plan = { tabs: [{ tab: "t", testcases: [{ expression: 'nameOf({"name": "Al"})', return: "AL" }] }] };
  const code = "function nameOf(person) {\n  return person.name;\n}";
  const withReference = (body) => adviceOn(plan, code, { "solution.js": `const nameOf = (own) => ${body};` });
  expect((await withReference("own.name?.toUpperCase()")).causes).toEqual([]);
  expect((await withReference('own.get("name").toUpperCase()')).causes).toMatchObject([{ line: 2 }]);
});
