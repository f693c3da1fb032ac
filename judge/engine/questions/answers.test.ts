import fc from "fast-check";
import { expect, test } from "vitest";
import { manualItemsOf } from "../../plan/manual.ts";
import { questionFormsOf, questionsOf } from "../../plan/questions.ts";
import { readPlan } from "../../plan/read.ts";
import { answersFile, readAnswers, typedAnswers, unreadableAnswers } from "./answers.ts";
import { isRightAnswer } from "./compare.ts";

const planWith = (...questions) =>
  readPlan(
    `tabs:\n- tab: t\n  questions:\n${questions.map((own) => `  - { ask: Well?, ${own} }\n`).join("")}`,
    "plan.yaml",
    "",
  );

function verdict(keys, file) {
  const plan = planWith(`id: q, ${keys}`);
  const { answers, faults } = readAnswers(questionFormsOf(plan), file, "en");
  if (faults.length > 0) return "unreadable";
  return answers.has("q") && isRightAnswer(questionsOf(plan)[0], answers.get("q")) ? "right" : "wrong";
}

const TABLE = "answer: [[E, O], [], [A]]";
const TICKS = "choices: [two, 'a, b', no], answer: [two, no]";

test.for([
  [
    "answer: 2.5",
    {
      right: ["2.5", "2,5", " 2,50 ", '"2.5"', "5/2", "+25e-1"],
      wrong: ["25", "-2.5", ""],
      unreadable: ["2.5 m", "2, 5", "two"],
    },
  ],
  [
    "answer: 26093",
    { right: ["26 093", "26,093", "26093.0", "26.093,00", "026093"], wrong: ["26.093", "26094"] },
  ],
  ["answer: -3", { right: ["−3", "- 3"], wrong: ["3"] }],
  ["answer: 12345678901234567891", { right: ["12345678901234567891"], wrong: ["12345678901234567890"] }],
  ["answer: 3.14159, config: { tolerance: { absolute: 0.01 } }", { right: ["3,14"], wrong: ["3,1"] }],
  ["answer: false", { right: ["no", "Nee", "FALSE"], wrong: ["yes"], unreadable: ["maybe"] }],
  ['answer: "no"', { right: ["no", '"no"', "“no”"], wrong: ["false", "No"] }],
  ['answer: "007"', { right: ["007"], wrong: ["7"] }],
  ['answer: "a: #b"', { right: ["a: #b"], wrong: ["a"] }],
  [
    "answer: [1.5, 2]",
    {
      right: ["1.5, 2", "[1.5,2]", "1,5; 2", "1.5 2", "1.5\n2"],
      wrong: ["2, 1.5", "1.5", "1.5, 2, 2"],
      unreadable: ["[1.5, 2"],
    },
  ],
  ["answer: [a, 1, a], config: { unordered: true }", { right: ["1, a, a"], wrong: ["1, 1, a"] }],
  ["answer: !set [1, 2]", { right: ["{2, 1}"], wrong: ["1, 1"] }],
  ["answer: ['a, b', '']", { right: ['"a, b", ""'], wrong: ["a, b"] }],
  ["answer: []", { right: ["-", "[]"], wrong: ["", "0"] }],
  [
    TABLE,
    {
      right: ["E, O\n-\nA", "E,O\r\n\r\nA\r\n\r\n", "E O\n[]\nA", "[[E, O], [], [A]]", "[E, O], [], [A]"],
      wrong: ["E, O\nA", "O, E\n-\nA", "E, O\n-\nA\n-", "\nE, O\n-\nA"],
      unreadable: ["[[E, O], [A]"],
    },
  ],
  ["answer: [[], [1], []]", { right: ["\n1\n", "-\n1\n-"], wrong: ["1"] }],
  [
    "answer: { a: [1], 2: no }",
    {
      right: ["{2: nee, a: [1]}", '{"a": [1], "2": false}'],
      wrong: ["{a: [1], a: [1]}", "{a: [1]}"],
      unreadable: ["a"],
    },
  ],
  ["answer: [[[1]], [[2, 3]]]", { right: ["[[[1]], [[2, 3]]]"], wrong: ["[[[1]], [[2]]]"] }],
  [
    "choices: [007, no, 'a, b'], answer: 007",
    { right: ["007"], wrong: ["No", "a, b"], unreadable: ["7", "007, no"] },
  ],
  [
    TICKS,
    {
      right: [
        ["no", "two"],
        ["two", "no", "no"],
      ],
      wrong: [["two"], ["two", "no", "a, b"]],
      unreadable: [["three"]],
    },
  ],
])("in a form, %s", ([keys, typings]) => {
  const forms = questionFormsOf(planWith(`id: q, ${keys}`));
  for (const [wanted, texts] of Object.entries(typings))
    for (const q of texts) expect(verdict(keys, answersFile(forms, { q })), JSON.stringify(q)).toBe(wanted);
});

