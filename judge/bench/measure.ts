import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const JUDGE: string = path.resolve("dist/judge.cjs");

interface TimedRun {
  milliseconds: number;
  stdout: string;
  code: number | null;
}

/** Starts Node. Extra certificates would add more to its start than the judge takes in all. */
export function startNode(args: string[], cwd: string): { child: ChildProcess; done: Promise<TimedRun> } {
  const start = performance.now();
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
  const done = Promise.all([text(child.stdout), once(child, "close")]).then(([stdout, [code]]) => ({
    milliseconds: performance.now() - start,
    stdout,
    code,
  }));
  return { child, done };
}

/** A run that fails has measured nothing. */
export async function timeNode(args: string[], cwd: string): Promise<number> {
  const { milliseconds, stdout, code } = await startNode(args, cwd).done;
  if (code !== 0) throw new Error(`node ${args.join(" ")} exits with ${code}\n${stdout.slice(0, 1000)}`);
  return milliseconds;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The unit of the figures: the median time of Node on an empty file. */
export async function timeNodeStart(folder: string): Promise<number> {
  fs.writeFileSync(path.join(folder, "nothing.js"), "");
  const times = [];
  for (let start = 0; start < 5; start++) times.push(await timeNode(["nothing.js"], folder));
  return median(times);
}

function readProc(file: string): string {
  try {
    return fs.readFileSync(`/proc/${file}`, "utf8");
  } catch {
    return "";
  }
}

function familyOf(pid: string): string[] {
  const children = readProc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  return [pid, ...children.flatMap(familyOf)];
}

/** What a process holds right now, with all that it started. Memory is proportional. */
export function footprintOf(pid: number | undefined): { megabytes: number; descriptors: number } {
  const numbersIn = (file: string, pattern: RegExp): number[] =>
    familyOf(String(pid)).map((own) => Number(pattern.exec(readProc(`${own}/${file}`))?.[1] ?? 0));
  const descriptorsOf = (own: string): number => {
    try {
      return fs.readdirSync(`/proc/${own}/fd`).length;
    } catch {
      return 0;
    }
  };
  const sum = (numbers: number[]): number => numbers.reduce((total, own) => total + own, 0);
  return {
    megabytes: Math.round(sum(numbersIn("smaps_rollup", /^Pss: +(\d+)/m)) / 1024),
    descriptors: sum(familyOf(String(pid)).map(descriptorsOf)),
  };
}

/** In megabytes. `resident` counts pages that processes share once for each, and `proportional` once in all. */
export interface Memory {
  resident: number;
  proportional: number;
  judgeAlone: number;
}

/** The most that a process and all that it started held together, sampled until it ends. */
export async function peakMemory(child: ChildProcess, everyMilliseconds: number): Promise<Memory> {
  const peak: Memory = { resident: 0, proportional: 0, judgeAlone: 0 };
  while (child.exitCode === null && child.signalCode === null) {
    const reports = familyOf(String(child.pid)).map((pid) => readProc(`${pid}/smaps_rollup`));
    const sum = (field: string, parts: string[]): number =>
      parts.reduce(
        (total, part) => total + Number(new RegExp(`^${field}: +(\\d+)`, "m").exec(part)?.[1] ?? 0) / 1024,
        0,
      );
    peak.resident = Math.max(peak.resident, sum("Rss", reports));
    peak.proportional = Math.max(peak.proportional, sum("Pss", reports));
    peak.judgeAlone = Math.max(peak.judgeAlone, sum("Rss", reports.slice(0, 1)));
    await sleep(everyMilliseconds);
  }
  return peak;
}

export function showMemory({ resident, proportional, judgeAlone }: Memory): string {
  return `${proportional.toFixed(0)} MB proportional, ${resident.toFixed(0)} MB resident, the judge alone ${judgeAlone.toFixed(0)} MB resident`;
}
