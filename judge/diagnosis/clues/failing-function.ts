import { type FunctionNode, type Node, isFunction } from "../../analysis/syntax.ts";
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

/** That of a declaration, or of the variable, method or property that holds the function. */
export function nameOfFunction(node: FunctionNode, parent: Node): string | undefined {
  const holder = node.type === "FunctionDeclaration" ? node : parent;
  return (Reflect.get(holder, "id") ?? Reflect.get(holder, "key"))?.name;
}

/** Undefined unless just one function has this name. */
export function functionNamed(name: string, codes: EditableFile[]): FailingFunction["written"] {
  const found = codes.flatMap((code) =>
    code.nodes.flatMap((node) =>
      isFunction(node) && nameOfFunction(node, code.parentOf(node)!) === name ? [{ code, node }] : [],
    ),
  );
  return found.length === 1 ? found[0] : undefined;
}
