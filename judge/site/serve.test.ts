import fs from "node:fs";
import os from "node:os";
import Sqlite from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { GATED, Gate, PATIENT, WAIT_AT_GATE, losePatience } from "../testing/gate.ts";
import { descendantsOf, killDescendants, processes } from "../testing/processes.ts";
import {
  COURSE,
  Client,
  ENDLESS,
  HALF,
  RIGHT,
  TEST_DATABASE,
  TRIPLE_PLAN,
  TestSite,
  classOf,
  eventually,
  exercise,
  siteWith,
} from "../testing/site.ts";
import { needTool } from "../testing/tools.ts";

const THREE_CASES = TRIPLE_PLAN.replace("return: 3 }", "return: 3 }, { expression: triple(2), return: 6 }");

describe("what the site acknowledged", () => {
  test("survives kill -9, is graded once, and leaves no process behind", async () => {
    const gate = new Gate();
    const site = await siteWith(PATIENT, [], gate.env);
    const staff = await site.person("staff", "--staff");
    const students = await classOf(site, staff, 8);
    const ids = await Promise.all(students.map((student) => student.submit("triple", GATED)));
    await gate.untilHolding();
    const family = descendantsOf(site.process.pid);
    expect(family).not.toEqual([]);
    await site.stop("SIGKILL");
    await eventually(() => processes().filter(({ pid }) => family.includes(pid))).toEqual([]);
    gate.open();
    await site.start([], gate.env);
    for (const id of ids) expect((await staff.report(id)).accepted).toBe(true);
    expect(await staff.grades()).toEqual(students.map((_, index) => `s${index},correct,2,2,100,2,s${index}`));
  });

  test("is graded before SIGTERM ends the site", async () => {
    const gate = new Gate();
    const site = await siteWith(PATIENT, [], gate.env);
    const ann = await site.person("ann");
    const ids = [await ann.submit("triple", GATED), await ann.submit("triple", GATED)];
    await gate.untilHolding();
    const stopping = site.stop("SIGTERM");
    await eventually(() => site.output).toContain('"stopping"');
    gate.open();
    expect(await stopping).toBe(0);
    await site.start(["--jobs", "0"]);
    expect(await Promise.all(ids.map((id) => ann.stateOf(id)))).toEqual(["done", "done"]);
  });

  test("outlives the grading process once, and the second time is a fault that staff can retry", async () => {
    const gate = new Gate();
    const course = { "course/course.yaml": "series: [{ title: s, attempts: 2, exercises: [triple] }]" };
    const site = await siteWith({ ...PATIENT, ...course }, [], gate.env);
    const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
    const killGraders = () => killDescendants(site.process.pid, "site-grader.cjs");
    const first = await ann.submit("triple", `${WAIT_AT_GATE}\n${HALF}`);
    await gate.untilHolding();
    expect(await ann.stateOf(first)).toBe("running");
    expect(killGraders()).toBeGreaterThan(0);
    gate.open();
    expect((await ann.report(first)).status).toBe("wrong");

    const id = await ann.submit("triple", ENDLESS);
    await eventually(() => (killGraders(), ann.stateOf(id))).toBe("done");
    expect((await ann.report(id)).status).toBe("internal error");
    expect(await staff.grades()).toEqual(["ann,internal error,,2,,,ann"]);
    expect((await ann.send("/exercises/triple")).text).toContain("1 attempt left");
    expect((await staff.send("/staff/exercises")).text).toContain("The judge failed on 1 submission");
    await losePatience(site, staff);
    await staff.form("/staff/retry");
    expect([(await ann.report(id)).status, await staff.grades()]).toEqual([
      "time limit exceeded",
      ["ann,wrong,1,2,50,1,ann"],
    ]);
  });

  test.skipIf(TEST_DATABASE)("is in a backup that was taken in the middle of a rush", async () => {
    const gate = new Gate();
    const site = await siteWith(PATIENT, [], gate.env);
    const staff = await site.person("staff", "--staff");
    const ids = await Promise.all(
      (await classOf(site, staff, 8)).map((student) => student.submit("triple", GATED)),
    );
    await gate.untilHolding();
    const backUp = () => judge(["backup", "--data", site.data, "--out", site.folder.path("backup")]);
    expect((await backUp()).exitCode).toBe(0);
    expect(await backUp()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("holds a site's data already"),
    });
    await site.stop("SIGKILL");
    fs.rmSync(site.data, { recursive: true });

    gate.open();
    const restored = await new TestSite(site.folder, site.folder.path("backup")).start([], gate.env);
    onTestFinished(async () => void (await restored.stop()));
    const again = new Client(restored, staff.headers);
    for (const id of ids) expect((await again.report(id)).accepted).toBe(true);
    expect((await again.send("/staff/people")).text).toContain("Students (8)");
  });
});

