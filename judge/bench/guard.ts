// Sees to it that nothing of a benchmark is left, however it ends.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const PARENT_POLL_MILLISECONDS = 500;

/**
 * Hears the benchmark's process group, and acts when its input ends, which a SIGKILL of ours also brings about.
 * SIGINT comes first, since a PostgreSQL that is killed leaves shared memory behind.
 */
const SWEEPER = `read -r group; read -r _
kill -INT -$group
for _ in 1 2 3 4 5; do kill -0 -$group && sleep 1; done
kill -KILL -$group
rm -rf "$0" || { sleep 1; rm -rf "$0"; }`;

/** Runs Node on `args`, in a process group and a temporary folder of its own. Gives the exit code. */
export async function runGuarded(args: string[]): Promise<number> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "bench-"));
  // Under root, PostgreSQL runs as another user.
  fs.chmodSync(folder, 0o711);
  const sweeper = spawn("/bin/sh", ["-c", SWEEPER, folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const benchmark = spawn(process.execPath, args, {
    detached: true,
    env: { ...process.env, TMPDIR: folder },
    stdio: ["ignore", "inherit", "inherit"],
  });
  sweeper.stdin.write(`${benchmark.pid}\n`);

  const exitCode = await new Promise<number>((resolve) => {
    benchmark.on("exit", (code) => resolve(code ?? 1));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
      process.on(signal, () => resolve(128 + os.constants.signals[signal]));
    // An npm that is killed passes no signal on.
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve(1), PARENT_POLL_MILLISECONDS).unref();
  });
  sweeper.stdin.end();
  await once(sweeper, "exit");
  return exitCode;
}
