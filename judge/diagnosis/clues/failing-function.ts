import type { FunctionNode } from "../../analysis/syntax.ts";
import type { BaselineRun } from "../baseline.ts";
import type { EditableFile } from "../editable-file.ts";
import type { VisibleCase } from "../input.ts";

/** A function whose cases fail, and for which no line can be blamed. */
export interface FailingFunction {
  /** As the cases call it. A program has none. */
  name: string;
  failed: VisibleCase[];
  /** All of its contexts, passed or not. */
  runs: BaselineRun[];
  /** Where the student wrote it, if that is plain to see. */
  written?: { code: EditableFile; node: FunctionNode };
}
