// A site with a very large course must keep answering. This fails when it passes a limit.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "./measure.ts";
import {
  DEADLINES,
  type Term,
  addAttempts,
  addRegrade,
  classList,
  courseFile,
  courseFiles,
  outdateAttempts,
  studentId,
} from "./record-data.ts";
import { type Served, serveIn } from "./served.ts";
import { type Strain, strainOf } from "./strain.ts";
import { lay } from "./workloads.ts";

const TERM: Term = { students: 5000, exercises: 300, attempts: 200_000 };
const LIMITS = { heldUp: 200, page: 500, megabytes: 300 };
const RUNS = 5;

/** Resolves to the answer's text. */
type Visit = (address: string, body?: FormData | URLSearchParams) => Promise<string>;

async function signIn({ url }: Served, link: string): Promise<Visit> {
  const { headers } = await fetch(url + new URL(link).pathname, { redirect: "manual" });
  const cookie = headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  return async (address, body) => {
    const method = body ? "POST" : "GET";
    const response = await fetch(url + address, { method, body, headers: { cookie } });
    assert(response.ok && !response.url.includes("/sign-in"), `${address} answers ${response.status}`);
    return response.text();
  };
}

function sheetForm(text: string, fields: Record<string, string> = {}): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set("file", new Blob([text]), "sheet.csv");
  return form;
}

class Results {
  readonly rows: Record<string, object> = {};
  readonly faults: string[] = [];

  constructor(private readonly site: Served) {}

  /** For what changes the record, or takes long by its nature. */
  async once(name: string, work: () => Promise<unknown>): Promise<void> {
    this.add(name, [await strainOf(this.site, work)], Infinity);
  }

  async page(name: string, work: () => Promise<unknown>): Promise<void> {
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await strainOf(this.site, work));
    this.add(name, runs, LIMITS.page);
  }

  private add(name: string, runs: Strain[], timeLimit: number): void {
    const middle = (key: keyof Strain): number => Math.round(median(runs.map((run) => run[key])));
    const worst = (key: keyof Strain): number => Math.round(Math.max(...runs.map((run) => run[key])));
    const [time, heldUp, megabytes] = [middle("time"), worst("heldUp"), worst("megabytes")];
    this.rows[name] = {
      ms: time,
      "ms of processor": middle("processor"),
      "slowest, processor": worst("processor"),
      "held up, ms": heldUp,
      "held up, processor": worst("heldUpProcessor"),
      MB: megabytes,
    };
    if (time > timeLimit) this.faults.push(`${name} takes ${time} ms`);
    if (heldUp > LIMITS.heldUp) this.faults.push(`${name} holds others up for ${heldUp} ms`);
    if (megabytes > LIMITS.megabytes) this.faults.push(`${name} takes the site to ${megabytes} MB`);
  }
}

async function benchClassList(results: Results, visit: Visit, name: string, list: string): Promise<void> {
  let seal = "";
  await results.once(`${name}, preview`, async () => {
    seal = /name="seal" value="([^"]+)"/.exec(await visit("/staff/class-list", sheetForm(list)))![1]!;
  });
  await results.once(`${name}, applied`, async () =>
    assert.doesNotMatch(
      await visit("/staff/class-list", sheetForm(list, { seal, apply: "1" })),
      /name="seal"/,
    ),
  );
}

async function benchPages(results: Results, site: Served, visit: Visit): Promise<void> {
  const [person] = /\/staff\/people\/\w+/.exec(await visit("/staff/scoresheet"))!;
  const pages = {
    Scoresheet: "/staff/scoresheet",
    "Scoresheet, by total": "/staff/scoresheet?sort=highest",
    "Scoresheet, not all solved": "/staff/scoresheet?show=notDone&sort=lastName",
    "Scoresheet, one group": "/staff/scoresheet?group=Group+7",
    "Scoresheet, a search": "/staff/scoresheet?find=elise",
    Exercises: "/staff/exercises",
    "An exercise that all tried": "/staff/exercises/0",
    People: "/staff/people",
    "A person": person,
    "A person's work": `${person}/work/0`,
    Marks: "/staff/marks",
  };
  for (const [name, address] of Object.entries(pages)) await results.page(name, () => visit(address));
  const { link } = await site.ask<{ link: string }>(site.token, "/api/users", { id: studentId(0) });
  const student = await signIn(site, link);
  await results.page("A student's course page", () => student("/"));
  await results.once("grades.csv", async () =>
    assert.equal((await visit("/staff/grades.csv")).trim().split("\n").length, TERM.students + 1),
  );
  const sheet = classList(TERM)
    .replace(/,group$/m, ",Mark")
    .replace(/Group \d+/g, "");
  await results.once("A gradebook, filled in", async () =>
    assert.match(
      await visit("/staff/gradebook", sheetForm(sheet, { column: "Mark" })),
      /5,?000 marks filled in/,
    ),
  );
}

/** Half of all attempts become late. `GET /api/marks` answers once every mark has followed. */
async function moveDeadlines(visit: Visit, folder: string): Promise<void> {
  fs.writeFileSync(path.join(folder, "course", "course.yaml"), courseFile(TERM, DEADLINES.halfway));
  while ((await visit("/exercises/0")).includes("2090-")) await sleep(200);
  // An export waits until every mark has followed.
  await visit("/staff/grades.csv?group=nobody");
}

export async function benchRecord(folder: string): Promise<void> {
  lay({ files: courseFiles(TERM), judge: [] }, folder);
  const site = await serveIn(folder);
  const results = new Results(site);
  try {
    const visit = await signIn(site, site.link);
    await benchClassList(results, visit, "A new class list", classList(TERM));
    await addAttempts(site, folder, TERM);
    await benchPages(results, site, visit);
    await benchClassList(results, visit, "A list that regroups all", classList(TERM, 1));
    const regrade = `/staff/regrades/${addRegrade(folder)}`;
    await results.page("A regrade's preview", async () => assert.match(await visit(regrade), /would change/));
    await results.once("That regrade, applied", () => visit(regrade, new URLSearchParams({ apply: "1" })));
    await results.once("A change of all deadlines", () => moveDeadlines(visit, folder));
    outdateAttempts(folder);
    await results.once("Starting a regrade", () =>
      visit("/staff/regrades?exercise=0", new URLSearchParams()),
    );
  } finally {
    console.log(TERM);
    console.table(results.rows);
    await site.stop();
  }
  for (const fault of results.faults) console.error(`Past a limit: ${fault}`);
  if (results.faults.length > 0) process.exitCode = 1;
}
