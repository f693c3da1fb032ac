// Puts a suite and a submission together.
import { languageOf } from "../../analysis/source-file.ts";
import type { Program } from "../../compile/program.ts";
import type { Suite } from "../../plan/plan.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { LACKING_PREFIX } from "../../value/suite-module.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { worldScript } from "../run/worlds.ts";
import type { Tools } from "../tools.ts";
import type { TracedModule } from "./prepared.ts";
import { studentFilesFor } from "./student-files.ts";
import type { SuiteJob } from "./suite-process.ts";

export interface Subject {
  program: Program;
  /** The program's modules, rewritten. */
  modules: TracedModule[];
  /** The program is empty, and a stand-in takes the place of the student's files. */
  hasStandIn?: boolean;
}

/** For each of a suite's files, its imports of the student's. */
export function studentLinks(
  suite: Suite,
  exercise: Exercise,
  { program, hasStandIn }: Omit<Subject, "modules">,
): Map<string, [string, string][]> {
  const files = program.modules.filter(({ owner }) => owner === "student");
  const found = hasStandIn ? undefined : studentFilesFor(exercise, { entry: files[0]!.name, files });
  const links = new Map<string, [string, string][]>();
  for (const wanted of exercise.suites!.get(suite)!.wanted)
    for (const [importer, specifier] of wanted.uses)
      links.set(importer, [
        ...(links.get(importer) ?? []),
        [specifier, found?.get(wanted) ?? LACKING_PREFIX + wanted.path],
      ]);
  return links;
}

export async function suiteJob(
  suite: Suite,
  exercise: Exercise,
  subject: Subject,
  files: WorkFile[],
  tools: Tools,
): Promise<SuiteJob> {
  const { program, modules, hasStandIn = false } = subject;
  const prepared = exercise.suites!.get(suite)!;
  const links = studentLinks(suite, exercise, subject);
  const own = prepared.files.map(({ module }) => ({
    ...module,
    links: [...module.links, ...(links.get(module.name) ?? [])],
  }));
  // A test that reads `app.js` must get JavaScript, also from a student who wrote `app.ts`.
  const readsTypeScript = prepared.wanted.some(({ path }) => languageOf(path) === "typescript");
  const readable = ({ module, text, emitted }: TracedModule): TracedModule["module"] =>
    prepared.readsFiles
      ? { ...module, text: readsTypeScript || emitted.mappings === undefined ? text : emitted.code }
      : module;
  const imported = prepared.wanted.flatMap(({ isImported, uses: [use] }) =>
    isImported ? links.get(use![0])!.find(([specifier]) => specifier === use![1])![1] : [],
  );
  const makesWindow = prepared.files.some(({ facts }) => facts?.words.includes("JSDOM"));
  const { world, config, heedsTimeouts } = suite.settings;
  return {
    load: {
      ...prepared.settings,
      modules: [
        ...own,
        ...modules.filter(({ module }) => !hasStandIn || module.side !== "submission").map(readable),
      ],
      entry: hasStandIn ? undefined : program.modules[0]!.name,
      loadsEntry: program.page ? imported.length === 0 && !makesWindow : prepared.wanted.length === 0,
      imported: program.page && imported,
      readsPage: prepared.files.some(({ facts, text }) => facts && /\.html?["'`]/.test(text)),
      redefines: program.reach.redefines || program.reach.leadsAnywhere,
      heedsTimeouts,
      hasStandIn,
      hidesGiven: false,
    },
    program,
    world: worldScript(world, exercise, await tools.preparations.emittedSnippets(exercise)),
    files,
    memoryLimit: exercise.plan.config.memoryLimit,
    loadSeconds: config.timeLimit,
  };
}