describe("a change to the course", () => {
  test("is taken if it works; if not, the last good version stays, also after a restart, and staff see the line", async () => {
    const site = await siteWith();
    const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
    const troubles = async () => (await staff.send("/staff/exercises")).text;
    site.folder.write({
      "course/triple/testplan.yaml": THREE_CASES,
      "course/triple/description.en.md": "# Renamed",
    });
    await eventually(async () => (await ann.send("/exercises/triple")).text).toContain("Renamed");

    site.folder.write({ "course/triple/testplan.yaml": "- tab: t\n  testcases:\n    - expresion: f()" });
    await eventually(troubles).toMatch(/testplan.yaml:3:7: unknown key.*3 │ +- expresion: f\(\)/);
    await site.stop();
    await site.start();
    expect((await ann.graded("triple", RIGHT)).score.possible).toBe(3);
    expect((await ann.send("/exercises/triple")).text).toContain("Renamed");

    site.folder.write({ "course/course.yaml": "series: [", "course/triple/testplan.yaml": TRIPLE_PLAN });
    await eventually(troubles).toMatch(/course.yaml:1:/);
    expect((await ann.send("/api/exercises")).json().map(({ id }) => id)).toEqual([
      "past",
      "triple",
      "week 2/twice",
    ]);
    expect((await ann.graded("triple", RIGHT)).score.possible).toBe(3);

    site.folder.write({ "course/course.yaml": COURSE["course/course.yaml"] });
    await eventually(troubles).not.toMatch(/course.yaml:1:|expresion/);
    expect((await ann.graded("triple", RIGHT)).score.possible).toBe(2);
  });

  test("is followed through a check that lies outside the exercise, with the data inside the course", async () => {
    const plan =
      "- tab: t\n  testcases: [{ expression: triple(1), return: !oracle { value: 3, oracle: custom_check, file: ../shared/check.ts, name: check } }]";
    const check = (result) => ({
      "course/shared/check.ts": `export const check = () => ({ result: ${result} });`,
    });
    const folder = folderWith({ ...exercise("triple", plan), ...check(true) });
    const site = await new TestSite(folder, folder.path("course/data")).start();
    onTestFinished(async () => void (await site.stop()));
    const ann = await site.person("ann");
    expect((await ann.graded("triple", RIGHT)).status).toBe("correct");
    folder.write({ "course/shared/check.ts": "throw new Error('no');" });
    await eventually(() => site.output).toContain("check.ts");
    expect((await ann.graded("triple", RIGHT)).status).toBe("correct");
    folder.write(check(false));
    await eventually(async () => (await ann.graded("triple", RIGHT)).status).toBe("wrong");
  });

  test("can move a deadline, and the marks follow", async () => {
    const site = await siteWith();
    const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
    await ann.graded("past", RIGHT);
    site.folder.write({ "course/course.yaml": COURSE["course/course.yaml"].replace("2020", "2080") });
    await eventually(() => staff.grades()).toEqual(["ann,wrong,2,14,14.3,2,0,0,0,ann"]);
  });
});

describe("judge serve", () => {
  test.skipIf(TEST_DATABASE)("says why it cannot start", async () => {
    const site = await siteWith(exercise("triple"));
    const at = site.folder.write({
      "damaged/site.db": "no database".repeat(99),
      "bad/course.yaml": "series: [",
      "bad/a/testplan.yaml": TRIPLE_PLAN,
    });
    await judge(["user", "a", "--data", at.path("later")]);
    new Sqlite(at.path("later/site.db")).exec("insert into kysely_migration values ('999 later', '2090')");
    const serve = (data, flags = [], course = "course") =>
      judge(["serve", at.path(course), "--port", "0", "--data", at.path(data), ...flags], {
        env: { JUDGE_SANDBOX: "node" },
      });
    for (const [run, cause] of [
      [() => serve("data"), "another judge serve uses this data"],
      [() => serve("other", ["--port", new URL(site.url).port]), "another program listens here"],
      [() => serve("damaged"), "site.db: the database does not open"],
      [() => serve("later"), "a later version of the judge"],
      [() => serve("new", [], "bad"), "course.yaml:1:"],
      [() => serve("other", ["--url", "https://course.example/judge"]), "without a path"],
      [() => serve("other", ["--url", "https://course.example"]), "needs bubblewrap"],
    ])
      expect(await run()).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(cause) });
  });

  test.skipIf(os.getPriority() > 0)("grades at a lower priority than it answers", async () => {
    const site = await siteWith(exercise("triple"));
    const ann = await site.person("ann");
    expect((await ann.graded("triple", RIGHT)).accepted).toBe(true);
    const priorities = () => [...new Set(descendantsOf(site.process.pid).map((pid) => os.getPriority(pid)))];
    await eventually(priorities).toEqual([7]);
    expect(os.getPriority(site.process.pid)).toBe(os.getPriority());
  });

  test("logs requests and jobs as JSON, without a secret, a name or code", async () => {
    const site = await siteWith(exercise("triple"));
    let log = "";
    site.process.stderr.on("data", (chunk) => (log += chunk));
    const ann = await site.person("ann-the-student");
    await ann.form("/account/password", { password: "password-to-hide" });
    await ann.send(`/no-such-page/${ann.token}?${ann.token}`);
    const bo = await site.person("bo");
    await bo.send("/api/submissions", '{ "code-to-hide', { "content-type": "application/json" });
    const { id } = await bo.graded("triple", "throw new Error('code-to-hide');");
    await site.stop("SIGTERM");
    const lines = log
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    for (const wanted of [
      { level: "info", msg: "request", route: "/link/:secret", status: 303 },
      { msg: "job", kind: "submission", id },
      { msg: "stopping", signal: "SIGTERM" },
    ])
      expect(lines).toContainEqual(expect.objectContaining(wanted));
    expect(log).not.toMatch(/to-hide|ann-the-student|[\da-f]{48}/);
  });

  test("behind HTTPS gives links with that address, and cookies that stay there", async (context) => {
    needTool("bubblewrap", context);
    const site = await siteWith(exercise("triple"), ["--url", "https://course.example"]);
    const { link } = await site.account("ann");
    expect(link).toMatch(/^https:\/\/course.example\/link\//);
    const { headers } = await site.stranger.form(
      new URL(link).pathname,
      {},
      { origin: "https://course.example" },
    );
    expect(headers.getSetCookie().at(-1)).toMatch(/^__Host-session.*; Secure/);
  });
});
