// What the judge and the child say to each other about a suite.
import type { Framework } from "../value/frameworks.ts";
import type { SuiteModule } from "../value/suite-module.ts";

/** The bundles that the child loads only for a suite. They lie in this folder beside it, each with a code cache. */
export const SUITE_FOLDER = "suite";
export const SUITE_CACHE_FOLDER = "caches";
export const SUITE_LIBRARIES = [
  "jest",
  "jest-tools",
  "vitest",
  "chai",
  "jasmine",
  "sinon",
  "timers",
  "jsdom",
  "testing",
  "network",
] as const;

export const MAX_TESTS = 10_000;
export const MAX_TEST_NAME = 1000;

/** Loads a test file, which registers its tests. */
export interface SuiteLoad {
  modules: SuiteModule[];
  /** The helpers that nothing imports, and then the test file. */
  start: string[];
  framework: Framework;
  /** The student's file in which a free name is looked up. */
  entry?: string;
  /** Nothing imports the entry, so it loads before the tests do. */
  loadsEntry: boolean;
  /** With a page: the student's files that the tests import. */
  imported?: string[];
  /** The tests read the HTML themselves, so they were written for a page that runs none of its scripts. */
  readsPage?: boolean;
  /** The built-ins whose name means the student's. */
  studentNames: string[];
  /** Those of `should` and `sinon` that the suite uses without setting them up. */
  plugins: string[];
  /** The names of the built-ins that the suite or the reference replaces. */
  mayChange: string[];
  /** The submission can change more of a property than its value. */
  redefines: boolean;
  /** Which skipped tests run: all, only those of `xit` and its kin, or none. */
  runsSkipped: "all" | "x" | "none";
  heedsTimeouts: boolean;
  /** There is no submission. A stand-in accepts any use. */
  hasStandIn: boolean;
  /** The tests are the student's, and may not look into the teacher's modules. */
  hidesGiven: boolean;
  /** Sent before any of the submission runs. Only a reply that repeats it says that a test has passed. */
  proof: string;
}

export type SuiteAction = { suite: SuiteLoad } | { test: number };

export interface Frame {
  file: string;
  line: number;
  column: number;
}

export interface RegisteredTest {
  /** Those of its `describe`s, and then its own. */
  names: string[];
  /** The longest of its own timeout and those of its hooks, if any is set. */
  seconds?: number;
  frame?: Frame;
}

/** V8 takes a cache only under the heap limit with which it was made, and a page has a higher one. */
export const cacheName = (bundle: string, flags: string[]): string =>
  `${bundle}-${/(?<=--max-old-space-size=)\d+/.exec(flags.join())?.[0]}.cache`;
