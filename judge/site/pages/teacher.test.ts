// A teacher's work, in Chromium.
import { expect, test } from "vitest";
import { newComputer } from "../../testing/browser.ts";
import { chooseSheet, classroom, downloaded } from "../../testing/classroom.ts";
import { project } from "../../testing/folders.ts";
import { HALF, RIGHT, SECRETS, eventually } from "../../testing/site.ts";
import { expectAccessible, follow, press, tabAt, textOf } from "../../testing/site-pages.ts";

const MARKUP = '<img src=x onerror="document.title=1">';

test("a teacher adds a class, watches its work come in, and fills in the gradebook", async (context) => {
  const { site, page } = await classroom(context);
  await follow(page, "Scoresheet");
  await textOf(page).toContain("no students yet");
  await follow(page, "Add students");
  await chooseSheet(page, "r100;Ann Aa\nr200;Bo Bb");
  await press(page, "Show a preview");
  await textOf(page, "[role=alert]").toContain("sheet.csv:1: the first row must name the columns");
  await expectAccessible(page);
  await chooseSheet(page, "id;name\nr1;Ann Aa\nr2;=Bo Bb\nr3;Ann Aa");
  await press(page, "Show a preview");
  await press(page, "Apply the list");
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

  await page.getByText("Give an extension").click();
  await page.getByLabel("Deadline, in Europe/Brussels time").fill("2080-06-01T12:00");
  await press(page, "Save the extension");
  await textOf(page, ".facts").toContain("Mark: 1 / 2");
  await page.getByText("Adjust the mark").click();
  await page.getByLabel("Points, out of 2").fill("15");
  await page.getByLabel("Reason").fill(MARKUP);
  await press(page, "Set the mark");
  await textOf(page, "[role=alert]").toContain("from 0 to 2");
  await page.getByLabel("Points, out of 2").fill("1,5");
  await press(page, "Set the mark");
  await eventually(() => staff.grades()).toEqual([expect.stringMatching(/^ann,wrong,1.5,14,10.7,1.5,0,0,/)]);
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
  await press(page, "Take it back");
  await textOf(page, ".facts").toContain("Mark: 0 / 2");
  await textOf(page, ".history").toMatch(
    /staff\s+The extension was taken back\s+0 \/ 2[^]*The judge's mark counts again\s+1 \/ 2[^]*<img.*\s+1.5 \/ 2[^]*Extension:\s+until .*2080.*\s+1 \/ 2/,
  );
});

test("similar work stands side by side, also behind a later attempt", async (context) => {
  const { site, page } = await classroom(context);
  const original = project.read("exercises/word-grid/solution.ts");
  for (const [id, code] of [
    ["ann", original],
    ["bo", original.replaceAll("rooster", "grid")],
    ["bo", ""],
    ["cy", ""],
  ])
    await (await site.person(id)).graded("triple", code + RIGHT);
  await page.goto(`${site.url}/staff/exercises/triple`);
  await follow(page, "Similarity");
  await textOf(page).toMatch(/ann, attempt 1[^]*bo, attempt 1/);
  expect(await downloaded(page, "similarity.csv")).toBe(
    "\ufeffexercise,first,second,similarity,first attempt,second attempt\r\ntriple,ann,bo,1,1,1\r\n",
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
  await page.locator("[name=role]").selectOption("Assistant");
  await press(page, "Add");
  const assistant = await tabAt(await newComputer(context), await page.locator(".secret code").innerText());
  await textOf(assistant, ".top nav").toContain("Scoresheet");
  await follow(assistant, "An Assistant");
  await expectAccessible(assistant);
});
