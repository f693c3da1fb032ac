import { expect, test } from "vitest";
import { openPage } from "../../testing/browser.ts";
import { gradeAs, returns } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";

async function feedbackFile() {
  const tabs = [
    { tab: "passing", testcases: [returns("one()", 1)] },
    { tab: "failing", testcases: [returns("words()", ["a", "b".repeat(300)])] },
  ];
  const code = `const one = () => 1;\nconst words = (): number => ["a", "<img src=x onerror=alert(1)>"];\n`;
  const file = folderWith().path("feedback.html");
  await gradeAs("html", { plan: { tabs }, code, flags: ["--output", file] });
  return file;
}

test("the page opens at the first failure, works by keyboard, and loads nothing", async (context) => {
  const { page, requests } = await openPage(await feedbackFile(), context);
  const shown = () => page.locator("section:visible").getAttribute("aria-label");
  expect(await shown()).toBe("failing");
  const [expected, actual] = await Promise.all(
    [0, 1].map((side) => page.locator(".sides pre").nth(side).boundingBox()),
  );
  expect([actual.y, actual.x > expected.x]).toEqual([expected.y, true]);
  expect(
    await page
      .locator("del")
      .first()
      .evaluate((mark) => getComputedStyle(mark).textDecorationStyle),
  ).toBe("wavy");
  expect(await page.locator(".row.noted + .note").innerText()).toMatch(/^Warning, line 2: Type/);

  for (const key of ["Tab", "ArrowLeft"]) await page.keyboard.press(key);
  expect(await shown()).toBe("passing");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  expect(await page.locator("section:visible li").innerText()).toContain("one() → 1");
  expect([await page.locator("img").count(), requests.length]).toEqual([0, 1]);
});

test("the page fits a phone, and follows the dark scheme", async (context) => {
  const { page } = await openPage(await feedbackFile(), context, { viewport: { width: 340, height: 700 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  const redOfPage = () =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
  expect(await redOfPage()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await redOfPage()).toBeLessThan(50);
});
