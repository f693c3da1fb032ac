import { describe, expect, onTestFinished, test } from "vitest";
import { newComputer } from "../../testing/browser.ts";
import { ADULT_COURSE, TOO_STRICT } from "../../testing/causes.ts";
import { judge } from "../../testing/command.ts";
import { TEST_DATABASE, siteWith } from "../../testing/site.ts";
import { codeIn, expectAccessible, tabAt, textOf, writeCode } from "../../testing/site-pages.ts";
import { tellingAttemptsOn } from "../models/class-attempts.ts";
import { addGrading, areCausesPending, gradedWorkOf } from "../models/gradings.ts";
import { findSubmission } from "../models/submissions.ts";
import { extractsOf } from "../pages/overview/extracts.ts";
import { openSqlite } from "../store/sqlite.ts";
import { Stopped } from "./process.ts";
import { runJob, unfinishedJobs } from "./run.ts";

describe.skipIf(TEST_DATABASE)("a search for causes", () => {
  const REPORT = {
    status: "wrong",
    score: { earned: 1, possible: 3 },
    messages: [],
    annotations: [],
    tabs: [],
  };
  const CAUSES = [{ file: "mine.ts", line: 2, column: 1, code: "boundary", text: "Look." }];

  /** A database with one attempt that has just got its verdict. The test decides how its search ends. */
  async function afterVerdict() {
    const site = await siteWith(ADULT_COURSE, ["--jobs", "0"]);
    const id = await (await site.person("ann")).submit("adult", TOO_STRICT);
    await site.stop();
    const database = await openSqlite(site.data);
    onTestFinished(() => database.destroy());
    const queued = [];
    const run = (job, call) =>
      runJob(job, {
        database,
        grading: { call },
        queue: { add: (_, jobs) => queued.push(...jobs) },
        log: { record() {} },
      });
    await run({ kind: "submission", id }, async () => ({ report: REPORT, files: [], mayHaveCauses: true }));
    const state = async () => {
      const submission = await findSubmission(database, id);
      return [
        await areCausesPending(database, id),
        submission && (await gradedWorkOf(database, submission)).report,
      ];
    };
    expect(await state()).toEqual([true, REPORT]);
    return { database, id, run, state, search: (call) => run(queued[0], call) };
  }

  test("goes on after a restart", async () => {
    const { database, run, state, search } = await afterVerdict();
    await expect(search(() => Promise.reject(new Stopped()))).rejects.toThrow(Stopped);
    for (const job of await unfinishedJobs(database)) await run(job, async () => ({ causes: CAUSES }));
    expect(await state()).toEqual([false, { ...REPORT, causes: CAUSES }]);
  });

  test("reaches an overview that has read the report before", async () => {
    const { database, id, search } = await afterVerdict();
    const { exercise } = await findSubmission(database, id);
    const causes = async () => {
      const [attempt] = (await tellingAttemptsOn(database, exercise)).values();
      return (await extractsOf(database, [attempt])).get(attempt.grading).mistakes.map(({ cause }) => cause);
    };
    expect(await causes()).toEqual([]);
    await search(async () => ({ causes: CAUSES }));
    expect(await causes()).toEqual(CAUSES);
  });

  test("gives no causes when it fails", async () => {
    const { state, search } = await afterVerdict();
    await search(() => Promise.reject(new Error("broken")));
    expect(await state()).toEqual([false, REPORT]);
  });

  test("is dropped when the attempt gets another report meanwhile", async () => {
    const { database, id, state, search } = await afterVerdict();
    await search(async () => {
      await addGrading(
        database,
        { id: "later", submission: id, regrade: null },
        { report: REPORT, files: [], version: null },
      );
      await database.updateTable("submissions").set({ grading: "later" }).execute();
      await database.updateTable("diagnosis_jobs").set({ id: "later" }).execute();
      return { causes: CAUSES };
    });
    expect(await state()).toEqual([true, REPORT]);
  });

  test("is dropped when the student is removed meanwhile", async () => {
    const { database, state, search } = await afterVerdict();
    await search(() =>
      database
        .deleteFrom("users")
        .execute()
        .then(() => ({ causes: CAUSES })),
    );
    expect(await state()).toEqual([false, undefined]);
  });
});

test("judge submit waits for the causes, and prints what grade prints", async () => {
  const site = await siteWith({ ...ADULT_COURSE, "submission.ts": TOO_STRICT });
  const { token } = await site.account("ann");
  const rest = [site.folder.path("submission.ts"), "--format", "text"];
  const submitted = await judge(["submit", "adult", ...rest, "--site", site.url], {
    env: { JUDGE_TOKEN: token },
  });
  expect(submitted.stdout).toMatch(/^Cause \(submission.ts:2:\d+\)\n  2 │   return age > 18;/);
  expect(submitted.stdout).toBe((await judge(["grade", site.folder.path("course/adult"), ...rest])).stdout);
});

test("the open page gets the cause after the verdict, and the student keeps their place", async (context) => {
  const site = await siteWith(ADULT_COURSE);
  const page = await tabAt(await newComputer(context), (await site.account("ann")).link);
  await page.goto(`${site.url}/exercises/adult`);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/until=causes/, (route) => held.then(() => route.continue()));
  await writeCode(page, TOO_STRICT);
  await page.keyboard.press("Control+Enter");
  await textOf(page, "#feedback").toContain("Wrong answer");
  await page.locator("#feedback summary").first().click();
  await page.locator(".cm-content").focus();
  release();
  await textOf(page, "#feedback .causes").toMatch(/Cause\s+line 2\s+return age > 18;/);
  expect(await page.locator(".cm-line:has(.cm-lintRange-error)").innerText()).toContain("age > 18");
  expect(await page.locator("#feedback details[open]").count()).toBe(1);
  await expectAccessible(page);
  await page.keyboard.type("// more");
  await codeIn(page).toContain("// more");
  expect(page.troubles).toEqual([]);
});
