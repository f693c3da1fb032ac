import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { TRIPLE_PLAN, exercise, siteWith } from "../../../testing/site.ts";
import { codeIn, press, tabAt, textOf, writeCode } from "../../../testing/site-pages.ts";

test("the editor offers only the languages that the exercise allows", async (context) => {
  const site = await siteWith(exercise("triple", `config: { languages: [javascript] }\n${TRIPLE_PLAN}`));
  const page = await tabAt(await newComputer(context), (await site.account("ann")).link);
  await page.goto(`${site.url}/exercises/triple`);
  expect(await page.locator("#language option").allInnerTexts()).toEqual(["JavaScript"]);
  await codeIn(page).toBe("");
  await writeCode(page, "const triple = (n) => 3 * n;");
  await press(page, "Submit");
  await textOf(page, "#feedback").toContain("Correct");
});
