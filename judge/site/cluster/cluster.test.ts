import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { siteOn, usePostgres, workerOn } from "../../testing/cluster.ts";
import { judge, run } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { GATED, Gate, PATIENT, losePatience } from "../../testing/gate.ts";
import { createDatabase, findPostgres, freePort, query } from "../../testing/postgres.ts";
import { descendantsOf } from "../../testing/processes.ts";
import { Client, ENDLESS, HALF, RIGHT, classOf, eventually, exercise } from "../../testing/site.ts";

const newDatabase = usePostgres();
const TRIPLE = exercise("triple");
const queueOf = async (staff) => (await staff.send("/api/queue")).json();
const ALL_RIGHT = (students) => students.map((_, index) => `s${index},correct,2,2,100,2,s${index}`);

describe("sites and workers on one database", () => {
  test("start together, share users and work, and grade each submission once", async (context) => {
    const { url } = await newDatabase(context);
    const gate = new Gate();
    const [first, second, ...workers] = await Promise.all([
      siteOn(url, PATIENT),
      siteOn(url, PATIENT),
      workerOn(url, ["--jobs", "2"], gate.env),
      workerOn(url, ["--jobs", "2"], gate.env),
    ]);
    const staff = await first.person("staff", "--staff");
    const elsewhere = new Client(second, staff.headers);
    const students = await classOf(first, staff, 10);
    const ids = await Promise.all(students.map((student) => student.submit("triple", GATED)));
    await gate.untilHolding(3);
    gate.open();
    for (const id of ids) expect((await elsewhere.report(id)).accepted).toBe(true);
    expect(await elsewhere.grades()).toEqual(ALL_RIGHT(students));
    expect((await elsewhere.send("/staff/people")).text).toContain("Students (10)");
    const graded = () =>
      workers.map(({ log }) => [...log.matchAll(/"submission","id":"(\w+)"/g)].map(([, id]) => id));
    await eventually(() => graded().flat().sort()).toEqual(ids.sort());
    expect(graded().map(({ length }) => length > 0)).toEqual([true, true]);
  });

  test("tell staff what waits, and for how long, and that no worker runs", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, TRIPLE);
    const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
    const id = await ann.submit("triple", RIGHT);
    await query(url, "update submissions set received_at = received_at - 600000");
    const queue = await queueOf(staff);
    expect([queue, Math.floor(queue.oldestSeconds / 600)]).toMatchObject([{ waiting: 1, workers: 0 }, 1]);
    expect((await staff.send("/staff/scoresheet")).text).toMatch(
      /No worker is running.*a verdict: 1 submission/s,
    );
    const worker = await workerOn(url);
    await ann.report(id);
    expect(await queueOf(staff)).toEqual({ waiting: 0, oldestSeconds: 0, faults: 0, workers: 1 });
    expect([await worker.stop("SIGTERM"), (await queueOf(staff)).workers]).toEqual([0, 0]);
  });

  test("give a student one place of a worker at most", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, PATIENT);
    const [ann, bo] = [await site.person("ann"), await site.person("bo")];
    const loops = await Promise.all([1, 2, 3].map(() => ann.submit("triple", ENDLESS)));
    const id = await bo.submit("triple", RIGHT);
    await workerOn(url, ["--jobs", "2"]);
    expect((await bo.report(id)).accepted).toBe(true);
    expect((await Promise.all(loops.map((own) => ann.stateOf(own)))).sort()).toEqual([
      "queued",
      "queued",
      "running",
    ]);
  });
});

