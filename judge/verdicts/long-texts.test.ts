import { expect, test } from "vitest";
import { MESSAGES } from "../messages/catalogue.ts";
import { renderHtml } from "../report/html/feedback.ts";
import { openPage } from "../testing/browser.ts";
import { grade, gradeAs, planOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const upTo = (length) => Array.from({ length }, (_, index) => index);
const listed = (items) => `[${items.join(", ")}]`;
const wrongAt = (place) =>
  `const f = (n) => Array.from({ length: n }, (_, index) => (index === ${place} ? -1 : index));`;
const counting = (length) => returns(`f(${length})`, upTo(length));

const open = async (html, context) =>
  (await openPage(folderWith({ "page.html": html }).path("page.html"), context)).page;
const pageOf = async (attempt, context) =>
  open((await gradeAs("html", { name: "mine.js", ...attempt })).stdout, context);
const marks = (page) => page.locator("ins:visible, del:visible").allInnerTexts();

test("all of a long array is one click away, and its difference is in view before that", async (context) => {
  const page = await pageOf({ plan: planOf([counting(2000)]), code: wrongAt(1500) }, context);
  expect(await marks(page)).toEqual(["1500", "-1"]);
  await page.getByText("Show all of it").click();
  expect(await page.locator(".sides pre").allInnerTexts()).toEqual([
    listed(upTo(2000)),
    listed(upTo(2000).with(1500, -1)),
  ]);
  expect(await page.getByText("too long to show").count()).toBe(0);
  await page.emulateMedia({ media: "print" });
  expect((await page.locator(".sides pre").first().innerText()).length).toBeLessThan(1100);
});

test("past the limit, the page says that a value is cut, and keeps the difference", async (context) => {
  const page = await pageOf({ plan: planOf([counting(30_000)]), code: wrongAt(15_000) }, context);
  expect(await page.getByText("Show all of it").count()).toBe(0);
  expect(await page.getByText("too long to show in full").isVisible()).toBe(true);
  await page.getByText("Show more of it").click();
  expect((await marks(page)).slice(0, 2)).toContain("15000");
  expect((await page.locator(".sides pre").first().innerText()).length).toBeGreaterThan(49_000);
});

test("a long call, input, output and error open in full too", async (context) => {
  const long = (word) => `${word} `.repeat(1500) + `last-${word}`;
  const plan = planOf([
    { expression: `f("${long("call")}")`, stdin: long("input"), return: 1 },
    { expression: "g()", stdout: long("wanted") },
  ]);
  const code = `
    const long = ${long};
    function f() { console.log(long("debug")); throw new Error(long("error")); }
    function g() { console.log(long("given")); }`;
  const page = await pageOf({ plan, code }, context);
  const ends = async () => (await page.locator(".tabs").innerText()).match(/last-\w+/g) ?? [];
  expect(await ends()).toEqual([]);
  for (const button of await page.getByText("Show all of it").all()) await button.click();
  expect(await ends()).toEqual(
    ["call", "input", "error", "debug", "wanted", "given"].map((word) => `last-${word}`),
  );
});

test("a suite's failed assertion has its values in full", async () => {
  const content = `
    test("equal", () => expect(f(2000)).toEqual([]));
    test("contains", () => expect(f(2000)).toContain(7));`;
  const plan = { tabs: [{ tab: "t", suite: { path: "f.test.js", content } }] };
  const { cases } = await grade({ plan, code: wrongAt(7), name: "mine.js" });
  expect(cases.map(({ checks }) => checks[0].full.actual)).toEqual(
    Array(2).fill(listed(upTo(2000).with(7, -1))),
  );
});

test("only the first failures keep long values, and hidden ones take none of their room", async () => {
  const failures = Array.from({ length: 12 }, () => returns("f(30000)", "a".repeat(30_000)));
  const tabs = [
    { tab: "hidden", hidden: true, testcases: failures },
    { tab: "visible", testcases: [returns("f(3000)", "b".repeat(3000)), ...failures] },
  ];
  const { cases } = await grade({ plan: { tabs }, code: 'const f = (n) => "b".repeat(n);', name: "mine.js" });
  expect(cases.slice(12).map(({ checks }) => "full" in checks[0])).toEqual([
    false,
    ...Array(6).fill(true),
    ...Array(6).fill(false),
  ]);
});

test("a stored report without the full value does not promise it", async (context) => {
  const { cases, ...report } = await grade({
    plan: planOf([counting(2000)]),
    code: wrongAt(3),
    name: "mine.js",
  });
  delete cases[0].checks[0].full;
  const page = await open(renderHtml({ report, words: MESSAGES.en, files: [] }), context);
  expect(await page.locator(".long summary").allInnerTexts()).toEqual(["Show more of it"]);
});
