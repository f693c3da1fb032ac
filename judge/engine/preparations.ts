import path from "node:path";
import type { Program, Rejection, Sources } from "../compile/program.ts";
import type { Snippet } from "../compile/snippet.ts";
import { emit } from "../compile/tsc/emit.ts";
import { InputError } from "../files/input-error.ts";
import { type Catches, type Generator, type PlanFile, generatorsOf, suitesOf } from "../plan/plan.ts";
import { type InlineChecks, compileInlineChecks } from "./checks/inline-checks.ts";
import type { Exercise } from "./exercise/exercise.ts";
import { withSampler } from "./generated/samples.ts";
import { findVisibleFiles } from "./hidden-files/find.ts";
import { type VisibleFiles, withoutFiles } from "./hidden-files/visible-files.ts";
import { checkLibrary, needsCheck } from "./library/check.ts";
import { compileWithLibrary, importsOfCases } from "./library/use.ts";
import { rejectionText } from "./review/review.ts";
import type { Sample } from "./run/results.ts";
import type { TracedModule } from "./suites/prepared.ts";
import type { Preparations, Tools } from "./tools.ts";

async function compileTrusted(
  file: string,
  sources: Sources,
  exercise: Exercise,
  tools: Tools,
): Promise<Program> {
  // A reference runs after the setup, and so needs what that imports.
  const isReference = generatorsOf(exercise.plan).some(
    ({ reference, world }) => reference === file && world?.setup,
  );
  const options = { library: exercise.library, caseImports: isReference ? importsOfCases(exercise) : [] };
  const { program, rejections } = await compileWithLibrary(sources, tools, options);
  if (program) return program;
  const [first] = rejections as [Rejection];
  throw new InputError({ ...first, file: path.join(path.dirname(file), first.file) }, rejectionText(first));
}

async function emitSnippets({ snippets, layout }: Exercise, tools: Tools): Promise<Map<Snippet, string>> {
  const typed = [...new Set([...snippets.values()].flatMap(Object.values<Snippet>))].filter(
    ({ hasTypeScript }) => hasTypeScript,
  );
  if (typed.length === 0) return new Map();
  const emitted = await emit(
    {
      entry: "",
      files: typed.map(({ code, hasJsx }, index) => ({ name: `${index}.ts`, text: code, hasJsx })),
    },
    tools,
  );
  if (!emitted)
    throw new InputError({ file: layout.planFile }, "its TypeScript is too much for the compiler");
  return new Map(typed.map((snippet, index) => [snippet, emitted.get(`${index}.ts`)!.code]));
}

/** Keeps each preparation for as long as its exercise lives. */
export class PreparationCache implements Preparations {
  private readonly known = new WeakMap<object, Promise<unknown>>();

  /** Its tools outlast any one grading, so cancelling that one takes nothing from the others. */
  constructor(private readonly lastingTools: () => Promise<Tools>) {}

  program(exercise: Exercise, file: string): Promise<Program> {
    const sources = exercise.teacherFiles.get(file)!;
    return this.once(sources, (tools) => compileTrusted(file, sources, exercise, tools));
  }

  reference(exercise: Exercise, sources: Sources): Promise<Program | undefined> {
    const options = { library: exercise.library, caseImports: importsOfCases(exercise) };
    return this.once(sources, async (tools) => (await compileWithLibrary(sources, tools, options)).program);
  }

  inlineChecks({ plan, library }: Exercise): Promise<InlineChecks | undefined> {
    return this.once(plan.tabs, (tools) =>
      compileInlineChecks(plan, (sources) => compileWithLibrary(sources, tools, { library })),
    );
  }

  async checkLibrary(exercise: Exercise): Promise<void> {
    // The whole library is checked first, and a part of it need not load.
    if (!exercise.library.withheld && needsCheck(exercise))
      await this.once(exercise.library, (tools) => checkLibrary(exercise, tools));
  }

  async emittedSnippets(exercise: Exercise): Promise<Map<Snippet, string>> {
    await this.checkLibrary(exercise);
    return this.once(exercise.snippets, (tools) => emitSnippets(exercise, tools));
  }

  samples(exercise: Exercise, generator: Generator): Promise<Sample[]> {
    return this.once(generator, (tools) =>
      withSampler(exercise, generator, tools, (sampler) => sampler.draw()),
    );
  }

  async visibleFiles(exercise: Exercise): Promise<VisibleFiles> {
    const { workdir, plan } = exercise;
    const hasHidden = plan.tabs.some(
      ({ contexts, generator }) => generator?.hidden || contexts.some(({ hidden }) => hidden),
    );
    if (workdir.length === 0 || !hasHidden) return withoutFiles(exercise, []);
    return this.once(workdir, (tools) => findVisibleFiles(exercise, tools));
  }

  async listed(exercise: Exercise): Promise<Exercise> {
    if (exercise.suites || suitesOf(exercise.plan).length === 0) return exercise;
    return this.once(exercise, async (tools) =>
      (await import("./suites/list.ts")).listTests(exercise, tools),
    );
  }

  fault({ library }: Exercise, catches: Catches, fault: PlanFile): Promise<TracedModule[]> {
    return this.once(fault, async (tools) =>
      (await import("./suites/faults.ts")).compileFault(fault, catches, library, tools),
    );
  }

  hasSamples(generator: Generator): boolean {
    return this.known.has(generator);
  }

  /** A failure is not kept, since it may have been the machine's. */
  private once<T>(key: object, make: (tools: Tools) => Promise<T>): Promise<T> {
    if (!this.known.has(key)) {
      const making = this.lastingTools().then(make);
      this.known.set(key, making);
      making.catch(() => this.known.delete(key));
    }
    return this.known.get(key) as Promise<T>;
  }
}
