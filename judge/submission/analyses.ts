import { compileSources } from "./compile.ts";
import { usageOf } from "./usage.ts";

/** All that reads a student's syntax tree. */
export const analyses = { compile: compileSources, usage: usageOf };

export type Analyses = typeof analyses;
