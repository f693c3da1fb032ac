import v8 from "node:v8";
import { InputError } from "../files/input-error.ts";
import { OPTIMISE_LATE } from "../processes/v8-flags.ts";
import { serve } from "../site/serve.ts";
import { EXIT } from "./exit.ts";
import { type SchoolFlags, schoolProviderFrom } from "./school-flags.ts";
import { type ServiceFlags, runUntilSignal, startService } from "./service.ts";
import { say } from "./terminal.ts";

export interface ServeFlags extends ServiceFlags, SchoolFlags {
  data: string;
  host: string;
  port: number;
  url?: string;
}

const WEAK_SANDBOX =
  "bubblewrap does not work here, so code runs at the node sandbox level. Install it before students use this site";

function originOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed && /^https?:$/.test(parsed.protocol) && parsed.href === `${parsed.origin}/`)
    return parsed.origin;
  throw new InputError({ file: "--url" }, "give an address without a path, such as https://course.example");
}

export async function serveCommand(folders: string[], flags: ServeFlags): Promise<number> {
  // By default the heap grows to four times what is in use, which a large course would turn into hundreds of MB.
  for (const flag of ["--heap-growing-percent=50", ...OPTIMISE_LATE]) v8.setFlagsFromString(flag);
  const { jobs, log } = startService("serve", flags);
  const site = await serve({
    ...flags,
    url: flags.url === undefined ? undefined : originOf(flags.url),
    folders,
    jobs,
    log,
    school: schoolProviderFrom(flags),
  });
  const stopped = runUntilSignal(log, site.stop);
  if (site.hasWeakSandbox) log.warn(WEAK_SANDBOX);
  if (jobs === 0 && !flags.database)
    log.warn("with --jobs 0, submissions are stored and nothing here grades them");
  say(
    `The site is at ${site.address}${site.localAddress === site.address ? "" : `, and listens on ${site.localAddress}`}`,
  );
  if (site.teacherLink) say(`Sign in as its teacher: ${site.teacherLink}`);
  await stopped;
  return EXIT.ok;
}
