import type { Span, Splice } from "../analysis/splice.ts";
import type { Node } from "../analysis/syntax.ts";
import type { EditableFile } from "./editable-file.ts";
import type { Evidence } from "./evidence.ts";
import type { Said } from "./finding.ts";

/**
 * How far-fetched an edit is. Of two that both repair the submission the cheaper is taken, and where they
 * cost about the same and stand on different lines, neither is.
 */
export const COST = {
  /** The code has the shape of a known pitfall, and its values show that it fell in. */
  pitfall: 1,
  /** Only the shape is there, or it is one of the commonest logic errors. */
  likely: 2,
  ordinary: 3,
  unusual: 4,
  /** It can make up for a fault elsewhere, as adding 1 to a result does. */
  remote: 5,
} as const;

/** A string in an edit can hold this for text that is not known. The judge works out whether any text fits there. */
export const HOLE = "\ue000";

/** An edit to try, with what to say if it repairs the submission. */
export interface Suspect {
  /** The place to show. */
  at: Pick<Span, "start">;
  splices: Splice[];
  cost: number;
  /** That of its rule. Edits with one code are also tried all at once, since a beginner repeats a mistake. */
  code: string;
  /** `example` is a case that the edit repairs, as a student reads it, in each language. */
  say: (example: Said) => Said;
  /** It is about the language, so `say` may show corrected code. Otherwise only `diagnosis: fix` shows the edit. */
  isPitfall?: boolean;
  /** For a line whose fault is that the failed cases never get there, so that none can be quoted. */
  ifNeverRun?: Said;
  /** Any value in this place would end the crash, so mending only some of the cases proves nothing. */
  mustMendAll?: boolean;
}

export interface Scene {
  code: EditableFile;
  evidence: Evidence;
}

/** Is asked of every node in the functions that a failed case ran. */
export type Finder = (node: Node, scene: Scene) => Suspect[];
