// Answers editors from a process of its own, so that typing never waits behind a grading, and hardly slows one.
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Log } from "../log.ts";
import type { Versioned } from "./connection.ts";
import { GradingProcess } from "./process.ts";
import type { ArgumentsOf, ResultOf } from "./tasks.ts";

/** They share one compiler. The others are for when a request holds that up. */
const LANES = 4;
/** An editor has up to three requests under way, and a user may have two open. */
const MAX_PER_USER = 6;
/** Gradings are at 7. */
const NICE = 11;
/** Between two requests in a rush. A lower priority alone still let typing take a third of the machine. */
const GAP_MILLISECONDS = 200;

export type AssistantTask = "assist" | "preview";

export class Assistant {
  private readonly process: GradingProcess;
  private readonly inLane = pLimit(LANES);
  private readonly users = new Map<string, { last: Promise<unknown>; count: number }>();
  private nextTurn = 0;

  /** Its process starts at the first request. */
  constructor(
    { warn }: Log,
    private readonly isRush: () => Promise<boolean>,
  ) {
    this.process = new GradingProcess({ expectsTypeScript: true, nice: NICE, warn });
  }

  /** A user's requests take turns, so that nobody fills all lanes. Undefined if they have too many. */
  async answer<Task extends AssistantTask>(
    user: string,
    task: Task,
    exercise: Versioned,
    ...given: ArgumentsOf<Task>
  ): Promise<ResultOf<Task> | undefined> {
    const own = this.users.get(user) ?? { last: Promise.resolve(), count: 0 };
    if (own.count >= MAX_PER_USER) return undefined;
    this.users.set(user, own);
    own.count++;
    const answer = own.last.then(() =>
      this.inLane(() => this.giveWay().then(() => this.process.call(task, exercise, ...given))),
    );
    own.last = answer.catch(() => {});
    try {
      return await answer;
    } finally {
      if (--own.count === 0) this.users.delete(user);
    }
  }

  close(): Promise<void> {
    return this.process.close();
  }

  private async giveWay(): Promise<void> {
    if (!(await this.isRush())) return;
    const wait = Math.max(0, this.nextTurn - performance.now());
    this.nextTurn = performance.now() + wait + GAP_MILLISECONDS;
    await sleep(wait);
  }
}
