// Which files of workdir/ students get.
import path from "node:path";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { type Remark, note } from "../remark.ts";
import type { Secrets } from "../../engine/secrets/secrets.ts";

export async function visibleWorkdir(
  exercise: Exercise,
  secrets: Secrets,
  grader: Grader,
): Promise<{ files: WorkFile[]; notes: Remark[] }> {
  const { workdir, layout } = exercise;
  const { workdir: visible, needed } = await grader.visibleFiles(exercise);
  const notes: Remark[] = [];
  const files = workdir.filter((file) => {
    const say = (text: string): void => {
      notes.push(note({ file: path.join(layout.workdir, file.path) }, text));
    };
    const role = file.content && secrets.roleOf(file.content);
    if (role) say(`this file is left out, since it is ${role}`);
    else if (file.content && needed.includes(file))
      say("only hidden cases name this file, but it is handed out, since a visible case fails without it");
    else if (file.content && !visible.includes(file))
      say("this file is left out, since only hidden cases name it");
    return !role && visible.includes(file);
  });
  return { files, notes };
}
