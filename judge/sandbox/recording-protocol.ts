// What the judge and the child say to each other about instrumented code.
import type { Reach } from "../value/reach.ts";
import type { Wire } from "../value/wire.ts";
import type { TraceRecording, TraceSettings } from "./trace-protocol.ts";

/** For one case. */
export const MAX_EVENTS = 4000;

/** Of one trace: more than the tracer sends for a case and for what runs before it. */
export const MAX_RECORDED_CHARACTERS = 12_000_000;

/** Other code for some of the program's modules, for one context. It may call the recorder's globals. */
export interface Instrumented {
  code: [module: string, code: string][];
  /** What this code can get at, beyond the program's own reach. */
  reach: Reach;
  /** It may change something inside Node. The child leaves this to the judge, who can tell a package's words from the rest. */
  taints: boolean;
  /** How many loop rounds and calls the context may take. */
  steps: number;
  /** The load and each test then get that many steps, and one that runs out does not end the context. */
  isSuite?: boolean;
  /** The code calls the tracer, which then takes the place of the recorder. */
  trace?: TraceSettings;
}

/** A numbered place gave a value, of which this is a part. An object also has its full size and a number of its own. */
export type SeenEvent = [place: number, glimpse: Wire, size?: number, identity?: number];

/** What instrumented code did since the last reply. */
export interface Recording {
  steps?: number;
  /** The numbers of those that ran. */
  functions?: number[];
  statements?: number[];
  events?: SeenEvent[];
  trace?: TraceRecording;
  /** It was stopped, for its steps or for the size of its output. */
  ranOutOf?: "steps" | "output";
  /** It left work under way. The process takes another context only after an `unwind`. */
  mustUnwind?: boolean;
}
