// Mixed submissions to a site on PostgreSQL, while its parts are killed. The marks must be those of `batch`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { query } from "../testing/postgres.ts";
import { type Cluster, inLanes, withCluster } from "./cluster.ts";
import { JUDGE, footprintOf, startNode } from "./measure.ts";
import { mixedSubmission } from "./stress.ts";
import { calls, lay } from "./workloads.ts";

const SUBMISSIONS = Number(process.env.SUBMISSIONS ?? 5000);
const STUDENTS_AT_ONCE = 40;
const DOWN_MILLISECONDS = 3000;
/** What is killed, after which share of the submissions. The worker `steady` never is. */
const KILLS: [share: number, victim: string][] = [
  [0.12, "site"],
  [0.25, "worker"],
  [0.45, "database"],
  [0.65, "worker"],
  [0.85, "database"],
];

async function killAndRestart(cluster: Cluster, victim: string): Promise<void> {
  await (victim === "database" ? cluster.postgres.stop("SIGKILL") : cluster.kill(victim));
  await sleep(DOWN_MILLISECONDS);
  await (victim === "database" ? cluster.postgres.start() : cluster.start(victim));
}

/** The least of several looks, since a memory-hungry submission may be running at any one of them. */
async function footprints({ processes, scratch }: Cluster): Promise<Record<string, number>> {
  const least: Record<string, number> = {};
  for (let look = 0; look < 10; look++, await sleep(200)) {
    const site = footprintOf(processes.get("site")?.pid);
    const worker = footprintOf(processes.get("steady")?.pid);
    const now = {
      "site MB": site.megabytes,
      "site descriptors": site.descriptors,
      "worker MB": worker.megabytes,
      "worker descriptors": worker.descriptors,
      "temporary files": await fs.promises.readdir(scratch, { recursive: true }).then(
        ({ length }) => length,
        () => Infinity,
      ),
    };
    for (const [name, value] of Object.entries(now)) least[name] = Math.min(least[name] ?? Infinity, value);
  }
  return least;
}

async function marksOnSite(cluster: Cluster): Promise<string> {
  const tokens = await cluster.enrol(SUBMISSIONS);
  for (const name of ["steady", "worker"]) cluster.start(name);
  let [done, longest] = [0, 0];
  const after = async (share: number): Promise<void> => {
    for (;;) if (await sleep(100).then(() => done >= share * SUBMISSIONS)) return;
  };
  const start = performance.now();
  const students = inLanes(SUBMISSIONS, STUDENTS_AT_ONCE, async (student) => {
    const id = await cluster.submit(tokens[student]!, mixedSubmission(student));
    const acknowledged = performance.now();
    while (!JSON.parse(await cluster.ask(tokens[student]!, `/api/submissions/${id}?wait=30`)).report);
    longest = Math.max(longest, performance.now() - acknowledged);
    done++;
  });
  const killing = async (): Promise<void> => {
    for (const [share, victim] of KILLS) await after(share).then(() => killAndRestart(cluster, victim));
  };
  const rows: Record<string, object> = {};
  const watching = async (): Promise<void> => {
    for (const share of [0.1, 0.2, 0.4, 0.6, 0.8, 0.95])
      rows[`after ${share * SUBMISSIONS}`] = await after(share).then(() => footprints(cluster));
  };
  await Promise.all([students, killing(), watching()]);
  const seconds = (time: number): string => `${(time / 1000).toFixed(0)} s`;
  console.log(
    `${SUBMISSIONS} verdicts in ${seconds(performance.now() - start)}. The longest wait: ${seconds(longest)}`,
  );
  const { url } = cluster.postgres;
  while ((await query(url, "select 1 from graphile_worker.jobs limit 1")).length > 0) await sleep(1000);
  console.table({ ...rows, "with the queue empty": await footprints(cluster) });
  console.table(await query(url, "select status, count(*) from submissions group by status"));
  assert.deepEqual(await query(url, "select count(*) from submissions"), [{ count: `${SUBMISSIONS}` }]);
  assert.deepEqual(await query(url, "select * from diagnosis_jobs"), []);
  return cluster.ask(cluster.teacher, "/api/grades.csv");
}

export async function benchChaos(folder: string): Promise<void> {
  const handIns = Array.from({ length: SUBMISSIONS }, (_, student) => [
    `class/${student}/rotate.ts`,
    mixedSubmission(student),
  ]);
  const files = {
    "course/rotate/testplan.yaml": calls(10).files["testplan.yaml"],
    ...Object.fromEntries(handIns),
  };
  lay({ files, judge: [] }, folder);
  let marks = "";
  await withCluster(folder, async (cluster) => void (marks = await marksOnSite(cluster)));
  assert.equal((await startNode([JUDGE, "batch", "course", "class", "--out", "out"], folder).done).code, 0);
  const rowsOf = (csv: string): string[] =>
    csv
      .replace(/^\ufeff/, "")
      .split("\r\n")
      .sort();
  // The site adds a last column, with the name.
  assert.deepEqual(
    rowsOf(marks.replace(/,[^,\r\n]*(?=\r\n)/g, "")),
    rowsOf(fs.readFileSync(path.join(folder, "out", "grades.csv"), "utf8")),
  );
  console.log("The site's grades.csv is that of batch");
}
