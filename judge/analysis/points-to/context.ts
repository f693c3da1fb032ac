import type { NodePath } from "../scopes.ts";
import type { ClassNode, Node } from "../syntax.ts";
import type { Flow } from "./flow.ts";
import type { Heap, HeapObject, HeapObjects } from "./heap.ts";

/** What the rules for calls, assignments and annotations may ask of the analysis that applies them. */
export interface PointsToContext {
  readonly sites: Map<Node, NodePath>;
  readonly heap: Heap;
  readonly flow: Flow<HeapObject>;
  /** Where a method was first only read, and is called later. */
  readonly calledLater: Set<Node | undefined>;
  /** What an expression may give. */
  valueOf(node: Node): HeapObjects;
  /** What the variable with this name at this place may hold. */
  variable(name: string, at: Node): HeapObjects;
  /** The cell that takes what is assigned to a variable, a member or a pattern. */
  target(pattern: Node): HeapObjects;
  /** What stands for the objects that a literal, a function or a class makes. */
  thingFor(node: Node): HeapObject;
  enclosingClass(node: Node): ClassNode | undefined;
}
