import { type Node, declaredNames, isFunction, visit } from "../../analysis/syntax.ts";
import type { Variable } from "./code.ts";
import type { Obstacle } from "./obstacle.ts";

/** The value of a name before its declaration. */
export const UNSET = Symbol("unset");

export interface Binding {
  name: string;
  value: unknown;
  isReassigned: boolean;
  /** The runs of a test in which it was made, and last set. Outside tests that is 0. */
  madeIn: number;
  setIn: number;
  /** Once running code can change it, it lives in this variable and `value` says nothing. */
  variable?: Variable;
  /** Declared inside code that is copied as it stands. */
  isLocal?: boolean;
  /** Its declaration cannot be carried over. */
  obstacle?: Obstacle;
}

export class Scope {
  readonly bindings = new Map<string, Binding>();

  constructor(
    readonly parent?: Scope,
    /** All the names that copied code declares around this point. */
    readonly localNames: string[] = [],
  ) {}

  find(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.parent?.find(name);
  }

  withLocals(names: string[]): Scope {
    const inner = new Scope(this, [...this.localNames, ...names]);
    for (const name of names)
      inner.bindings.set(name, {
        name,
        value: UNSET,
        isReassigned: true,
        madeIn: 0,
        setIn: 0,
        isLocal: true,
      });
    return inner;
  }
}

const isVar = (node: Node): boolean => node.type === "VariableDeclaration" && node.kind === "var";

export const lexicalNames = (statements: (Node | null)[]): string[] =>
  statements.filter((node) => node && !isVar(node)).flatMap(declaredNames);

export function varNames(body: Node): string[] {
  const names: string[] = [];
  visit(body, (node) => {
    if (isVar(node)) names.push(...declaredNames(node));
    return !isFunction(node) && !node.type.endsWith("Expression");
  });
  return names;
}
