import { expect, test } from "vitest";
import { grade, planOf, returns, run } from "../testing/command.ts";
import { atBothLevels } from "../testing/levels.ts";

const SUM = "console.log(lines.reduce((sum, line) => sum + Number(line), 0));";
const READERS = {
  prompt: `const lines = []; for (let line; (line = prompt("Next?")) !== null; ) lines.push(line); ${SUM}`,
  "descriptor 0": `const lines = require("fs").readFileSync(0, "utf8").split("\\n"); ${SUM}`,
  "/dev/stdin": `import fs from "fs"; const lines = fs.readFileSync("/dev/stdin", "utf8").split("\\n"); ${SUM}`,
  "process.stdin": `let text = ""; process.stdin.on("data", (part) => (text += part)).on("end", () => { const lines = text.split("\\n"); ${SUM} });`,
  readline: `import { createInterface } from "readline"; const lines = []; for await (const line of createInterface({ input: process.stdin })) lines.push(line); ${SUM}`,
  "readline's questions": `import { createInterface } from "readline/promises"; const reader = createInterface({ input: process.stdin });
    const lines = [await reader.question(""), await reader.question("")]; reader.close(); ${SUM}`,
  "questions with a pause between them": `import { createInterface } from "readline/promises"; const reader = createInterface({ input: process.stdin });
    reader.on("close", () => process.exit()); const lines = [await reader.question("")]; await new Promise((go) => setTimeout(go, 30));
    lines.push(await reader.question("")); ${SUM}`,
  "an interface for each question": `import readline from "readline";
    const ask = () => new Promise((resolve) => { const reader = readline.createInterface(process.stdin); reader.question("", (line) => { reader.close(); resolve(line); }); });
    const lines = [await ask(), await ask()]; ${SUM}`,
  "a question and then the other lines": `import { createInterface } from "readline/promises"; const reader = createInterface({ input: process.stdin });
    const lines = [await reader.question("")]; await new Promise((go) => setTimeout(go, 30)); for await (const line of reader) lines.push(line); ${SUM}`,
  "questions, with the answer at the close": `const reader = require("readline").createInterface({ input: process.stdin }), lines = [];
    reader.question("", (a) => setTimeout(() => reader.question("", (b) => lines.push(a, b)), 30)); reader.on("close", () => { ${SUM} });`,
  "one chunk, beside the word question": `({}).question; process.stdin.once("data", (text) => { const lines = String(text).split("\\n"); ${SUM} });`,
  "a file handle": `import { open } from "fs/promises"; const lines = []; for await (const line of (await open("/dev/stdin")).readLines()) lines.push(line); ${SUM}`,
  "fs.promises": `require("fs")["prom" + "ises"].readFile("/dev/stdin", "utf8").then((text) => { const lines = text.split("\\n"); ${SUM} });`,
};

atBothLevels(({ grade }) => {
  test.for(Object.keys(READERS))("a program reads its input through %s", async (way) => {
    const plan = planOf([
      { stdin: "1\n2", stdout: 3 },
      { stdin: "10\n20\n", stdout: "30" },
      { stdin: "1\n1", stdout: "3" },
    ]);
    expect((await grade({ plan, code: READERS[way], name: "mine.js" })).statuses).toEqual([
      "correct",
      "correct",
      "wrong",
    ]);
  });

  test("a program has arguments, stderr and an exit code", async () => {
    const code =
      "if (require.main === module) { console.error(process.argv.slice(2).join('|')); process.exit(3); }";
    const expected = { arguments: ["--help", "two words"], stderr: "--help|two words" };
    const report = await grade({
      plan: planOf([
        { ...expected, exit_code: 3 },
        { ...expected, exit_code: 0 },
      ]),
      code,
    });
    expect(report.statuses).toEqual(["correct", "wrong"]);
    expect(report.cases[0].input).toBe("$ submission --help 'two words'");
  });

  test("calls can follow a program in its context", async () => {
    const plan = planOf([[{ stdin: "Ada", stdout: "hello" }, returns("who()", "Ada")]]);
    const code =
      "const person = prompt();\nsetTimeout(() => console.log('hello'), 5);\nconst who = () => person;";
    expect((await grade({ plan, code })).status).toBe("correct");
  });

  test("each call of a context can bring its own input", async () => {
    const code = `const ask = () => new Promise((resolve) => {
      const reader = require("readline").createInterface(process.stdin);
      reader.question("", (line) => { resolve(line); reader.close(); });
    });`;
    const plan = planOf([["a", "b"].map((line) => ({ ...returns("ask()", line), stdin: line }))]);
    expect((await grade({ plan, code, name: "mine.js" })).status).toBe("correct");
  });

  test("questions get the lines of a long input in order", async () => {
    const numbers = Array.from({ length: 30_000 }, (_, index) => index);
    const code = `import readline from "readline/promises";
      const reader = readline.createInterface({ input: process.stdin }), lines = [];
      while (lines.length < 30_000) lines.push(await reader.question(""));
      console.log(lines.join());`;
    const plan = planOf([{ stdin: numbers.join("\n"), stdout: numbers.join() }], {
      config: { timeLimit: 20 },
    });
    expect((await grade({ plan, code, name: "mine.mjs" })).status).toBe("correct");
  });

  test("files go in and come out", async () => {
    const testCase = (content) => ({
      input_files: [{ path: "in/a.txt", content: "one" }],
      output_files: [{ path: "out.txt", content }],
    });
    const code =
      "import fs from 'fs';\nfs.writeFileSync('out.txt', fs.readFileSync('in/a.txt', 'utf8') + fs.readFileSync('b.txt', 'utf8'));";
    const plan = planOf([
      testCase("one\ntwo"),
      testCase("one"),
      { ...testCase(""), output_files: [{ path: "absent", content: "a" }] },
    ]);
    const report = await grade({ plan, code, exercise: { "workdir/b.txt": "two\n" } });
    expect(report).toMatchObject({
      statuses: ["correct", "wrong", "wrong"],
      hintCodes: [[], ["first-difference"], ["missing-file"]],
    });
  });
});

test("what console prints is what it prints under Node itself", async () => {
  const code = `console.log("%s: %d", "a", 1, new Map([[1, { b: [2n] }]]));
    console.group("g"); console.table([{ a: 1 }]); console.groupEnd(); console.clear();
    console.error(new Set("é😀")); console.info();`;
  const { stdout, stderr } = await run(process.execPath, ["-e", code]);
  expect((await grade({ plan: planOf([{ stdout, stderr }]), code })).status).toBe("correct");
});

test("a count or a group of the console ends with its context", async () => {
  const plan = planOf(Array(2).fill({ expression: "f()", stdout: "a: 1" }));
  const code = "function f() { const { count, group } = console; count('a'); group(); }";
  expect((await grade({ plan, code })).status).toBe("correct");
});
