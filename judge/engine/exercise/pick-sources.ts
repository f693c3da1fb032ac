// What an exercise looks for in a hand-in, and which files it finds there.
import path from "node:path";
import type { Rejection, Sources } from "../../compile/program.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import { Candidates } from "../../hand-in/candidates.ts";
import { type Wanted, chooseEntry } from "../../hand-in/entry.ts";
import { stemOf } from "../../hand-in/item.ts";
import { type HandIn, type Received, isRejection } from "../../hand-in/read.ts";
import { toolFilesAmong } from "../../hand-in/roles.ts";
import { namesakesOf, route } from "../../hand-in/routing.ts";
import { type Context, casesOf, generatorsOf, hasCatches, isTest } from "../../plan/plan.ts";
import { assignedNames } from "../../python/resolve.ts";
import { partsOf } from "../../value/expression.ts";
import { camelCase } from "../../value/names.ts";
import { withoutCopies, withoutLikelyCopies } from "../library/use.ts";
import { pickForSuites, pickTestFiles, testsModuleOf } from "../suites/pick.ts";
import { preparedSuitesOf } from "../suites/student-files.ts";
import type { Exercise } from "./exercise.ts";

/** The names that a context takes from the submission, which leaves out its own variables. */
function namesUsedIn({ cases }: Context, { snippets, plan }: Exercise): string[] {
  const variables = new Set<string>();
  return cases.flatMap(({ action }) => {
    if (action.kind === "program" || isTest(action)) return [];
    if (action.kind === "types")
      return action.passages
        .flatMap(({ uses }) => uses)
        .filter((name) => !variables.has(name) && !action.names?.builtIn.includes(name));
    const snippet = snippets.get(action)?.typescript;
    const used =
      action.kind === "python"
        ? partsOf(action.statement.value).flatMap((part) =>
            part.kind === "name" && !part.isBuiltIn ? [part.name] : [],
          )
        : snippet!.needs
            .filter((name) => !action.names?.builtIn.includes(name))
            .map((name) => name.replace(`${plan.namespace}.`, "").replace(/^submission\./, ""));
    const needed = used.filter((name) => !variables.has(name));
    for (const name of action.kind === "python" ? assignedNames(action.statement.target) : snippet!.declares)
      variables.add(name);
    return needed;
  });
}

/** A plan that is not called `testplan` or the like goes by its own name, and any other by its folder's. */
export function nameOf({ layout: { folder, planFile } }: Exercise): string {
  const isAlone =
    path.resolve(folder) === path.resolve(planFile, "..") && stemOf(path.basename(planFile)) !== "testplan";
  return isAlone ? stemOf(path.basename(planFile)) : path.basename(path.resolve(folder));
}

function wantedBy(exercise: Exercise): Wanted {
  const { plan } = exercise;
  const names = [
    ...plan.tabs.flatMap(({ contexts }) => contexts.flatMap((context) => namesUsedIn(context, exercise))),
    ...generatorsOf(plan).map((generator) => generator.function),
    ...preparedSuitesOf(exercise).flatMap(({ free, wanted }) => [
      ...free,
      ...wanted.flatMap((own) => own.names),
    ]),
  ];
  return {
    exercise: nameOf(exercise),
    names: new Set(names.map(camelCase)),
    runsProgram: casesOf(plan).some(({ action }) => action.kind === "program"),
    entry: plan.config.entry
      ?.normalize()
      .replaceAll("\\", "/")
      .replace(/^\.?\//, ""),
  };
}

function asOwnWork(found: Sources | Rejection, { library }: Exercise): Sources | Rejection {
  return isRejection(found) ? found : withoutCopies(found, library);
}

/** A hand-in of HTML and CSS alone is no fault where the exercise has a page. */
async function pageSourcesFor(
  exercise: Exercise,
  received: Received,
  tools: Toolchain,
): Promise<Sources | Rejection> {
  const { pageFiles = [] } = received;
  if (isRejection(received) && (pageFiles.length === 0 || !/^not?-source$/.test(received.code)))
    return received;
  const [name, all] = isRejection(received) ? [received.file, []] : [received.name, received.files];
  const wanted = wantedBy(exercise);
  // Beside HTML alone, the only code may be the course's own tests.
  const unneeded = toolFilesAmong([...all, ...pageFiles].map((file) => file.name));
  const files = withoutLikelyCopies(
    all.filter((file) => !unneeded.includes(file.name)),
    exercise.library,
    wanted.entry,
  );
  const candidates = await Candidates.of(files, tools);
  const handIn = { name, pageFiles, names: files.map((file) => file.name), isForCourse: false };
  const ofSuites =
    exercise.suites && files.length > 0 ? pickForSuites(exercise, handIn, candidates, wanted) : undefined;
  const { pickForPage } = await import("../web/page-sources.ts");
  return asOwnWork(pickForPage(exercise, handIn, candidates, wanted, ofSuites), exercise);
}

export async function sourcesFor(
  exercise: Exercise,
  received: Received,
  tools: Toolchain,
): Promise<Sources | Rejection> {
  if (exercise.plan.config.page !== undefined) return pageSourcesFor(exercise, received, tools);
  if (isRejection(received)) return received;
  const { name, files: all } = received;
  const wanted = all.length > 1 ? wantedBy(exercise) : undefined;
  const files = wanted ? withoutLikelyCopies(all, exercise.library, wanted.entry) : all;
  if (!wanted || files.length === 1) return { entry: files[0]!.name, files };
  const candidates = await Candidates.of(files, tools);
  const handIn = { name, names: files.map((file) => file.name), isForCourse: false };
  const found = hasCatches(exercise.plan)
    ? pickTestFiles(candidates)
    : exercise.suites && pickForSuites(exercise, handIn, candidates, wanted);
  return asOwnWork(found ?? chooseEntry(name, candidates, wanted), exercise);
}

export async function sourcesForEach(
  exercises: { id: string; exercise: Exercise }[],
  { name, files }: HandIn,
  tools: Toolchain,
): Promise<(Sources | Rejection | undefined)[]> {
  const wanted = exercises.map(({ id, exercise }) => ({ ...wantedBy(exercise), id }));
  const candidates = await Candidates.of(files, tools);
  const found = route(name, candidates, wanted);
  for (const [index, { exercise }] of exercises.entries()) {
    // One exercise's support module may have the name of the answer to another.
    const own = withoutLikelyCopies(files, exercise.library, wanted[index]!.entry);
    const among = own.length < files.length ? await Candidates.of(own, tools) : candidates;
    const routed = among === candidates ? found[index] : route(name, among, wanted)[index];
    const handIn = { name, names: own.map((file) => file.name), isForCourse: true };
    const isOwnTest = (file: string): boolean =>
      namesakesOf(file.replace(/[._-]?(test|spec)s?(?=\.\w+$)/i, ""), wanted).includes(wanted[index]!) ||
      testsModuleOf(exercise, own, file);
    const sources = hasCatches(exercise.plan)
      ? pickTestFiles(among, isOwnTest)
      : exercise.suites
        ? pickForSuites(exercise, handIn, among, wanted[index]!, routed)
        : routed;
    found[index] = sources && asOwnWork(sources, exercise);
  }
  return found;
}
