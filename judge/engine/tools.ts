import type { Program, Sources } from "../compile/program.ts";
import type { Snippet } from "../compile/snippet.ts";
import type { Toolchain } from "../compile/toolchain.ts";
import type { Catches, Generator, PlanFile } from "../plan/plan.ts";
import type { SandboxContext } from "../sandbox/runtime.ts";
import type { InlineChecks } from "./checks/inline-checks.ts";
import type { Exercise } from "./exercise/exercise.ts";
import type { VisibleFiles } from "./hidden-files/visible-files.ts";
import type { Sample } from "./run/results.ts";
import type { TracedModule } from "./suites/prepared.ts";

/** What is worked out once for an exercise, and then serves a whole class. */
export interface Preparations {
  /** A check, a generator or a reference. One that does not compile is the exercise's fault. */
  program(exercise: Exercise, file: string): Promise<Program>;
  reference(exercise: Exercise, sources: Sources): Promise<Program | undefined>;
  inlineChecks(exercise: Exercise): Promise<InlineChecks | undefined>;
  /** Rejects when a support module or a package is broken. */
  checkLibrary(exercise: Exercise): Promise<void>;
  /** The JavaScript of the cases that have types. What they may import is checked first. */
  emittedSnippets(exercise: Exercise): Promise<Map<Snippet, string>>;
  samples(exercise: Exercise, generator: Generator): Promise<Sample[]>;
  hasSamples(generator: Generator): boolean;
  /** The exercise with a case for each test of its suites. */
  listed(exercise: Exercise): Promise<Exercise>;
  fault(exercise: Exercise, catches: Catches, fault: PlanFile): Promise<TracedModule[]>;
  visibleFiles(exercise: Exercise): Promise<VisibleFiles>;
}

/** What one piece of the `Grader`'s work has to work with. */
export interface Tools extends SandboxContext, Toolchain {
  preparations: Preparations;
  warn: (text: string) => void;
}
