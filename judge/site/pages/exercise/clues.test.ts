// What a student's page and the API say of clues and causes.
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { ADULT_COURSE, TOO_STRICT } from "../../../testing/causes.ts";
import { siteWith } from "../../../testing/site.ts";
import { expectAccessible, tabAt, textOf, writeCode } from "../../../testing/site-pages.ts";

const CLUE = /Clue\s+isAdult does nothing yet/;

test("a clue joins the open page, is announced, marks no line, and is there after a reload", async (context) => {
  const site = await siteWith(ADULT_COURSE);
  const page = await tabAt(await newComputer(context), (await site.account("ann")).link);
  await page.goto(`${site.url}/exercises/adult`);
  await writeCode(page, "export function isAdult(age: number) {}");
  await page.keyboard.press("Control+Enter");
  await textOf(page, "#feedback .causes").toMatch(CLUE);
  await textOf(page, "#progress").toMatch(/Clue: `?isAdult`? does nothing yet/);
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  await expectAccessible(page);
  await page.reload();
  await textOf(page, "#feedback .causes").toMatch(CLUE);
  expect(page.troubles).toEqual([]);
});

test("only staff get a cause's repair", async () => {
  const site = await siteWith(ADULT_COURSE);
  const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
  const { id, causes } = await ann.graded("adult", TOO_STRICT);
  expect((await staff.report(id)).causes).toEqual([
    { ...causes[0], function: "isAdult", mends: [{ tab: 0, case: 1 }], repair: { removes: ">", adds: ">=" } },
  ]);
  for (const address of [`/api/submissions/${id}`, `/attempts/${id}`]) {
    const { text } = await ann.send(address);
    expect(text).toContain("Look at the comparison");
    expect(text).not.toMatch(/removes|mends/);
  }
});
