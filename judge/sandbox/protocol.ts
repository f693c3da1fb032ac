import type { Statement } from "../value/expression.ts";
import type { Outline } from "../value/names.ts";
import type { Wire } from "../value/wire.ts";

/**
 * Each line on this descriptor is JSON: a reply, or a list of requests. A list replaces those that
 * the child still has. An empty one tells it to go on with them.
 */
export const CHANNEL = 3;

/** What stack traces put before the names of the submission's files. */
export const SUBMISSION_ROOT = "/submission/";

export interface RunnableModule {
  name: string;
  format: "module" | "script";
  strict: boolean;
  code: string;
  topLevel: string[];
  imports: [specifier: string, module: string][];
}

export interface Runnable {
  /** The entry comes first. */
  modules: RunnableModule[];
  outline: Outline;
}

export interface Load {
  kind: "load";
  /** Sent once to each process. */
  program?: Runnable;
  /** Set to run the file as a program. With `stay`, the process lives on for the context's other cases. */
  main?: { arguments: string[]; stay: boolean };
}

export interface Step<Literal = Wire> {
  kind: "step";
  action: { statement: Statement<Literal> } | { body: string; declares: string[]; namespace: string };
  describeResult: boolean;
  watchArguments?: boolean;
  /** The case looks at output, which a timer may yet write. */
  awaitTimers?: boolean;
}

export type Request<Literal = Wire> = Load | Step<Literal> | { kind: "reset" };

export const LOAD: Load = { kind: "load" };
export const RESET = { kind: "reset" } as const;

export interface Absence {
  name: string;
  /** Set for a method or a property: the class of the object that lacks it. */
  owner?: string;
  /** The name exists, and is no function. */
  notCallable?: boolean;
  available: string[];
}

export interface Thrown {
  /** `error-like` is any other object with a name and a message. */
  sort: "error" | "error-like" | "value";
  name: string;
  message: string;
  /** The innermost place in the submission's own code. */
  place?: { file: string; line: number; column: number };
}

/** The child reports facts. It never learns what was expected. */
export type Reply<Described = Wire> =
  | { kind: "ready" | "exiting" | "never-settles" | "value-too-large" }
  | { kind: "reset"; reusable: boolean }
  | {
      kind: "returned";
      /** It printed nothing, took no time to speak of, and goes on. A reset that came next is done, and gets no reply. */
      goesOn?: boolean;
      value?: Described;
      changed?: { position: number; before: Described; after: Described };
      absent?: Absence;
      exitCode?: number;
    }
  | { kind: "threw"; thrown: Thrown }
  | { kind: "missing"; absent: Absence }
  | { kind: "unparsable"; file: string; line?: number; message: string };
