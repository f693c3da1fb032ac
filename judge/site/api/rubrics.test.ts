import { expect, test } from "vitest";
import { RUBRIC, examCourse, markOf, pointsOf } from "../../testing/exam.ts";
import { HALF, RIGHT, TRIPLE_PLAN, eventually, exercise, siteWith } from "../../testing/site.ts";

const codes = async (staff) => (await staff.send("/api/notices")).json().map(({ code }) => code);

async function give(staff, rubric, more = {}) {
  const seen = (await markOf(staff, "project", "ann")).history.length;
  return staff.send("/api/marks", { student: "ann", exercise: "project", rubric, seen, ...more });
}

test("a project is marked, handed in again, changed, released and asked about", async () => {
  const site = await siteWith(examCourse());
  const [staff, colleague, ann] = [
    await site.person("staff", "--staff"),
    await site.person("colleague", "--staff"),
    await site.person("ann"),
  ];
  expect((await give(staff, { names: 1 })).status).toBe(409);
  const [week, first] = [await ann.graded("week", RIGHT), await ann.graded("project", HALF)];
  expect((await staff.grades())[0]).toMatch(/^ann,waiting,,\d+,,2,,0,0,/);

  const seen = (await markOf(staff, "project", "ann")).history.length;
  expect((await give(colleague, { names: 1.5 })).json()).toMatchObject({
    points: 2.5,
    rubric: { names: 1.5 },
  });
  expect((await give(staff, { names: 0 }, { seen })).status).toBe(409);
  // The same key again is a comment whose answer was lost.
  for (const { id } of [week, first, first])
    await staff.form(`/staff/attempts/${id}/comments`, { text: "Well named", key: "k" });
  const comments = async ({ id }) =>
    (await ann.send(`/attempts/${id}`)).json().feedback.split("Well named").length - 1;
  expect([await comments(week), await comments(first), await markOf(ann, "project")]).toEqual([
    1,
    0,
    { points: null, possible: 4 },
  ]);
  expect((await ann.send("/")).text).toContain("Points: 2 / 2");
  expect((await ann.form("/mark-questions?exercise=project", { text: "Why?" })).status).toBe(404);

  await ann.graded("project", RIGHT);
  expect([(await markOf(staff, "project", "ann")).points, await codes(staff)]).toEqual([
    2.5,
    ["later-attempt"],
  ]);
  expect([(await give(staff, { names: 1 })).json().points, await codes(staff)]).toEqual([3, []]);

  site.folder.write(exercise("project", RUBRIC.replace("points: 2", "points: 8") + TRIPLE_PLAN));
  await eventually(() => codes(staff)).toEqual(["needs-regrade"]);
  expect(await markOf(staff, "project", "ann")).toMatchObject({ points: 3, possible: 4 });
  await staff.send("/api/regrades", { exercise: "project" });
  await pointsOf(staff, "project", "ann").toBe(6);
  expect((await markOf(staff, "project", "ann")).history.map(({ by, points }) => [by, points])).toEqual([
    ["judge", null],
    ["colleague", 2.5],
    ["staff", 3],
    ["staff", 6],
  ]);

  await staff.send("/api/releases", { series: "Project" });
  expect([await comments(first), await markOf(ann, "project")]).toEqual([
    1,
    { points: 6, possible: 10, rubric: { names: 4 } },
  ]);
  const ask = async (text) =>
    (await ann.form("/mark-questions?exercise=project", { text, file: "mine.ts", line: "1" })).status;
  expect([await ask("Why half?"), await ask("Why half?"), await ask("And also"), await codes(staff)]).toEqual(
    [303, 303, 409, ["open-questions"]],
  );
  const answer = async (client, text) =>
    (await client.form(`/staff/people/${ann.key}/answer?exercise=project`, { text })).status;
  expect([await answer(staff, "See line 1."), await answer(colleague, "Mine")]).toEqual([303, 409]);
  expect((await ann.send("/exercises/project")).text).toContain("See line 1.");
});

