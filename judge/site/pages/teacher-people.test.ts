// A teacher keeps the class in order, in Chromium.
import { expect, test } from "vitest";
import { newComputer } from "../../testing/browser.ts";
import { chooseSheet, classroom } from "../../testing/classroom.ts";
import { COURSE, HALF, RIGHT, eventually, exercise } from "../../testing/site.ts";
import { expectAccessible, follow, press, tabAt, textOf } from "../../testing/site-pages.ts";

const addClass = (staff, text) => staff.send("/api/class-list", { text, apply: true });
const markOf = async (staff, student) =>
  (await staff.send(`/api/marks?student=${student}&exercise=triple`)).json();

test("a class list's preview takes a corrected column and a ticked doubt", async (context) => {
  const { staff, page } = await classroom(context, exercise("triple"));
  await addClass(staff, "id,name\nr1,Ann Aa\nr2,Bo Bb\nr9,Left Early");
  await follow(page, "People");
  await chooseSheet(
    page,
    "Nr;Code;Naam;Voornaam;Klas\n1;r1;Dd;Ann;1A\n2;r2;Other;Someone;1A\n3;r3;Núñez;José;1B\n4;2,02601E+11;Wei;Li;1B\nTotaal: 4",
  );
  await press(page, "Show a preview");
  await textOf(page, "tbody").toMatch(/José Núñez\s+José Núñez/);
  await textOf(page).toContain("names serve as ids");
  await page.locator("[name='column 1']").selectOption("Student number");
  await press(page, "Read it this way");
  await textOf(page).toMatch(/3 more rows have a doubt[^]*José Núñez\s+r3[^]*Totaal: 4[^]*Left Early \(r9\)/);
  await expectAccessible(page);
  expect(await staff.grades()).toHaveLength(3);
  await page.getByLabel("Line 2, Ann Dd").check();
  await press(page, "Apply the list");
  await textOf(page).toMatch(/1 person added[^]*1 changed[^]*2 rows with a doubt left out/);
  await expectAccessible(page);
  expect((await staff.grades()).map((row) => row.replace(/,.*,/, " ")).sort()).toEqual([
    "r1 Ann Dd",
    "r2 Bo Bb",
    "r3 José Núñez",
    "r9 Left Early",
  ]);
  expect(page.troubles).toEqual([]);
});

test("work stays through a corrected id, a merge, and leaving the course", async (context) => {
  const { site, staff, page } = await classroom(context, exercise("triple"));
  const [ann, twin] = [await site.person("r01", "--name", "Ann Aa"), await site.person("annie")];
  await Promise.all([ann.graded("triple", HALF), twin.graded("triple", RIGHT)]);
  await follow(page, "People");
  await follow(page, "Ann Aa");
  await page.getByLabel("User name").fill("annie");
  await press(page, "Save");
  await textOf(page, "[role=alert]").toMatch(/merge/i);
  await page.getByLabel("User name").fill("r1");
  await press(page, "Save");
  await textOf(page, ".facts").toContain("r1");
  expect((await markOf(staff, "r1")).points).toBe(1);
  await expectAccessible(page);

  await page.getByLabel("The other account's id").fill("annie");
  await press(page, "Compare them");
  await textOf(page, "tbody").toMatch(/Stays\s+Ann Aa\s+r1\s+1\s+Ends\s+annie\s+annie\s+1/);
  await expectAccessible(page);
  await press(page, "Merge them");
  await textOf(page, "tbody").toMatch(/About triple\s+\D+2\s+2 \/ 2/);
  expect((await markOf(staff, "r1")).history.at(-1).reason).toContain("annie was merged");
  expect((await addClass(staff, "id\nannie")).json()).toMatchObject({ added: [], absent: [] });

  await press(page, "Take out of this course");
  await textOf(page).toContain("out of the course");
  expect([await staff.grades(), (await ann.send("/api/exercises?course=course")).status]).toEqual([[], 404]);
  await addClass(staff, "id\nr1");
  expect((await markOf(staff, "r1")).points).toBe(2);
});

