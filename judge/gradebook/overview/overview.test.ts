import { describe, expect, test } from "vitest";
import { mapCases } from "../../report/report.ts";
import { openPage, printedText } from "../../testing/browser.ts";
import { grade, returns } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { byName } from "./by-name.ts";
import { Overview, extractOf, percentageOf } from "./overview.ts";
import { overviewBody, renderOverview } from "./page.ts";

// These tests are about students who have no cause.
const PLAN = {
  config: { diagnosis: "off" },
  tabs: [
    { tab: "pairs", testcases: [returns("pair(1)", [1, 2]), returns("pair(5)", [5, 6])] },
    { tab: "halves", contexts: [{ testcases: [{ statement: "whole = 8" }, returns("half_of(whole)", 4)] }] },
  ],
};
const HALF = "const halfOf = (n) => n / 2;";
const pairing = (body) => `${HALF}\nconst pair = (n) => ${body};`;
const RIGHT = pairing("[n, n + 1]");
const BACKWARDS = pairing("[n + 1, n]");
const LATER_BACKWARDS = pairing("n > 1 ? [n + 1, n] : [1, 2]");

const reports = new Map();
function reportOf(code) {
  if (!reports.has(code)) reports.set(code, grade({ plan: PLAN, code, name: "mine.js", flags: ["--staff"] }));
  return reports.get(code);
}

async function blankOverview() {
  return new Overview(mapCases((await reportOf(RIGHT)).tabs, (own) => ({ ...own, status: "not run" })));
}

async function overviewOf(students) {
  const overview = await blankOverview();
  for (const [name, code] of Object.entries(students))
    overview.add({ name, href: `${name}.html` }, extractOf(await reportOf(code)));
  return overview;
}

const OPTIONS = { title: "pairs", language: "en", warnings: [], links: [] };

async function pageOf(overview, context, options = {}, browser = {}) {
  const folder = folderWith({ "index.html": renderOverview(overview, { ...OPTIONS, ...options }) });
  return (await openPage(folder.path("index.html"), context, browser)).page;
}

const hundred = () =>
  overviewOf(
    Object.fromEntries(
      Array.from({ length: 100 }, (_, index) => [
        `s${index}`,
        [RIGHT, BACKWARDS, LATER_BACKWARDS, RIGHT][index % 4],
      ]),
    ),
  );

