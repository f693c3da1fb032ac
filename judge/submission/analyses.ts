import { sketch } from "./sketch.ts";
import { isSoundJavaScript, survey } from "./survey.ts";

/** All that reads a student's syntax tree. Each takes one argument, which JSON can carry. */
export const analyses = { sketch, survey, isSoundJavaScript };

export type Analyses = typeof analyses;
