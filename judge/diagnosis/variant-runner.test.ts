import { afterAll, describe, expect, test } from "vitest";
import { compile } from "../compile/compile.ts";
import { readSnippet } from "../compile/snippet.ts";
import { Tsc } from "../compile/tsc/tsc.ts";
import { Scratch } from "../processes/scratch.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { editableFiles } from "./editable-file.ts";
import { VariantRunner } from "./variant-runner.ts";

const scratch = new Scratch();
const sandbox = new Sandbox(scratch, () => {});
const tools = {
  scratch,
  sandbox,
  tsc: new Tsc(scratch),
  confinement: sandbox.confinement(),
  signal: new AbortController().signal,
};
afterAll(() => Promise.all([sandbox.close(), scratch.close()]));

const CODE = `function probe() {
  "edit";
  console.count();
  console.log(require("fs").readdirSync(".").length, typeof leaked, prompt());
  return [[3, 1].sort().join(), Math.max(1, 2), JSON.stringify({}), typeof setTimeout];
}`;

const call = (source) => ({
  kind: "step",
  describeResult: true,
  action: { ...readSnippet(source, { givesValue: true, mustThrow: false }), namespace: "submission" },
});
const AS_FUNCTION = { code: CODE, action: call("probe()") };
const AS_PROGRAM = { code: `${CODE}\nconsole.log(probe());`, action: { kind: "program", arguments: [] } };

/** Runs the code with each of these texts in the place of `"edit"`. */
async function runEach(texts, { code, action } = AS_FUNCTION) {
  const sources = { entry: "mine.js", files: [{ name: "mine.js", text: code }] };
  const { program } = await compile(sources, tools, { library: { modules: [], packages: { names: [] } } });
  const [file] = editableFiles(program);
  const start = file.text.indexOf('"edit"');
  const variants = texts.map((text) => [{ module: file.name, splices: [{ start, end: start + 6, text }] }]);
  const runner = new VariantRunner(program, [file], { sandboxContext: tools, memoryLimit: 128 });
  const taken = sandbox.takenCount;
  const context = { files: [], cases: [{ action, cpuSeconds: 1, stdin: "first\nsecond\n" }] };
  const runs = await runner.run(variants, [{ context, steps: 1000 }]).finally(() => runner.close());
  return { runs: runs.map(([run]) => run?.cases[0]), processes: sandbox.takenCount - taken };
}

const ENDLESS = "while (true) /*$loop*/";
const UNDONE = [
  "Array.prototype.sort = Math.max = JSON.stringify = () => 0",
  "delete Array.prototype.join",
  "leaked = 1; process.exitCode = 4; prompt()",
  "console.group(); console.count()",
  "require('fs').writeFileSync('left.txt', '')",
  "setInterval(() => console.log('late'), 5)",
  "setTimeout(() => { throw new Error('late'); })",
  "Promise.reject(new Error('unhandled'))",
  "try { process.exit(2); } finally { console.log('after'); leaked = 1; }",
  `for (;;) /*$loop*/ try { ${ENDLESS}; } catch { console.log('caught'); }`,
  `${ENDLESS} console.log('x'.repeat(500))`,
  "return new Promise(() => {})",
  "}",
];
const FATAL = [
  "Object.freeze(Array.prototype)",
  "process.on('exit', () => console.log('bye')); process.exit(1)",
  "require('fs').closeSync(1)",
  "require('fs').writeSync(3, 'nonsense\\n')",
  "const all = []; while (true) all.push(new Array(1e6).fill(1))",
];

describe.for([
  ["a function", AS_FUNCTION],
  ["a program", AS_PROGRAM],
])("a variant of %s", ([, kind]) => {
  const CLEAN = "default: 1\n0 undefined first\n";

  test("changes nothing for the next, which gets the same process", async () => {
    const { runs, processes } = await runEach(["", ...UNDONE.flatMap((text) => [text, ""])], kind);
    expect(runs[0].stdout).toContain(CLEAN);
    for (const [index, text] of UNDONE.entries()) expect(runs[2 * index + 2], text).toEqual(runs[0]);
    expect(processes).toBe(1);
  });

  test.for(FATAL)("leaves the next a new process after %s", async (text) => {
    const { runs, processes } = await runEach(["", text, ""], kind);
    expect([runs[2], processes]).toEqual([runs[0], 2]);
    expect(runs[2].stdout).toContain(CLEAN);
  });
});

test("a server of one variant is gone for the next", async () => {
  const listen = "return new Promise((done) => require('http').createServer().listen(3000, () => done(1)))";
  const { runs, processes } = await runEach([listen, listen]);
  expect([runs[1].ending, processes]).toEqual([{ kind: "returned", value: 1 }, 1]);
});

test("a run ends at the moment of its exit or its last step", async () => {
  const { runs } = await runEach([
    "console.log('before'); try { process.exit(2); } finally { console.log('after'); }",
    `try { ${ENDLESS}; } catch { console.log('caught'); }`,
    "}",
  ]);
  expect(runs).toEqual([
    { ending: { kind: "exited", code: 2 }, stdout: "before\n" },
    { ending: { kind: "endless" } },
    undefined,
  ]);
});

test("a variant has the guards of a submission", async () => {
  const { runs } = await runEach(["require('v8').setFlagsFromString('')", "process.kill(process.pid, 0)"]);
  expect(runs.map(({ ending }) => ending.thrown.message)).toEqual([
    "Changing V8's flags is not allowed in this exercise",
    "Sending signals is not allowed in this exercise",
  ]);
});

test("chance and the date are the same in every run", async () => {
  const text = "return [Math.random(), Date.now()]";
  const kind = { ...AS_FUNCTION, code: `${CODE}\nconst later = Math.random;` };
  expect((await runEach([text], kind)).runs).toEqual((await runEach([text], kind)).runs);
});

test("unsound code costs the later variants nothing", async () => {
  const { runs } = await runEach([...Array(20).fill("continue"), "return 1"]);
  expect(runs.at(-1).ending).toEqual({ kind: "returned", value: 1 });
});

test("variants that each spoil a process get fewer runs", async () => {
  const { runs } = await runEach(Array(100).fill("Object.freeze(Array.prototype)"));
  const count = runs.filter(Boolean).length;
  expect([count > 10, count < 100, runs.slice(0, count).every(Boolean)]).toEqual([true, true, true]);
});