describe("a common mistake is true of each name on it", () => {
  const groupsOf = async (...codes) => (await overviewOf({ ...codes })).largestGroups();
  const cardOf = async (context, ...codes) =>
    (await pageOf(await overviewOf({ ...codes }), context)).locator("article").innerText();

  test("it shows the call and the answer that they share", async (context) => {
    expect(await cardOf(context, BACKWARDS, BACKWARDS)).toMatch(
      /^2 students[^]*pair\(1\)[^]*\[1, 2\][^]*\[2, 1\]/,
    );
  });

  test("a hint that many mistakes get makes no group of those who fail other cases", async () => {
    const groups = await groupsOf(BACKWARDS, BACKWARDS, LATER_BACKWARDS);
    expect(groups.map(({ members }) => members.length)).toEqual([2, 1]);
  });

  test("it shows a call that all of them fail, and none if there is no such call", async (context) => {
    const [always, first, later] = ["true", "n < 2", "n > 2"].map((when) =>
      pairing(`${when} ? [n, n + 1].join() : [n, n + 1]`),
    );
    expect(await cardOf(context, always, later)).toMatch(
      /^2 students\s+pair: A value of the wrong type[^]*pair\(5\)/,
    );
    const card = await cardOf(context, always, first, later);
    expect(card).toMatch(/^3 students[^]*different calls/);
    expect(card).not.toMatch(/pair\(|\[\d/);
  });

  test("it shows no answer or hint that quotes only one of them", async (context) => {
    const [exact, spaced] = ["[n, n + 1]", "JSON.stringify([n, n + 1])"].map((value) =>
      pairing(`console.log(${value})`),
    );
    expect(await cardOf(context, exact, spaced)).not.toContain("You printed");
    const card = await cardOf(context, pairing("[n, 30].join()"), pairing("[n, 40].join()"));
    expect(card).toMatch(/pair\(1\)[^]*You gave a string[^]*Their answers differ/);
    expect(card).not.toMatch(/30|40/);
  });

  test("a call is the same in either spelling of its name, and keeps its set-up", async () => {
    const [group] = await groupsOf(
      ...["halfOf", "half_of"].map((name) => RIGHT.replace(HALF, `const ${name} = () => 3;`)),
    );
    expect([group.members.length, group.evidence.call.context[0].input]).toEqual([2, "let whole = 8"]);
  });

  test("syntax errors form no group, though one import that is refused does", async () => {
    const sizes = async (...codes) => (await groupsOf(...codes)).map(({ members }) => members.length);
    expect(await sizes("const a = ;", "let b = 1+;", "function f() {", "if (true) {")).toEqual([1, 1, 1, 1]);
    expect(await sizes('import "left";', '\nimport "left";', 'import "right";')).toEqual([2, 1]);
  });

  test("a file that fails while loading counts once, and not in every tab", async () => {
    const groups = await groupsOf(`${RIGHT}\nnull.size;`, `${BACKWARDS}\nnull.size;`);
    expect(groups.map(({ members }) => [members[0].code, members.length])).toEqual([["while-loading", 2]]);
  });
});

test("printing gives the pass rates and every name, with nothing opened first", async (context) => {
  const page = await pageOf(await hundred(), context);
  const text = await printedText(page, context);
  expect(text).toMatch(/1 pair\(1\) 75% 2 pair\(5\) 50% .* 2 halfOf\(whole\) 100%/);
  const [mistakes, students] = text.split("Common mistakes")[1].split(" Students ");
  expect([mistakes, students].map((part) => part.match(/\bs\d+/g).length)).toEqual([50, 100]);
});

test("the hardest case is named, a few key presses away, on a phone too", async (context) => {
  const page = await pageOf(await hundred(), context, {}, { viewport: { width: 340, height: 700 } });
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await page.locator(":focus").innerText()).toMatch(
    /^pairs\s+Hardest case, no. 2: pair\(5\)\s+50% pass$/,
  );
  expect(await page.locator(".rates tbody tr:visible").count()).toBe(2);
  expect(await page.locator(".rates").last().innerText()).toContain("Everyone passes every case");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
});

test("in Dutch, a shard says that it is one, and names sort as in a class list", async (context) => {
  const names = ["Zoë", "s10", "Émile", "s2", "ada", "<b>"];
  const overview = await overviewOf(Object.fromEntries(names.map((name) => [name, BACKWARDS])));
  const page = await pageOf(overview, context, { language: "nl", shard: { index: 2, count: 4 } });
  expect(await page.title()).toBe("pairs: Klasoverzicht (deel 2 van 4)");
  expect(await page.locator("h2").allInnerTexts()).toEqual([
    "Slaagpercentages",
    "Veelgemaakte fouten",
    "Studenten",
  ]);
  expect(await page.locator(".note").first().innerText()).toMatch(/^Dit is deel 2 van 4/);
  const sorted = ["<b>", "ada", "Émile", "s2", "s10", "Zoë"];
  for (const list of [".names a", ".roll a"])
    expect(await page.locator(list).allInnerTexts()).toEqual(sorted);
  expect(["s1", "s01"].sort(byName("nl"))).toEqual(["s01", "s1"]);
  expect(overviewBody(overview, { ...OPTIONS, shard: { index: 1, count: 1 } }).text).not.toMatch(
    /shard|style=/,
  );
});

test("the teacher's mark counts, and a fault of the judge does not", async (context) => {
  const overview = await blankOverview();
  const faulty = { ...(await reportOf("(")), status: "internal error" };
  overview.add({ name: "a", href: "" }, extractOf(await reportOf(BACKWARDS)), 0);
  overview.add({ name: "b", href: "" }, extractOf(faulty), 1.5);
  overview.add({ name: "c", href: "" }, extractOf(faulty));
  expect(overview.rows.slice(0, 2).map(percentageOf)).toEqual([0, 50]);
  const page = await pageOf(overview, context);
  expect(await page.locator("dd").allInnerTexts()).toEqual(["0 of 3", "25%"]);
  expect(await page.locator(".roll tbody").innerText()).toMatch(
    /adjusted from 1\s+0 \/ 3[^]*adjusted\s+1.5 \/ 3[^]*– \/ 3/,
  );
});

test("an overview of no one says so", async () => {
  expect(overviewBody(await blankOverview(), OPTIONS).text).toContain("There is no work to show yet");
});
