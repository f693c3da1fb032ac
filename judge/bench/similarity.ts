import fs from "node:fs";
import path from "node:path";
import { INVENTED_CLASSES } from "./invented.ts";
import { timeNode } from "./measure.ts";
import { BATCH, lay, solution, wholeClass } from "./workloads.ts";

const STUDENTS = 1000;

export async function benchSimilarity(folder: string): Promise<void> {
  for (const [name, codeOf] of Object.entries(INVENTED_CLASSES)) {
    lay(
      wholeClass(STUDENTS, (student) => solution(student) + codeOf(student)),
      folder,
    );
    const without = await timeNode(BATCH, folder);
    fs.rmSync(path.join(folder, "out"), { recursive: true });
    const added = (await timeNode([...BATCH, "--similarity"], folder)) - without;
    console.log(
      `${name}: graded in ${(without / 1000).toFixed(0)} s, and similarity adds ${((100 * added) / without).toFixed(0)}%`,
    );
  }
}