describe("a worker", () => {
  test("needs no copy of the course, whatever its exercises use", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, {
      "course/all/testplan.yaml": `language: typescript
config: { packages: [twice] }
tabs:
  - tab: t
    testcases:
      - { expression: triple(1), return: !oracle { value: 3, oracle: custom_check, file: check.ts, name: check } }
      - { expression: 'require("fs").readFileSync("data.txt", "utf8")', return: hello }
      - { type: ReturnType<typeof triple>, is: number }
  - tab: more
    generate: { function: triple, file: inputs.ts, name: inputs, count: 5 }`,
      "course/all/check.ts": "export const check = ({ actual }) => ({ result: actual === 3 });",
      "course/all/inputs.ts": "export const inputs = (fc) => fc.tuple(fc.nat(99));",
      "course/all/workdir/data.txt": "hello",
      "course/all/support/once.ts": "export const once = (n: number): number => n;",
      "course/all/solution.ts": RIGHT,
      "course/node_modules/twice/package.json": '{ "name": "twice", "version": "1.0.0" }',
      "course/node_modules/twice/index.js": "exports.twice = (n) => 2 * n;",
      "course/node_modules/twice/index.d.ts": "export function twice(n: number): number;",
    });
    const ann = await site.person("ann");
    expect(site.output).not.toContain('"warn"');
    const code = `import { twice } from "twice";\nimport { once } from "./once";\nexport const triple = (n: number) => twice(n) + once(n);`;
    const ids = [await ann.submit("all", code), await ann.submit("all", code.replace("+", "-"))];
    await site.stop("SIGKILL");
    fs.renameSync(site.folder.path("course"), site.folder.path("away"));
    await workerOn(url);
    await eventually(() => query(url, "select * from graphile_worker.jobs")).toEqual([]);
    fs.renameSync(site.folder.path("away"), site.folder.path("course"));
    await site.start(["--jobs", "0"]);
    expect(await ann.report(ids[0])).toMatchObject({ status: "correct", score: { possible: 4 } });
    expect(await ann.report(ids[1])).toMatchObject({ status: "wrong", causes: [{ line: 3 }] });
  });

  test("keeps the database's address from the code that it runs, and its password from the machine", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, TRIPLE);
    const [ann, worker] = [await site.person("ann"), await workerOn(url)];
    const report = await ann.graded(
      "triple",
      `import fs from "node:fs";
      const attempt = (work) => { try { return work(); } catch { return []; } };
      const files = attempt(() => fs.readdirSync("/proc")).flatMap((name) => ["cmdline", "environ"].map((file) => "/proc/" + name + "/" + file));
      const seen = JSON.stringify([process.env, process.argv, files.map((file) => attempt(() => fs.readFileSync(file, "utf8")))]);
      export const triple = (n) => (seen.includes("postgres:" + "//") ? seen : 3 * n);`,
    );
    expect(report).toMatchObject({ status: "correct", sandbox: "bubblewrap" });
    const readable = [
      ...[site.process.pid, worker.pid].map((pid) => `/proc/${pid}/cmdline`),
      ...descendantsOf(worker.pid).flatMap((pid) => [`/proc/${pid}/cmdline`, `/proc/${pid}/environ`]),
    ];
    for (const file of readable.filter(fs.existsSync))
      expect(fs.readFileSync(file, "utf8")).not.toContain("password-to-hide");
  });

  test("of another version than the site waits, and spoils nothing", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, TRIPLE);
    const [ann, worker] = [await site.person("ann"), await workerOn(url)];
    await query(
      url,
      "update settings set value = 'later' where name = 'build'; update exercises set build = 'later'",
    );
    const id = await ann.submit("triple", RIGHT);
    await eventually(() => worker.log).toContain("another version of the judge");
    expect(await ann.stateOf(id)).not.toBe("done");
    await site.stop();
    await site.start(["--jobs", "0"]);
    expect((await ann.report(id)).accepted).toBe(true);
  });

  test("and a site say why they cannot start, without the password", async (context) => {
    const { url } = await newDatabase(context);
    const course = folderWith(TRIPLE).path("course");
    await query(url, "create database latin encoding 'LATIN1' template template0");
    const later = await createDatabase(url, "later");
    await judge(["user", "a", "--database", later]);
    await query(later, "insert into kysely_migration values ('999 later', '2090')");
    const at = (change) => Object.assign(new URL(url), change).href;
    for (const [args, cause, env] of [
      [["worker", "--database", url], "a worker needs bubblewrap", { JUDGE_SANDBOX: "node" }],
      [["serve", course, "--port", "0"], "needs bubblewrap", { JUDGE_SANDBOX: "node", JUDGE_DATABASE: url }],
      [["worker"], "--database"],
      [["worker", "--database", "mysql://a:password-to-hide@127.0.0.1/b"], "such as postgres://"],
      [["worker", "--database", "postgres://a:password-to-hide@127.0.0.1:99999/b"], "does not open"],
      [["worker", "--database", at({ port: await freePort() })], "does not open: connect ECONNREFUSED"],
      [["worker", "--database", at({ pathname: "/absent" })], '"absent" does not exist'],
      [["worker", "--database", at({ pathname: "/latin" })], "must be UTF8"],
      [["worker", "--database", later], "a later version of the judge"],
      [["backup", "--out", "unused", "--database", url], "pg_dump"],
    ]) {
      const result = await judge(args, { env });
      expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(cause) });
      expect(result.stderr).not.toContain("password-to-hide");
    }
  });
});

