// A teacher's work, in Chromium.
import fs from "node:fs";
import { expect, test } from "vitest";
import { newComputer } from "../../testing/browser.ts";
import { project } from "../../testing/folders.ts";
import { COURSE, HALF, RIGHT, SECRETS, TRIPLE_PLAN, eventually, siteWith } from "../../testing/site.ts";
import { expectAccessible, follow, press, tabAt, textOf } from "../../testing/site-pages.ts";

const MARKUP = '<img src=x onerror="document.title=1">';

async function classroom(context, files = COURSE) {
  const site = await siteWith(files);
  const staff = await site.person("staff", "--staff", "--name", "The Teacher");
  const page = await tabAt(await newComputer(context), staff.link);
  return { site, staff, page };
}

const chooseSheet = (page, text) =>
  page
    .locator("[name=sheet]")
    .setInputFiles({ name: "sheet.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, `Download ${name}`)]);
  return fs.readFileSync(await download.path(), "utf8");
}

test("a teacher adds a class, watches its work come in, and fills in the gradebook", async (context) => {
  const { site, page } = await classroom(context);
  await follow(page, "Scoresheet");
  await textOf(page).toContain("no students yet");
  await follow(page, "Add students");
  await chooseSheet(page, "id;name\nr1;Ann Aa\nr1;Bo Bb");
  await press(page, "Add the class");
  await textOf(page, "[role=alert]").toContain('sheet.csv:3: "r1" is on line 2 too');
  await expectAccessible(page);
  await chooseSheet(page, "id;name\nr1;Ann Aa\nr2;=Bo Bb\nr3;Ann Aa");
  await press(page, "Add the class");
  const links = await downloaded(page, "links.csv");
  expect(links).toMatch(/r2,'=Bo Bb,,http:\S+\/link\/\w+/);
  await expectAccessible(page);
  const student = await tabAt(await newComputer(context), /http\S+/.exec(links)[0]);
  await textOf(student, ".who").toContain("Ann Aa");

  await follow(page, "Scoresheet");
  await textOf(page, "tbody").toMatch(/Ann Aa \(r1\)\s+0/);
  const [ann, bo] = [await site.person("r1"), await site.person("r2")];
  await Promise.all([ann.graded("triple", RIGHT), ann.graded("past", RIGHT), bo.graded("triple", HALF)]);
  await textOf(page, "table").toMatch(
    /=Bo Bb\s+1\s+–\s+1[^]*Ann Aa \(r1\)\s+2\s+late\s+✓ 2[^]*Solved by\s+0\s+1\s+0/,
  );
  await expectAccessible(page);
  await follow(page, "About triple");
  await textOf(page).toMatch(/1 of 2[^]*triple\(80413\)[^]*No verdict yet: 1 student\s+Ann Aa \(r3\)/);
  await expectAccessible(page);

  await follow(page, "Marks");
  await chooseSheet(page, "name;Week 1;Week 2\n=Bo Bb;;\nAnn Aa;;\n");
  await page.getByLabel("Exercises").selectOption("Now");
  await page.getByLabel("Out of").fill("5");
  await press(page, "Fill it in");
  await textOf(page, "[role=alert]").toContain("“Column”");
  await expectAccessible(page);
  await page.getByLabel("Column").fill("Week 2");
  await press(page, "Fill it in");
  expect(await downloaded(page, "gradebook.csv")).toBe("name;Week 1;Week 2\n=Bo Bb;;2,5\nAnn Aa;;\n");
  await textOf(page).toContain("no mark for Ann Aa (r1)");
  expect(page.troubles).toEqual([]);
});

test("comments, a mark and a later deadline reach the student, and every text stays text", async (context) => {
  const { site, staff, page } = await classroom(context);
  const ann = await site.person("ann", "--name", MARKUP);
  await ann.graded("past", `// ${MARKUP}\nconsole.log('${MARKUP}');\n${HALF}`);
  await follow(page, "People");
  await follow(page, MARKUP);
  await textOf(page).toContain("No attempt counts");
  await expectAccessible(page);
  await follow(page, "About past");
  await page.locator("label", { hasText: "secret" }).click();
  await textOf(page).toMatch(SECRETS);

  await page.locator(".row > span").nth(2).click();
  await page.keyboard.type(`Why 3? ${MARKUP}`);
  await press(page, "Add the comment");
  await textOf(page, ".source").toMatch(/=> 3;\s+The Teacher.*\s+Remove\s+Why 3\? <img/);
  await page.getByLabel("Comment for the student").fill("To be removed");
  await press(page, "Add the comment");
  await page.locator(".remark", { hasText: "To be removed" }).getByRole("button").click();
  await textOf(page).not.toContain("To be removed");

  await page.getByText("Give a later deadline").click();
  await page.getByLabel("Deadline, in Europe/Brussels time").fill("2080-06-01T12:00");
  await press(page, "Set the deadline");
  await textOf(page, ".facts").toContain("Mark: 1 / 2");
  await page.getByText("Adjust the mark").click();
  await page.getByLabel("Points, out of 2").fill("15");
  await page.getByLabel("Reason").fill(MARKUP);
  await press(page, "Set the mark");
  await textOf(page, "[role=alert]").toContain("from 0 to 2");
  await page.getByLabel("Points, out of 2").fill("1,5");
  await press(page, "Set the mark");
  await eventually(() => staff.grades()).toEqual(["ann,wrong,1.5,16,9.4,1.5,0,0,0"]);
  await textOf(page, ".facts").toContain("1.5*");
  await expectAccessible(page);

  const student = await tabAt(await newComputer(context, { timezoneId: "UTC" }), ann.link);
  await textOf(student).toMatch(/About past\s+1 new comment\s+Your deadline: Sat, 1 Jun 2080, 10:00\s+1.5\*/);
  await follow(student, "About past");
  await textOf(student, "#feedback").toContain(`Why 3? ${MARKUP}`);
  await textOf(student, "#facts").toContain(`Your teacher set this mark. ${MARKUP}`);
  for (const tab of [page, student])
    expect([await tab.locator("img").count(), tab.troubles]).toEqual([0, []]);
  expect((await ann.send("/")).text).not.toContain("new comment");

  await press(page, "Use the judge's mark");
  await textOf(page, ".facts").toContain("Mark: 1 / 2");
  await press(page, "Use the class's deadline");
  await textOf(page, ".facts").toContain("Mark: 0 / 2");
});

test("a regrade shows whose mark moved, and leaves the teacher's own", async (context) => {
  const { site, staff, page } = await classroom(context);
  const [ann, bo, cy] = [await site.person("ann"), await site.person("bo"), await site.person("cy")];
  await Promise.all([ann.graded("triple", RIGHT), bo.graded("triple", HALF), cy.graded("triple", HALF)]);
  await staff.form(`/staff/people/${cy.key}/adjustment?exercise=triple`, { points: "2", reason: "By mail" });
  await follow(page, "Exercises");
  site.folder.write({
    "course/triple/testplan.yaml": TRIPLE_PLAN.replace("triple(1), return: 3", "triple(2), return: 6"),
    "course/past/testplan.yaml": "- tab: [",
  });
  await textOf(page).toMatch(/About past is broken[^]*About triple\s+can be regraded/);
  await expectAccessible(page);
  await follow(page, "About triple");
  await press(page, "Regrade 3 attempts");
  await textOf(page).toMatch(/2 marks changed[^]*bo\s+1 \/ 2\s+0 \/ 2 ↓\s+cy your own mark still counts/);
  await expectAccessible(page);
  expect((await staff.grades()).map((row) => row.split(",")[6])).toEqual(["2", "0", "2"]);
});

test("similar work stands side by side", async (context) => {
  const { site, page } = await classroom(context);
  const original = project.read("exercises/word-grid/solution.ts");
  for (const [id, code] of [
    ["ann", original],
    ["bo", original.replaceAll("rooster", "grid")],
    ["cy", ""],
  ])
    await (await site.person(id)).graded("triple", code + RIGHT);
  await page.goto(`${site.url}/staff/exercises/triple`);
  await follow(page, "Similarity");
  expect(await downloaded(page, "similarity.csv")).toBe(
    "\ufeffexercise,first,second,similarity\r\ntriple,ann,bo,1\r\n",
  );
  await expectAccessible(page);
  expect(page.troubles).toEqual([]);
});

test("staff can look as a student does, and add more staff", async (context) => {
  const { page } = await classroom(context);
  await textOf(page).toContain("Unannounced");
  await press(page, "View as a student");
  await textOf(page, "body").not.toMatch(/Unannounced|Scoresheet/);
  await follow(page, "About triple");
  await press(page, "Submit");
  await textOf(page, "#feedback").toContain("Wrong answer");
  expect(await page.content()).not.toMatch(SECRETS);
  await press(page, "Back to the staff's view");
  await follow(page, "People");
  await page.getByLabel("Full name").fill("An Assistant");
  await page.getByLabel("User name").fill("assistant");
  await page.getByLabel("Staff, who sees everything").check();
  await press(page, "Add");
  const assistant = await tabAt(await newComputer(context), await page.locator(".secret code").innerText());
  await textOf(assistant, "nav").toContain("Scoresheet");
  await follow(assistant, "An Assistant");
  await expectAccessible(assistant);
});
