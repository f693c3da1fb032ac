// Release 0.2.0 wrote the dumps and each `grades.csv` in this folder, while it served `course/`, in which `new-name`
// was first `old-name` and `grown` had two cases. Only `exercises.content` was emptied, since it holds paths.
import fs from "node:fs";
import { runMigrations } from "graphile-worker";
import Sqlite from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { usePostgres } from "../../testing/cluster.ts";
import { judge } from "../../testing/command.ts";
import { Folder, folderWith, project } from "../../testing/folders.ts";
import { query } from "../../testing/postgres.ts";
import { exerciseAt, gradeLines, markOf, noticesOf, planNamed } from "../../testing/record.ts";
import { Client, RIGHT, TestSite, eventually } from "../../testing/site.ts";
import { QUEUE_OPTIONS } from "./postgres.ts";

const stored = new Folder(project.path("fixtures/release-0.2.0"));
const newDatabase = usePostgres();

async function restore(kind, context) {
  const site = new TestSite(folderWith());
  const dump = stored.read(`${kind}/dump.sql`);
  fs.cpSync(stored.path("course"), site.folder.path("course"), { recursive: true });
  site.database = kind === "postgres" ? (await newDatabase(context)).url : "";
  if (site.database) {
    await runMigrations({ ...QUEUE_OPTIONS, connectionString: site.database });
    await query(site.database, dump);
  } else {
    fs.mkdirSync(site.data);
    const file = new Sqlite(`${site.data}/site.db`);
    file.exec(`pragma foreign_keys = off; ${dump}`);
    file.close();
  }
  // The sessions would have ended since.
  await site.execute(`update credentials set expires_at = ${Date.now() + 3_600_000} where kind = 'session'`);
  onTestFinished(async () => void (site.process && (await site.stop())));
  const secrets = JSON.parse(stored.read(`${kind}/secrets.json`));
  const as = (id) => {
    const { cookie, token } = secrets.people[id];
    return new Client(site, { cookie, authorization: `Bearer ${token}` });
  };
  return { site, ...secrets, teacher: as("teacher"), ann: as("ann"), bo: as("bo") };
}

