import { afterAll, expect, test } from "vitest";
import { readExercise } from "../../engine/exercise/read.ts";
import { Grader } from "../../engine/grader.ts";
import { planOf } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";

const warnings = [];
const grader = new Grader({ warn: (text) => warnings.push(text) });
afterAll(() => grader.close().then(() => expect(warnings).toEqual([])));

/** Each row has a code, the body of `f(x)` with `◀` on the faulty line, and pairs of an argument and its answer. */
const ROWS = [
  ["sort-as-text", "x.sort(); ◀\nreturn x[0];", "[10, 9]", 9],
  ["sort-compare", "return x.toSorted((a, b) => a - b).join(''); ◀", "['b', 'a']", "ab"],
  ["negative-index", "const last = x[-1]; ◀\nreturn last * 2;", "[1, 4]", 8],
  ["result-of-change", "const more = x.push(0); ◀\nreturn more;", "[4, 5]", [4, 5, 0]],
  ["foreach-result", "return x.forEach((n) => n + 1); ◀", "[4]", [5]],
  [
    "position-as-truth",
    "if (x.indexOf('a')) return 'yes'; ◀\nreturn 'no';",
    "'ab'",
    "yes",
    "'b'",
    "no",
    "'ba'",
    "yes",
  ],
  ["empty-slots", "const places = new Array(x); ◀\nreturn places.map(() => 7);", "2", [7, 7]],
  ["needs-spread", "return Math.min(x); ◀", "[4, 2, 8]", 2],
  ["discarded-result", "x.toUpperCase(); ◀\nreturn x;", "'ab'", "AB"],
  ["alias", "const other = x; ◀\nother.pop();\nreturn [x, other];", "[1]", [[1], []]],
  ["shared-fill", "const rows = Array(x).fill([]); ◀\nrows[0].push(1);\nreturn rows;", "2", [[1], []]],
  ["same-contents", "return x === []; ◀", "[]", true, "[1]", false, "[0, 0]", false],
  ["string-unchangeable", "x[1] = '*'; ◀\nreturn x;", "'abc'", "a*c"],
  ["replace-once", "return x.replace('a', 'o'); ◀", "'banana'", "bonono"],
  ["template-quotes", "return 'no. ${x}'; ◀", "3", "no. 3"],
  ["pattern-once", "return x.replace(/a/, ''); ◀", "'aba'", "b"],
  ["caret-power", "return x ^ 3; ◀", "2", 8, "3", 27],
  ["negative-remainder", "const before = x - 1;\nreturn before % 7; ◀", "0", 6, "3", 2],
  ["text-for-number", "const [a, b] = x.split(' ');\nreturn a + b; ◀", "'2 40'", 42],
  ["number-for-text", "const first = x[0]; ◀\nreturn first;", "72", "7"],
  [
    "null-or-undefined",
    "if (x.find((n) => n > 3) === null) return 'none'; ◀\nreturn 'some';",
    "[1]",
    "none",
    "[5]",
    "some",
  ],
  ["sort-capitals", "return x.toSorted(); ◀", "['b', 'C', 'a']", ["a", "b", "C"]],
  ["map-brackets", "const seen = new Map();\nseen[x] = 1; ◀\nreturn seen.size;", "'a'", 1],
  ["starts-undefined", "let sum; ◀\nfor (const n of x) sum += n;\nreturn sum;", "[2, 3]", 5],
  ["assignment-as-test", "if (x = 0) return 'none'; ◀\nreturn 'some';", "0", "none", "2", "some"],
  ["bare-alternative", "if (x === 6 || 7) return 'rest'; ◀\nreturn 'work';", "7", "rest", "2", "work"],
  ["stray-semicolon", "let n = 0;\nfor (let i = 0; i < x; i++); ◀\n{ n += 2; }\nreturn n;", "3", 6],
  ["missing-braces", "let n = 0;\nif (x > 5)\n  n += 1;\n  n += 10; ◀\nreturn n;", "1", 0, "6", 11],
  [
    "fall-through",
    "let s;\nswitch (x) {\ncase 1: s = 'a'; ◀\ncase 2: s = 'b';\n}\nreturn s;",
    "1",
    "a",
    "2",
    "b",
  ],
  ["for-in-keys", "let n = 1;\nfor (const k in x) ◀\nn *= k;\nreturn n;", "[2, 5]", 10],
  [
    "return-in-foreach",
    "x.forEach((n) => {\nif (n > 3) return n; ◀\n});\nreturn 0;",
    "[1, 5, 6]",
    5,
    "[1]",
    0,
  ],
  ["shadowing", "let s = 'low';\nif (x > 1) {\nconst s = 'high'; ◀\n}\nreturn s;", "2", "high", "1", "low"],
  ["constant", "const n = 0;\nn += x; ◀\nreturn n;", "2", 2],
  ["missing-return", "return x.filter((n) => {\nn > 1; ◀\n});", "[1, 2]", [2]],
  ["not-called", "return x.trim; ◀", "' a'", "a"],
  [
    "missing-this",
    "class A {\nconstructor() { this.n = x; }\nget() { return n; } ◀\n}\nreturn new A().get();",
    "4",
    4,
  ],
  ["missing-await", "const later = async () => x;\nconst n = later(); ◀\nreturn n + 1;", "4", 5],
  ["misspelt-name", "return x.lenght; ◀", "[7, 7]", 2],
  ["misspelt-name", "let total = 1;\ntotl += x; ◀\nreturn total;", "2", 3],
  ["foreign-name", "x.append(1); ◀\nreturn x;", "[0]", [0, 1]],
  ["used-too-early", "const a = b + Math.sqrt(x); ◀\nconst b = a * 7;\nreturn b;", "4", 99],
  [
    "index-outside",
    "const third = x[2]; ◀\nreturn third.length * 31;",
    "['a']",
    17,
    "['a', 'b']",
    5,
    "['a', 'b', 'c']",
    31,
  ],
  [
    "not-a-number",
    "const mean = x[0] / x[1]; ◀\nreturn `${mean}%`;",
    "[0, 0]",
    "none at all",
    "[4, 2]",
    "2%",
    "[0, 1]",
    "0%",
  ],
  ["endless-loop", "let n = 0;\nwhile (x > 0) n++; ◀\nreturn n;", "5", 77],
  // These look like a pitfall, and the fault is elsewhere.
  ["boundary", "console.log(x);\nif (x > 5) return x; ◀", "5", 5, "9", 9],
  ["wrong-value", "const word = x[3]; ◀\nconsole.log(word.length);\nreturn 1;", "[]", 1],
  ["wrong-text", "x.sort();\nreturn x.join('-') + '?'; ◀", "['b', 'a']", "a-b!"],
  ["start-value", "let n = 1; ◀\nfor (const i in x) n += x[i];\nreturn n;", "[2, 5]", 7, "[]", 0],
];

test.for(ROWS)("%s: %s", async ([code, body, ...pairs]) => {
  const cases = pairs.flatMap((given, index) =>
    index % 2 === 0 ? { expression: `f(${given})`, return: pairs[index + 1] } : [],
  );
  const plan = planOf(cases, { language: "javascript", config: { timeLimit: 0.2 } });
  const exercise = readExercise(folderWith({ "testplan.yaml": JSON.stringify(plan) }).root);
  const lines = `function f(x) {\n${body}\n}`.split("\n");
  const files = [{ name: "mine.js", text: lines.join("\n").replace(" ◀", "") }];
  const { report } = await grader.grade(exercise, { entry: "mine.js", files }, { language: "nl" });
  expect(report.causes?.[0]).toMatchObject({ code, line: lines.findIndex((line) => line.includes("◀")) + 1 });
});
