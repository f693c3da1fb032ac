import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grade, gradeAs, planOf, returns } from "../testing/command.ts";
import { anyValue } from "../testing/values.ts";
import { equal } from "../value/equal.ts";
import { show } from "../value/show.ts";
import { holds } from "../value/value.ts";
import { readPrinted } from "./printed.ts";

const python = (literal) => `return: !expression ${JSON.stringify(literal)}`;

/** Rows of a case's expectations and the body of the function that it calls. */
function attemptOf(rows, flags = []) {
  const cases = rows.map(([expectations], index) => `    - { expression: "f${index}()", ${expectations} }\n`);
  const code = rows.map(([, body], index) => `function f${index}() { ${body} }`).join("\n");
  return { plan: `- tab: t\n  testcases:\n${cases.join("")}`, code, name: "mine.js", flags };
}

const hintsOf = ({ cases }) =>
  cases.map(({ hints }) => hints.map(({ code, text }) => `${code}: ${text}`).join("\n"));

const ROWS = {
  "advice that must be true": [
    [
      "return: 6",
      "let sum = 0; for (const n in [1, 2, 3]) sum += n; return sum;",
      /^wrong-type: .*is expected\.$/,
    ],
    [
      "return: 1",
      "for (const n in [5, 6]) if (n > 0) return n;",
      /^wrong-type: .*expected\. Find where it became text/,
    ],
    ["return: 2.5", "return (2.5).toFixed(2);", /^wrong-type: .*Number\(text\)/],
    ["return: 2.5", "return (3.5).toFixed(2);", /^wrong-type: .*is expected\.$/],
    ["return: 2", "return [1, 2][-1];", /^no-return: (?!.*return).*does not exist/],
    ["return: 2", "return Promise.resolve(1) * 2;", /^not-a-number: .*without await/],
  ],
  bigints: [
    [python("2 ** 70"), "return 2n ** 70n + 1n;", /^$/],
    ["return: 5", "return 6n;", /^$/],
    ["return: [5]", "return [6n];", /^first-difference: .*expected 5n, but you gave 6n/],
    ["return: !bigint 5", "return 5;", /^wrong-type: You gave a number, but a bigint/],
    ["return: 2.5", "return 5n / 2n;", /^wrong-type: You gave a bigint, but a number/],
    [python("2 ** 70"), "return String(2n ** 70n);", /^wrong-type: .*BigInt\(text\)/],
    [python("2 ** 70 + 1"), "return 2 ** 70 + 1;", /^inexact-integer/],
  ],
  "printing and returning": [
    ["return: [1, 23]", "console.log([12, 3]);", /^no-return/],
    ["return: [[1], [2]]", "console.log([1, 2]);", /^no-return/],
    ["return: ['1']", "console.log([1]);", /^no-return/],
    ["return: { a: 1, b: 2 }", "console.log({ a: 2, b: 1 });", /^no-return/],
    [python("{12, 3}"), "console.log(new Set([21, 3]));", /^no-return/],
    ["return: 10000000000", "console.log(10000000001);", /^no-return/],
    ["return: a", "console.log(' a');", /^no-return/],
    [python("{'a b': {1, 2}}"), "console.log(new Map([['a b', new Set([2, 1])]]));", /^printed-not-returned/],
    ["return: [0.3, x]", "console.log('debug'); console.log([0.1 + 0.2, 'x']);", /^printed-not-returned/],
    ["stdout: '[ 1, 23 ]'", "return [12, 3];", /^unexpected-return/],
    ["stdout: '[ 1, 23 ]'", "return [1, 23];", /^returned-not-printed[^\n]*$/],
    ["stdout: hi", "console.error('hi');", /^no-output: .*console\.error/],
  ],
  characters: [
    [
      "return: café",
      "return 'cafe\\u0301';",
      /^look-alike: You gave "e\\u0301" where "é" \(\\u00e9\).*normalize/,
    ],
    ['return: "cafe\\u0301"', "return 'café';", /^look-alike: .*"e\\u0301" is expected.*characters\.$/],
    ["return: 한", "return '한'.normalize('NFD');", /^look-alike: .*\\u1161/],
    [
      "stdout: it's 5",
      "console.log('it’s 6');",
      /^look-alike: You gave "’" \(\\u2019\) where "'" \(\\u0027\)/,
    ],
    [
      "return: [wait...]",
      "return ['wait…'];",
      /^look-alike: At \[0\], you gave "…" \(\\u2026\) where "\.\.\."/,
    ],
    ["exception: a - b", "throw new Error('a – b');", /^look-alike: .*\\u2013/],
    ["return: copy", "return 'c\\u043epy';", /^look-alike: .*\\u043e/],
    ["return: 5 K", "return '5 \\u212a';", /^look-alike: .*\\u212a/],
    ["stdout: ab", "console.log('a\\u2060b');", /^invisible-character: Your text .*"a\\u2060b\\n"/],
    ["exception: ab", "throw new Error('\\ufeffab');", /^invisible-character: .*\\ufeff/],
    ['return: "\\u2764\\ufe0f"', "return '\\u2764';", /^invisible-character: The expected .*\\ufe0f/],
    ["return: a", "return 'a\\u{e0041}';", /^invisible-character: .*\\udb40\\udc41/],
    [
      "return: { café: 1 }",
      "return { 'cafe\\u0301': 1 };",
      /^look-alike: In one of the keys, .*\nfirst-diff/,
    ],
    [python("{'b', 'a b'}"), "return new Set(['b', 'a\\u00a0b']);", /^whitespace: In one of the items, /],
    [python("{('x', 'Ab')}"), "return new Set([['x', 'ab']]);", /^letter-case: In one of the items, /],
    [
      "return: { 1: a }",
      "return new Map([['1', 'a']]);",
      /^wrong-type: In one of the keys, you gave a string/,
    ],
    ["return: café", "return 'cafè';", /^$/],
    ["return: café", "return 'cafe';", /^$/],
    ["return: 😀", "return '😁';", /^$/],
    [python("{'a', 'A'}"), "return new Set(['a']);", /^first-difference: Your Set lacks "A"\.$/],
  ],
  "missing values": [
    ["return: [0, 0]", "return new Array(2).map(() => 0);", /^empty-slot: At \[0\], .*\n.*you gave <empty>/],
    ["return: [0]", "return [undefined];", /^wrong-type: At \[0\], you gave undefined/],
    [
      "return: undefined",
      "",
      /^wrong-type: You gave the value undefined, but .* the text "undefined"[^\n]*$/,
    ],
    ["return: [None]", "return [null];", /^wrong-type: At \[0\], you gave the value null/],
    [python("None"), "return 'null';", /^wrong-type: You gave a string, but null or undefined/],
  ],
  texts: [
    [
      "stdout: { data: a b, config: { caseInsensitive: true } }",
      "console.log('A  B');",
      /you gave "A {2}B\\n"/,
    ],
    [
      'output_files: { data: [{ path: a, content: "x\\ny z" }], config: { mode: line, ignoreWhitespace: true } }',
      "require('fs').writeFileSync('a', 'x \\nyz');",
      /^whitespace: On line 2, /,
    ],
    ['stdout: "a\\nb"', "console.log('a\\r\\nc');", /^first-difference: .* line 1: .*"a\\r"/],
    ["exception: { types: { javascript: RangeError } }", "", /^no-exception: .*new RangeError/],
    ["exception: '42'", "throw 42;", /^not-an-error: What you threw/],
  ],
};

