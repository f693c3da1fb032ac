import fs from "node:fs";
import path from "node:path";
import { writeFile } from "../files/tree.ts";
import { JUDGE } from "./measure.ts";

/** The files of one folder, and the arguments for Node that grade them there. */
export interface Workload {
  files: Record<string, string | Uint8Array>;
  judge: string[];
  /** The same cases as a vitest suite. */
  suite?: string;
  /** How many submissions share the time. */
  submissions?: number;
}

export const GRADE: string[] = [JUDGE, "grade", "testplan.yaml", "mine.ts"];
export const BATCH: string[] = [JUDGE, "batch", "testplan.yaml", "class", "--out", "out"];

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export function planOf(cases: object[], config: object = {}): string {
  const lines = cases.map((own) =>
    Object.entries(own)
      .map(([key, value], index) => `      ${index ? " " : "-"} ${key}: ${JSON.stringify(value)}\n`)
      .join(""),
  );
  return `config: ${JSON.stringify(config)}\ntabs:\n  - tab: cases\n    testcases:\n${lines.join("")}`;
}

/** Every student's text differs, so that nothing can be remembered from another's. */
export function solution(student: number): string {
  return `export function rotate(words: string[], steps${student}: number): string[] {
  const cut = steps${student} % words.length;
  return [...words.slice(cut), ...words.slice(0, cut)];
}\n`;
}

export function calls(count: number): Workload {
  const cases = range(count).map((index) => {
    const words = range(7).map((place) => `word ${index + place}`);
    return {
      expression: `rotate(${JSON.stringify(words)}, 3)`,
      return: [...words.slice(3), ...words.slice(0, 3)],
    };
  });
  const tests = cases.map(
    (own, index) =>
      `test("${index}", () => expect(${own.expression}).toEqual(${JSON.stringify(own.return)}));`,
  );
  return {
    files: { "testplan.yaml": planOf(cases), "mine.ts": solution(0) },
    judge: GRADE,
    suite: `import { rotate } from "./mine.ts";\n${tests.join("\n")}`,
  };
}

/** The cases of `calls`, run by the judge as a test file. */
export function asSuite(count: number): Workload {
  const { suite, judge } = calls(count);
  const files = {
    "testplan.yaml": "tabs: [{ tab: cases, suite: suite.js }]",
    "suite.js": suite!,
    "solution.ts": solution(1),
  };
  return { files: { ...files, "mine.ts": solution(0) }, judge };
}

export function wholeClass(
  submissions: number,
  textOf: (student: number) => string | Uint8Array = solution,
): Workload {
  const students = range(submissions).map((student) => [`class/${student}.ts`, textOf(student)]);
  return { files: { ...calls(10).files, ...Object.fromEntries(students) }, judge: BATCH, submissions };
}

export const READERS = {
  prompt: "console.log(Number(prompt()) + Number(prompt()));\n",
  readline: `import { createInterface } from "node:readline";
let sum = 0;
for await (const line of createInterface({ input: process.stdin })) sum += Number(line);
console.log(sum);\n`,
};

export function programs(count: number, code: string): Workload {
  const cases = range(count).map((index) => ({ stdin: `${index}\n5\n`, stdout: `${index + 5}\n` }));
  return {
    files: {
      "testplan.yaml": planOf(cases),
      "mine.ts": code,
    },
    judge: GRADE,
  };
}

/** The same submission from every student, each with a text of their own. */
export function classWith({ files }: Workload, submissions: number): Workload {
  const students = wholeClass(submissions, (student) => `${files["mine.ts"]}// ${student}\n`);
  return { ...students, files: { ...students.files, ...files } };
}

/** The bundled exercise with a page. */
export function shoppingList(): Workload {
  const read = (name: string): string => fs.readFileSync(path.join("exercises/shopping-list", name), "utf8");
  const files = Object.fromEntries(
    ["testplan.yaml", "support/index.html", "support/style.css"].map((name) => [name, read(name)]),
  );
  return { files: { ...files, "mine.ts": read("solution.ts") }, judge: calls(1).judge };
}

export function wordGrid(): Workload {
  const exercise = path.resolve("exercises/word-grid");
  return { files: {}, judge: [JUDGE, "grade", exercise, path.join(exercise, "solution.ts")] };
}

/** A hundred generated inputs, for a submission that first computes for this long. */
export function slowTopLevel(milliseconds: number): Workload {
  const files = {
    "testplan.yaml": "- tab: cases\n  generate: { function: rotate, file: inputs.ts, name: inputs }\n",
    "inputs.ts":
      "export const inputs = (fc: any) => fc.tuple(fc.array(fc.string(), { minLength: 1 }), fc.nat(9));\n",
    "solution.ts": solution(0),
    "mine.ts": `for (const end = Date.now() + ${milliseconds}; Date.now() < end; );\n${solution(1)}`,
  };
  return { files, judge: GRADE };
}

/** One returned set of floats, in the opposite order of the expected one. */
export function largeValue(size: number): Workload {
  const plan = `- tab: cases\n  testcases:\n    - expression: halves(${size})\n      return: !expression "{${range(size).map((index) => `${index}.5`)}}"\n`;
  const code =
    "export const halves = (size: number) => new Set(Array.from({ length: size }, (_, index) => size - index - 0.5));\n";
  return { files: { "testplan.yaml": plan, "mine.ts": code }, judge: GRADE };
}

/** Replaces all that is in `folder`, so that no result carries over. */
export function lay({ files }: Workload, folder: string): void {
  for (const name of fs.readdirSync(folder)) fs.rmSync(path.join(folder, name), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFile(path.join(folder, name), content);
}
