// The marking screen, in Chromium.
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { examCourse, markOf } from "../../../testing/exam.ts";
import { RIGHT, eventually, siteWith } from "../../../testing/site.ts";
import { expectAccessible, follow, press, tabAt, textOf } from "../../../testing/site-pages.ts";

const LONG = `${Array.from({ length: 80 }, (_, line) => `// line ${line + 1}`).join("\n")}\n${RIGHT}`;

test("two markers share a class by key, with names hidden, and no comment is lost or doubled", async (context) => {
  const site = await siteWith(examCourse());
  const staff = await site.person("staff", "--staff");
  for (const id of ["r1", "r2", "r3"])
    await (await site.person(id, "--name", `Secret ${id}`)).graded("project", LONG);
  const computer = await newComputer(context);
  const [page, other] = [
    await tabAt(computer, staff.link),
    await tabAt(await newComputer(context), (await site.account("colleague", "--staff")).link),
  ];
  for (const own of [page, other]) {
    await follow(own, "Marking");
    await own.getByLabel("Names").selectOption("Hidden");
    await Promise.all([own.waitForURL(/anonymous/), press(own, "Show")]);
    await follow(own, "Mark");
    await textOf(own, "h1").toMatch(/^Student \w{6}$/);
  }
  expect(await page.content()).not.toMatch(/Secret|\br[123]\b/);
  expect(page.url()).not.toBe(other.url());
  await expectAccessible(page);

  const comment = page.locator("#new-comment textarea");
  await page.getByText("// line 70", { exact: true }).click();
  await comment.fill("Say what it does");
  await page.reload();
  await eventually(() => comment.inputValue()).toBe("Say what it does");
  await page.getByText("// line 70", { exact: true }).click();
  // The site stores it, and its answer is lost.
  await page.route("**/comments*", async (route) => (await route.fetch(), route.abort()), { times: 1 });
  await page.keyboard.press("Control+Enter");
  await textOf(page, "#new-comment").toContain("cannot be reached");
  await page.locator("#rubric input[inputmode]").fill("1");
  await comment.press("Control+Enter");
  await eventually(() => page.locator(".source .remark").allInnerTexts()).toEqual([
    expect.stringContaining("Say what it does"),
  ]);
  expect(await page.evaluate("scrollY")).toBeGreaterThan(500);
  expect(await page.locator("#rubric input[inputmode]").inputValue()).toBe("1");

  const first = page.url();
  await page.keyboard.press("n");
  await textOf(page, ".steps").toContain("1 of 3 marked");
  expect([first, other.url()]).not.toContain(page.url());
  await page.getByText("// line 2", { exact: true }).click();
  await page.keyboard.type("what");
  await press(page, "Say what it does");
  await page.locator("#rubric input[inputmode]").fill("9");
  await page.keyboard.press("Enter");
  await textOf(page, "#rubric").toContain("from 0 to 2");
  await page.locator("#rubric input[inputmode]").fill("2");
  const last = page.url();
  await page.keyboard.press("Enter");
  await textOf(page).toMatch(/no further student[^]*2 of 3 marked/);
  await page.goto(last);
  expect(await page.locator(".source .remark").count()).toBe(1);

  await page.goto(other.url());
  await textOf(page).toContain("colleague has this student open too");
  await other.locator("#rubric input[inputmode]").fill("0,5");
  await press(other, "Save");
  await textOf(other, ".steps").toContain("3 of 3 marked");
  await page.locator("#rubric input[inputmode]").fill("2");
  await press(page, "Save");
  await textOf(page, "#rubric").toContain("colleague has changed this mark to 2.5 / 4");
  const points = await Promise.all(
    ["r1", "r2", "r3"].map(async (id) => (await markOf(staff, "project", id)).points),
  );
  expect(points.sort()).toEqual([2.5, 3, 4]);
  expect([...page.troubles, ...other.troubles]).toEqual([]);
});
