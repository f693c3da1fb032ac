// The pages on a phone, in Chromium.
import { expect, test } from "vitest";
import { newComputer } from "../../testing/browser.ts";
import { examCourse } from "../../testing/exam.ts";
import { RIGHT, siteWith } from "../../testing/site.ts";
import { follow, press, tabAt, textOf } from "../../testing/site-pages.ts";

const PHONE = { viewport: { width: 360, height: 700 } };
const boxOf = (page, selector) => page.locator(selector).first().boundingBox();
const bottomOf = ({ y, height }) => y + height;

test("in an exam, a long statement ends above the editor, and other pages say why they are closed", async (context) => {
  const statement = `# About code\n\n${"A paragraph.\n\n".repeat(60)}The last words.`;
  const site = await siteWith({ ...examCourse("true"), "course/code/description.en.md": statement });
  const page = await tabAt(await newComputer(context, PHONE), (await site.account("r1")).link);
  await press(page, "Start the exam");
  await follow(page, "About code");
  const last = await page.getByText("The last words.").boundingBox();
  expect(bottomOf(last)).toBeLessThan((await boxOf(page, "#editor")).y);

  await page.goto(new URL("/exercises/week", page.url()).href);
  await textOf(page).toContain("During your exam, the rest of the site is closed.");
  await follow(page, "Back to the exam");
  await textOf(page).toContain("About code");
});

test("the staff's menu, titles and tables fit", async (context) => {
  const site = await siteWith(examCourse());
  const staff = await site.person("staff", "--staff");
  const student = await site.person("r1", "--name", "Ann Aa");
  await student.graded("project", RIGHT);
  await staff.send("/api/users", { id: "r1", groups: ["A rather long group"] });
  const page = await tabAt(await newComputer(context, PHONE), staff.link);
  expect((await boxOf(page, ".top")).height).toBeLessThan(3.5 * (await boxOf(page, ".brand")).height);

  await follow(page, "Exercises");
  await follow(page, "About project");
  await textOf(page).toContain("Class overview");
  expect((await boxOf(page, "h1")).y).toBeGreaterThan(bottomOf(await boxOf(page, ".filter")));

  await follow(page, "People");
  await follow(page, "Ann Aa");
  await textOf(page, "h1").toBe("Ann Aa");
  const [card, table] = [await boxOf(page, ".list"), await boxOf(page, ".list table")];
  expect(table.x + table.width).toBeLessThanOrEqual(card.x + card.width);

  await follow(page, "Marking");
  await textOf(page).toMatch(/0 of 1 marked[^]*Nothing handed in yet/);
});
