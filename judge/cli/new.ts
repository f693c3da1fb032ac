import { makeCourse } from "../authoring/new/course/course.ts";
import { choresIn, tallyOf } from "../authoring/new/course/summary.ts";
import { type NewExercise, exerciseFromImport, sampleExercise, writeExercise } from "../authoring/new/new.ts";
import { withGrader } from "../engine/grader.ts";
import { InputError } from "../files/input-error.ts";
import { paint, wrap } from "../report/terminal.ts";
import { EXIT } from "./exit.ts";
import { importAndTell } from "./import.ts";
import { print, progressBar, say, tell, terminalOf, warn } from "./terminal.ts";

interface NewFlags {
  from?: string;
  course?: boolean;
  suite?: boolean;
}

async function newCourse(folder: string, from: string, keepsSuites: boolean): Promise<number> {
  const options = { keepsSuites, progress: progressBar("test files") };
  const course = await withGrader({ warn }, (grader) => makeCourse(folder, from, grader, options));
  const chores = choresIn(course);
  tallyOf(course, folder).forEach(say);
  const terminal = terminalOf(process.stdout);
  for (const { heading, lines } of chores) {
    print(`\n${paint(terminal, "bold", wrap(`${heading}:`, terminal.columns).join("\n"))}\n`);
    for (const line of lines) say(`  ${wrap(line, terminal.columns - 4).join("\n    ")}`);
  }
  tell(`\nNext: ${chores.length > 0 ? "see to the above, then " : ""}run judge verify ${folder}`);
  return chores.length > 0 ? EXIT.rejected : EXIT.ok;
}

export async function newCommand(folder: string, { from, course, suite = false }: NewFlags): Promise<number> {
  if (from === undefined && (course || suite))
    throw new InputError({ file: course ? "--course" : "--suite" }, "say with --from where the tests are");
  if (from !== undefined && course) return newCourse(folder, from, suite);
  const { files, missing }: NewExercise =
    from === undefined
      ? { files: sampleExercise() }
      : exerciseFromImport(from, importAndTell(from, { suite }), folder);
  for (const [address, cause] of missing ?? [])
    warn(`${from}: ${address.slice(0, 200)} is not copied: ${cause}`);
  print(`${writeExercise(folder, files).join("\n")}\n`);
  tell(`\nNext: ${from === undefined ? "" : "write solution.ts, then "}run judge verify ${folder}`);
  return EXIT.ok;
}
