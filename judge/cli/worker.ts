import v8 from "node:v8";
import { OPTIMISE_LATE } from "../processes/v8-flags.ts";
import { work } from "../site/cluster/work.ts";
import { EXIT } from "./exit.ts";
import { type ServiceFlags, runUntilSignal, startService } from "./service.ts";
import { say } from "./terminal.ts";

export async function workerCommand(flags: ServiceFlags & { database: string }): Promise<number> {
  for (const flag of OPTIMISE_LATE) v8.setFlagsFromString(flag);
  const { jobs, log } = startService("worker", flags);
  const stopped = runUntilSignal(log, await work(flags.database, jobs, log));
  say(`This worker grades ${jobs} at a time.`);
  await stopped;
  return EXIT.ok;
}
