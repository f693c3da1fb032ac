/** Before the name of each of a teacher's test files. */
export const SUITE_ROOT = "/suite/";

/** Stands for a file that a suite imports and the submission lacks. The import follows it. */
export const LACKING_PREFIX = "/lacking/";

/** The name of what a test lacks when it calls the result of a `require`. */
export const WHOLE_MODULE = "module.exports";

/** A test fails if the submission replaces one of these, or a member of one. */
export const GUARDED_GLOBALS: string[] =
  "Object Function Array String Number Boolean Symbol BigInt Math JSON Reflect Promise RegExp Date Map Set WeakMap WeakSet Proxy Error TypeError RangeError ArrayBuffer DataView Uint8Array parseInt parseFloat isNaN isFinite globalThis".split(
    " ",
  );

/**
 * A file as a suite's own loader runs it. As under Jest, an ES module has become a function, so that a test
 * can mock it, spy on it and load it again.
 */
export interface SuiteModule {
  name: string;
  side: "tests" | "submission" | "given";
  /** Its lines are those of the JavaScript that it was made from. */
  code: string;
  strict: boolean;
  topLevel: string[];
  /** Which module each import means. */
  links: [specifier: string, target: string][];
  /** For an ES module. `prologue` runs before its `imports` load. */
  esm?: { prologue: string; imports: string[]; isAsync: boolean };
  /** Its syntax allows that. */
  mayReplaceBuiltIn?: boolean;
  /** What a test gets that reads the file. */
  text?: string;
}
