// A build is often run by another Node than the one that made it. OTHER_NODES lists binaries to try, as PATH does.
import path from "node:path";
import { describe, expect, test } from "vitest";
import { casesIn } from "./report/report.ts";
import { COMMAND, planOf, returns, run, setUp } from "./testing/command.ts";
import { atBothLevels } from "./testing/levels.ts";

const NODES = [process.execPath, ...(process.env.OTHER_NODES?.split(path.delimiter) ?? [])];

const FUNCTION = {
  plan: {
    config: { typecheck: "error" },
    tabs: [
      {
        tab: "t",
        testcases: [returns("double(2)", 4)],
        generate: { function: "double", file: "inputs.ts", name: "numbers", count: 20 },
      },
    ],
  },
  exercise: {
    "solution.ts": "export const double = (n: number): number => 2 * n;",
    "inputs.ts": "export const numbers = (fc: any) => fc.tuple(fc.nat(1000));",
  },
};
const PROGRAM = {
  plan: planOf([
    { stdin: "2\n2\n", stdout: "4\n" },
    { stdin: "3\n4\n", stdout: "7\n" },
  ]),
};
const programWith = (operator) => `import readline from "node:readline";
  const numbers: number[] = [];
  for await (const line of readline.createInterface({ input: process.stdin })) numbers.push(Number(line));
  console.log(numbers[0] ${operator} numbers[1]);`;

const [OK, WRONG] = ["correct", "wrong"];
const ATTEMPTS = [
  ["a right function", FUNCTION, "export const double = (n: number) => n + n;", OK, [OK, OK]],
  [
    "a function that fails a generated case",
    FUNCTION,
    "export const double = (n: number) => n * n;",
    WRONG,
    [OK, WRONG],
  ],
  [
    "a type error",
    FUNCTION,
    "export const double = (n: number): string => n + n;",
    "compilation error",
    ["not run", "not run"],
  ],
  ["a right program", PROGRAM, programWith("+"), OK, [OK, OK]],
  ["a wrong program", PROGRAM, programWith("*"), WRONG, [OK, WRONG]],
];

describe.for(NODES)("%s", (node) => {
  atBothLevels(({ env, level }) => {
    test.for(ATTEMPTS)("grades %s", async ([, exercise, code, status, statuses]) => {
      const args = [COMMAND, "grade", ...setUp({ ...exercise, code })];
      const { stdout, stderr, exitCode } = await run(node, args, { env });
      expect([exitCode, stderr]).toEqual([status === OK ? 0 : 1, ""]);
      const report = JSON.parse(stdout);
      expect(report).toMatchObject({ status, sandbox: level });
      expect(casesIn(report.tabs).map((testCase) => testCase.status)).toEqual(statuses);
    });
  });
});
