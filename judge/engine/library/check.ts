// Loads the teacher's modules and the packages without a submission, so that no student is blamed for them.
import { DECLARATION_FILE } from "../../analysis/source-file.ts";
import { isInSupport } from "../../compile/library.ts";
import { locate } from "../../compile/locate.ts";
import type { Program } from "../../compile/program.ts";
import { InputError, type Place } from "../../files/input-error.ts";
import { casesOf, worldsOf } from "../../plan/plan.ts";
import type { Outcome } from "../../sandbox/observation.ts";
import type { Runnable } from "../../sandbox/protocol.ts";
import { integer } from "../../value/value.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { TeacherCode, callOf, explainOutcome } from "../run/teacher-code.ts";
import type { Tools } from "../tools.ts";
import { compileWithLibrary, fileOf, importsOfCases } from "./use.ts";

const DRIVER = "driver.js";

interface Subject {
  specifier: string;
  place: Place;
}

/** Code in workdir/ may be the exercise's data, so it counts only when a case imports it. */
function subjectsOf(exercise: Exercise): Subject[] {
  const { library, plan } = exercise;
  const imported = importsOfCases(exercise).map(({ target }) => target);
  const modules = library.modules.filter(({ name }) => isInSupport(name) || imported.includes(name));
  return [
    ...plan.config.packages
      .filter(({ name }) => library.packages.names.includes(name))
      .map(({ name, place }) => ({ specifier: name, place })),
    ...modules.map(({ name, file }) => ({ specifier: `.${name}`, place: { file } })),
  ];
}

export function needsCheck(exercise: Exercise): boolean {
  const { modules, packages } = exercise.library;
  return modules.length + packages.names.length > 0 && subjectsOf(exercise).length > 0;
}

/** A package may have only types, or only parts. */
function driverFor(subjects: Subject[]): string {
  const loads = subjects.map(({ specifier }) => {
    if (DECLARATION_FILE.test(specifier)) return `() => () => import(${JSON.stringify(specifier)})`;
    const absent = JSON.stringify(`Cannot find module '${specifier}'`);
    return `() => import(${JSON.stringify(specifier)}).catch((error) => { if (error?.message !== ${absent}) throw error; })`;
  });
  return `async function load(index) { await [${loads}][index](); }`;
}

/** The child places errors only in a submission's files, so here the teacher's pass for those. */
function asSubmission(program: Program): Runnable {
  const teachers = new Set(
    program.modules.filter(({ owner }) => owner === "teacher").map(({ name }) => name),
  );
  const rename = (name: string): string => (teachers.has(name) ? name.slice(1) : name);
  const modules = program.modules.map((module) => ({
    ...module,
    name: rename(module.name),
    imports: module.imports.map((own) => ({ ...own, target: rename(own.target) })),
  }));
  return { ...program, modules };
}

/** Whether a module may fail here only for want of what a case or a `setup` gives it. */
function mayNeedCase({ plan, snippets }: Exercise, { modules, reach }: Program, outcome: Outcome): boolean {
  if (
    outcome.kind === "unparsable" ||
    ("thrown" in outcome && /does not provide an export/.test(outcome.thrown.message))
  )
    return false;
  const hasInput = casesOf(plan).some(
    ({ stdin, inputFiles, action }) =>
      stdin !== undefined || inputFiles.length > 0 || action.kind === "program",
  );
  const readsInput =
    modules.some(({ importsNode }) => importsNode) ||
    ["process", "prompt"].some((word) => reach.words.includes(word));
  const setups = worldsOf(plan).flatMap(
    ({ setup }) => (setup && snippets.get(setup.action)?.typescript) ?? [],
  );
  return (
    (hasInput && readsInput) || setups.some((setup) => setup.reach.leadsAnywhere || setup.imports.length > 0)
  );
}

function placeOf(outcome: Outcome, program: Program): Place | undefined {
  const seen =
    outcome.kind === "unparsable"
      ? { file: outcome.file, line: outcome.line ?? 1, column: 1 }
      : "thrown" in outcome && outcome.thrown.place;
  const place = seen && locate(program, { ...seen, file: `/${seen.file}` });
  return place ? { ...place, file: fileOf(place.file, program.library) } : undefined;
}

export async function checkLibrary(exercise: Exercise, tools: Tools): Promise<void> {
  const { library, layout } = exercise;
  const subjects = subjectsOf(exercise);
  const sources = { entry: DRIVER, files: [{ name: DRIVER, text: driverFor(subjects) }] };
  const { program, rejections } = await compileWithLibrary(sources, tools, {
    library,
    caseImports: importsOfCases(exercise),
  });
  if (!program) {
    const [first] = rejections;
    throw new InputError(
      subjects[0]!.place,
      `a package cannot be used: ${first && "detail" in first ? first.detail : ""}`,
    );
  }
  // A page's scripts need their page, so the reference is what shows that they load.
  if (library.pageFiles) return;
  const code = new TeacherCode(exercise, tools, asSubmission(program), layout.planFile);
  try {
    for (const [index, { specifier, place }] of subjects.entries()) {
      const outcome = await code.run(callOf("load", [integer(index)]));
      if (outcome.kind === "returned" || mayNeedCase(exercise, program, outcome)) continue;
      const subject = specifier.startsWith(".") ? "this file" : specifier;
      throw new InputError(
        placeOf(outcome, program) ?? place,
        `${subject} does not load: ${explainOutcome(outcome)}`,
      );
    }
  } finally {
    code.close();
  }
}
