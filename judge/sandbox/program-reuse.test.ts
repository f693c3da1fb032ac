// Programs share a process where they can, and none may notice.
import { expect, onTestFinished, test, vi } from "vitest";
import { readExercise } from "../engine/exercise/read.ts";
import { withGrader } from "../engine/grader.ts";
import { readSubmission } from "../hand-in/read.ts";
import { planOf, returns, run, setUp } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { atBothLevels } from "../testing/levels.ts";
import { Sandbox } from "./sandbox.ts";

const INPUTS = ["1\nleft over\n", "22\n", "", "4444\n55555\nmore\n"];
const FIRST_LINE = "const line = require('fs').readFileSync(0, 'utf8').split('\\n')[0];";
const READER =
  "const reader = require('readline').createInterface({ input: process.stdin, output: process.stdout });";

const PROGRAMS = {
  "reads only a part of its input":
    "const one = Buffer.alloc(1); console.log(require('fs').readSync(0, one), one[0]);",
  "looks at the file of its input":
    "const fs = require('fs'), all = Buffer.alloc(40); console.log(fs.fstatSync(0).size, fs.readSync(0, all, 0, 40, 0));",
  "stops listening half-way": `${READER} reader.once("line", (line) => { console.log(line); reader.close(); });`,
  "leaves a loop over its lines": `${READER} (async () => { for await (const line of reader) { console.log(line); break; } })();`,
  "sets up its stream":
    "console.log(process.stdin.readableEncoding, process.stdin.bytesRead, process.stdin.fd, process.stdin.listenerCount('data')); process.stdin.setEncoding('hex').on('data', console.log);",
  "destroys its stream":
    "process.stdin.once('data', (text) => { console.log(String(text)); process.stdin.destroy(); });",
  "pipes its input": "process.stdin.pipe(process.stdout);",
  "sets its exit code": `${FIRST_LINE} console.log(process.exitCode); if (line === "1") process.exitCode = 3;`,
  exits: `${FIRST_LINE} if (line === "22") process.exit(4); console.log(line);`,
  "prints as it exits": `${FIRST_LINE} if (line !== "22") process.on("exit", (code) => { console.log("bye", code); process.exitCode = 5; });`,
  "goes on before it exits": `process.once("beforeExit", () => require("fs").readdir(".", () => console.log("again")));`,
  "leaves globals": `console.log(typeof count, [].left, Math.left, Error.stackTraceLimit); count = Array.prototype.left = Math.left = Error.stackTraceLimit = 1;`,
  "changes process": `console.log(process.env.LEFT, process.left, process.argv.length); process.env.LEFT = process.left = 1; process.argv.push(1);`,
  "changes its streams": `console.log(process.stdin.left, process.stdout.left); process.stdin.__proto__.left = process.stdout.__proto__.left = 1;`,
  "replaces console.log": `const { log } = console; console.log = (text) => log(text + "!"); console.log("a");`,
  counts: `console.count(); console.group(); console.log(RegExp.$1); /(a)/.test("a");`,
  "writes a file": `const fs = require("fs"); console.log(fs.existsSync("left")); fs.writeFileSync("left", "");`,
  "leaves a timer that keeps nothing alive": `setTimeout(() => console.log("late"), 150).unref(); console.log("a");`,
};

atBothLevels(({ grade }) => {
  test.for(Object.keys(PROGRAMS))("a program that %s does as under a new Node", async (what) => {
    const cases = [];
    for (const stdin of INPUTS) cases.push({ stdin, ...(await underNode(PROGRAMS[what], stdin)) });
    const plan = planOf(cases, {
      config: { diagnosis: "off", stdout: { normalizeTrailingNewlines: false } },
    });
    const report = await grade({ plan, code: PROGRAMS[what], name: "mine.js" });
    expect(report.cases.filter(({ status }) => status !== "correct")).toEqual([]);
  });

  test("input reaches no later context, whether that is a program or a call", async () => {
    const code = "const next = () => prompt() ?? 'none'; if (require.main === module) console.log(next());";
    const plan = planOf([
      { stdin: "a\nb\nc", stdout: "a" },
      returns("next()", "none"),
      { ...returns("next()", "d"), stdin: "d\ne" },
      { stdout: "none" },
      { stdin: "f", stdout: "f" },
    ]);
    expect((await grade({ plan, code, name: "mine.js" })).status).toBe("correct");
  });

  test("readline-sync forgets its options", async () => {
    const code = `const { question, setDefaultOptions } = require("readline-sync");
      console.log(question("")); setDefaultOptions({ defaultInput: "left" });`;
    const plan = planOf(Array(2).fill({ stdin: "\n", stdout: "\n" }));
    expect((await grade({ plan, code, name: "mine.js" })).status).toBe("correct");
  });
});

const known = new Map();

async function underNode(code, stdin) {
  const key = JSON.stringify([code, stdin]);
  if (!known.has(key)) {
    const folder = folderWith({ "mine.cjs": code, input: stdin });
    const { stdout, exitCode } = await run("/bin/sh", ["-c", '"$0" mine.cjs < input', process.execPath], {
      cwd: folder.root,
    });
    known.set(key, { stdout, exit_code: exitCode });
  }
  return known.get(key);
}

test.for([
  ["prompt", "console.log(prompt());", 1],
  ["readFileSync", `${FIRST_LINE} console.log(line);`, 1],
  ["readline", `${READER} reader.question("", (line) => { console.log(line); reader.close(); });`, 1],
  ["prompt-sync", "console.log(require('prompt-sync')()());", 1],
  ["readline-sync", "console.log(require('readline-sync').question(''));", 1],
  ["a timer", "setTimeout(() => console.log(prompt()));", 3],
  ["its own age", "process.uptime(); console.log(prompt());", 3],
])("three runs of a program with %s take the right number of processes", async ([, code, count]) => {
  const plan = planOf(["a", "b", "c"].map((text) => ({ stdin: text, stdout: text })));
  const [folder, file] = setUp({ plan, code, name: "mine.js" });
  await withGrader({}, async (grader) => {
    await grader.level();
    const take = vi.spyOn(Sandbox.prototype, "take");
    onTestFinished(() => take.mockRestore());
    const { report } = await grader.grade(readExercise(folder), await readSubmission(file));
    expect([report.status, take.mock.calls.length]).toEqual(["correct", count]);
  });
});
