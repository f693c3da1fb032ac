// Several files in the editor, in Chromium.
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { COURSE, RIGHT, eventually, siteWith } from "../../../testing/site.ts";
import { codeIn, expectAccessible, press, tabAt, textOf, writeCode } from "../../../testing/site-pages.ts";
import { zipOf } from "../../../testing/zip.ts";

const MAIN =
  'import { times } from "./lib/times.ts";\nexport const triple = (n: number): number => times(n, 3);\n';
const TIMES = "export const times = (a: number, b: number): number => a * b;\n";
const IMAGE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff, 0xfe, 1]);

async function atTriple(context, files = {}) {
  const site = await siteWith({ ...COURSE, ...files });
  const ann = await site.account("ann");
  const page = await tabAt(await newComputer(context, { viewport: { width: 1366, height: 700 } }), ann.link);
  await page.goto(`${site.url}/exercises/triple`);
  return { site, page };
}

const tabsIn = (page) => eventually(() => page.locator("#file-tabs [role=tab]").allTextContents());

async function choose(page, action, name) {
  await page.locator("#file-menu summary").click();
  await press(page, action);
  if (name === undefined) return;
  await page.getByLabel("Name of the file").fill(name);
  await page.keyboard.press("Enter");
}

test("an uploaded project comes back whole, and scores the same from the editor", async (context) => {
  const { page } = await atTriple(context);
  const latin = Buffer.from(`// café crème, déjà vu, à côté\r\n${TIMES}`, "latin1");
  const buffer = await zipOf({
    "p/main.ts": MAIN,
    "p/lib/times.ts": latin,
    "p/logo.png": IMAGE,
    "p/.git/x": "",
  });
  await page.locator("#files").setInputFiles({ name: "work.zip", mimeType: "application/zip", buffer });
  await textOf(page, "#feedback").toContain("Correct");
  await page.reload();
  await tabsIn(page).toEqual(["p/lib/times.ts", "p/logo.png", "p/main.ts"]);
  await page.getByRole("tab", { name: "p/lib/times.ts" }).click();
  await codeIn(page).toContain("// café crème");
  await page.keyboard.press("ArrowRight");
  await textOf(page, "#editor").toContain("This file is no text");
  await press(page, "Submit");
  await textOf(page, "#feedback").toMatch(/Attempt 2[^]*Correct/);
  const address = await page
    .getByRole("link", { name: "Download all that was handed in" })
    .getAttribute("href");
  const image = await page.request.get(
    new URL(address.replace("files.zip", "file?name=p/logo.png"), page.url()).href,
  );
  expect(await image.body()).toEqual(IMAGE);

  await press(page, "Start over");
  await tabsIn(page).toEqual(["submission.ts"]);
  await press(page, "Put this code in the editor");
  await tabsIn(page).toHaveLength(3);
  await expectAccessible(page);
  expect(page.troubles).toEqual([]);
});

test("a starter folder opens in tabs, and errors, completions and causes find their file", async (context) => {
  const { page } = await atTriple(context, {
    "course/triple/testplan.yaml": `- tab: t\n  testcases: [${[1, 2, 5].map((n) => `{ expression: triple(${n}), return: ${3 * n} }`)}]`,
    "course/triple/starter/main.ts": MAIN,
    "course/triple/starter/lib/times.ts": TIMES.replace("a * b", "0"),
  });
  await tabsIn(page).toEqual(["lib/times.ts", "main.ts"]);
  expect(await page.locator("#language").isVisible()).toBe(false);
  await writeCode(page, TIMES.replace("a * b", "a + b"));
  await page.getByRole("tab", { name: "main.ts" }).click();
  await press(page, "Submit");
  await page.locator(".cause a").first().click();
  await textOf(page, "#file-tabs [aria-selected=true]").toBe("lib/times.ts");

  await writeCode(page, TIMES.replace("b: number", "b: string"));
  await eventually(() => page.getByRole("tab", { name: "main.ts, has errors" }).count()).toBe(1);
  await textOf(page, "#problem").toMatch(/^(main|lib\/times)\.ts:\d/);
  await page.getByRole("tab", { name: "main.ts" }).click();
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type("times(1, ");
  await textOf(page, ".type-help b").toBe("b: string");

  // Each file has its own steps to undo.
  await page.getByRole("tab", { name: "lib/times.ts" }).click();
  for (let count = 0; count < 4; count++) await page.locator(".cm-content").press("Control+z");
  await codeIn(page).toContain("=> 0;");
  await textOf(page, "#saved").toBe("Saved");
  await page.reload();
  await page.getByRole("tab", { name: "main.ts" }).click();
  await codeIn(page).toContain("times(1, ");
  expect(page.troubles).toEqual([]);
});

