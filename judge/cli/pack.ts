import { withGrader } from "../engine/grader.ts";
import { showPlace } from "../files/input-error.ts";
import { packDodona } from "../platforms/pack.ts";
import { visible } from "../report/visible.ts";
import { EXIT } from "./exit.ts";
import { print, warn } from "./terminal.ts";

export function packDodonaCommand(out: string): number {
  packDodona(out);
  if (process.arch !== "x64")
    warn(`these binaries are for ${process.arch}, and run only on a Dodona with that kind of processor`);
  print(
    `Wrote the judge to ${out}. Commit all of it, node_modules included, and have it registered with the image dodona/dodona-tested.\n`,
  );
  return EXIT.ok;
}

export async function packStudentCommand(location: string, out: string): Promise<number> {
  const { packStudent } = await import("../authoring/hand-out/hand-out.ts");
  const { notes, exercises } = await withGrader({ warn }, (grader) => packStudent(location, out, grader));
  for (const { place, text } of notes) warn(`${showPlace(place)}: ${text}`);
  print(
    `Wrote the hand-out of ${exercises} ${exercises === 1 ? "exercise" : "exercises"} to ${visible(out)}.\n`,
  );
  return EXIT.ok;
}
