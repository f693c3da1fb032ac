import type { Node } from "../../analysis/syntax.ts";
import type { DraftCase } from "../draft.ts";

/** What a statement says that a piece of code does. */
export interface StatedOutcome extends Pick<DraftCase, "return" | "returnYaml" | "stdout" | "exception"> {
  /** The value is that of this part of the code: what `console.log` was given. */
  of?: Node;
  /** How it was read, where the teacher may have meant something else. */
  doubt?: string;
  /** Why it cannot be carried over. */
  obstacle?: string;
}

/** One statement of TypeScript in a code block. */
export interface ExampleStatement {
  line: number;
  /** With its comment or its output. */
  written: string[];
  /** What the offsets of `node` count in. */
  source: string;
  /** Undefined for what is no TypeScript. */
  node?: Node;
  outcome?: StatedOutcome;
}

export const expectsSomething = (outcome: StatedOutcome | undefined): boolean =>
  (outcome?.return ?? outcome?.returnYaml ?? outcome?.stdout ?? outcome?.exception) !== undefined;

export const expressionOf = (node: Node | undefined): Node | undefined =>
  node?.type === "ExpressionStatement" ? node.expression : undefined;
