import fs from "node:fs";
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { HALF, RIGHT, TRIPLE_PLAN, eventually, exercise, siteWith } from "../../../testing/site.ts";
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

test("an open page keeps up with the site: its clock, the attempts left, and an exercise that moves", async (context) => {
  const deadline = new Date(Date.now() + 5.5 * 86_400_000).toISOString();
  const courseWith = (id) => ({
    "course/course.yaml": `series: [{ title: s, deadline: "${deadline}", attempts: 3, exercises: [${id}] }]`,
  });
  const site = await siteWith({ ...exercise("triple"), ...courseWith("triple") });
  const ann = await site.person("ann");
  const computer = await newComputer(context);
  await computer.clock.install({ time: Date.now() + 3 * 86_400_000 });
  const page = await tabAt(computer, ann.link);
  await page.goto(`${site.url}/exercises/triple`);
  await textOf(page, "#facts").toMatch(/\(in 5 days\)\s+3 attempts left/);

  await ann.graded("triple", HALF);
  await page.evaluate('dispatchEvent(new Event("focus"))');
  await textOf(page, "#facts").toMatch(/1 \/ 2[^]*\(in 5 days\)\s+2 attempts left/);
  await ann.graded("triple", HALF);
  await page.clock.fastForward("01:00");
  await textOf(page, "#facts").toContain("1 attempt left");

  fs.renameSync(site.folder.path("course/triple"), site.folder.path("course/moved"));
  site.folder.write(courseWith("moved"));
  await eventually(async () => (await ann.send("/api/exercises")).json()).toMatchObject([{ id: "moved" }]);
  await writeCode(page, `${RIGHT} // after the move`);
  await textOf(page, "#saved").toBe("Saved");
  expect((await ann.send("/exercises/moved")).text).toContain("after the move");
  await press(page, "Submit");
  await textOf(page, "#feedback").toMatch(/Attempt 3[^]*Correct/);
  await textOf(page, "#facts").toMatch(/2 \/ 2[^]*0 attempts left/);
  expect(page.troubles).toEqual([]);
});

test("typing counts as being active", async () => {
  const site = await siteWith(exercise("triple"));
  const staff = await site.person("staff", "--staff");
  const ann = await site.member(staff, { id: "ann" });
  const draft = {
    exercise: await ann.keyOf("triple"),
    id: "1",
    edit: 1,
    age: 0,
    language: "typescript",
    text: "",
  };
  await site.execute("update users set seen_at = 1000 where login = 'ann'");
  await site.execute("update memberships set active_at = 1000");
  const lastActive = async () =>
    Date.parse(
      new RegExp(`${ann.key}[^]*?datetime="(.*?)"`).exec((await staff.send("/staff/people")).text)[1],
    );
  expect(await lastActive()).toBe(1000);
  const before = Date.now();
  await ann.send("/drafts", draft);
  expect(await lastActive()).toBeGreaterThanOrEqual(before);
});
