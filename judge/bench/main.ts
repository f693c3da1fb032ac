// Run from the package's root, by `npm run bench [-- name]`.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { benchCapacity } from "./capacity.ts";
import { benchCauses } from "./causes.ts";
import { benchChaos } from "./chaos.ts";
import { benchCopies } from "./copies.ts";
import { benchExam } from "./exam.ts";
import { runGuarded } from "./guard.ts";
import { benchRecord } from "./record.ts";
import { benchSimilarity } from "./similarity.ts";
import { benchSite } from "./site.ts";
import { benchSpeed } from "./speed.ts";
import { benchBusyMachine, benchKilledClass, benchLargeClass } from "./stress.ts";
import { benchWatch } from "./watch.ts";

/** What runs without a name. */
async function benchUsual(folder: string): Promise<void> {
  await benchSpeed(folder);
  for (const other of [benchRecord, benchExam]) await other(fs.mkdtempSync(path.join(os.tmpdir(), "work-")));
}

const BENCHMARKS = new Map([
  ["usual", benchUsual],
  ["speed", benchSpeed],
  ["watch", benchWatch],
  ["site", benchSite],
  ["record", benchRecord],
  ["exam", benchExam],
  ["capacity", benchCapacity],
  ["chaos", benchChaos],
  ["busy", benchBusyMachine],
  ["killed", benchKilledClass],
  ["large", benchLargeClass],
  ["similarity", benchSimilarity],
  ["copies", benchCopies],
  ["causes", benchCauses],
]);

/** This script starts itself again with it, under the guard. */
const GUARDED = "--guarded";

const name = process.argv[2] ?? "usual";
const benchmark = BENCHMARKS.get(name);
if (!benchmark) throw new Error(`the benchmarks are: ${[...BENCHMARKS.keys()].join(", ")}`);

if (process.argv[3] === GUARDED) {
  console.log(`Node ${process.versions.node}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
  await benchmark(fs.mkdtempSync(path.join(os.tmpdir(), "work-")));
} else {
  process.exitCode = await runGuarded([process.argv[1]!, name, GUARDED]);
}
