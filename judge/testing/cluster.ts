import { randomBytes } from "node:crypto";
import { type TestContext, afterAll, onTestFinished } from "vitest";
import { judge } from "./command.ts";
import { type Files, folderWith } from "./folders.ts";
import { OwnPostgres, createDatabase } from "./postgres.ts";
import { TestSite, eventually } from "./site.ts";
import { needTool } from "./tools.ts";

/** Gives each test of a file an empty database, on a server that they may stop. */
export function usePostgres() {
  let starting: Promise<OwnPostgres> | undefined;
  afterAll(async () => (await starting)?.remove());
  return async (context: TestContext) => {
    needTool("bubblewrap", context);
    const server = await (starting ??= new OwnPostgres(needTool("postgres", context)).start());
    await server.start();
    return { server, url: await createDatabase(server.url, `test_${randomBytes(8).toString("hex")}`) };
  };
}

/** By default it leaves the grading to workers. */
export function siteOn(url: string, files: Files, flags = ["--jobs", "0"], env = {}) {
  const site = Object.assign(new TestSite(folderWith(files)), { database: url });
  onTestFinished(async () => void (await site.stop("SIGKILL")));
  return site.start(flags, env);
}

/** A real `judge worker`. Resolves once it takes work. */
export async function workerOn(url: string, flags: string[] = [], env = {}) {
  const process = judge(["worker", "--database", url, ...flags], {
    env,
    buffer: false,
    forceKillAfterDelay: false,
    cwd: folderWith().root,
  });
  const worker = {
    pid: process.pid!,
    log: "",
    stop: async (signal: NodeJS.Signals = "SIGKILL") => (process.kill(signal), (await process).exitCode),
  };
  process.stdout.resume();
  process.stderr.on("data", (chunk) => (worker.log += chunk));
  onTestFinished(async () => void (await worker.stop()));
  await eventually(() => worker.log).toContain('"working"');
  return worker;
}
