import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { usePostgres } from "../../testing/cluster.ts";
import { judge } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { query } from "../../testing/postgres.ts";
import { rowsOf } from "../../testing/record.ts";
import { COURSE, HALF, RIGHT, TRIPLE_PLAN, TestSite, classOf, eventually } from "../../testing/site.ts";

const newDatabase = usePostgres();
const WITH_IMAGE = {
  "course/past/description.en.md": "# Past\n\n![A dot](dot.svg)",
  "course/past/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
};
const inOrder = (rows) =>
  rows
    .map((row) =>
      Object.values(row)
        .map((value) =>
          value && typeof value === "object" ? Buffer.from(value).toString("hex") : String(value),
        )
        .join("|"),
    )
    .sort();

test("judge move takes every row along, and the site goes on where it was", async (context) => {
  const { url } = await newDatabase(context);
  const site = Object.assign(new TestSite(folderWith({ ...COURSE, ...WITH_IMAGE })), { database: "" });
  onTestFinished(async () => void (await site.stop()));
  await site.start();
  const [ann, staff] = [await site.person("ann", "--name", "Änn 😀"), await site.person("staff", "--staff")];
  const { id } = await ann.graded("triple", `${HALF} // \0`);
  const [{ key }] = await rowsOf(site, "select key from exercises where path = 'triple'");
  await ann.send("/drafts", {
    exercise: key,
    id: "a1",
    edit: 1,
    age: 0,
    language: "typescript",
    text: "a\0b",
  });
  await ann.send("/try-outs", {
    exercise: key,
    files: { "mine.ts": HALF },
    call: "triple(2)",
    stdin: "",
  });
  await site.stranger.form("/sign-in", { id: "ann", password: "wrong" });
  await staff.form(`/staff/attempts/${id}/comments`, { text: "Look again" });
  await staff.form(`/staff/people/${ann.key}/adjustment?exercise=past`, { points: "0.1", reason: "ill" });
  await staff.send("/api/extensions", { student: "ann", exercise: "past", deadline: "2090-01-01 12:00" });
  await staff.send("/api/class-list", { text: "username,student number\nann,123", apply: true });
  site.folder.write({ "course/triple/testplan.yaml": `config: { timeLimit: 3 }\n${TRIPLE_PLAN}` });
  await eventually(async () => (await staff.send("/staff/exercises/triple")).text).toContain(
    "/staff/regrades",
  );
  await site.stop("SIGTERM");

  await site.start(["--jobs", "0"]);
  const regrade = (await staff.form("/staff/regrades?exercise=triple")).headers.get("location");
  const waiting = await (await classOf(site, staff, 1))[0].submit("triple", RIGHT);
  const move = () => judge(["move", "--data", site.data, "--database", url]);
  expect(await move()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Stop it first") });
  await site.stop();
  const old = new Sqlite(site.folder.path("data/site.db"));
  old.exec(`
    insert or ignore into diagnosis_jobs values ('${id}', 'pending');
    insert into rubric_marks values ('${ann.key}', 'other', '${id}', 1, '{}');
    insert into marking_claims values ('${ann.key}', 'other', '${staff.key}', 1);
    insert into mark_questions values ('${ann.key}', 'other', null, '', 0, 'Why?', 1, null, null);
    insert into sittings values ('${ann.key}', 'other', 1, 2, 'clock', null, 0, null);
    with recursive n(i) as (select 1 union all select i + 1 from n where i < 250)
    insert into drafts select '${ann.key}', '${key}', i, 1, i, 'typescript', iif(i = 1, x'', randomblob(9)) from n`);

  expect(await move()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("users: 4, submissions: 2"),
  });
  const tables = old.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  for (const table of tables.filter((name) => !/^kysely|^workers$/.test(name))) {
    const rows = inOrder(old.prepare(`select * from ${table}`).all());
    expect(rows, table).not.toEqual([]);
    expect(inOrder(await query(url, `select * from ${table}`)), table).toEqual(rows);
  }
  expect(await move()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Give an empty database"),
  });

  site.database = url;
  await site.start();
  expect((await staff.report(waiting)).accepted).toBe(true);
  expect((await ann.send(`/attempts/${id}`)).text).toContain("Look again");
  expect((await staff.send(regrade)).status).toBe(200);
  await eventually(() => query(url, "select state from regrade_items")).toEqual([{ state: "done" }]);
});