describe.for(Object.entries(ROWS))("hints on %s", ([, rows]) => {
  test("are true, and have the same codes in Dutch", async () => {
    const [english, dutch] = [await grade(attemptOf(rows)), await grade(attemptOf(rows, ["--lang", "nl"]))];
    expect(english.statuses).toEqual(rows.map(() => "wrong"));
    expect(hintsOf(english)).toEqual(rows.map(([, , hint]) => expect.stringMatching(hint)));
    expect(dutch.hintCodes).toEqual(english.hintCodes);
    expect(hintsOf(dutch).filter((text) => text && hintsOf(english).includes(text))).toEqual([]);
  });
});

test("the expected value is spelled as the student spells theirs", async () => {
  const rows = [
    ["return: [{ age: 1 }]", "return [{ age: 2 }];", "[{ age: 1 }]"],
    ["return: [{ age: 1 }]", "return [new Map()];", '[new Map([["age", 1]])]'],
    ["return: [{ a: 1 }, { a: 2 }]", "return [{ a: 1 }];", "[{ a: 1 }, { a: 2 }]"],
    ["return: [{ age: 1 }]", "return [];", "[{ age: 1 }]"],
    ["return: { k: [{ a: 1 }] }", "return new Map([['k', [{ a: 2 }]]]);", 'new Map([["k", [{ a: 1 }]]])'],
    ["return: { k: { a: 1 } }", "return { k: new Map() };", '{ k: new Map([["a", 1]]) }'],
    ["return: [{ a: 1 }]", "return [new (class P { a = 1; })()];", "[{ a: 1 }]"],
    ["return: [{ a: 1 }]", "return [{ a: 1 }];", "[{ a: 1 }]"],
    ["return: [!dictionary { a: 1 }]", "return [{ a: 1 }];", '[new Map([["a", 1]])]'],
    ["return: [null, 1]", "return [undefined, 2];", "[undefined, 1]"],
  ];
  const { cases } = await grade(attemptOf(rows));
  expect(cases.map(({ checks }) => checks[0].expected)).toEqual(rows.map(([, , shown]) => shown));
  expect(cases.flatMap(({ hints }) => hints.map(({ text }) => text)).slice(0, 1)).toEqual([
    'The first difference is at [0]["age"]: expected 1, but you gave 2.',
  ]);
});

