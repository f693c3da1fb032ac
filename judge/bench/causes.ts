// How often a report's first cause is on a faulty line, for the wrong answers that this repository holds.
import fs from "node:fs";
import type { Report } from "../report/schema.ts";
import { JUDGE, startNode } from "./measure.ts";

/** Model-labelled: the lines on which wrong code stands, or at which missing code belongs. */
const FAULTY_LINES: Record<string, Record<string, number[]>> = {
  "exercises/*/mistakes": {
    "faro-shuffle/adds-a-space.ts": [3],
    "faro-shuffle/cuts-the-original.ts": [8],
    "faro-shuffle/extra-card-first.ts": [7],
    "generic-results/forgets-which-key.ts": [7],
    "generic-results/optional-fields.ts": [1],
    "hash-table/forgets-the-factor.ts": [47],
    "hash-table/more-than-all.ts": [22],
    "hash-table/stores-twice.ts": [34],
    "weather-stations/no-await-in-try.ts": [5],
    "weather-stations/one-after-another.ts": [15, 16],
    "word-grid/square-grid.ts": [17],
    "word-grid/stops-at-the-edge.ts": [31],
    "word-grid/swapped-diagonals.ts": [11, 13],
  },
  "fixtures/*": {
    "faro-shuffle/compilation-error.ts": [5, 6, 7],
    "faro-shuffle/loops-swapped.ts": [4, 9, 14],
    "faro-shuffle/output-limit.ts": [4, 5],
    "faro-shuffle/prints-and-misspells.ts": [5, 8, 15],
    "faro-shuffle/time-limit.ts": [4],
    "hash-table/counts-from-zero.ts": [4, 15],
    "hash-table/endless-recursion.ts": [3],
    "hash-table/for-in.js": [3, 4, 10],
    "hash-table/forgets-this.ts": [11, 15],
    "hash-table/tries-it-out.ts": [7],
    "word-grid/array-for-set.ts": [25, 28, 38],
    "word-grid/memory-limit.ts": [5, 7],
    "word-grid/off-the-grid.ts": [6],
    "word-grid/rows-as-strings.ts": [4, 5],
    "word-grid/shared-row.ts": [4],
  },
};

async function firstCauseLine(exercise: string, file: string): Promise<number | undefined> {
  if (!fs.existsSync(file)) throw new Error(`${file} is gone, so take its label out`);
  const { stdout, code } = await startNode([JUDGE, "grade", `exercises/${exercise}`, file], ".").done;
  if (code !== 1) throw new Error(`grading ${file} exits with ${code}, where a wrong answer gives 1`);
  const { causes }: Report = JSON.parse(stdout);
  return causes?.[0]?.line;
}

export async function benchCauses(): Promise<void> {
  for (const [set, labels] of Object.entries(FAULTY_LINES)) {
    const counts = { "right line": 0, "another line": 0, "no cause": 0 };
    for (const [name, lines] of Object.entries(labels)) {
      const [exercise, fileName] = name.split("/") as [string, string];
      const file = `${set.replace("*", exercise)}/${fileName}`;
      const line = await firstCauseLine(exercise, file);
      const outcome = line === undefined ? "no cause" : lines.includes(line) ? "right line" : "another line";
      counts[outcome]++;
      if (outcome !== "right line") console.log(`  ${file}: ${outcome}${line ? ` (${line})` : ""}`);
    }
    const totals = Object.entries(counts).map(([outcome, count]) => `${outcome} ${count}`);
    console.log(`${set}, ${Object.keys(labels).length} wrong answers: ${totals.join(", ")}`);
  }
}
