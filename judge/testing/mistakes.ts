// An exercise with two functions, and ways to get it wrong.
import type { Files } from "./folders.ts";

const EXTREMES_PLAN = `tabs:
  - tab: extremes
    testcases:
      - { expression: "highest_of([3, 9, 4])", return: 9 }
      - { expression: "highest_of([8, 2])", return: 8 }
      - { expression: "highest_of([1, 2, 7])", return: 7 }
      - { expression: "highest_of([-5, -2, -8])", return: -2 }
      - { expression: "highest_of([-4])", return: -4 }
      - { expression: "highest_of([5])", return: 5 }
      - { expression: "product([2, 3])", return: 6 }
      - { expression: "product([4])", return: 4 }
`;

export function highest({ start = "xs[0]", end = "xs.length" } = {}): string {
  return `function highestOf(xs) {
  let best = ${start};
  for (let i = 0; i < ${end}; i++) if (xs[i] > best) best = xs[i];
  return best;
}
`;
}

export const product = (start = 1): string =>
  `function product(xs) {\n  let all = ${start};\n  for (const x of xs) all *= x;\n  return all;\n}\n`;

/** Its cause is on line 2. */
export const FROM_ZERO = highest({ start: "0" }) + product();

export const EXTREMES: Files = {
  "course/extremes/testplan.yaml": EXTREMES_PLAN,
  "course/extremes/solution.js": highest() + product(),
  "course/course.yaml": "title: Lists\nseries: [{ title: Now, exercises: [extremes] }]\n",
};

/** No small edit mends it, so it gets clues and no cause. */
export const ONLY_CLUES = `${highest()}function product(xs) {}\n`;