test("a rubric takes large files of any kind, answers that cannot be read cost no attempt, and late work earns its credit", async () => {
  const site = await siteWith({
    ...examCourse(),
    "course/report/testplan.yaml": RUBRIC,
    "course/course.yaml":
      "series:\n  - { title: All, deadline: 2020-01-01, late: [{ until: 2090-01-01, credit: 50 }], attempts: 1, exercises: [report, theory, week] }\n",
  });
  const [staff, ann] = [await site.person("staff", "--staff"), await site.person("ann")];
  const hand = (exercise, files) => ann.send("/api/submissions", { exercise, files });
  const pdf = (megabytes) => ({
    "report.pdf": { base64: Buffer.alloc(megabytes * 2 ** 20, "%PDF\0\xff", "latin1").toString("base64") },
  });
  expect([
    (await hand("report", pdf(21))).status,
    (await hand("week", { ...pdf(2), "a.ts": RIGHT })).status,
  ]).toEqual([413, 413]);
  expect((await ann.send("/exercises/report")).text).toContain("earns 50% of its points");
  const { id } = (await hand("report", pdf(19))).json();
  await ann.report(id);
  expect((await ann.send(`/api/submissions/${id}`)).json()).toMatchObject({
    late: true,
    credit: 50,
    files: ["report.pdf"],
  });
  expect((await staff.send(`/attempts/${id}/file?name=report.pdf`)).headers.get("content-length")).toBe(
    String(19 * 2 ** 20),
  );
  expect(
    (await staff.send("/api/marks", { student: "ann", exercise: "report", rubric: { names: 2 } })).json()
      .points,
  ).toBe(1);

  const refused = await hand("theory", { "answers.yaml": "largest: about a hundred" });
  expect([refused.status, refused.json().error]).toEqual([400, expect.stringContaining("Question 1")]);
  const accepted = await hand("theory", { "answers.yaml": "largest: 26093\npick: [two]" });
  const report = await ann.report(accepted.json().id);
  expect(report.score).toEqual({ earned: 1, possible: 3 });
  expect(JSON.stringify(report)).not.toMatch(/"E"|\bE, O\b/);
});

test("an attempt that comes in while a marker reads is pointed out, and marking late work lowers no mark", async () => {
  const site = await siteWith({
    ...examCourse(),
    "course/course.yaml":
      "series:\n  - { title: All, deadline: 2020-01-01, late: [{ until: 2090-01-01, credit: 50 }], exercises: [project] }\n",
  });
  const [staff, ann] = [await site.person("staff", "--staff"), await site.person("ann")];
  await ann.graded("project", HALF);
  const page = (await staff.send(`/staff/people/${ann.key}/work/project`)).text;
  const fields = ["seen", "submission", "last-attempt"].map((name) => [
    name,
    new RegExp(`name="${name}" value="(\\w+)"`).exec(page)[1],
  ]);
  await ann.graded("project", RIGHT);
  await staff.form(`/staff/people/${ann.key}/rubric?exercise=project`, {
    ...Object.fromEntries(fields),
    "item names": "2",
  });
  expect([(await markOf(staff, "project", "ann")).points, await codes(staff)]).toEqual([
    1.5,
    ["later-attempt"],
  ]);

  expect([(await give(staff, { names: 0 })).json(), await codes(staff)]).toMatchObject([
    { points: 1.5, rubric: { names: 2 } },
    [],
  ]);
  const extend = (deadline) =>
    staff.send("/api/extensions", { student: "ann", exercise: "project", deadline });
  await extend("2089-01-01");
  expect(await codes(staff)).toEqual(["later-attempt"]);
  await extend(null);
  const { id } = await ann.graded("project", RIGHT);
  expect((await give(staff, { names: 2 }, { submission: id })).json().points).toBe(2);
});
