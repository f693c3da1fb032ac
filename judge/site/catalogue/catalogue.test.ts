import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { judge } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { NO_SURCHARGE, POSTAGE, TERSE_POSTAGE, planFor } from "../../testing/function-task.ts";
import { exerciseAt, gradeLines, markOf, noticesOf, planNamed, rowsOf } from "../../testing/record.ts";
import { HALF, RIGHT, TestSite, classOf, eventually, siteWith } from "../../testing/site.ts";
import { openSqlite } from "../store/sqlite.ts";
import { claimFolders } from "./claim-folders.ts";

const courseFile = (exercises, more = {}) =>
  JSON.stringify({ title: "Numbers", ...more, series: [{ title: "One", attempts: 3, exercises }] });
const courseWith = (names, more = {}, folder = "course") =>
  Object.assign(
    { [`${folder}/course.yaml`]: courseFile(names, more) },
    ...names.map((name) => exerciseAt(`${folder}/${name}`, planNamed(name))),
  );
const rename = ({ folder }, from, to) => fs.renameSync(folder.path(from), folder.path(to));
const columnsOf = async (staff) => (await gradeLines(staff))[0].split(",").slice(5, -1);

async function classOn(files) {
  const site = await siteWith(files);
  const teacher = await site.person("teacher", "--staff");
  return { site, teacher, students: await classOf(site, teacher, 2) };
}

test("an exercise keeps its marks when it moves, leaves, returns, is retired and is linked", async () => {
  const {
    site,
    teacher,
    students: [ann, bo],
  } = await classOn(courseWith(["a", "b", "unused"]));
  const list = async (exercises, columns) => {
    site.folder.write({ "course/course.yaml": courseFile(exercises) });
    await eventually(() => columnsOf(teacher)).toEqual(columns);
  };
  const decide = async (exercise, fields) =>
    (await teacher.form(`/staff/left?exercise=${exercise}`, fields)).status;
  const { id } = await ann.graded("a", HALF);
  await ann.graded("b", RIGHT);
  await teacher.send("/api/marks", { student: "s1", exercise: "a", points: 1.5, reason: "On paper" });
  const mark = await markOf(teacher, "s0", "a");

  rename(site, "course/a", "course/moved");
  await list(["moved", "b"], ["moved", "b"]);
  expect([await markOf(teacher, "s0", "moved"), await noticesOf(teacher)]).toEqual([mark, {}]);
  expect(await decide("moved", { retire: "1" })).toBe(409);

  await list(["b"], ["b", "moved"]);
  expect(await teacher.grades()).toEqual(["s0,wrong,3,4,75,2,1,s0", "s1,not submitted,1.5,4,37.5,0,1.5,s1"]);
  expect((await noticesOf(teacher))["exercise-left"]).toContain("moved");
  expect((await bo.send("/api/submissions", { exercise: "moved", files: { "mine.ts": RIGHT } })).status).toBe(
    404,
  );
  expect(await decide("moved", { retire: "1" })).toBe(303);
  expect([(await teacher.grades())[0], await noticesOf(teacher)]).toEqual(["s0,correct,2,2,100,2,s0", {}]);
  expect(await decide("moved", { restore: "1" })).toBe(303);
  expect(await columnsOf(teacher)).toEqual(["b", "moved"]);

  await list(["moved", "b"], ["moved", "b"]);
  expect([await markOf(teacher, "s0", "moved"), await noticesOf(teacher)]).toEqual([mark, {}]);

  site.folder.write(exerciseAt("course/rewritten", planNamed("rewritten", 4)));
  await list(["rewritten", "b"], ["rewritten", "b", "moved"]);
  expect(await decide("moved", { to: "rewritten" })).toBe(303);
  expect(await teacher.grades()).toEqual(["s0,wrong,3,4,75,1,2,s0", "s1,not submitted,1.5,4,37.5,1.5,0,s1"]);
  expect((await markOf(teacher, "s0", "rewritten")).history).toMatchObject([
    ...mark.history,
    { by: "teacher", points: 1 },
  ]);
  expect((await ann.send(`/api/submissions/${id}`)).json().attemptsLeft).toBe(2);
  expect(Object.keys(await noticesOf(teacher))).toEqual(["needs-regrade"]);
});

