import type { Files } from "./folders.ts";

const ADULT_PLAN = `tabs:
  - tab: adults
    testcases:
      - { expression: isAdult(30), return: true }
      - { expression: isAdult(18), return: true }
      - { expression: isAdult(17), return: false }
`;

const adultWith = (test: string): string =>
  `export function isAdult(age: number): boolean {\n  return ${test};\n}\n`;

/** It gets a cause on line 2. */
export const TOO_STRICT = adultWith("age > 18");

export const ADULT_COURSE: Files = {
  "course/adult/testplan.yaml": ADULT_PLAN,
  "course/adult/solution.ts": adultWith("age >= 18"),
  "course/course.yaml": "title: Ages\nseries: [{ title: Now, exercises: [adult] }]\n",
};