describe.for(["sqlite", "postgres"])("a site of release 0.2.0 on %s", (kind) => {
  /** That release called waiting work "not submitted". */
  const oldGrades = stored
    .read(`${kind}/grades.csv`)
    .trim()
    .replace("Émile,not submitted", "Émile,waiting")
    .split("\r\n");
  const gradesWithoutNames = async (staff) =>
    (await gradeLines(staff)).map((line) => line.replace(/,[^,]*$/, ""));

  test("opens whole", async (context) => {
    const { site, teacher, ann, bo, people, attempts, regrade, password, joinLink } = await restore(
      kind,
      context,
    );
    site.folder.write(exerciseAt("other/one", planNamed("one")));
    const folders = ["course", "other"].map((name) => site.folder.path(name));
    expect(await judge(["serve", ...folders, ...site.place, "--port", "0"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("Start once with only that course's folder"),
    });

    await site.start(["--jobs", "0"]);
    expect(await gradesWithoutNames(teacher)).toEqual(oldGrades);
    expect((await teacher.send("/api/courses")).json()).toEqual([
      { id: "course", title: "Numbers", role: "teacher" },
    ]);
    expect((await ann.send("/api/courses")).json()).toMatchObject([{ role: "student" }]);
    expect(await markOf(teacher, "bo", "exam")).toMatchObject({
      points: 7,
      possible: 10,
      history: [{ points: 7, reason: expect.stringContaining("Oral defence") }],
    });
    const attempt = async (name) => (await teacher.send(`/api/submissions/${attempts[name]}`)).json();
    expect(await attempt("late")).toMatchObject({
      late: true,
      files: ["mine.ts"],
      report: { accepted: true },
    });
    expect(await attempt("extended")).toMatchObject({ late: false });
    expect(await attempt("last")).toMatchObject({ attemptsLeft: 0 });
    expect(await attempt("regraded")).toMatchObject({ report: { score: { earned: 1, possible: 4 } } });

    for (const [client, address, text] of [
      [ann, "/", "Numbers"],
      [ann, "/exercises/triple", "half a thought"],
      [ann, `/exercises/triple?attempt=${attempts.commented}`, "triple"],
      [ann, `/attempts/${attempts.commented}`, "Use the argument"],
      [ann, "/drafts/a1?exercise=triple", "half a thought"],
      [bo, "/exercises/past", "2089"],
      [teacher, "/staff/scoresheet?scope=series+2", "Ann Peeters"],
      [teacher, "/staff/scoresheet?scope=exercise+exam", "Bo Claes"],
      [teacher, "/staff/exercises", "old-name"],
      [teacher, "/staff/exercises/triple", "Bo Claes"],
      [teacher, "/staff/similarity?exercise=triple", "triple"],
      [teacher, "/staff/marks", "grades.csv"],
      [teacher, "/staff/grades.csv", "Dee Maes"],
      [teacher, "/staff/people", "Émile Roux"],
      [teacher, `/staff/people/${people.bo.key}`, "Bo Claes"],
      [teacher, `/staff/people/${people.bo.key}/work/exam`, "Oral defence"],
      [teacher, `/staff/people/${people.ann.key}/work/old-name`, "Ann Peeters"],
      [teacher, regrade, "Ann Peeters"],
    ])
      expect
        .soft(await client.send(address), address)
        .toMatchObject({ status: 200, text: expect.stringContaining(text) });

    const { stranger } = site;
    for (const [answer, name] of [
      [await stranger.send(people.Émile.link), "Émile Roux"],
      [await stranger.form("/sign-in", { id: "bo", password }), "Bo Claes"],
      [await stranger.form("/sign-in", { id: "dee", password }), "Dee Maes"],
      [await stranger.form(joinLink, { id: "flo", name: "Flo Wouters", password }), "Flo Wouters"],
    ])
      expect((await site.sessionFrom(answer).send("/")).text).toContain(name);

    const before = await gradeLines(teacher);
    await site.stop();
    await site.start();
    expect((await teacher.report(attempts.waiting)).accepted).toBe(true);
    expect(await gradeLines(teacher)).toEqual(
      before.with(-1, "Émile,wrong,3.5,23,15.2,1.5,2,0,0,0,Émile Roux"),
    );
    expect((await markOf(teacher, "bo", "exam")).history).toHaveLength(1);

    expect((await noticesOf(teacher))["exercise-left"]).toMatch(/before the upgrade.*old-name/);
    expect((await teacher.form("/staff/left?exercise=old-name", { to: "new-name" })).status).toBe(303);
    expect(await markOf(teacher, "ann", "new-name")).toMatchObject({ points: 5, possible: 5 });
    expect(await markOf(teacher, "bo", "new-name")).toMatchObject({ points: 4, possible: 5 });
    expect(await noticesOf(teacher)).not.toHaveProperty("exercise-left");
    expect((await bo.graded("grown", RIGHT)).accepted).toBe(true);
  });

  test("keeps its marks if it first meets judge user, a broken course.yaml and an edited plan", async (context) => {
    const { site, teacher } = await restore(kind, context);
    const colleague = await site.account("colleague", "--staff");
    site.folder.write({
      "course/course.yaml": "series: [",
      "course/triple/testplan.yaml": planNamed("triple", 5),
    });
    const refused = await judge(["serve", site.folder.path("course"), ...site.place, "--port", "0"]);
    expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("course.yaml") });
    site.folder.write({ "course/course.yaml": `id: numbers\n${stored.read("course/course.yaml")}` });
    await site.start(["--jobs", "0"]);
    expect(
      await gradesWithoutNames(new Client(site, { authorization: `Bearer ${colleague.token}` })),
    ).toEqual(oldGrades);
    await eventually(async () => (await noticesOf(teacher))["needs-regrade"]).toContain("triple");

    // Listed again, an exercise gives the marks that it gave before.
    site.folder.write(exerciseAt("course/old-name", stored.read("course/new-name/testplan.yaml")));
    site.folder.write({
      "course/course.yaml": site.folder
        .read("course/course.yaml")
        .replace("grown", "grown, { exercise: old-name, points: 5 }"),
    });
    await eventually(() => markOf(teacher, "ann", "old-name")).toMatchObject({ points: 5, possible: 5 });
    expect(await markOf(teacher, "bo", "old-name")).toMatchObject({ points: 4, possible: 5 });
  });
});