test("files are added, renamed, opened and deleted, and a deleted one comes back", async (context) => {
  const { page } = await atTriple(context);
  await writeCode(page, MAIN);
  await textOf(page, "#problem").toContain("times.ts");
  const refusal = () => page.getByLabel("Name of the file").evaluate((field) => field.validationMessage);
  for (const [name, reason] of [
    ["../a.ts", "Use a name such as"],
    ["times", "Use a name such as"],
    ["Submission.ts", "You already have"],
    ["submission.ts/a.ts", "You already have"],
  ]) {
    await choose(page, "New file", name);
    expect(await refusal(), name).toContain(reason);
  }
  await choose(page, "New file", "times.ts");
  await page.keyboard.insertText(TIMES);
  await choose(page, "Rename this file", " lib\\times.ts");
  await tabsIn(page).toEqual(["submission.ts", "lib/times.ts"]);
  await textOf(page, "#problem").toBe("No errors so far.");

  await choose(page, "Delete this file");
  await tabsIn(page).toEqual(["submission.ts"]);
  await press(page, "Bring back what I had");
  await codeIn(page).toBe(TIMES);

  const notes = Buffer.from("\uFEFFMy notes", "utf16le");
  await page
    .locator("#opened-files")
    .setInputFiles({ name: "notes.json", mimeType: "text/plain", buffer: notes });
  await tabsIn(page).toEqual(["submission.ts", "lib/times.ts", "notes.json"]);
  await codeIn(page).toBe("My notes");
  await choose(page, "New file", "spare.ts");
  await textOf(page, "#problem").toContain("Nothing loads this file");
  const buffer = await zipOf({ "mine.ts": RIGHT });
  await page.locator("#opened-files").setInputFiles({ name: "a.zip", mimeType: "application/zip", buffer });
  await tabsIn(page).toEqual(["mine.ts"]);
  await textOf(page, "#feedback").toContain("Submit your code");
  expect(page.troubles).toEqual([]);
});

test("a draft must hold files that could be handed in", async () => {
  const ann = await (await siteWith()).person("ann");
  const statusOf = async (text) =>
    (await ann.send("/drafts", { exercise: "triple", id: "1", edit: 1, age: 0, language: "files", text }))
      .status;
  const texts = ["{", "[1]", '{"a.ts":1}', '{"../a.ts":""}', '{"a.ts":"","b.png":{"base64":"AA=="}}'];
  expect(await Promise.all(texts.map(statusOf))).toEqual([400, 400, 400, 400, 200]);
});

test("the editor gets what a starter imports, and no copy of the reference", async () => {
  const site = await siteWith({
    ...COURSE,
    "course/triple/starter.ts": 'import "./shapes.ts";\nimport "./solution.ts";',
    "course/triple/shapes.ts": "// for-students",
    "course/past/starter/main.ts": "// for-students",
    "course/past/starter/old/answer.ts": COURSE["course/past/solution.ts"],
  });
  const ann = await site.person("ann");
  for (const name of ["triple", "past"]) {
    const { text } = await ann.send(`/exercises/${name}`);
    expect([text.includes("for-students"), text.includes("from-the-reference")], name).toEqual([true, false]);
  }
});
