// All that the reader knows at one point of the test file.
import type { Node } from "../../analysis/syntax.ts";
import type { DraftCase } from "../draft.ts";
import type { Changes } from "./changes.ts";
import { type Code, Variable } from "./code.ts";
import { Journal } from "./journal.ts";
import { Obstacle } from "./obstacle.ts";
import { type Binding, type Scope, UNSET } from "./scope.ts";
import { type Closure, Live, isObject } from "./values.ts";

const MAX_STEPS = 20_000;

export type Dialect = "jest" | "vitest" | "node";
export type Expectation = Pick<DraftCase, "return" | "check" | "exception" | "config">;

/** One thing that a test does in the student's process. */
export interface Step {
  node: Node;
  code: Code;
  /** `code` is the value of this variable. */
  defines?: Variable;
  keyword?: "let";
  isLoose?: boolean;
  /** `code` is a declaration of these. */
  declares?: Variable[];
  /** It has no effect but to declare. */
  isPure?: boolean;
  /** `code` is no expression. */
  isStatement?: boolean;
  expects?: Expectation;
  /** The `describe` whose body holds it. */
  suite?: object;
  /** The earlier test that it repeats. */
  replayOf?: { title: string };
}

/** An assertion inside a loop or a function. Each time, it adds what it sees to `seen`. */
export interface Recording {
  node: Node;
  seen: Variable;
  /** A condition on `actual`. */
  condition: string;
}

/** What one run of a test did with names from outside it. */
export interface Trace {
  read: Set<Binding>;
  changed: Set<Binding>;
}

export class Reading {
  readonly journal = new Journal();
  readonly steps: Step[] = [];
  readonly recordings: Recording[] = [];
  /** Objects that running code has been given, and may have changed since. */
  readonly lent = new Set<object>();
  /** The code of each function that was lent. */
  readonly sources = new Map<Closure, Code>();
  /** The name under which the file knows an object. */
  readonly hints = new WeakMap<object, string>();
  /** The names of locals around the uses of an object, which its variable must not get. */
  readonly avoided = new WeakMap<object, Set<string>>();
  /** For the literal of a long constant, the shorter code that built it. */
  readonly shorthands = new Map<string, string>();
  /** What `expect.extend` added. */
  readonly customMatchers = new Map<string, unknown>();
  /** Names that the plan's code takes from the submission or from JavaScript. */
  readonly freeNames = new Set<string>();
  readonly warnings: { node: Node; text: string }[] = [];
  /** The helper functions that the plan needs, and the names that it gives them. */
  readonly helpers = new Map<string, string>();
  dialect: Dialect = "jest";
  /** Gives what `require` or `import` gives for this specifier. */
  load!: (specifier: string, node: Node, isRequired: boolean) => unknown;
  /** Gives the code for an assertion inside copied code, or undefined if this node is none. */
  record!: (node: Node, scope: Scope, operand: (node: Node) => unknown) => Code | undefined;

  suite?: object;
  replayOf?: { title: string };
  run = 0;
  trace: Trace = { read: new Set(), changed: new Set() };
  assertions = 0;
  /** From `expect.assertions`. */
  promised?: { node: Node; count: number | "some" };

  constructor(
    readonly text: string,
    readonly changes: Changes,
  ) {}

  emit(step: Step): void {
    // Helpers that each call the next one twice would fill the memory.
    if (this.steps.length >= MAX_STEPS)
      throw new Obstacle(step.node, `it takes more than ${MAX_STEPS} steps`);
    this.journal.push(this.steps, { suite: this.suite, replayOf: this.replayOf, ...step });
  }

  /** Has `code` evaluated at this point of the test, and gives its value. */
  define(hint: string, step: Step): Live {
    const variable = new Variable(hint);
    this.emit({ ...step, defines: variable });
    return new Live([{ of: variable }]);
  }

  named(name: string, owner: "submission" | "global"): Live {
    this.freeNames.add(name.split(".")[0]!);
    return new Live([name], { name, owner });
  }

  declare(scope: Scope, name: string, value: unknown = UNSET): void {
    const isReassigned = this.changes.assigned.has(name);
    scope.bindings.set(name, { name, value, isReassigned, madeIn: this.run, setIn: this.run });
    this.hint(value, name);
  }

  assign(binding: Binding, value: unknown): void {
    this.noteChange(binding);
    this.journal.set(binding, "value", value);
    this.journal.set(binding, "setIn", this.run);
    this.hint(value, binding.name);
  }

  noteRead(binding: Binding): void {
    if (binding.obstacle) throw binding.obstacle;
    if (binding.setIn === this.run) return;
    this.trace.read.add(binding);
    if (this.changes.mutated.has(binding.name)) this.noteChange(binding);
  }

  noteChange(binding: Binding): void {
    if (binding.madeIn !== this.run) this.trace.changed.add(binding);
  }

  private hint(value: unknown, name: string): void {
    if (isObject(value) && !this.hints.has(value)) this.hints.set(value, name);
  }
}
