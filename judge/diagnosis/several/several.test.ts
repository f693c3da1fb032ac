import { describe, expect, test } from "vitest";
import { rejected } from "../../testing/function-task.ts";

const CHEAPEST = {
  solution: ["const f = (offers) => offers.toSorted((a, b) => a[1] - b[1])[0][0];"],
  calls: [
    [[["ann", 9]]],
    [
      [
        ["bo", 30],
        ["cy", 4],
      ],
    ],
    [
      [
        ["ann", 12],
        ["di", 7],
        ["bo", 25],
      ],
    ],
    [
      [
        ["cy", 3],
        ["ann", 18],
        ["di", 11],
        ["bo", 6],
      ],
    ],
  ],
};
const cheapest = (condition) => [
  "function f(offers) {",
  "let best = offers[0];",
  "for (const offer of offers) {",
  `if (${condition}) best = offer;`,
  "}",
  "return best[0];",
  "}",
];
const SQUARES = {
  solution: ["const f = (xs) => xs.filter((x) => x % 2 === 0).map((x) => x * x);"],
  calls: [[[2, 3, 4]], [[1]], [[]], [[5, 6, 7, 8, 10]], [[4, 9]]],
};
const squares = (test, value, ...end) => [
  "function f(xs) {",
  "const all = [];",
  "for (const x of xs) {",
  `if (${test})`,
  `all.push(${value});`,
  ...end,
  "}",
];
const TRIANGLE = {
  solution: ["const f = (n) => (n * (n + 1)) / 2;"],
  calls: [[0], [1], [4], [9], [15]],
};
const triangle = (base, ...end) => [
  "function f(n) {",
  "function upTo(k) {",
  `if (k === 0) return ${base};`,
  "return k + upTo(k - 1);",
  "}",
  ...end,
  "}",
];

describe("a function with several faults", () => {
  test("gets each line that every repair needs, and no corrected line", async () => {
    const lines = squares("x % 2 === 1", "x + x", "}", "return xs;");
    const { causes } = await rejected(SQUARES, lines, { config: { diagnosis: "fix" } });
    expect(causes.map(({ line }) => line).sort()).toEqual([4, 5, 7]);
    expect(JSON.stringify(causes)).not.toContain("The cases pass");
  });

  test("gets only clues without a reference to hold the repairs against", async () => {
    const lines = squares("x % 2 === 1", "x + x", "}", "return xs;");
    const { causes, clues } = await rejected(SQUARES, lines, { exercise: { "solution.js": "" } });
    expect(causes).toEqual([]);
    expect(clues).not.toEqual([]);
  });

  test("gets no line from a repair that mends only some calls", async () => {
    const lines = ["function f(xs) {", "const text = xs.join('');", "return [...text];", "}"];
    expect((await rejected(SQUARES, lines)).causes).toEqual([]);
  });
});

test("a right condition is not blamed for the answer that it leads to", async () => {
  const task = {
    solution: ["const f = (xs) => xs.filter((x) => x > 2).length;"],
    calls: [[[]], [[1, 5]], [[3, 4, 2]], [[6]], [[0, 2, 7, 9]]],
  };
  const { places } = await rejected(task, [
    "function f(xs) {",
    "if (xs.length > 0) {",
    "return xs.filter((x) => x > 2).length;",
    "} else {",
    "return null;",
    "}",
    "}",
  ]);
  expect(places).toEqual([[5, "returned-value"]]);
});

test("a statement is not blamed for its place where moving the test after it does as well", async () => {
  const task = {
    solution: ["const f = (xs, most) => xs.slice(0, most);"],
    calls: [
      [[4, 5, 6], 2],
      [[7, 1], 0],
      [[3], 1],
      [[9, 8, 2, 6], 3],
      [[5, 2, 4], 0],
    ],
  };
  const { causes, clues } = await rejected(task, [
    "function f(xs, most) {",
    "const taken = [];",
    "while (xs.length > 0) {",
    "const x = xs[0];",
    "taken.push(x);",
    "xs.shift();",
    "if (taken.length === most) break;",
    "}",
    "return taken;",
    "}",
  ]);
  expect(causes.map(({ line }) => line)).not.toContain(5);
  expect([...causes, ...clues]).not.toEqual([]);
});

test.for([
  ["compares-whole", 4, CHEAPEST, cheapest("offer < best"), cheapest("offer[1] > best[1]")],
  [
    "one-round",
    6,
    SQUARES,
    squares("x % 2 === 0", "x * x", "return x;", "}"),
    squares("x % 2 === 0", "x * x", "}", "return xs;"),
  ],
  ["unused-helper", 2, TRIANGLE, triangle(0), triangle(1, "return upTo(n);")],
])("%s is told where it holds, and not for another fault", async ([code, line, task, faulty, other]) => {
  expect((await rejected(task, faulty)).places).toEqual([[line, code]]);
  const { causes } = await rejected(task, other);
  expect(causes).toHaveLength(1);
  expect(causes[0].code).not.toBe(code);
});
