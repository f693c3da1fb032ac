// What `serve` and `worker` have in common, as commands that keep running.
import { destination, pino, stdTimeFunctions } from "pino";
import { defaultJobs } from "../processes/memory.ts";
import type { Log } from "../site/log.ts";
import { warn } from "./terminal.ts";

export interface ServiceFlags {
  database?: string;
  jobs?: number;
  log?: "text" | "json";
}

function logAs(format: ServiceFlags["log"] = process.stderr.isTTY ? "text" : "json"): Log {
  if (format === "text") return { warn, record: () => {} };
  const logger = pino(
    { timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    destination({ fd: 2, sync: true }),
  );
  return { warn: (text) => logger.warn(text), record: (event, facts) => logger.info({ ...facts }, event) };
}

export function startService(command: string, flags: ServiceFlags): { jobs: number; log: Log } {
  // Every user of this machine can read the arguments of a process.
  if (process.argv.some((own) => /^(--database=)?postgres.*(:.*:.*@|password=)/.test(own)))
    process.title = `judge ${command}`;
  return { jobs: flags.jobs ?? defaultJobs(), log: logAs(flags.log) };
}

/** Calls `stop` at the first signal. Another one ends the process at once. */
export async function runUntilSignal(
  log: Log,
  stop: (finishesWork: boolean) => Promise<void>,
): Promise<void> {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const signal = await new Promise<NodeJS.Signals>((resolve) => {
    for (const own of signals) process.removeAllListeners(own).once(own, resolve);
  });
  for (const own of signals) process.removeAllListeners(own);
  log.record("stopping", { signal });
  await stop(signal === "SIGTERM");
  // The queue's library may still be trying to reach a database that is gone.
  setTimeout(() => process.exit(), 1000).unref();
}
