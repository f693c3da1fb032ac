import type { Database } from "../store/tables.ts";

/** Names a row that says what is to be done. Running a job twice does no harm. */
export interface Job {
  kind: "submission" | "try-out" | "regrade";
  id: string;
  /** Whose code it runs. */
  user: string;
}

export interface Queue {
  /** Call it in the transaction that stores the jobs' rows. */
  add(transaction: Database, jobs: Job[]): Promise<void>;
  /** Resolves when the job with this id has run, or when `signal` aborts. */
  whenRun(id: string, signal: AbortSignal): Promise<void>;
}
