import fs from "node:fs";
import { onTestFinished } from "vitest";
import { folderWith } from "./folders.ts";
import { busyMarks } from "./processes.ts";
import { type Client, RIGHT, TRIPLE_PLAN, type TestSite, eventually, exercise } from "./site.ts";

/** Code that makes a mark in its working directory, and waits until the mark is gone. */
export const WAIT_AT_GATE = `import fs from "node:fs";
fs.writeFileSync("busy", "");
while (fs.existsSync("busy")) await new Promise((resolve) => setTimeout(resolve, 20));`;

export const GATED = `${WAIT_AT_GATE}\n${RIGHT}`;

/** An exercise whose limits no test outlasts. */
export const PATIENT = exercise(
  "triple",
  `config: { timeLimit: 1000, totalTimeLimit: 1000, diagnosis: "off" }\n${TRIPLE_PLAN}`,
);

/** Gives the `PATIENT` exercise of a running site a limit that an endless loop soon reaches. */
export async function losePatience(site: TestSite, staff: Client) {
  const plan = `config: { timeLimit: 0.2, diagnosis: "off" }\n${TRIPLE_PLAN}`;
  site.folder.write(exercise("triple", plan.replace("shown", "quick")));
  await eventually(async () => (await staff.send("/staff/exercises/triple")).text).toContain(
    "/staff/regrades",
  );
}

/** Holds the submissions that wait at it, on the sites and workers that were started with its `env`. */
export class Gate {
  private readonly temporary = folderWith();
  readonly env = { TMPDIR: this.temporary.root };

  untilHolding(count = 1) {
    return eventually(() => busyMarks(this.temporary).length).toBeGreaterThanOrEqual(count);
  }

  /** It stays open until the test ends. */
  open() {
    const timer = setInterval(() => {
      for (const mark of busyMarks(this.temporary)) fs.rmSync(this.temporary.path(mark), { force: true });
    }, 20);
    onTestFinished(() => clearInterval(timer));
  }
}
