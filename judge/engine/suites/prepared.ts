import type { Import } from "../../compile/program.ts";
import type { TestFileFacts } from "../../compile/suite/facts.ts";
import type { Rewritten } from "../../compile/suite/rewrite.ts";
import type { SuiteLoad } from "../../sandbox/suite-protocol.ts";
import type { SuiteModule } from "../../value/suite-module.ts";

/** A module as a suite runs it, with what leads back to the text that its author wrote. */
export interface TracedModule {
  module: SuiteModule;
  text: string;
  /** The JavaScript before it was rewritten, with its source map. */
  emitted: { code: string; mappings?: string };
  splices: Rewritten["splices"];
  /** Of a test file. */
  facts?: TestFileFacts;
}

/** A file of the student's that a suite imports or reads. */
export interface WantedFile {
  /** From the plan's folder. */
  path: string;
  /** The names that the suite takes from it. */
  names: string[];
  /** The test files that ask for it, and how. */
  uses: [importer: string, specifier: string][];
  /** It is not only read. */
  isImported?: boolean;
}

/** All that is known of a suite without a submission. It is plain data, so that it can be stored. */
export interface PreparedSuite {
  /** The test file comes first. */
  files: TracedModule[];
  settings: Pick<SuiteLoad, "framework" | "start" | "studentNames" | "plugins" | "mayChange" | "runsSkipped">;
  /** What it imports of the exercise's library. */
  given: Import[];
  wanted: WantedFile[];
  /** The names that it leaves to the submission. */
  free: string[];
  /** It reads files, or imports them by a path that only running it tells. */
  readsFiles: boolean;
  importsAnyFile: boolean;
  /** The names of its tests, those under `skip` included. */
  tests: string[];
}