test("an edited plan moves no mark before a regrade, and staff hear when its reference fails", async () => {
  const {
    site,
    teacher,
    students: [ann, bo],
  } = await classOn(courseWith(["a", "untried"]));
  await ann.graded("a", HALF);
  await teacher.send("/api/marks", { student: "s0", exercise: "untried", points: 1, reason: "On paper" });
  site.folder.write({
    ...exerciseAt("course/a", planNamed("a", 4), HALF),
    ...exerciseAt("course/untried", planNamed("untried", 6)),
  });
  await eventually(() => markOf(teacher, "s0", "untried")).toMatchObject({
    points: 3,
    possible: 6,
    history: [{ points: 1 }, { points: 3 }],
  });
  await eventually(() => noticesOf(teacher)).toEqual({
    "needs-regrade": expect.stringMatching(/: a\.$/),
    "reference-fails": expect.stringMatching(/: a\.$/),
  });
  expect(await markOf(teacher, "s0", "a")).toMatchObject({
    points: 1,
    possible: 2,
    history: [{ points: 1 }],
  });
  await bo.graded("a", HALF);
  expect(await markOf(teacher, "s1", "a")).toMatchObject({ points: 0.5, possible: 2 });

  expect((await teacher.send("/api/regrades", { exercise: "a" })).status).toBe(202);
  for (const student of ["s0", "s1"])
    await eventually(() => markOf(teacher, student, "a")).toMatchObject({
      points: 1,
      possible: 4,
      history: [{}, { by: "teacher" }],
    });
  site.folder.write({
    "course/a/solution.ts": RIGHT,
    "course/course.yaml": courseFile([{ exercise: "a", points: 20 }, "untried"]),
  });
  await eventually(() => markOf(teacher, "s0", "a")).toMatchObject({
    points: 5,
    possible: 20,
    history: [{}, {}, { by: "course.yaml" }],
  });
  await eventually(async () => Object.keys(await noticesOf(teacher))).not.toContain("reference-fails");
});

test("an alternative reaches the search for causes, is never shown, and asks for no regrade", async () => {
  const plan = JSON.stringify(planFor(TERSE_POSTAGE));
  const { site, teacher } = await classOn({
    "course/course.yaml": courseFile(["a"]),
    ...exerciseAt("course/a", plan, `export ${TERSE_POSTAGE.solution}`),
  });
  const causesOf = async (student) => {
    const { token } = await site.account(student);
    const file = site.folder.write({ "mine.js": NO_SURCHARGE.join("\n") }).path("mine.js");
    const { stdout } = await judge(["submit", "a", file, "--site", site.url, "--format", "json"], {
      env: { JUDGE_TOKEN: token },
    });
    return JSON.parse(stdout).causes;
  };
  const stored = async () => (await rowsOf(site, "select version, stamp from exercises"))[0];
  expect(await causesOf("ann")).toBeUndefined();
  const before = await stored();
  site.folder.write({ "course/a/alternatives/loop.js": POSTAGE.solution.join("\n") });
  await eventually(async () => (await stored()).stamp).not.toBe(before.stamp);
  expect((await stored()).version).toBe(before.version);
  expect(await noticesOf(teacher)).toEqual({});
  expect(await causesOf("bo")).toMatchObject([{ line: 4, code: "missing-case" }]);
  const student = await site.person("cy");
  const page = await student.send("/exercises/a");
  expect([page.status, page.text.includes("SURCHARGE")]).toEqual([200, false]);
  expect((await student.send("/media?exercise=a&name=alternatives/loop.js")).status).toBe(404);
});

test("a regrade also reaches what was handed in under a plan that was undone during its preview", async () => {
  const {
    site,
    teacher,
    students: [ann, bo],
  } = await classOn(courseWith(["a"]));
  const usePlan = async (cases) => {
    site.folder.write(exerciseAt("course/a", planNamed("a", cases)));
    await eventually(() => rowsOf(site, "select plan_points from exercises")).toEqual([
      { plan_points: cases },
    ]);
  };
  await ann.graded("a", HALF);
  await usePlan(4);
  expect((await teacher.form("/staff/regrades?exercise=a")).status).toBe(303);
  await eventually(() => rowsOf(site, "select state from regrade_items")).toEqual([{ state: "done" }]);
  await usePlan(1);
  await bo.graded("a", HALF);
  await usePlan(4);
  await teacher.send("/api/regrades", { exercise: "a" });
  await eventually(() => markOf(teacher, "s0", "a")).toMatchObject({ points: 1, possible: 4 });
  expect(await markOf(teacher, "s1", "a")).toMatchObject({ points: 1, possible: 4 });
});

