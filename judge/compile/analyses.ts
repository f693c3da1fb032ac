import { summarize } from "./summary.ts";
import { isSoundJavaScript, parseProgram } from "./parse-program.ts";

/** All that reads a student's syntax tree. Each takes one argument, which JSON can carry. */
export const analyses = { summarize, parseProgram, isSoundJavaScript };

export type Analyses = typeof analyses;
