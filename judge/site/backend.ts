import { GradingProcess } from "./jobs/process.ts";
import type { Queue } from "./jobs/queue.ts";
import type { Log } from "./log.ts";
import type { Database } from "./store/tables.ts";

/** Where a site keeps its data, and who grades for it: `embedded.ts` or `cluster/backend.ts`. */
export interface Backend {
  database: Database;
  queue: Queue;
  /** Wipes what deleted rows left behind. */
  scrub: () => Promise<void>;
  /** Starts to grade. The exercises must be stored by then. */
  start: () => Promise<void>;
  /** Resolves once the submissions that are in have their verdicts, if this process grades at all. */
  drain: () => Promise<void>;
  /** Stops grading. The database stays open, for the requests that are still being answered. */
  stop: () => Promise<void>;
  close: () => Promise<void>;
}

export interface BackendOptions {
  grading: GradingProcess;
  /** How many jobs this process runs at a time. */
  jobs: number;
  log: Log;
}
