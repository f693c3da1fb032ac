import { expect, test } from "vitest";
import { HALF, RIGHT, TRIPLE_PLAN, classOf, eventually, exercise, siteWith } from "../../testing/site.ts";

test("the pages that add up a class agree with its verdicts, also after a regrade", async () => {
  const site = await siteWith({ ...exercise("triple"), ...exercise("untried") });
  const staff = await site.person("staff", "--staff");
  const [right, half] = await classOf(site, staff, 3);
  await Promise.all([right.graded("triple", RIGHT), staff.graded("triple", RIGHT)]);
  const { id } = await half.graded("triple", HALF);
  const page = async (address) => (await staff.send(address)).text;
  const solved = async () => /<tfoot>.*<td><\/td>(.*)<\/tr>/.exec(await page("/staff/scoresheet"))[1];
  const overview = async () =>
    /<div class="overview">.*<\/table>/s.exec(await page("/staff/exercises/triple"))[0];

  expect(await solved()).toBe("<td>1</td><td>0</td>");
  // The second time, no report is read.
  expect(await overview()).toBe(await overview());

  const form = new FormData();
  form.set("sheet", new Blob(["id,grade\ns0,\ns1,\n"]), "sheet.csv");
  const [, filled] = /base64,([^"]+)"/.exec((await staff.send("/staff/gradebook", form)).text);
  expect(Buffer.from(filled, "base64").toString()).toBe("id,grade\ns0,2\ns1,1\n");

  site.folder.write({
    "course/triple/testplan.yaml": TRIPLE_PLAN.replace("(80413), return: 241239", "(1), return: 3"),
  });
  expect((await staff.send("/api/regrades", { exercise: "triple" })).status).toBe(202);
  await eventually(solved).toBe("<td>2</td><td>0</td>");
  expect((await half.report(id)).status).toBe("correct");
  await eventually(async () => (await staff.send("/api/notices")).text).not.toContain("needs-regrade");
});

test("the overview takes a student's last correct attempt, or else their last", async () => {
  const site = await siteWith(exercise("triple"));
  const staff = await site.person("staff", "--staff");
  const [solver, stuck] = await classOf(site, staff, 2);
  const handIn = async (student, ...sources) => {
    const ids = [];
    for (const source of sources) ids.push((await student.graded("triple", source)).id);
    return ids;
  };
  const linked = async () =>
    new Set((await staff.send("/staff/exercises/triple")).text.match(/(?<=attempt=)\w+/g));

  const [solved, tried] = await Promise.all([handIn(solver, RIGHT, `${RIGHT}\n`, HALF), handIn(stuck, HALF)]);
  expect(await linked()).toEqual(new Set([solved[1], tried[0]]));
  const [worse] = await handIn(stuck, "export const triple = (");
  expect(await linked()).toEqual(new Set([solved[1], worse]));
});
