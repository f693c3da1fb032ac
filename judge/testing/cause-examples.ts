// Reads the examples under `fixtures/causes/`. "A cause" in reference/contributors/how-to-add.md has their form.
import { format } from "node:util";
import { planOf, returns } from "./command.ts";
import { type Files, project } from "./folders.ts";
import { REACT, html } from "./pages.ts";

interface CauseExample {
  code: string;
  /** Its file, and the line of its heading. */
  where: string;
  isClue: boolean;
  mustFire: boolean;
  kind?: string;
  /** The source of each argument, with commas between them. */
  inputs?: string;
  /** The body of an arrow function of `x` that is right. */
  right?: string;
  lines: string[];
  /** The English text must have these. */
  words: string[];
}

const HEADING = /^([+-])(?: ([a-z-]+):)?(?: (.+?) → (.+))?$/;
const MARK = " ◀";

function examplesIn(file: string): CauseExample[] {
  const examples: CauseExample[] = [];
  let code = "";
  for (const [index, line] of project.read(`fixtures/causes/${file}`).split("\n").entries()) {
    const [, sign, kind, inputs, right] = HEADING.exec(line) ?? [];
    const where = `${file}:${index + 1}`;
    if (/^# [a-z-]+$/.test(line)) code = line.slice(2);
    else if (sign)
      examples.push({
        code,
        where,
        isClue: file === "clues.txt",
        mustFire: sign === "+",
        kind,
        inputs,
        right,
        lines: [],
        words: [],
      });
    else if (line.startsWith("~ ")) examples.at(-1)!.words.push(line.slice(2));
    else if (!line.startsWith("//")) examples.at(-1)?.lines.push(line);
  }
  return examples;
}

export const CAUSE_EXAMPLES = project.list("fixtures/causes").flatMap(examplesIn);

/** What the right function does with one input, as a case expects it. */
function expectationOf(right: string, input: unknown): object {
  let stdout = "";
  const log = (...values: unknown[]) => void (stdout += `${format(...values)}\n`);
  const solution = new Function("console", `return (x) => ${right}`)({ log });
  try {
    const value = solution(structuredClone(input));
    return stdout ? { stdout } : { return: value };
  } catch (error) {
    return { exception: (error as Error).message };
  }
}

const COUNTER = '<form><button id="up">More</button></form><p class="count">0</p>';
const SCRIPT = '<script src="mine.js"></script>';
const CLICK = [
  { statement: 'await user.click(screen.getByRole("button", { name: "More" }))' },
  returns('texts(".count")', ["1"]),
];

function exerciseFor({ kind, inputs, right }: CauseExample): Files {
  const plan = (contexts: object[], config: object) => ({
    "testplan.yaml": JSON.stringify(planOf(contexts, { language: "javascript", config })),
  });
  if (kind === "component")
    return plan([[{ statement: "render(<Counter />)" }, ...CLICK]], { page: "blank", ...REACT });
  if (kind?.startsWith("page"))
    return {
      ...plan([CLICK], { page: "index.html" }),
      "support/index.html": kind === "page" ? html(COUNTER + SCRIPT) : html(COUNTER, SCRIPT),
    };
  if (!right) return plan([returns("f(1)", 1)], kind === "types" ? { typecheck: "error" } : {});
  const cases = new Function(`return [${inputs}]`)().map((input: unknown) => ({
    ...(kind === "program" ? { stdin: input } : { expression: `f(${JSON.stringify(input)})` }),
    ...expectationOf(right, input),
  }));
  return {
    ...plan(cases, { timeLimit: 0.2 }),
    ...(kind === "starter" && { "starter.js": "function f(x) { return 0; }" }),
    ...(kind !== "program" && { "solution.js": `export const f = (x) => ${right};` }),
  };
}

function namesFor({ kind, right }: CauseExample): string[] {
  if (kind === "component") return ["mine.jsx"];
  if (kind === "ts" || kind === "types") return ["mine.ts"];
  return kind || right ? ["mine.js"] : ["mine.js", "mine.ts"];
}

function sourceOf({ kind, right, lines }: CauseExample): string[] {
  if (kind === "component")
    return ['import { useState } from "react";', "export function Counter() {", ...lines, "}"];
  return right && kind !== "file" && kind !== "program" ? ["function f(x) {", ...lines, "}"] : lines;
}

/** The exercise, and the submission under each name that it is graded with. `line` is the one that is marked. */
export function setUpExample(example: CauseExample) {
  const lines = sourceOf(example);
  return {
    exercise: exerciseFor(example),
    names: namesFor(example),
    text: lines.join("\n").replace(MARK, ""),
    line: lines.findIndex((line) => line.endsWith(MARK)) + 1,
  };
}
