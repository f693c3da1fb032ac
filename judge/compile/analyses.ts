import { isSoundJavaScript, parseProgram } from "./parse-program.ts";
import { withPrivateReaders } from "./private-readers.ts";
import { readTestFiles } from "./suite/facts.ts";
import { rewriteForSuite } from "./suite/rewrite.ts";
import { summarize } from "./summary.ts";

/** All that reads a student's syntax tree. Each takes one argument, which JSON can carry. */
export const analyses = {
  summarize,
  parseProgram,
  isSoundJavaScript,
  withPrivateReaders,
  readTestFiles,
  rewriteForSuite,
};

export type Analyses = typeof analyses;
