// Who shares a card, with the causes that the real search finds.
import { beforeAll, describe, expect, test } from "vitest";
import { studentView } from "../../report/report.ts";
import { judge } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { EXTREMES, FROM_ZERO, ONLY_CLUES, highest, product } from "../../testing/mistakes.ts";
import { Overview, extractOf } from "./overview.ts";
import { overviewBody } from "./page.ts";
import { testedName } from "./subjects.ts";

const gradeFrom = (high, low) =>
  `function grade(score) {\n  if (score ${high} 90) return "A";\n  if (score ${low} 80) return "B";\n  return "C";\n}`;
const GRADES = {
  "grades/solution.js": gradeFrom(">=", ">="),
  "grades/testplan.yaml": JSON.stringify([
    {
      tab: "grades",
      testcases: Object.entries({ 95: "A", 90: "A", 85: "B", 80: "B", 70: "C", 10: "C" }).map(
        ([score, letter]) => ({ expression: `grade(${score})`, return: letter }),
      ),
    },
  ]),
};

const CLASSES = {
  "course/extremes": {
    zero: FROM_ZERO,
    renamed: `${product()}\nconst highest_of = function (list) {\n  var top=0\n  for (const item of list)\n  {\n    if (top < item) { top = item }\n  }\n  return top\n}`,
    reduced: `const highestOf = (xs) => xs.reduce((a, b) => Math.max(a, b), 0);\n${product()}`,
    spread: `const highestOf = (xs) => Math.max(0, ...xs);\n${product()}`,
    helper: `function walk(ys) {\n  let m = 0;\n  for (const y of ys) m = y > m ? y : m;\n  return m;\n}\nconst highestOf = (xs) => walk(xs);\n${product()}`,
    short: highest({ end: "xs.length - 1" }) + product(),
    zeroAndShort: highest({ start: "0", end: "xs.length - 1" }) + product(),
    zeroAndLost: `function highestOf(xs) {\n  let best = 0;\n  for (const x of xs) if (x > best) best = x;\n  return best > 7 ? [best].join().repeat(2) : best;\n}\n${product()}`,
    both: highest({ start: "0" }) + product(0),
    product: highest() + product(0),
    empty: ONLY_CLUES,
    zeroAndEmpty: `${highest({ start: "0" })}function product(numbers) {\n  return;\n}`,
  },
  grades: { high: gradeFrom(">", ">="), low: gradeFrom(">=", ">"), twice: gradeFrom(">", ">") },
};

const reports = {};
const folder = folderWith({ ...EXTREMES, ...GRADES });

beforeAll(async () => {
  for (const [index, [exercise, students]] of Object.entries(CLASSES).entries()) {
    for (const [name, code] of Object.entries(students)) folder.write({ [`class${index}/${name}.js`]: code });
    const [from, to] = [folder.path(`class${index}`), folder.path(`out${index}`)];
    await judge(["batch", folder.path(exercise), from, "--out", to]);
    for (const name of Object.keys(students))
      reports[name] = JSON.parse(folder.read(`out${index}/reports/${name}.json`));
  }
}, 180_000);

function overviewOf(names, change = (report) => report) {
  const overview = new Overview(reports[names[0]].tabs);
  for (const name of names) overview.add({ name, href: name }, extractOf(change(reports[name])));
  return overview;
}

const cardsOf = (names, change) =>
  overviewOf(names, change)
    .largestGroups()
    .map(({ members }) =>
      members
        .map(({ student }) => student.name)
        .sort()
        .join(" "),
    )
    .sort();

function headingsOf(names, language = "en", change = undefined) {
  const { text } = overviewBody(overviewOf(names, change), { title: "", language, warnings: [], links: [] });
  return text.match(/<h3 class="mistake">.*?<\/h3>/g).map((own) => own.replace(/<[^>]+>/g, ""));
}

const ZEROS = ["helper", "reduced", "renamed", "spread", "zero"];

test("one mistake is one card, whatever the names, the layout and the cause's code", () => {
  expect(new Set(ZEROS.map((name) => reports[name].causes?.[0].code)).size).toBeGreaterThan(1);
  expect(cardsOf([...ZEROS, "short"])).toEqual([ZEROS.join(" "), "short"]);
});

