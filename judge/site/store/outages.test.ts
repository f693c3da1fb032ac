import fs from "node:fs";
import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { siteOn, usePostgres } from "../../testing/cluster.ts";
import { folderWith } from "../../testing/folders.ts";
import { GATED, Gate, PATIENT } from "../../testing/gate.ts";
import { killDescendants } from "../../testing/processes.ts";
import { markOf, rowsOf } from "../../testing/record.ts";
import { RIGHT, TestSite, eventually } from "../../testing/site.ts";
import { needTool } from "../../testing/tools.ts";

const newDatabase = usePostgres();
const WORK = { exercise: "triple", files: { "mine.ts": RIGHT }, key: "once" };
const healthOf = async (site) => (await site.stranger.send("/health")).status;

function embeddedSite(env = {}) {
  const site = Object.assign(new TestSite(folderWith(PATIENT)), { database: "" });
  onTestFinished(async () => void (await site.stop()));
  return site.start([], env);
}

/** Sets a deadline that passed while the hand-in still waited for the database. */
async function expectInTime(site, staff, id, deadline) {
  const series = [
    { title: "One", deadline: `${new Date(deadline).toISOString().slice(0, 19)}Z`, exercises: ["triple"] },
  ];
  site.folder.write({ "course/course.yaml": JSON.stringify({ title: "With a deadline", series }) });
  await eventually(async () => (await staff.send("/api/courses")).text).toContain("With a deadline");
  expect((await staff.report(id)).accepted).toBe(true);
  expect((await staff.send(`/api/submissions/${id}`)).json().late).toBe(false);
  expect((await markOf(staff, "ann", "triple")).points).toBe(2);
}

test("while another program locks SQLite, reads go on, /health says so, and a hand-in keeps its time", async () => {
  const site = await embeddedSite();
  const [ann, bo, staff] = [
    await site.person("ann"),
    await site.person("bo"),
    await site.person("staff", "--staff"),
  ];
  const other = new Sqlite(`${site.data}/site.db`, { timeout: 10_000 });
  other.exec("begin immediate");
  const handIn = ann.send("/api/submissions", WORK);
  const mark = staff.send("/api/marks", { student: "bo", exercise: "triple", points: 1, reason: "On paper" });
  expect(await healthOf(site)).toBe(503);
  const deadline = Date.now();
  for (const [client, address] of [
    [bo, "/"],
    [bo, "/exercises/triple"],
    [staff, "/staff/scoresheet"],
    [staff, "/api/grades.csv"],
  ])
    expect((await client.send(address)).status, address).toBe(200);
  // The site gives up on both, and says so.
  expect([(await handIn).status, (await mark).status]).toEqual([503, 503]);
  other.exec("rollback");
  other.close();

  await eventually(() => healthOf(site)).toBe(200);
  const { id } = (await ann.send("/api/submissions", WORK)).json();
  expect(
    (await staff.send("/api/marks", { student: "bo", exercise: "triple", points: 0.5, reason: "On paper" }))
      .status,
  ).toBe(200);
  await site.stop("SIGKILL");
  await site.start();
  expect(await markOf(staff, "bo", "triple")).toMatchObject({ points: 0.5, history: [{ points: 0.5 }] });
  await expectInTime(site, staff, id, deadline);
});

test("a hand-in keeps its time while PostgreSQL restarts", async (context) => {
  const { server, url } = await newDatabase(context);
  const site = await siteOn(url, PATIENT, []);
  const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
  await server.stop();
  const handIn = ann.send("/api/submissions", WORK);
  await eventually(() => healthOf(site)).toBe(503);
  const deadline = Date.now();
  await server.start();
  expect([202, 503]).toContain((await handIn).status);
  await expectInTime(site, staff, (await ann.send("/api/submissions", WORK)).json().id, deadline);
});

test.for(["SIGINT", "SIGTERM"])("after %s, site.db alone holds all the data", async (signal) => {
  const site = await embeddedSite();
  const { id } = await (await site.person("ann")).graded("triple", RIGHT);
  expect(await site.stop(signal)).toBe(0);
  expect(fs.statSync(`${site.data}/site.db-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0);
  const copy = new TestSite(folderWith({ "data/site.db": fs.readFileSync(`${site.data}/site.db`) }));
  expect(await rowsOf(copy, "select id, status from submissions")).toEqual([{ id, status: "correct" }]);
});

test("the report of a crash names the sandbox that was in use", async (context) => {
  needTool("bubblewrap", context);
  const gate = new Gate();
  const site = await embeddedSite(gate.env);
  const ann = await site.person("ann");
  const id = await ann.submit("triple", GATED);
  await gate.untilHolding();
  await eventually(() => (killDescendants(site.process.pid, "site-grader.cjs"), ann.stateOf(id))).toBe(
    "done",
  );
  expect(await ann.report(id)).toMatchObject({ status: "internal error", sandbox: "bubblewrap" });
});