describe("nothing is lost", () => {
  /** Saves the wait until a worker counts as dead. */
  const giveBackJobs = (url) =>
    query(
      url,
      "select graphile_worker.force_unlock_workers(array(select locked_by from graphile_worker.jobs))",
    );

  test("when one worker is killed and another freezes", async (context) => {
    const { url } = await newDatabase(context);
    const [site, gate] = [await siteOn(url, PATIENT), new Gate()];
    const staff = await site.person("staff", "--staff");
    const students = await classOf(site, staff, 6);
    const [killed, frozen] = await Promise.all([1, 2].map(() => workerOn(url, ["--jobs", "1"], gate.env)));
    const ids = await Promise.all(students.map((student) => student.submit("triple", GATED)));
    await gate.untilHolding(2);
    expect(await query(url, "select 1 from submissions where state = 'running'")).toHaveLength(2);
    process.kill(frozen.pid, "SIGSTOP");
    await killed.stop();
    gate.open();
    const survivor = await workerOn(url, [], gate.env);
    const reports = await Promise.all(ids.map((id) => staff.report(id)));
    await survivor.stop("SIGTERM");

    // What it was doing ends late, and counts for nothing. It does go on with new work.
    process.kill(frozen.pid, "SIGCONT");
    expect((await students[0].graded("triple", RIGHT)).accepted).toBe(true);
    expect(await Promise.all(ids.map((id) => staff.report(id)))).toEqual(reports);
    expect(await staff.grades()).toEqual(ALL_RIGHT(students));
    expect(survivor.log).toContain("stopped without notice");
  });

  test("when a submission keeps killing workers: it is a fault that staff can retry, and its neighbour is graded", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, PATIENT);
    const [ann, bo, staff] = [
      await site.person("ann"),
      await site.person("bo"),
      await site.person("staff", "--staff"),
    ];
    const [deadly, harmless] = [await ann.submit("triple", ENDLESS), await bo.submit("triple", GATED)];
    const gate = new Gate();
    for (let deaths = 0; deaths < 3; deaths++) {
      await query(url, "update submissions set state = 'queued' where state = 'running'");
      const worker = await workerOn(url, ["--jobs", "2"], gate.env);
      await eventually(() => ann.stateOf(deadly)).toBe("running");
      // The neighbour shares the first death.
      if (deaths === 0) await gate.untilHolding();
      await worker.stop();
      if (deaths === 0) gate.open();
      await giveBackJobs(url);
    }
    await workerOn(url, [], gate.env);
    expect((await bo.report(harmless)).status).toBe("correct");
    const report = await staff.report(deadly);
    expect([report.status, JSON.stringify(report)]).toEqual([
      "internal error",
      expect.stringContaining("3 workers stopped"),
    ]);
    expect((await staff.send("/staff/exercises")).text).toContain("The judge failed on 1 submission");

    await losePatience(site, staff);
    await staff.form("/staff/retry");
    expect((await ann.report(deadly)).status).toBe("time limit exceeded");
  });

  test.for(["SIGINT", "SIGKILL"])(
    "when the database ends by %s in a rush, and starts again",
    async (signal, context) => {
      const { server, url } = await newDatabase(context);
      const gate = new Gate();
      const site = await siteOn(url, PATIENT, ["--jobs", "1"], gate.env);
      await workerOn(url, ["--jobs", "2"], gate.env);
      const staff = await site.person("staff", "--staff");
      const students = await classOf(site, staff, 8);
      const ids = await Promise.all(students.map((student) => student.submit("triple", GATED)));
      const health = async () => (await site.stranger.send("/health")).status;
      expect(await health()).toBe(200);
      await gate.untilHolding(3);
      await server.stop(signal);
      gate.open();
      await eventually(health).toBe(503);
      const work = { exercise: "triple", files: { "mine.ts": HALF }, key: "once" };
      const meanwhile = students[0].send("/api/submissions", work);
      await server.start();
      // It waits for the database, though not for ever.
      expect([202, 503]).toContain((await meanwhile).status);
      const again = (await students[0].send("/api/submissions", work)).json().id;
      for (const id of ids) expect((await staff.report(id)).accepted).toBe(true);
      expect((await staff.report(again)).status).toBe("wrong");
      expect(await query(url, "select id from submissions")).toHaveLength(9);
      expect([await health(), await staff.grades()]).toEqual([200, ALL_RIGHT(students)]);
      await eventually(() => query(url, "select * from graphile_worker.jobs")).toEqual([]);
    },
  );

  test("in a dump: what was waiting is graded after the restore", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, TRIPLE);
    const ann = await site.person("ann");
    const id = await ann.submit("triple", RIGHT);
    const dump = site.folder.path("course.dump");
    await run(`${findPostgres()}/pg_dump`, ["--format", "custom", "--file", dump, url], { reject: true });
    await site.stop("SIGKILL");
    site.database = (await newDatabase(context)).url;
    await run(`${findPostgres()}/pg_restore`, ["--no-owner", "--dbname", site.database, dump], {
      reject: true,
    });
    await site.start();
    expect((await ann.report(id)).accepted).toBe(true);
  });

  test("when SIGTERM ends a worker: it finishes what it has taken, and takes no more", async (context) => {
    const { url } = await newDatabase(context);
    const [site, gate] = [await siteOn(url, PATIENT), new Gate()];
    const [ann, worker] = [await site.person("ann"), await workerOn(url, [], gate.env)];
    const first = await ann.submit("triple", GATED);
    await gate.untilHolding();
    expect(await ann.stateOf(first)).toBe("running");
    const second = await ann.submit("triple", RIGHT);
    const stopping = worker.stop("SIGTERM");
    await eventually(() => worker.log).toContain('"stopping"');
    gate.open();
    expect(await stopping).toBe(0);
    expect([await ann.stateOf(first), await ann.stateOf(second)]).toEqual(["done", "queued"]);
  });

  test("when Ctrl+C ends a worker: it gives its work back at once, and that counts as no death", async (context) => {
    const { url } = await newDatabase(context);
    const site = await siteOn(url, PATIENT);
    const [ann, worker] = [await site.person("ann"), await workerOn(url)];
    const id = await ann.submit("triple", ENDLESS);
    await eventually(() => ann.stateOf(id)).toBe("running");
    expect(await worker.stop("SIGINT")).toBe(0);
    expect(await query(url, "select attempts, locked_by from graphile_worker.jobs")).toEqual([
      { attempts: 0, locked_by: null },
    ]);
    expect(await query(url, "select status from submissions")).toEqual([{ status: null }]);
  });
});
