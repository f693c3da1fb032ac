import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import type { Report } from "../report/schema.ts";
import { median, timeNode, timed } from "./measure.ts";
import { type Term, addAttempts } from "./record-data.ts";
import { type Served, serveIn } from "./served.ts";
import { calls, lay, solution } from "./workloads.ts";

const RUSH = 300;
const PAUSE = 2000;
const ROUNDS = 3;
const MOST_LONGER = 0.2;
const TYPISTS = [30, 100, RUSH];

const SCHOOL: Term = { students: 500, exercises: 60, attempts: 100_000 };

async function enrol({ ask, token }: Served, size: number): Promise<string[]> {
  const tokens = [];
  for (let student = 0; student < size; student++)
    tokens.push((await ask<{ token: string }>(token, "/api/users", { id: `s${student}` })).token);
  return tokens;
}

async function handIn({ ask }: Served, token: string, student: number): Promise<void> {
  const { id } = await ask<{ id: string }>(token, "/api/submissions", {
    exercise: "rush",
    files: { "mine.ts": solution(student) },
  });
  let report: Report | undefined;
  while (!report) ({ report } = await ask<{ report?: Report }>(token, `/api/submissions/${id}?wait=60`));
  assert(report.accepted);
}

async function benchVerdicts(site: Served, tokens: string[], folder: string): Promise<void> {
  const [starts, alone, answers]: [number[], number[], number[]] = [[], [], []];
  for (let run = 0; run < 21; run++) {
    await sleep(300);
    starts.push(await timeNode(["empty.js"], folder));
    alone.push(await timed(() => handIn(site, tokens[run]!, RUSH + run)));
  }
  let rush = 0;
  const rushing = timed(() =>
    Promise.all(tokens.slice(0, RUSH).map((token, student) => handIn(site, token, student))),
  ).then(
    (time) => (rush = time),
    (error: unknown) => ((rush = -1), Promise.reject(error)),
  );
  for (; rush === 0; await sleep(100))
    answers.push(await timed(() => site.ask(site.token, "/api/exercises")));
  await rushing;
  const row = (time: number): object => ({
    time: `${time.toFixed(0)} ms`,
    "Node starts": (time / median(starts)).toFixed(2),
  });
  console.table({
    "From submitting to the verdict": row(median(alone)),
    [`${RUSH} at once, per student`]: row(rush / RUSH),
    "An answer in that rush, 95th percentile": row(
      answers.toSorted((a, b) => a - b)[Math.floor(0.95 * answers.length)]!,
    ),
  });
}

/** Each student pauses every two seconds, and their editor then asks for the errors. */
async function whileTyping<T>(
  { url }: Served,
  links: string[],
  work: () => Promise<T>,
): Promise<[T, number[]]> {
  const waits: number[] = [];
  let isOver = false;
  const editors = await Promise.all(links.map((link) => editorOf(url, link)));
  const typing = editors.map(async (check, student) => {
    for (await sleep((PAUSE * student) / links.length); !isOver; await sleep(PAUSE))
      waits.push(await timed(() => check(solution(student + waits.length))));
  });
  const result = await sleep(2 * PAUSE)
    .then(work)
    .finally(() => (isOver = true));
  await Promise.all(typing);
  return [result, waits];
}

async function editorOf(url: string, link: string): Promise<(code: string) => Promise<void>> {
  const signedIn = await fetch(link, { method: "POST", redirect: "manual", headers: { origin: url } });
  const cookie = signedIn.headers
    .getSetCookie()
    .map((own) => own.split(";")[0])
    .join("; ");
  return async (code) => {
    const response = await fetch(`${url}/assist`, {
      method: "POST",
      headers: { cookie, origin: url, "content-type": "application/json" },
      body: JSON.stringify({
        exercise: "rush",
        files: { "submission.ts": `${code}\nconst typo: number = "";` },
      }),
    });
    assert.equal(((await response.json()) as { errors: unknown[] }).errors.length, 1);
  };
}

async function benchTyping(site: Served, tokens: string[]): Promise<void> {
  const links = [];
  for (let student = 0; student < RUSH; student++)
    links.push((await site.ask<{ link: string }>(site.token, "/api/users", { id: `typing${student}` })).link);
  const rush = (): Promise<number> =>
    timed(() => Promise.all(tokens.slice(0, RUSH).map((token, student) => handIn(site, token, student))));
  for (const count of TYPISTS) {
    const [, waits] = await whileTyping(site, links.slice(0, count), () => sleep(4 * PAUSE));
    // The first ones wait for the compiler to start.
    const settled = waits.slice(count).sort((a, b) => a - b);
    const wait = settled[Math.floor(0.95 * settled.length)]!;
    console.log(`With ${count} students typing, 95% get their errors within ${wait.toFixed(0)} ms of asking`);
  }
  const [ratios, waits]: [number[], number[]] = [[], []];
  for (let before = await rush(); ratios.length < ROUNDS;) {
    const [during, waited] = await whileTyping(site, links, rush);
    const after = await rush();
    ratios.push(during / ((before + after) / 2));
    waits.push(Math.max(...waited));
    before = after;
  }
  const longer = median(ratios) - 1;
  console.log(
    `A rush beside ${RUSH} students who type takes ${(100 * longer).toFixed(0)}% longer, and they wait up to ${median(waits).toFixed(0)} ms`,
  );
  assert(longer <= MOST_LONGER, `typing slows a rush by more than ${100 * MOST_LONGER}%`);
}

async function benchScoresheet({ url, link }: Served): Promise<void> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const page = await browser.newPage();
  await page.goto(link);
  const times = [];
  for (let run = 0; run < 5; run++) {
    times.push(
      await timed(() =>
        page.goto(`${url}/staff/scoresheet`).then(() => page.evaluate("new Promise(requestAnimationFrame)")),
      ),
    );
  }
  assert.equal(await page.locator("tbody tr").count(), 30);
  const csv = await timed(() => page.request.get(`${url}/staff/grades.csv`));
  await browser.close();
  console.log(
    `The scoresheet of ${JSON.stringify(SCHOOL)} opens in Chromium in ${median(times).toFixed(0)} ms. grades.csv takes ${csv.toFixed(0)} ms`,
  );
}

export async function benchSite(folder: string): Promise<void> {
  const plans = [...Array(SCHOOL.exercises).keys(), "rush"].map((id) => [
    `course/${id}/testplan.yaml`,
    calls(10).files["testplan.yaml"],
  ]);
  lay({ files: { ...Object.fromEntries(plans), "empty.js": "" }, judge: [] }, folder);
  const site = await serveIn(folder);
  try {
    const tokens = await enrol(site, SCHOOL.students);
    await benchVerdicts(site, tokens, folder);
    await benchTyping(site, tokens);

    await addAttempts(site, folder, SCHOOL);
    await benchScoresheet(site);
  } finally {
    await site.stop();
  }
}
