import fs from "node:fs";
import path from "node:path";
import type { Report, ShownCase } from "../report/schema.ts";
import { median, peakMemory, showMemory, startNode, timeNode, timeNodeStart } from "./measure.ts";
import { benchWatch } from "./watch.ts";
import {
  GRADE,
  READERS,
  type Workload,
  asSuite,
  calls,
  classWith,
  largeValue,
  lay,
  planOf,
  programs,
  shoppingList,
  slowTopLevel,
  wholeClass,
  wordGrid,
} from "./workloads.ts";

const VITEST = [path.resolve("node_modules/vitest/vitest.mjs"), "run", "--globals"];

/** Medians in milliseconds. The machine's pace drifts, so bare Node is timed beside every run. */
async function time(
  workload: Workload,
  runs: number,
  folder: string,
): Promise<{ judge: number; starts: number; floor: number }> {
  const samples = [];
  for (let run = 0; run < runs; run++) {
    lay(workload, folder);
    samples.push({
      floor: await timeNodeStart(folder),
      judge: (await timeNode(workload.judge, folder)) / (workload.submissions ?? 1),
    });
  }
  return {
    judge: median(samples.map(({ judge }) => judge)),
    floor: median(samples.map(({ floor }) => floor)),
    starts: median(samples.map(({ judge, floor }) => judge / floor)),
  };
}

async function timeVitest(suite: string, folder: string): Promise<string> {
  fs.writeFileSync(path.join(folder, "mine.test.ts"), suite);
  const times = [];
  for (let run = 0; run < 5; run++) times.push(await timeNode(VITEST, folder));
  return `${median(times).toFixed(0)} ms`;
}

async function compareWorkloads(folder: string): Promise<void> {
  const workloads: [string, Workload, number][] = [
    ["One submission, 10 cases", calls(10), 21],
    ["One submission, 500 cases", calls(500), 11],
    ["word-grid, with its generator", wordGrid(), 21],
    ["100 generated inputs", slowTopLevel(0), 11],
    ["The same, with a top level of 200 ms", slowTopLevel(200), 11],
    ["A class of 100, per submission", wholeClass(100), 5],
    ["A suite of 10 tests", asSuite(10), 11],
    ["A class of 100 on that suite, per submission", classWith(asSuite(10), 100), 5],
    ["shopping-list, with its page", shoppingList(), 5],
    ["A class of 30 on that page, per submission", classWith(shoppingList(), 30), 3],
    ["A program on prompt, 12 cases", programs(12, READERS.prompt), 11],
    ["A program on readline, 12 cases", programs(12, READERS.readline), 11],
    ["A class of 100 on prompt, per submission", classWith(programs(12, READERS.prompt), 100), 5],
  ];
  const rows: Record<string, object> = {};
  for (const [name, workload, runs] of workloads) {
    const { judge, floor, starts } = await time(workload, runs, folder);
    const vitest = workload.suite ? await timeVitest(workload.suite, folder) : "";
    rows[name] = {
      judge: `${judge.toFixed(0)} ms`,
      "bare Node": `${floor.toFixed(0)} ms`,
      "Node starts": starts.toFixed(2),
      vitest,
    };
  }
  console.table(rows);
}

async function compareSizes(folder: string): Promise<void> {
  const dimensions = {
    cases: [calls, 500],
    "members of a set": [largeValue, 20_000],
    students: [wholeClass, 50],
  } as const;
  for (const [name, [make, size]] of Object.entries(dimensions)) {
    const total = async (workload: Workload): Promise<number> =>
      (await time(workload, 3, folder)).judge * (workload.submissions ?? 1);
    const [small, large] = [await total(make(size)), await total(make(10 * size))];
    console.log(
      `${size} ${name}: ${small.toFixed(0)} ms; ten times as many: ${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times as long`,
    );
  }
}

/** The loop times itself, so that no start-up counts. Noise only adds to it, so the fastest run counts. */
async function compareStudentCode(folder: string): Promise<void> {
  const code = `export function work() {
  const start = Date.now();
  let sum = 0;
  for (let index = 0; index < 3e8; index++) sum += Math.floor(index / 3) % 7;
  console.log(Date.now() - start);
  return sum > 0;
}\n`;
  const files = {
    "testplan.yaml": planOf([{ expression: "work()", return: true }], { timeLimit: 20 }),
    "mine.ts": code,
    "bare.mjs": `${code}work();`,
  };
  lay({ files, judge: GRADE }, folder);
  const [inside, outside] = [[], []] as [number[], number[]];
  for (let run = 0; run < 5; run++) {
    const report: Report = JSON.parse((await startNode(GRADE, folder).done).stdout);
    inside.push(Number((report.tabs[0]!.contexts[0]!.cases[0] as ShownCase).output));
    outside.push(Number((await startNode(["bare.mjs"], folder).done).stdout));
  }
  console.log(
    `A student's loop: ${Math.min(...inside)} ms in the sandbox, ${Math.min(...outside)} ms in bare Node`,
  );
}

async function measureMemory(folder: string): Promise<void> {
  lay(calls(10), folder);
  const peaks = [];
  for (let run = 0; run < 11; run++) peaks.push(await peakMemory(startNode(GRADE, folder).child, 1));
  console.log(`Peak memory, 10 cases: ${showMemory(peaks.sort((a, b) => b.resident - a.resident)[0]!)}`);
}

export async function benchSpeed(folder: string): Promise<void> {
  for (const part of [compareWorkloads, benchWatch, measureMemory, compareStudentCode, compareSizes])
    await part(folder);
}