test("a new id changes nothing until a teacher calls it the same course, or a new edition", async () => {
  const {
    site,
    teacher,
    students: [ann],
  } = await classOn(courseWith(["a"]));
  const ids = async (client) => (await client.send("/api/courses")).json().map(({ id }) => id);
  const propose = async (id, points) => {
    site.folder.write({ "course/course.yaml": courseFile([{ exercise: "a", points }], { id }) });
    await eventually(async () => (await noticesOf(teacher))["course-id"]).toContain(id);
  };
  const choose = async (fields) => (await teacher.form("/staff/course-id", fields)).status;
  const { id } = await ann.graded("a", RIGHT);

  await propose("this-year", 10);
  expect([await ids(ann), (await markOf(teacher, "s0", "a")).points]).toEqual([["course"], 2]);
  expect([await choose({ id: "another" }), await choose({ id: "this-year" })]).toEqual([409, 303]);
  expect([await ids(ann), (await markOf(teacher, "s0", "a")).points]).toEqual([["this-year"], 10]);

  await propose("next-year", 20);
  await site.stop();
  await site.start();
  expect(await choose({ id: "next-year", edition: "1" })).toBe(303);
  await site.stop("SIGKILL");
  await site.start();
  expect([await ids(teacher), await ids(ann)]).toEqual([["next-year", "this-year"], ["this-year"]]);
  expect([await teacher.grades(), await columnsOf(teacher)]).toEqual([[], ["a"]]);
  expect(await markOf(teacher, "s0", "a", "this-year")).toMatchObject({ points: 10, possible: 10 });
  expect((await ann.report(id)).accepted).toBe(true);
  expect((await ann.send("/api/submissions", { exercise: "a", files: { "mine.ts": RIGHT } })).status).toBe(
    409,
  );
  expect(
    (await teacher.send("/api/marks?course=this-year", { student: "s0", exercise: "a", points: 1 })).status,
  ).toBe(409);

  site.folder.write({ "course/course.yaml": courseFile(["a"], { id: "this-year" }) });
  await eventually(async () => (await noticesOf(teacher))["course-file"]).toContain(
    "another course or edition",
  );
});

test("each folder finds its course at a restart, also when it has moved or is broken", async () => {
  const site = new TestSite(
    folderWith({ ...courseWith(["a"], { id: "first" }), ...courseWith(["b"], { id: "second" }, "other") }),
  );
  onTestFinished(async () => void (await site.stop()));
  await site.start([site.folder.path("other")]);
  const teacher = await site.person("teacher", "--staff");
  await (await site.person("ann", "--course", "first")).graded("a", RIGHT);
  await (await site.person("bo", "--course", "second")).graded("b", HALF);
  const grades = () => Promise.all(["first", "second"].map((id) => gradeLines(teacher, id)));
  const before = await grades();
  expect(before.map((lines) => lines.slice(1))).toEqual([
    ["ann,correct,2,2,100,2,ann"],
    ["bo,wrong,1,2,50,1,bo"],
  ]);
  const restart = async (change, other) => {
    await site.stop();
    change();
    await site.start([site.folder.path(other)]);
    expect(await grades()).toEqual(before);
  };

  // The second course goes to where the first one was.
  await restart(() => (rename(site, "course", "moved"), rename(site, "other", "course")), "moved");
  await restart(() => {
    site.folder.write({ "course/course.yaml": "series: [" });
    rename(site, "moved/course.yaml", "kept.yaml");
  }, "moved");
  for (const id of ["first", "second"]) expect(await noticesOf(teacher, id)).toHaveProperty("course-file");

  await site.stop();
  site.folder.write({
    ...courseWith(["b"], { id: "second" }),
    ...courseWith(["a"], { id: "second" }, "moved"),
  });
  const folders = ["course", "moved"].map((name) => site.folder.path(name));
  expect(await judge(["serve", ...folders, ...site.place, "--port", "0"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is the course "second" too'),
  });
  await restart(() => rename(site, "kept.yaml", "moved/course.yaml"), "moved");
});

test("a folder is the course that it last held, and a course goes along with its folder's name", async () => {
  const folder = folderWith({ ...courseWith(["a"], { id: "old" }, "js"), ...courseWith(["a"], {}, "web") });
  const database = await openSqlite(folder.path("data"));
  onTestFinished(() => database.destroy());
  const claim = (...names) =>
    claimFolders(
      database,
      names.map((name) => folder.path(name)),
      () => {},
    );
  const [old, web] = await claim("js", "web");

  folder.write(courseWith(["a"], { id: "new" }, "draft"));
  const [, next] = await claim("js", "draft");
  folder.write(courseWith(["a"], { id: "new" }, "js"));
  expect(await claim("js", "web")).toEqual([next, web]);
  folder.write({ "js/course.yaml": "series: [" });
  expect(await claim("js", "web")).toEqual([next, web]);

  folder.write({ ...courseWith(["a"], {}, "archive/web"), ...courseWith(["a"], { id: "web-2" }, "web") });
  const [second, first] = await claim("web", "archive/web");
  expect(first).toBe(web);
  expect([old, next, web]).not.toContain(second);
});