test("the scoresheet sorts, filters, and finds a name without its accents", async (context) => {
  const { site, staff, page } = await classroom(context, exercise("triple"));
  await addClass(staff, "id,name,group\nr3,Ann Zz,A\nr1,José Núñez,A\nr2,Zoë Aa,B");
  await (await site.person("r1")).graded("triple", RIGHT);
  await (await site.person("r2")).graded("triple", HALF);
  for (const [filters, names] of [
    [{ sort: "By last name" }, "Zoë José Ann"],
    [{ sort: "By id" }, "José Zoë Ann"],
    [{ sort: "Lowest total first" }, "Ann Zoë José"],
    [{ show: "Not started" }, "Ann"],
    [{ show: "Not all solved" }, "Ann Zoë"],
    [{ show: "All solved" }, "José"],
    [{ find: "nunez JOSE" }, "José"],
    [{ group: "A", sort: "Highest total first" }, "José Ann"],
  ]) {
    await page.goto(`${site.url}/staff/scoresheet`);
    for (const [name, value] of Object.entries(filters))
      await page.locator(`[name=${name}]`)[name === "find" ? "fill" : "selectOption"](value);
    await press(page, "Show");
    await page.waitForURL(/sort=/);
    await eventually(async () =>
      (await page.locator("tbody th").allInnerTexts()).map((text) => text.split(" ")[0]).join(" "),
    ).toBe(names);
  }
  await expectAccessible(page);
});

test("an extension is for one exercise and shows on lists, and two markers see each other", async (context) => {
  const { site, staff, page } = await classroom(context, {
    ...COURSE,
    "course/course.yaml": "series: [{ title: Week, deadline: 2020-01-15 22:00, exercises: [triple, past] }]",
  });
  const [ann] = [await site.person("ann"), await site.person("bo")];
  await ann.graded("triple", HALF);
  const work = `${site.url}/staff/people/${ann.key}/work/triple`;
  await page.goto(work);
  await page.getByText("Give an extension").click();
  await page.locator("[name=deadline]").fill("2080-06-01T12:00");
  await press(page, "Save the extension");
  await textOf(page, ".facts").toContain("Mark: 1 / 2");
  expect(await page.getByLabel("Also for the other exercises of Week").isChecked()).toBe(false);
  await follow(page, "ann");
  await textOf(page, "tbody").toMatch(/About triple.*2080[^]*About past(?!.*2080)/);
  for (const [path, text] of [
    ["people", /ann\s*has an extension/],
    ["exercises/triple", /Extensions[^]*ann.*2080/],
    ["scoresheet?show=extended", /^(?![^]*\bbo\b)[^]*\bann\b/],
  ]) {
    await page.goto(`${site.url}/staff/${path}`);
    await textOf(page).toMatch(text);
    await expectAccessible(page);
  }

  const { link } = (await staff.send("/api/users", { id: "ta", role: "assistant" })).json();
  const other = await tabAt(await newComputer(context), link);
  for (const [tab, points] of [
    [page, "2"],
    [other, "0.5"],
  ]) {
    await tab.goto(work);
    await tab.getByText("Adjust the mark").click();
    await tab.getByLabel("Points, out of 2").fill(points);
    await tab.getByLabel("Reason").fill(`Worth ${points}`);
  }
  await press(other, "Set the mark");
  await textOf(other, ".history").toMatch(/ta\s+Worth 0.5\s+0.5 \/ 2/);
  await press(page, "Set the mark");
  await textOf(page, "[role=alert]").toContain("ta has changed this mark to 0.5 / 2");
  expect([(await markOf(staff, "ann")).points, await page.getByLabel("Reason").inputValue()]).toEqual([
    0.5,
    "Worth 2",
  ]);
  await expectAccessible(page);
});
