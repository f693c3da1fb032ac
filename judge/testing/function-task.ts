// An exercise on one function `f`, for tests of the search for causes.
import { expect } from "vitest";
import { grade, planOf, returns } from "./command.ts";
import type { Files } from "./folders.ts";

interface FunctionTask {
  /** The lines of the reference, which declares `f`. */
  solution: string[];
  /** The arguments of each case. It expects what the reference gives. */
  calls: unknown[][];
}

export function planFor({ solution, calls }: FunctionTask, config?: object) {
  const right = new Function(`${solution.join("\n")}; return f;`)();
  const cases = calls.map((given) =>
    returns(`f(${JSON.stringify(given).slice(1, -1)})`, right(...structuredClone(given))),
  );
  return planOf(cases, { config });
}

export async function rejected(
  task: FunctionTask,
  lines: string[],
  { config, exercise, flags }: { config?: object; exercise?: Files; flags?: string[] } = {},
) {
  const report = await grade({
    plan: planFor(task, config),
    code: lines.join("\n"),
    name: "mine.js",
    exercise: { "solution.js": task.solution.join("\n"), ...exercise },
    flags,
    withCauses: true,
  });
  expect(report.accepted).toBe(false);
  const { causes = [], clues = [] } = report;
  return { ...report, causes, clues, places: causes.map(({ line, code }) => [line, code]) };
}

/** Its reference has a statement that no edit of a student's code comes to. */
export const POSTAGE: FunctionTask = {
  solution: [
    "const SURCHARGE = 9157;",
    "function f(parcels) {",
    "  let postage = 0;",
    "  for (const grams of parcels) {",
    "    postage += 2 * grams;",
    "    if (grams % 7 === 3) postage += SURCHARGE;",
    "  }",
    "  return postage;",
    "}",
  ],
  calls: [[[1, 2]], [[10, 4]], [[3]], [[5, 17, 24, 6]], [[]], [[8, 9, 12]]],
};
export const NO_SURCHARGE = [
  "function f(items) {",
  "  let sum = 0;",
  "  for (let i = 0; i < items.length; i++) {",
  "    sum += items[i] * 2;",
  "  }",
  "  return sum;",
  "}",
];
/** The same exercise, with a reference that has nothing to lend. */
export const TERSE_POSTAGE: FunctionTask = {
  ...POSTAGE,
  solution: ["const f = (all) => all.reduce((sum, own) => sum + 2 * own + 9157 * Number(own % 7 === 3), 0);"],
};
