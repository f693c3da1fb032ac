import { expect, test } from "vitest";
import { inventedCode, inventedFunctions } from "../bench/invented.ts";
import { openPage } from "../testing/browser.ts";
import { folderWith } from "../testing/folders.ts";
import { findSimilar } from "./find.ts";
import { renderSimilarity, similarityBody } from "./page.ts";

const HOSTILE = `<img src=x onerror="alert(1)">`;
const find = (texts) =>
  findSimilar(
    Object.entries(texts).map(([name, text]) => ({ name, files: [{ name: `${name}.ts`, text }] })),
    [],
  );
const bodyOf = (result, language = "en") => similarityBody([{ exercise: "", result }], { language }).text;

const functions = inventedFunctions(1, 40);
const result = await find({
  ann: functions.join("\n"),
  [HOSTILE]: `// </code>${HOSTILE} ${"long".repeat(99)}\n${functions.toReversed().join("\n")}`.replaceAll(
    "\n",
    "\r\n",
  ),
});

function pageFile() {
  const options = {
    title: "Similarity",
    language: "en",
    hrefOf: (name) => `${encodeURIComponent(name)}.html`,
  };
  const html = renderSimilarity([{ exercise: HOSTILE, result }], options);
  return folderWith({ "similarity.html": html }).path("similarity.html");
}

test("a pair stands side by side, a number leads to its partner, and text stays text", async (context) => {
  const { page, requests } = await openPage(pageFile(), context);
  expect(await page.locator(".note").innerText()).toContain("a reason to look, and no proof");
  const listings = page.locator(".listing");
  const [left, right] = [await listings.nth(0).boundingBox(), await listings.nth(1).boundingBox()];
  expect([right.y, right.x > left.x]).toEqual([left.y, true]);
  expect(await listings.nth(1).locator("code").nth(1).textContent()).toBe(functions[0].split("\n")[1]);

  await listings.nth(0).locator(".partner").first().press("Enter");
  expect(await listings.nth(1).locator("mark:has(:target)").innerText()).toContain("function step3");
  expect(await page.getByRole("link", { name: "ann", exact: true }).first().getAttribute("href")).toBe(
    "ann.html",
  );
  expect(await listings.nth(0).innerText()).toContain(`</code>${HOSTILE}`);
  expect(await listings.nth(0).innerText()).not.toContain("\\r");
  expect([await page.locator("img").count(), requests.length]).toEqual([0, 1]);
});

test("the page fits a phone, and its marks follow the scheme, except on paper", async (context) => {
  const { page } = await openPage(pageFile(), context, { viewport: { width: 340, height: 700 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  const redOfMark = () =>
    page
      .locator("mark")
      .first()
      .evaluate((mark) => Number(/\d+/.exec(getComputedStyle(mark).backgroundColor)[0]));
  expect(await redOfMark()).toBeGreaterThan(180);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await redOfMark()).toBeLessThan(100);
  await page.emulateMedia({ media: "print" });
  const ink = await page
    .locator("mark")
    .first()
    .evaluate((mark) => getComputedStyle(mark).color);
  expect([ink, (await redOfMark()) > 180]).toEqual(["rgb(0, 0, 0)", true]);
});

test("the body needs no script or inline style, and speaks Dutch", () => {
  expect(bodyOf(result)).not.toMatch(/<script|<style|style=/);
  expect(bodyOf(result, "nl")).toMatch(/geen bewijs.*Bij 2 inzendingen scoort 1 paar 50% of meer/);
});

test("it says what could not be compared", async () => {
  expect(similarityBody([], { language: "en" }).text).toContain("no submissions");
  expect(bodyOf(await find({ ann: "" }))).toContain("at least two");
  const same = Object.fromEntries([..."abcdef"].map((name) => [name, functions.join("")]));
  expect(bodyOf(await find({ ...same, tiny: "f();", huge: inventedCode(2, 4000) }))).toMatch(
    /no pair scores.*1 submission has too little.*6 submissions consist mostly.*<li>f<.*only in part.*<li>huge</,
  );
});

test("long code without a match is left out", async () => {
  const shared = inventedCode(1, 200);
  const body = bodyOf(await find({ ann: shared, bo: shared + "// note\n".repeat(99) }));
  expect(body).toContain("80 lines without a match are left out");
});

test("a full page gives each exercise its share, lists every student, and says so", async () => {
  const texts = Array.from({ length: 20 }, (_, index) => [`s${index}`, inventedCode(index >> 1, 200)]);
  const large = await find(Object.fromEntries(texts));
  const sections = Array.from({ length: 20 }, (_, index) => ({ exercise: `e${index}`, result: large }));
  const { text } = similarityBody(sections, { language: "en" });
  expect(text.length).toBeLessThan(4_500_000);
  for (const section of text.split("<section").slice(1)) {
    const cards = section.split("<article").length - 1;
    expect([cards > 1, cards < 10, section.match(/<td>s\d+</g).length]).toEqual([true, true, 20]);
    expect(section).toContain(`it shows ${cards} pairs side by side`);
  }
});
