import { expect, test } from "vitest";
import { grade, planOf } from "../../testing/command.ts";
import { atBothLevels } from "../../testing/levels.ts";

const [OK, WRONG] = ["correct", "wrong"];
const name = "mine.mjs";
const READLINE = `import readline from "readline/promises";
  const reader = readline.createInterface({ input: process.stdin, output: process.stdout });
  const ask = (text) => reader.question(text);`;
const ASKERS = {
  prompt: "const ask = prompt;",
  "readline's promises": READLINE,
  "readline without an output": READLINE.replace(", output: process.stdout", ""),
  "readline's callback": `const reader = require("readline").createInterface(process.stdin, process.stdout);
    const ask = (text) => new Promise((go) => reader.question(text, go));`,
  "readline's prompt": `const reader = require("readline").createInterface(process.stdin, process.stdout);
    const lines = reader[Symbol.asyncIterator]();
    const ask = async (text) => (reader.setPrompt(text), reader.prompt(), (await lines.next()).value);`,
  "prompt-sync": `import create from "prompt-sync"; const ask = create({ sigint: true });`,
  "readline-sync": `import { question as ask } from "readline-sync";`,
};
const TALK = `console.log("é"); const a = await ask("Één? "), b = await ask("Two? "); console.log(a + b); process.exit();`;
const actuals = ({ cases }) => cases.map(({ checks }) => checks?.[0].actual);

test.for(Object.keys(ASKERS))("%s passes with every prompt or with none, but not both", async (way) => {
  const [every, none] = ["é\nÉén? Two? aë\n", "é\naë\n"];
  const read = (...outputs) =>
    grade({
      plan: planOf(outputs.map((stdout) => ({ stdin: "a\në", stdout }))),
      code: ASKERS[way] + TALK,
      name,
    });
  const [mostlyEvery, mostlyNone] = [await read(none, every, every), await read(every, none, none)];
  for (const report of [mostlyEvery, mostlyNone]) expect(report.statuses).toEqual([WRONG, OK, OK]);
  expect([actuals(mostlyEvery)[0], actuals(mostlyNone)[0]]).toEqual([every, none]);
});

test("a tie goes to the output as printed, which may hold some prompts only", async () => {
  const plan = planOf(["x", "A? B? x", "B? x"].map((stdout) => ({ stdin: "x", stdout })));
  const code = `${READLINE} const a = prompt("A? "); void ask("B? "); console.log(a);`;
  expect((await grade({ plan, code, name })).statuses).toEqual([WRONG, WRONG, OK]);
});

test("the visible cases do not show which reading a hidden case chose", async () => {
  const plan = planOf([
    { stdin: "1", stdout: "other" },
    { stdin: "2", stdout: "N? 2" },
  ]);
  plan.tabs[0].contexts[1].hidden = true;
  const report = await grade({ plan, code: `console.log(prompt("N? "));` });
  expect([report.statuses, actuals(report)[0]]).toEqual([[WRONG, OK], "1\n"]);
});

test("a custom check follows the reading", async () => {
  const stdout = { oracle: "custom_check", data: "", file: "check.ts", name: "check" };
  const exercise = { "check.ts": String.raw`export const check = ({ actual }: any) => actual === "N? 1\n";` };
  const report = await grade({
    plan: planOf([{ stdin: "1", stdout }]),
    exercise,
    code: `console.log(prompt("N? "));`,
  });
  expect([report.statuses, actuals(report)]).toEqual([[OK], ["N? 1\n"]]);
});

test("a prompt belongs to the call that asked", async () => {
  const cases = [1, 2, 3].map((n) => ({
    expression: `f(${n})`,
    return: n,
    stdout: n === 2 ? { data: "2?\n" } : "",
  }));
  const code = String.raw`function f(n: number) { if (n === 2) prompt(n + "?\n"); return n; } prompt("load");`;
  expect((await grade({ plan: planOf(cases), code })).statuses).toEqual([OK, OK, OK]);
});

test("prompts past the limit on output cost only the reading that has them", async () => {
  const code = `for (let n = 0; n < 5000; n++) prompt("?".repeat(2000)); console.log("done");`;
  expect((await grade({ plan: planOf([{ stdin: "", stdout: "done" }]), code })).statuses).toEqual([OK]);
});

test("prompt-sync has defaults, hidden answers and an end", async () => {
  const code = `const ask = require("prompt-sync")();
    console.log(ask("a", "x"), ask("b", { value: "y" }), ask({ ask: "c", echo: "*" }), ask.hide("d"), ask("e"));`;
  const plan = planOf([{ stdin: "\n\n3\n4", stdout: "abcdex y 3 4 null" }]);
  expect((await grade({ plan, code, name })).statuses).toEqual([OK]);
});

atBothLevels(({ grade }) => {
  test("readline-sync checks answers, and has keys and menus", async () => {
    const code = `import io from "readline-sync";
      const answers = [io.questionInt("Int? "), io.questionFloat(), io.question("", { defaultInput: "d" }), io.keyInYN("Sure?"),
        io.keyInSelect(["a", "b"]), io.keyInPause(), io.question("", { hideEchoBack: true }), io.prompt({ limit: ["go"] }), io.question().length];
      console.log(answers.join()); if (io.question() === "") io.questionInt();`;
    const stdin = `x\n4\n1.5\n\nyes\n9\n2\n\n secret \nstop\ngo\n${"é€".repeat(1000)}\n`;
    const stdout = "4,1.5,d,true,1,,secret,go,2000";
    const report = await grade({
      plan: planOf([
        { stdin: `${stdin}more`, stdout },
        { stdin, stdout },
      ]),
      code,
      name,
    });
    expect(report.statuses).toEqual([OK, "runtime error"]);
    expect(JSON.stringify(report.cases[1])).toContain("the input has ended");
  });
});
