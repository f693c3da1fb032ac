// What differs between running a submission in Node and in a page.
import type { Load, Result } from "../protocol.ts";
import type { Instance, Loader } from "./loader.ts";

export interface ChildEnvironment {
  /** It may be another after a page has reloaded. */
  readonly loader: Loader;
  /** The files whose top-level names a case can use, the entry first. */
  instances(): Instance[];
  /** Whether the submission put this name on the global object. */
  isNewGlobal(name: string): boolean;
  load(main: Load["main"]): Promise<void>;
  /** The names that mean the judge's own in a case. */
  readonly caseNames: ReadonlyMap<string, () => unknown>;
  /** Adds what the environment saw during a load or a case, once the work that this started has settled. */
  finish(result: Result): Promise<Result> | Result;
  close(): void;
}