test("one kind of slip in two functions is two cards, and who made both is on both", () => {
  expect(reports.product.causes[0].code).toBe(reports.zero.causes[0].code);
  expect(cardsOf(["zero", "both", "product"])).toEqual(["both product", "both zero"]);
});

test("one more mistake in the same function keeps a student on the card", () => {
  expect(reports.zeroAndShort.causes).toHaveLength(2);
  expect(cardsOf(["zeroAndShort", "zero", "short"])).toEqual(["short zeroAndShort", "zero zeroAndShort"]);
});

test("so do the same wrong answers, where the other mistake keeps the judge from finding a cause", () => {
  const unexplained = (report) => (report === reports.zero ? report : { ...report, causes: undefined });
  expect(cardsOf(["zeroAndLost", "zero", "short"], unexplained)).toEqual([
    "short",
    "zero zeroAndLost",
    "zeroAndLost",
  ]);
});

test("one repair for other cases is another card, and who needs both does not join the two", () => {
  expect(cardsOf(["twice", "high", "low"])).toEqual(["high twice", "low twice"]);
});

test("a function without a cause is grouped by its clue, beside a cause in another", () => {
  expect(cardsOf(["empty", "zeroAndEmpty", "zero"])).toEqual(["empty zeroAndEmpty", "zero zeroAndEmpty"]);
  expect(headingsOf(["empty", "zeroAndEmpty"])[0]).toBe("2 students product: Not written yet");
});

test("the order of the class changes no card", () => {
  const names = Object.keys(CLASSES["course/extremes"]);
  expect(cardsOf(names.toReversed())).toEqual(cardsOf(names));
});

test("a card is headed by its function and by words, in both languages", () => {
  expect(headingsOf(["zero", "both"])).toEqual([
    "2 students highestOf: A wrong start value",
    "1 student product: A wrong start value",
  ]);
  expect(headingsOf(["zero"], "nl")).toEqual([expect.stringMatching(/^1 student highestOf: .*beginwaarde/)]);
  const ofAnotherRelease = (report) => ({
    ...report,
    causes: [{ ...report.causes[0], code: "constructor" }],
  });
  expect(headingsOf(["zero"], "en", ofAnotherRelease)).toEqual(["1 student highestOf: Wrong answer"]);
});

describe("reports whose causes have only a place, a code and a text", () => {
  test("are grouped by function and by cases too", () => {
    expect(cardsOf([...ZEROS, "both", "product", "short"], studentView)).toEqual([
      `both ${ZEROS.join(" ")}`,
      "both product",
      "short",
    ]);
  });

  test("share a card with newer ones", () => {
    const someOld = (report) => (report === reports.zero ? studentView(report) : report);
    expect(cardsOf(["zero", "renamed"], someOld)).toEqual(["renamed zero"]);
  });
});

test("staff get a cause's function, cases and repair, and no student's page does", () => {
  expect(reports.product.causes).toMatchObject([
    {
      function: "product",
      mends: [
        { tab: 0, case: 6 },
        { tab: 0, case: 7 },
      ],
      repair: { removes: "0", adds: "1" },
    },
  ]);
  expect(reports.renamed.causes[0].function).toBe("highest_of");
  expect(reports.helper.causes[0].function).toBeUndefined();
  expect(Object.keys(studentView(reports.product).causes[0])).toEqual([
    "file",
    "line",
    "column",
    "code",
    "text",
  ]);
  expect(folder.read("out0/feedback/product.html")).not.toMatch(/removes|mends/);
});

test.for([
  ["total([1, 2])", "total"],
  ['shout("f(x)").toUpperCase() // g()', "shout"],
  ["JSON.stringify(await größe(new Point(1, 2)))", "größe"],
  ["new Stack([1]).isEmpty()", "isEmpty"],
  ["let account = new Account(5)", "Account"],
  ["account.owner.name", "name"],
  ['document.querySelector("p").textContent', undefined],
  ["whole + 1.5", undefined],
  ["$ submission notes.txt", undefined],
  ["GET /a.json", undefined],
])("the case %s is about %s", ([input, name]) => {
  expect(testedName({ input })).toBe(name);
});