test("the two sides of a failed check are never the same, however late they differ", async () => {
  const long = "x".repeat(3000);
  const rows = [
    [python("10 ** 3000"), "return 10n ** 3000n + 1n;"],
    [`exception: ${long}a`, `throw new Error('${long}b');`],
    [`return: !set [${long}a]`, `return new Set(['${long}b']);`],
    [python(`{'${long}a': 1}`), `return { ${long}b: 1 };`],
    ["exception: empty", "throw 'empty';"],
    ["exception: empty", "throw new Error();"],
  ];
  for (const { checks } of (await grade(attemptOf(rows))).cases) {
    expect(checks[0].actual).not.toBe(checks[0].expected);
    expect(checks[0].actual).not.toBe("");
  }
});

test("a changed argument is shown where it changed, and a case's own reading is not blamed on the code", async () => {
  const numbers = Array.from({ length: 200 }, (_, index) => index);
  const plan = planOf([returns(`f([${numbers}])`, 1), returns("g().size", 1)], {
    config: { keepArguments: true },
  });
  const code = "function f(items) { items[150] = -1; return 1; }\nfunction g() {}";
  expect(hintsOf(await grade({ plan, code, name: "mine.js" }))).toEqual([
    expect.stringMatching(/149, 150, 151.* to .*149, -1, 151/),
    expect.stringMatching(/^undefined-access: This case reads \.size/),
  ]);
});

test.for(["text", "html"])("the format %s writes out what differs unseen in printed text", async (format) => {
  const attempt = attemptOf([["stdout: 1 café ab", "console.log('2 cafe\\u0301 a\\u00adb');"]]);
  expect((await gradeAs(format, attempt)).stdout).toMatch(/cafe\\u0301.*\\u00ad/);
});

test("what console.log prints is read back as the same value, and any text is read safely", () => {
  const hasRareEscape = (part) =>
    part.kind === "string" && /[\0-\x1f\x7f-\x9f]/.test(part.value.replace(/\n/g, ""));
  fc.assert(
    fc.property(anyValue, (value) => {
      fc.pre(value.kind !== "string" && !holds(value, hasRareEscape));
      const printed = inspect(new Function(`return ${show(value, Infinity)}`)(), { depth: 10 });
      const read = readPrinted(printed);
      expect(read && equal(value, read), printed).toBe(true);
    }),
  );
  expect(
    ["", "[", "[1 2]", "{ a }", "1 2", "[".repeat(50_000), "Set(1)"].map(readPrinted).filter(Boolean),
  ).toEqual([]);
});
