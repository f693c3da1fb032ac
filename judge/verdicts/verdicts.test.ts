import { describe, expect, test } from "vitest";
import { grade, planOf, returns } from "../testing/command.ts";

/** Grades rows of a case's expectations and the body of the function that it calls. */
function gradeRows(rows, flags = []) {
  const cases = rows.map(
    ([expectations], index) => `    - { expression: "f${index}([3, 1])", ${expectations} }\n`,
  );
  const code = rows.map(([, body], index) => `function f${index}(items) { ${body} }`).join("\n");
  return grade({ plan: `- tab: t\n  testcases:\n${cases.join("")}`, code, name: "mine.js", flags });
}

const python = (literal) => `return: !expression ${JSON.stringify(literal)}`;

describe("a case", () => {
  test("is correct for each form of the right answer", async () => {
    const rows = [
      [python("-1.0"), "return -1;"],
      [python("0.3"), "return 0.1 + 0.2;"],
      [python("0"), "return -0;"],
      [python("5"), "return 5n;"],
      [python("[None, None]"), "return [null, undefined];"],
      [python("{(1, 2.0), (3, 4)}"), "return new Set([[3, 4], [1, 2]]);"],
      [python("{1: 'a', 2: 'b'}"), "return { 2: 'b', 1: 'a' };"],
      [python("{(0, 1): {'a'}}"), "return new Map([[[0, 1], new Set('a')]]);"],
      [python("[[1], [1]]"), "const row = [1]; return [row, row];"],
      ["return: 1", "console.log('debugging'); return Promise.resolve(1);"],
      ["return: [1, 3], config: { unordered: true }", "return items;"],
      ["return: 100, config: { tolerance: { absolute: 1 } }", "return 101;"],
      ["exception: empty", "throw new RangeError('empty');"],
      ["exception: {}", "return Promise.reject(new Error('anything'));"],
      [
        "stdout: { data: OK, config: { ignoreWhitespace: true, caseInsensitive: true } }",
        "console.log('ok  \\n');",
      ],
      [
        "stdout: { data: '2.50', config: { tryFloatingPoint: true, applyRounding: true, roundTo: 1 } }",
        "console.log(2.54);",
      ],
      ["stdout: late", "setTimeout(() => console.log('late'), 5);"],
      ["weight: 1", "return null;"],
    ];
    expect((await gradeRows(rows)).statuses).toEqual(rows.map(() => "correct"));
  });

  test("is wrong for what only looks like it", async () => {
    const rows = [
      ["return: 1", "return true;"],
      ["return: 1", "return 1 + 1e-12;"],
      ["return: 1.0", "return '1';"],
      [python("None"), "return 0;"],
      [python("{1, 3}"), "return items;"],
      [python("{(1, 2)}"), "return new Set([[1, 2], [1, 2]]);"],
      [python("{1: 'a'}"), "return new Map([['1', 'a']]);"],
      [python("{'a': 1}"), "return new (class { a = 1; })();"],
      [python("{}"), "return new Date();"],
      [python("[[]]"), "const self = []; self.push(self); return self;"],
      ["return: [1, 1, 3], config: { unordered: true }", "return [1, 3, 3];"],
      ["return: [[1, 3]], config: { unordered: true }", "return [items];"],
      ["return: !dictionary { a: 1 }", "return { a: 1 };"],
      ["return: 1, config: { strictOutput: true }", "console.error('debugging'); return 1;"],
      ["exception: empty", "throw new Error('full');"],
      ["exception: { message: empty, types: { javascript: RangeError } }", "throw new Error('empty');"],
      ["stdout: { data: OK, config: { ignoreWhitespace: true } }", "console.log(' OK');"],
      ["weight: 1", "return 0;"],
      ["weight: 1", "console.log('unasked');"],
    ];
    expect((await gradeRows(rows)).statuses).toEqual(rows.map(() => "wrong"));
  });

  test("does not run after a failed assignment in its context", async () => {
    const plan = planOf([
      [{ statement: "x = absent()" }, returns("f()", 1)],
      [returns("absent()", 1), returns("f()", 1)],
    ]);
    expect(await grade({ plan, code: "const f = () => 1;" })).toMatchObject({
      statuses: ["wrong", "not run", "wrong", "correct"],
      score: { earned: 1, possible: 3 },
    });
  });
});

describe("hints", () => {
  const rows = [
    ["return: 6", "console.log(6);", /^printed-not-returned: You printed 6, but the function must return it/],
    ["return: 6", "console.log(5);", /^no-return/],
    ["stdout: '6'", "return 6;", /^returned-not-printed/],
    [python("{1, 3}"), "return items;", /^wrong-type: .*new Set\(array\)/],
    ["return: [1, 3]", "return items;", /^wrong-order/],
    ["return: a b", "return 'a\\u00a0b';", /^whitespace: .*"a\\u00a0b"/],
    ["return: Ada", "return 'ada';", /^letter-case/],
    ["return: 3.14159", "return 3.14;", /^rounding/],
    ["return: [[1], [2], [3]]", "return [[1], [2], [4]];", /^first-difference: .*\[2\]\[0\]/],
    ["return: { a: 1, b: 2 }", "return { a: 1 };", /^first-difference: .*key "b" is missing/],
    [python("{1}"), "return new Set(items);", /^first-difference: .*should not hold 3/],
    ["return: [1, 3], config: { keepArguments: true }", "return items.sort();", /^changed-argument/],
    ["exception: empty", "throw 'empty';", /^not-an-error/],
    ["return: 1, hint: { en: Start at one., nl: Begin bij één. }", "return 0;", /^teacher: Start at one/],
    ["return: 7", "return 8;", /^none$/],
    ["return: 0.52", "return 0.5;", /^none$/],
  ];
  const firstHints = ({ cases }) =>
    cases.map(({ hints: [first] }) => (first ? `${first.code}: ${first.text}` : "none"));

  test("name the cause, and stay away where it would be a guess", async () => {
    expect(firstHints(await gradeRows(rows))).toEqual(rows.map(([, , hint]) => expect.stringMatching(hint)));
  });

  test("have the same codes and other words in Dutch", async () => {
    const [english, dutch] = [await gradeRows(rows), await gradeRows(rows, ["--lang", "nl"])];
    expect(dutch.hintCodes).toEqual(english.hintCodes);
    expect(firstHints(dutch).filter((text) => firstHints(english).includes(text))).toEqual(["none", "none"]);
  });

  test("tell a typo from a function that is not written", async () => {
    const plan = planOf([returns("count_words()", 1), returns("shout()", 1), returns("total()", 1)]);
    expect(firstHints(await grade({ plan, code: "function countWrods() {}\nconst total = 1;" }))).toEqual([
      expect.stringMatching(/^missing-name: .*countWords.*You do have countWrods/),
      expect.stringMatching(/^missing-name: .*shout.*that name\.$/),
      expect.stringMatching(/^missing-name: total exists, but it is not a function/),
    ]);
  });
});
