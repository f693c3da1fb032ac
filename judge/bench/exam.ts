// A class that starts an exam at one moment, and a marker who goes through its projects.
import assert from "node:assert/strict";
import pLimit from "p-limit";
import { chromium } from "playwright-core";
import { median, timed } from "./measure.ts";
import { type Served, serveIn } from "./served.ts";
import { calls, lay, solution } from "./workloads.ts";

const STUDENTS = { exam: 300, project: 400 };
const MARKED = 30;
const LIMITS = { start: 2000, next: 200 };

interface Enrolled {
  token: string;
  cookie: string;
}

async function enrol({ ask, token: teacher }: Served, student: number): Promise<Enrolled> {
  const { link, token } = await ask<{ link: string; token: string }>(teacher, "/api/users", {
    id: `s${student}`,
  });
  const { headers } = await fetch(link, { redirect: "manual" });
  return {
    token,
    cookie: headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; "),
  };
}

async function handIn({ ask }: Served, { token }: Enrolled, student: number): Promise<void> {
  const helper = Array.from(
    { length: 100 },
    (_, line) => `export const part${line} = (n: number): number => n + ${student};`,
  ).join("\n");
  const files = {
    "mine.ts": solution(student),
    "helper.ts": helper,
    "README.md": "About my project\n".repeat(30),
  };
  const { id } = await ask<{ id: string }>(token, "/api/submissions", { exercise: "project", files });
  while ((await ask<{ state: string }>(token, `/api/submissions/${id}?wait=60`)).state !== "done");
}

/** From the last key on one student until the next one's page is drawn. */
async function timeMarking({ url, link }: Served): Promise<number[]> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const page = await browser.newPage();
  await page.goto(link);
  await page.goto(`${url}/staff/marking/next?exercise=project`);
  const times = [];
  for (let count = 0; count < MARKED; count++) {
    await page.locator("#rubric input[inputmode]").fill("1");
    const start = (await page.evaluate("Date.now()")) as number;
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    const painted =
      "new Promise((done) => new PerformanceObserver((list) => done(performance.timeOrigin + list.getEntries()[0].startTime)).observe({ type: 'paint', buffered: true }))";
    times.push(((await page.evaluate(painted)) as number) - start);
  }
  assert.match(await page.locator(".steps").innerText(), new RegExp(`${MARKED} of ${STUDENTS.project}`));
  await browser.close();
  return times;
}

/** From sending the code until the exam's page is there. */
async function timeStarts({ url }: Served, students: Enrolled[]): Promise<number[]> {
  const [action] = /\/sitting\?series=\w+/.exec(
    await (await fetch(url, { headers: { cookie: students[0]!.cookie } })).text(),
  )!;
  return Promise.all(
    students.map(({ cookie }) =>
      timed(async () => {
        const response = await fetch(url + action, {
          method: "POST",
          headers: { cookie },
          body: new URLSearchParams({ code: "go" }),
        });
        assert.match(await response.text(), /id="clock"/);
      }),
    ),
  );
}

export async function benchExam(folder: string): Promise<void> {
  const plan = String(calls(10).files["testplan.yaml"]);
  const series =
    "series:\n  - { title: Project, exercises: [project] }\n  - { title: Exam, exam: { minutes: 90, code: go }, exercises: [a, b, c] }\n";
  const cases = plan.replace(/^(?=- )/, "tabs:\n");
  const files = {
    ...Object.fromEntries(["a", "b", "c"].map((id) => [`course/${id}/testplan.yaml`, plan])),
    "course/course.yaml": series,
  };
  lay(
    {
      files: {
        ...files,
        "course/project/testplan.yaml": `rubric: [{ id: names, item: Names, points: 2 }]\n${cases}`,
      },
      judge: [],
    },
    folder,
  );
  const site = await serveIn(folder);
  try {
    const limit = pLimit(4);
    const students = await Promise.all(
      Array.from({ length: STUDENTS.project }, (_, index) => limit(() => enrol(site, index))),
    );
    await Promise.all(students.map((own, index) => limit(() => handIn(site, own, index))));
    const [next, starts] = [
      await timeMarking(site),
      await timeStarts(site, students.slice(0, STUDENTS.exam)),
    ];
    const row = (times: number[], most: number): object => ({
      median: Math.round(median(times)),
      slowest: Math.round(Math.max(...times)),
      limit: most,
    });
    console.table({
      [`${STUDENTS.exam} students start a sitting at once (ms)`]: row(starts, LIMITS.start),
      [`Saving, and opening the next of ${STUDENTS.project} projects (ms)`]: row(next, LIMITS.next),
    });
    assert(Math.max(...starts) <= LIMITS.start && median(next) <= LIMITS.next, "a limit is passed");
  } finally {
    await site.stop();
  }
}
