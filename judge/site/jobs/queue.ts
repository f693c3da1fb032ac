import type { Database } from "../store/tables.ts";

/** Names a row that says what is to be done. Running a job twice does no harm. */
export interface Job {
  /** A search for causes has its submission's id. A late one follows a regrade or a restart. */
  kind: "submission" | "try-out" | "regrade" | "search" | "late-search";
  id: string;
  /** Whose code it runs. */
  user: string;
}

/** The kinds that give way to verdicts, in the order in which they get their turn. */
export const BACKGROUND: Job["kind"][] = ["search", "regrade", "late-search"];

export const isBackground = ({ kind }: Job): boolean => BACKGROUND.includes(kind);

/** They leave a slot free for whoever submits next. */
export const backgroundSlots = (slots: number): number => Math.max(1, slots - 1);

export interface Queue {
  /** Call it in the transaction that stores the jobs' rows. */
  add(transaction: Database, jobs: Job[]): Promise<void>;
  /** Resolves when the job with this id has run, or when `signal` aborts. */
  whenRun(id: string, signal: AbortSignal): Promise<void>;
  /** How many processes take jobs from it. */
  countWorkers(): Promise<number>;
}

/** What a change needs that also makes work for the graders. */
export interface Stores {
  database: Database;
  queue: Queue;
}