test.for([
  [
    "answer: 12",
    [
      "q:12",
      "Q : 12 # sure",
      "q = 12",
      "\ufeff---\r\nq: 12\r\n",
      '{"q": 12}',
      "```yaml\nq: 12\n```",
      "q:\u00a012",
      "q: 12\nq: 12",
    ],
  ],
  ['answer: "*p"', ["q: *p"]],
  ['answer: "a: b"', ["q: a: b"]],
  [
    TABLE,
    [
      "q:\n  E, O\n  -\n  A",
      "q:\n- [E, O]\n-\n- A",
      "q: |\n\tE, O\n\n\tA",
      "q: |\nE, O\n-\nA\n",
      "q:\n  - - E\n    - O\n  - []\n  - - A",
    ],
  ],
  [TICKS, ["q: no, two", "q:\n- TWO\n- no"]],
])("by hand, %s", ([keys, files]) => {
  const forms = questionFormsOf(planWith(`id: q, ${keys}`));
  for (const file of files) {
    expect(verdict(keys, file), file).toBe("right");
    expect(verdict(keys, answersFile(forms, typedAnswers(forms, file))), file).toBe("right");
  }
});

const FORMS = questionFormsOf(
  planWith(
    "id: n, answer: 1",
    "id: 007, answer: a",
    "id: list, answer: [a]",
    `id: table, ${TABLE}`,
    "id: constructor",
    `id: ticks, ${TICKS}`,
  ),
);

test("a slip costs only its own answer, and each fault is named", () => {
  const file = 'constructor: Two things: "many\nwords collide\nn: 1\nlist: [a\n007: x\n007: y\n';
  expect(typedAnswers(FORMS, file)).toMatchObject({
    constructor: 'Two things: "many\nwords collide',
    n: "1",
  });
  expect(unreadableAnswers(FORMS, file, "en").map(({ id }) => id)).toEqual(["007", "list"]);
  for (const [text, said] of [
    ["m: 1", /"m"/],
    ["just words", /cannot be read/],
    ["n".repeat(300_000), /too long/],
  ])
    expect(unreadableAnswers(FORMS, text, "en")).toEqual([{ text: expect.stringMatching(said) }]);
  expect(unreadableAnswers(FORMS, "# nothing yet\nn:\n", "nl")).toEqual([]);
});

test("no part of an answer in words is taken for a comment or a key", () => {
  const file = "constructor: The #1 fault is size.\nSecond: anagrams.\n\n# The next question\nn: 1 # sure\n";
  expect(typedAnswers(FORMS, file)).toEqual({
    n: "1",
    constructor: "The #1 fault is size.\nSecond: anagrams.",
  });
});

const piece = fc.oneof(
  fc.constantFrom(..."\n\n  \t,;:#-[]{}\"'|>*&!\\\u00a0\u2028\ufeff\0", "n: ", "\ntable:", "---", "no", "1"),
  fc.string({ unit: "binary", maxLength: 2 }),
);
const text = fc.array(piece, { maxLength: 14 }).map((pieces) => pieces.join("").replaceAll("\r", ""));
const SEEDED = { seed: 21, numRuns: 500 };

