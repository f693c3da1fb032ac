import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { peakMemory, showMemory, startNode } from "./measure.ts";
import { BATCH, GRADE, lay, planOf, solution, wholeClass } from "./workloads.ts";

/** Uses one second of processor time, however long it has to wait for a core. */
const HALF_THE_LIMIT = `export function work(): boolean {
  const start = process.cpuUsage();
  for (let used = 0; used < 1e6; ) {
    const { user, system } = process.cpuUsage(start);
    used = user + system;
  }
  return true;
}\n`;

export async function benchBusyMachine(folder: string): Promise<void> {
  lay(
    {
      files: { "testplan.yaml": planOf([{ expression: "work()", return: true }]), "mine.ts": HALF_THE_LIMIT },
      judge: GRADE,
    },
    folder,
  );
  // Each also ends by itself, should the benchmark be killed.
  const spin = `while (process.ppid === ${process.pid}) for (let i = 0; i < 1e8; i++);`;
  // Linux shares the cores between sessions first, so four in one session would count as one.
  const busy = Array.from({ length: 4 }, () =>
    spawn(process.execPath, ["-e", spin], { detached: true, stdio: "ignore" }),
  );
  const runs = [];
  for (let run = 0; run < 100; run++) runs.push(await startNode(GRADE, folder).done);
  for (const child of busy) child.kill();
  const accepted = runs.filter(({ code }) => code === 0).length;
  const slowest = Math.max(...runs.map(({ milliseconds }) => milliseconds));
  console.log(
    `Half the time limit beside four busy processes: ${accepted} of 100 accepted; the slowest took ${slowest.toFixed(0)} ms`,
  );
  assert.equal(accepted, 100);
}

/** Of every hundred: one hangs, one eats memory, three are not text, and twenty are wrong. */
export function mixedSubmission(student: number): string | Uint8Array {
  const kind = student % 100;
  const onFirstCase = (body: string): string =>
    solution(student).replace("{\n", `{\n  if (words[0] === "word 0") ${body}\n`);
  if (kind === 0) return onFirstCase("for (;;);");
  if (kind === 1) return onFirstCase("for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1));");
  if (kind < 5) return Uint8Array.of(80, 75, 3, 4, 0, 0, kind);
  return kind < 25
    ? solution(student).replace("slice(cut)", `slice(cut + ${1 + (kind % 3)})`)
    : solution(student);
}

async function runClass(label: string, folder: string): Promise<string> {
  const { child, done } = startNode(BATCH, folder);
  const [memory, { milliseconds, code, stdout }] = await Promise.all([peakMemory(child, 100), done]);
  assert.equal(code, 0);
  console.log(
    `${label}: ${stdout.split(".")[0]}, in ${(milliseconds / 1000).toFixed(0)} s. Peak memory: ${showMemory(memory)}`,
  );
  return fs.readFileSync(path.join(folder, "out", "grades.csv"), "utf8");
}

export async function benchKilledClass(folder: string): Promise<void> {
  const mixed = wholeClass(2000, mixedSubmission);
  lay(mixed, folder);
  const undisturbed = await runClass("2,000 mixed submissions", folder);

  lay(mixed, folder);
  const reports = path.join(folder, "out", "reports");
  for (const graded of [500, 1300]) {
    const { child, done } = startNode(BATCH, folder);
    while (!fs.existsSync(reports) || fs.readdirSync(reports).length < graded) await sleep(200);
    child.kill("SIGKILL");
    await done;
  }
  assert.equal(await runClass("Resumed after two kills", folder), undisturbed);
  console.log("Both runs wrote the same grades.csv");
}

export async function benchLargeClass(folder: string): Promise<void> {
  for (const size of [1000, 10_000]) {
    lay(wholeClass(size), folder);
    await runClass(`${size} submissions`, folder);
  }
}
