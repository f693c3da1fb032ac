import type { NetworkReply, PageFiles } from "../value/environment.ts";
import type { SettledNames, Statement } from "../value/expression.ts";
import { isGiven } from "../value/given.ts";
import type { Outline } from "../value/names.ts";
import type { Reach } from "../value/reach.ts";
import type { Wire } from "../value/wire.ts";
import type { PageNote } from "./page-protocol.ts";
import type { Instrumented, Recording } from "./recording-protocol.ts";
import type { Frame, RegisteredTest, SuiteAction } from "./suite-protocol.ts";

/**
 * Each line on this descriptor is JSON: a reply, or a list of requests. A list replaces those that
 * the child still has. An empty one tells it to go on with them.
 */
export const CHANNEL = 3;

/** What stack traces put before the names of the submission's files. */
export const SUBMISSION_ROOT = "/submission/";
/** A module's name in a stack trace. An error is placed on the first frame below `SUBMISSION_ROOT`. */
export const traceName = ({ name }: { name: string }): string =>
  isGiven(name) ? name : SUBMISSION_ROOT + name;

/** Set in the child's environment where the judge cannot measure it, so that it sends pulses. */
export const PULSE_VARIABLE = "JUDGE_PULSE";

/** Set in the child's environment, to the path at which it can open its input again. */
export const STDIN_VARIABLE = "JUDGE_STDIN";

/** The folder in `dist/` with all that the child may read of the judge. */
export const CHILD_FOLDER = "child";

/** It lies beside the child, which would start more slowly with this in it. */
export const READLINE_SYNC_FILE = "readline-sync.cjs";

export interface RunnableModule {
  name: string;
  format: "module" | "script";
  strict: boolean;
  code: string;
  topLevel: string[];
  imports: { specifier: string; target: string; isRequired: boolean }[];
}

export interface Runnable {
  /** The entry comes first. */
  modules: RunnableModule[];
  outline: Outline;
  reach: Reach;
  page?: PageFiles;
}

export interface WorldSettings {
  seed?: number;
  now?: number;
  hasInstantTimers?: boolean;
  hasPage?: boolean;
  usesTestingLibrary?: boolean;
  guessesOther?: boolean;
  /** The suite loads the page, after its own set-up. */
  isForSuite?: boolean;
  network?: NetworkReply[];
}

/** Starts a context that has a world: undoes what the last one did, and runs the setup. Its load follows. */
export interface Prepare extends Omit<Load, "kind"> {
  kind: "prepare";
  world: WorldSettings;
  setup?: SnippetAction;
}

/** Loads the submission anew. Unless the context is prepared, it first undoes what the last one did. */
export interface Load {
  kind: "load";
  /** Sent when the process does not have it yet. */
  program?: Runnable;
  /** Only in a context's first request. */
  instrumented?: Instrumented;
  /** An earlier context had input, and the file now holds this one's. */
  rewindsInput?: boolean;
  /** Set to run the file as a program. With `stay`, the process lives on for the context's other cases. */
  main?: { arguments: string[]; stay: boolean };
}

/** A case in TypeScript or JavaScript, as `compile/snippet.ts` writes it. */
export interface SnippetAction {
  code: string;
  declares: string[];
  reach: Reach;
  namespace: string;
  names?: SettledNames;
  /** A result that is a promise is taken as it is. */
  keepsPromise?: boolean;
}

export interface Step<Literal = Wire> {
  kind: "step";
  action: { statement: Statement<Literal> } | SnippetAction | SuiteAction;
  describeResult: boolean;
  watchArguments?: boolean;
}

/** Lets the timers fire that are due within `seconds`: those of the last load or step, or all of the cases'. */
export interface Wait {
  kind: "wait";
  timers: "latest" | "all";
  seconds: number;
  /** For instant timers: ends at the first output, and follows a silent interval until then. */
  untilOutput?: boolean;
}

/** Ends what instrumented code has left under way. The reply is `finished` or `stale`. */
export interface Unwind {
  kind: "unwind";
}

