// Linux may share the cores between sessions first, and every detached process starts a session of its own.
// A nice value then counts only if the session has it too: see "autogroup" in sched(7).
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";

const SESSION_NICE_FILE = "/proc/self/autogroup";
/** A fifth of an ordinary process's share: pages come first, and a busy machine still grades. */
const GIVING_WAY = 7;

let nice = 0;

/** From now on, this detached process and all that it starts give way to the rest of the machine. */
export function giveWay(wanted: number = GIVING_WAY): void {
  // Batch processes do not interrupt each other at every reply. Node has no call for it, and chrt may be missing.
  if (process.platform === "linux")
    spawnSync("chrt", ["--batch", "--all-tasks", "--pid", "0", String(process.pid)]);
  try {
    nice = Math.max(os.getPriority(), wanted);
    os.setPriority(nice);
    fs.writeFileSync(SESSION_NICE_FILE, String(nice), { flag: "r+" });
  } catch {
    // Grading is the same without it.
  }
}

/** For the shell that starts a detached process. Linux allows users other than root ten of these a second. */
export function givingWayScript(): string {
  return nice > 0 && process.platform === "linux" ? `echo ${nice} 2>/dev/null >${SESSION_NICE_FILE};` : "";
}