test("what is typed in a form comes back from the file as it was", () => {
  const ticks = fc.shuffledSubarray(["two", "a, b", "no"]);
  const typings = fc.tuple(text, text, text, text, text, ticks);
  fc.assert(
    fc.property(typings, (values) => {
      const entries = FORMS.map(({ id }, index) => [id, values[index]]);
      const filled = entries.filter(([, value]) => String(value).trim() !== "");
      expect(Object.entries(typedAnswers(FORMS, answersFile(FORMS, Object.fromEntries(entries))))).toEqual(
        filled,
      );
    }),
    SEEDED,
  );
});

test("a table that is written as YAML is still right after it has been in a form", () => {
  const cell = text.filter((own) => own === own.trim() && own.isWellFormed());
  fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 3 }), { minLength: 1, maxLength: 3 }), (rows) => {
      const [written, keys] = [`q: ${JSON.stringify(rows)}`, `answer: ${JSON.stringify(rows)}`];
      const forms = questionFormsOf(planWith(`id: q, ${keys}`));
      expect(
        [written, answersFile(forms, typedAnswers(forms, written))].map((file) => verdict(keys, file)),
      ).toEqual(["right", "right"]);
    }),
    { ...SEEDED, numRuns: 150 },
  );
});

test("any text can be read, and shows the same in a form the second time", () => {
  fc.assert(
    fc.property(
      fc.constantFrom("", ...FORMS.slice(0, -1).map(({ id }) => `${id}: `)),
      text,
      (start, rest) => {
        const typed = typedAnswers(FORMS, start + rest);
        expect(typedAnswers(FORMS, answersFile(FORMS, typed))).toEqual(typed);
      },
    ),
    SEEDED,
  );
});

test("a form tells the shape of an answer, and not its size", () => {
  const formFor = (answer) => questionFormsOf(planWith(`id: q, answer: ${answer}`));
  expect(formFor("[[1, 2], [3]]")).toEqual(formFor("[[a]]"));
  expect(formFor("1")).toEqual(formFor("2.5"));
  expect(manualItemsOf(planWith("id: a, answer: 1", "id: b, points: 3"))).toMatchObject([
    { id: "b", kind: "question", points: 3 },
  ]);
});

test.for([
  [
    "tabs:\n- tab: t\n  questions:\n  - { id: a, ask: A, choices: [x, y], answer: z }",
    /:4:\d+: "z" is not among the choices/,
  ],
  ["tabs:\n- tab: t\n  questions:\n  - id: a\n    ask: A\n    answer:", /:6:5: "answer" is empty/],
  ["tabs:\n- tab: t\n  questions: [{ id: a b, ask: A }]", /:3:\d+: an id has/],
  ["tabs:\n- tab: t\n  questions: [{ id: a }]", /:3:\d+: "ask" is missing/],
  ["tabs:\n- tab: t\n  questions: [{ id: a, ask: A, anwser: 1 }]", /Did you mean "answer"/],
  [
    "tabs:\n- tab: t\n  questions: [{ id: a, ask: A }]\n  testcases: [{ expression: f() }]",
    /:4:\d+: a tab holds either/,
  ],
  [
    "tabs:\n- tab: t\n  questions: [{ id: a, ask: A }]\nrubric: [{ id: A, item: B, points: 1 }]",
    /:4:\d+: the id "A" is taken already, on line 3/,
  ],
  ["rubric: [{ id: a, item: B }]", /:1:\d+: "points" is missing/],
  ["rubric: []", /this list has no item/],
])("a plan is refused with its place: %j", ([plan, cause]) => {
  expect(() => readPlan(plan, "plan.yaml", "")).toThrow(cause);
});
