// A teacher changes the course's folder, and follows it up in Chromium.
import fs from "node:fs";
import { expect, test } from "vitest";
import { classroom } from "../../testing/classroom.ts";
import { HALF, RIGHT, TRIPLE_PLAN, eventually, exercise } from "../../testing/site.ts";
import { expectAccessible, follow, press, textOf } from "../../testing/site-pages.ts";

const OTHER_PLAN = TRIPLE_PLAN.replace("triple(1), return: 3", "triple(2), return: 6");
const courseFile = (id, exercises) => ({
  "course/course.yaml": `id: ${id}\ntitle: Numbers\nseries: [{ title: Week, exercises: [${exercises}] }]`,
});
const totals = async (staff) => (await staff.grades()).map((row) => row.split(",").slice(2, 4).join("/"));
const notices = (staff) =>
  eventually(async () => (await staff.send("/api/notices")).json().map(({ code }) => code));

test("a hint keeps the overview, and a regrade counts only once its preview is applied", async (context) => {
  const { site, staff, page } = await classroom(context, exercise("triple"));
  const [ann, bo, cy] = [await site.person("ann"), await site.person("bo"), await site.person("cy")];
  await Promise.all([ann.graded("triple", RIGHT), bo.graded("triple", HALF), cy.graded("triple", HALF)]);
  await staff.form(`/staff/people/${cy.key}/adjustment?exercise=triple`, { points: "2", reason: "By mail" });
  site.folder.write({
    "course/triple/testplan.yaml": TRIPLE_PLAN.replace("241239", "241239, hint: Multiply"),
    "course/triple/description.en.md": "# With a hint",
  });
  await page.goto(`${site.url}/staff/exercises/triple`);
  await textOf(page).toMatch(/With a hint[^]*1 of 3[^]*triple\(80413\)/);
  await textOf(page).not.toMatch(/is broken|Not shown above/);
  await expectAccessible(page);

  await follow(page, "Exercises");
  site.folder.write({ "course/triple/testplan.yaml": "- tab: [" });
  await textOf(page).toContain("With a hint is broken");
  await expectAccessible(page);
  site.folder.write({ "course/triple/testplan.yaml": OTHER_PLAN });
  await textOf(page).toMatch(/^(?![^]*is broken)[^]*With a hint\s*can be regraded/);
  await follow(page, "With a hint");
  await press(page, "Regrade, with a preview");
  await textOf(page).toMatch(/This is a preview[^]*1 mark would change[^]*bo\s+1 \/ 2\s+0 \/ 2 ↓/);
  await expectAccessible(page);
  expect(await totals(staff)).toEqual(["2/2", "1/2", "2/2"]);
  await press(page, "Apply");
  await textOf(page).toMatch(/This regrade counts[^]*1 mark changed[^]*bo\s+1 \/ 2\s+0 \/ 2 ↓/);
  expect(await totals(staff)).toEqual(["2/2", "0/2", "2/2"]);
  await follow(page, "bo");
  await textOf(page, ".history").toMatch(/staff\s+Regrade\s+0 \/ 2[^]*Attempt 1\s+1 \/ 2/);
  await expectAccessible(page);
  expect(page.troubles).toEqual([]);
});

test("what has left is announced on every staff page until it is linked or retired, and a new id asks", async (context) => {
  const { site, staff, page } = await classroom(context, {
    ...exercise("old"),
    ...exercise("dropped"),
    ...exercise("kept"),
    ...courseFile("y1", "old, dropped, kept"),
  });
  const ann = await site.person("ann");
  await Promise.all([ann.graded("old", RIGHT), ann.graded("dropped", HALF)]);
  site.folder.write(exercise("new", OTHER_PLAN));
  site.folder.write(courseFile("y1", "new, kept"));
  fs.rmSync(site.folder.path("course/old"), { recursive: true });
  await notices(staff).toContain("exercise-left");
  const person = `people/${ann.key}`;
  for (const path of [
    "scoresheet",
    "marks",
    "people",
    person,
    `${person}/work/old`,
    "exercises/kept",
    "similarity?exercise=kept",
    "exercises",
  ]) {
    await page.goto(`${site.url}/staff/${path}`);
    await textOf(page, ".notices").toMatch(/links or retires it: (old, dropped|dropped, old)/);
  }
  expect((await ann.send("/")).text).not.toContain("retires");
  expect(await totals(staff)).toEqual(["3/8"]);
  await expectAccessible(page);

  const card = (id) => page.locator(".left", { has: page.getByRole("heading", { name: `About ${id}` }) });
  await card("old").getByRole("combobox").selectOption("new");
  await card("old").getByRole("button", { name: "Link" }).click();
  await eventually(() => card("old").count()).toBe(0);
  expect(await totals(staff)).toEqual(["3/6"]);
  await press(page, "Retire");
  await textOf(page).toContain("It does not count in the totals");
  expect(await totals(staff)).toEqual(["2/4"]);
  await notices(staff).not.toContain("exercise-left");

  site.folder.write(courseFile("y2", "new, kept"));
  await notices(staff).toContain("course-id");
  await page.reload();
  await expectAccessible(page);
  await press(page, "A new edition");
  await textOf(page).not.toContain("What does the new id");
  await page.waitForLoadState();
  expect(await staff.grades()).toEqual([]);
  await page.goto(`${site.url}/staff/scoresheet?course=y1`);
  await textOf(page, "tbody").toMatch(/ann\s+2/);
  await expectAccessible(page);
  expect((await staff.send("/api/users?course=y1", { id: "bo" })).status).toBe(409);
  expect(page.troubles).toEqual([]);
});