export type Request<Literal = Wire> = Prepare | Load | Step<Literal> | Wait | Unwind;

export interface Absence {
  name: string;
  /** Set for a method or a property: the class of the object that lacks it. */
  owner?: string;
  /** The name exists, and is no function. */
  notCallable?: boolean;
  /** It is no name that is lacking. For an element, `name` is what Testing Library says, and `available` what the page has. */
  sort?: "server" | "element";
  available: string[];
}

export const MAX_ANCESTORS = 50;

export interface Thrown {
  /** `error-like` is any other object with a name and a message. */
  sort: "error" | "error-like" | "value";
  name: string;
  message: string;
  /** The classes that its own extends, nearest first. */
  ancestors?: string[];
  /** The innermost place in the submission's own code. */
  place?: { file: string; line: number; column: number };
}

export type TestFailure<Described = Wire> = {
  /** The calls in the test files that led there, the innermost first. */
  frames: Frame[];
} &
  /** `note` is the message that the teacher gave the assertion. */
  (
    | { kind: "assertion"; message: string; note?: string; actual?: Described; expected?: Described }
    | { kind: "threw"; thrown: Thrown }
    /** `file` is the import, for an export or a whole file that is lacking. */
    | { kind: "missing"; absent: Absence; file?: string; isUnexported?: boolean }
    | { kind: "timeout"; seconds: number }
    | { kind: "never-settles" | "too-many-tests" }
    | { kind: "replaced"; name: string }
  );

/** How a load or a test went. */
export interface SuiteFacts<Described = Wire> {
  proof?: string;
  tests?: RegisteredTest[];
  failure?: TestFailure<Described>;
  /** As it was when the test failed. */
  page?: string;
}

/** How a load or a step ended. */
export type Result<Described = Wire> = Ending<Described> & { seen?: WebFacts };

/** What a report can show of the page or the server. */
export interface WebFacts {
  page?: string;
  notes?: (Omit<PageNote, "stack"> & { place: Frame })[];
  response?: string;
  guessed?: string[];
}

type Ending<Described> =
  | {
      kind: "returned";
      value?: Described;
      changed?: { position: number; before: Described; after: Described };
      absent?: Absence;
      exitCode?: number;
      suite?: SuiteFacts<Described>;
    }
  | { kind: "threw"; thrown: Thrown }
  /** Thrown where no caller could catch it: in a timer, or in a promise that nothing awaits. */
  | { kind: "uncaught"; thrown: Thrown; isInPage?: boolean }
  | { kind: "missing"; absent: Absence }
  | { kind: "unparsable"; file: string; line?: number; message: string };

/** The child reports facts. It never learns what was expected. */
export type Reply<Described = Wire> = Answer<Described> & { recording?: Recording };

type Answer<Described> =
  | (Result<Described> & {
      /** Timers are still to fire. */
      hasTimers?: boolean;
      /** It printed nothing and took no time to speak of, so the child starts on the next request unasked. */
      goesOn?: boolean;
    })
  /** A program has ended, and its process can take another context. */
  | { kind: "finished"; exitCode: number }
  /** `stale` answers a load when the last context cannot be undone. */
  | { kind: "ready" | "stale" | "never-settles" | "endless-timers" | "value-too-large" | "out-of-memory" }
  /** Instrumented code ran out of something, which its recording names. */
  | { kind: "halted" };

/** The bytes of stdout that a prompt took up, which are none if it was not printed, and its text. */
export type Prompt = [start: number, end: number, text: string];

/** What the child says between its replies. */
export type Notification =
  | { kind: "exiting"; recording?: Recording }
  /** Sent ahead of the reply, which never comes if the process is killed. */
  | { kind: "recorded"; recording?: Recording }
  | { kind: "prompts"; prompts: Prompt[] }
  | { kind: "pulse"; cpuSeconds: number }
  /** Printed during a case, by work that the file started as it loaded. */
  | { kind: "load-output"; text: string };
