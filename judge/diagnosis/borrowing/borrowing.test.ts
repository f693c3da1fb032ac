import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readExercise } from "../../engine/exercise/read.ts";
import { Grader } from "../../engine/grader.ts";
import { folderWith } from "../../testing/folders.ts";
import { NO_SURCHARGE, POSTAGE, TERSE_POSTAGE, planFor, rejected } from "../../testing/function-task.ts";
import { VariantRunner } from "../variant-runner.ts";

const SECRETS = /9157|SURCHARGE|postage|grams|parcels|% 7|borrowed/;
const withLine = (line) => NO_SURCHARGE.toSpliced(5, 0, line);

describe("a borrowed statement", () => {
  test.for(["en", "nl"])("shows where a case is missing, and nothing more, in %s", async (language) => {
    const options = { config: { diagnosis: "fix" }, flags: ["--lang", language] };
    const { places, causes } = await rejected(POSTAGE, NO_SURCHARGE, options);
    expect(places).toEqual([[4, "missing-case"]]);
    expect(causes[0].text).toMatch(/`sum \+= items\[i\] \* 2`.* `f\(\[3\]\)`\.$/);
    expect(JSON.stringify(causes)).not.toMatch(SECRETS);
  });

  test("shows where a step is missing", async () => {
    const solution = POSTAGE.solution.with(5, "postage = (postage * 31 + grams) % SURCHARGE;");
    const { places } = await rejected({ ...POSTAGE, solution }, NO_SURCHARGE);
    expect(places).toEqual([[4, "missing-statement"]]);
  });

  test("shows a wrong condition as that, and not as something that is missing", async () => {
    const lines = NO_SURCHARGE.toSpliced(4, 0, "if (items[i] > 9) sum += 9157;");
    expect((await rejected(POSTAGE, lines)).places).toEqual([[5, "condition"]]);
  });

  test("comes from an alternative too, whatever is wrong with the others", async () => {
    expect((await rejected(TERSE_POSTAGE, NO_SURCHARGE)).causes).toEqual([]);
    const exercise = {
      "alternatives/a-binary.js": new Uint8Array([0, 1, 0, 255, 0]),
      "alternatives/b-unfinished.ts": "export function f( {",
      "alternatives/c-imports.js": 'import { f } from "./gone.js";',
      "alternatives/d-wrong.js": "function f(xs) { let n = 1; while (n) n++; return n; }",
      "alternatives/loop/main.js": POSTAGE.solution.join("\n"),
    };
    expect((await rejected(TERSE_POSTAGE, NO_SURCHARGE, { exercise })).places).toEqual([[4, "missing-case"]]);
  });

  test("does not take the place of the student's work", async () => {
    const solution = ["function f(xs) {", "if (!xs) throw 1;", "return new Set(xs).size * 9157;", "}"];
    const task = { solution, calls: [[[1, 1, 2]], [[4]], [[5, 6, 5, 7]], [[3, 3]], [[2, 8, 9]]] };
    expect((await rejected(task, NO_SURCHARGE)).causes).toEqual([]);
    expect((await rejected(task, ["function f(xs) {", "return xs.length;", "}"])).causes).toEqual([]);
  });
});

describe("a submission", () => {
  test("finds nothing of a borrowed statement in the text of its own function", async () => {
    // It would lose its cause if it did.
    const lines = withLine("sum *= Number(!/91[5]7|% [7]/.test(`${f}`));");
    expect((await rejected(POSTAGE, lines)).places).toEqual([[4, "missing-case"]]);
  });

  test.for([
    "try { sum += 0; } catch (error) { console.log(error.stack); }",
    "require('node:fs').writeFileSync('kept.txt', String(f));",
    "sum += 0 * f['con' + 'structor']('return 1')();",
  ])("borrows nothing if it has %s", async (line) => {
    const { causes, clues } = await rejected(POSTAGE, withLine(line));
    expect(causes).toEqual([]);
    expect(clues).not.toEqual([]);
    expect(JSON.stringify(clues)).not.toMatch(SECRETS);
  });

  test("meets a borrowed statement only in a runner that does nothing else, and that is closed", async () => {
    const [run, close] = ["run", "close"].map((name) => vi.spyOn(VariantRunner.prototype, name));
    const grader = new Grader();
    onTestFinished(() => (vi.restoreAllMocks(), grader.close()));
    const files = {
      "testplan.yaml": JSON.stringify(planFor(POSTAGE)),
      "solution.js": POSTAGE.solution.join("\n"),
    };
    const sources = { entry: "mine.js", files: [{ name: "mine.js", text: NO_SURCHARGE.join("\n") }] };
    await grader.grade(readExercise(folderWith(files).root), sources);
    const variants = run.mock.calls.flatMap(([all], at) =>
      all.map((own) => ({ runner: run.mock.contexts[at], text: JSON.stringify(own) })),
    );
    const runners = new Set(variants.filter(({ text }) => SECRETS.test(text)).map(({ runner }) => runner));
    expect(runners.size).toBe(1);
    expect(
      variants.filter(({ runner, text }) => runners.has(runner) && !text.includes("function $key")),
    ).toEqual([]);
    expect(close.mock.contexts).toContain([...runners][0]);
  });
});
