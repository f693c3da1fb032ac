import os from "node:os";
import path from "node:path";
import { gradeClass } from "../classroom/batch.ts";
import { exerciseFingerprint } from "../classroom/fingerprint.ts";
import { renderGrades } from "../classroom/grades.ts";
import { Results, nameOf } from "../classroom/results.ts";
import { type Student, readRoster } from "../classroom/roster.ts";
import { Overview } from "../course/overview/overview.ts";
import { renderOverview } from "../course/overview/page.ts";
import { tabsOf } from "../engine/assemble.ts";
import { readExercise } from "../engine/exercise.ts";
import type { Grader } from "../engine/grader.ts";
import { InputError, showPlace } from "../files/input-error.ts";
import { isFolder } from "../files/tree.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import { EXIT } from "./exit.ts";
import { print, progressBar, tell, warn } from "./terminal.ts";

export interface BatchFlags {
  out: string;
  jobs?: number;
  shard?: { index: number; count: number };
  lang: Language;
  requireSandbox?: boolean;
}

const WEAK_SANDBOX =
  "bubblewrap does not work here, so this class is graded at the node sandbox level, which does not stop a determined student";

export async function batchCommand(
  grader: Grader,
  location: string,
  folder: string,
  flags: BatchFlags,
): Promise<number> {
  const { out, shard = { index: 1, count: 1 }, requireSandbox = false } = flags;
  if (path.resolve(out) === path.resolve(folder))
    throw new InputError({ file: out }, "--out must not be the class's own folder");
  const exercise = readExercise(location);
  const roster = readRoster(folder, [out, exercise.layout.folder]);
  const students = roster.students.filter((_, index) => index % shard.count === shard.index - 1);
  const warnings = [
    ...((await grader.level()) === "node" ? [WEAK_SANDBOX] : []),
    ...exercise.plan.warnings.map(({ place, text }) => `${showPlace(place)}: ${text}`),
    ...roster.warnings,
  ];
  warnings.forEach(warn);
  await grader.check(exercise);

  const results = new Results(out);
  const progress = progressBar("students");
  let [done, faults] = [0, 0];
  const onDone = ({ name }: Student, fault?: unknown): void => {
    if (fault) faults++;
    if (fault) tell(`${name}: internal error: ${fault instanceof Error ? fault.message : fault}`);
    progress(++done, students.length);
  };
  await gradeClass(students, {
    exercise,
    exerciseFingerprint: exerciseFingerprint(
      exercise,
      isFolder(location) ? location : undefined,
      [out, folder].filter((other) => path.resolve(other) !== path.resolve(location)),
    ),
    folder,
    results,
    grader,
    language: flags.lang,
    // The extra one keeps the cores busy while the judge itself reads and writes.
    jobs: flags.jobs ?? os.availableParallelism() + 1,
    requireSandbox,
    onDone,
  });

  // Read back in the roster's order, so that the summaries do not depend on who finished first.
  const overview = new Overview(tabsOf(exercise.plan, undefined, undefined, MESSAGES[flags.lang]));
  for (const student of students) {
    const href = nameOf("feedback", student).split("/").map(encodeURIComponent).join("/");
    overview.add({ name: student.name, href }, results.report(student));
  }
  results.write("grades.csv", renderGrades(overview));
  results.write(
    "index.html",
    renderOverview(overview, {
      title: path.basename(path.resolve(location)),
      language: flags.lang,
      warnings,
      shard,
      links: [{ text: "grades.csv", href: "grades.csv" }],
    }),
  );
  const accepted = overview.rows.filter(({ status }) => status === "correct").length;
  print(`${students.length - faults} graded, ${accepted} accepted. Open ${path.join(out, "index.html")}\n`);
  return faults > 0 ? EXIT.judgeFault : EXIT.ok;
}
