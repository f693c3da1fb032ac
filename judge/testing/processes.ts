import fs from "node:fs";

/** The living processes. One that has ended and that nobody collects is dead all the same. */
export function processes() {
  return fs.readdirSync("/proc").flatMap((name) => {
    try {
      const stat = fs.readFileSync(`/proc/${name}/stat`, "utf8");
      const [state, parent] = stat.replace(/^.*\) /, "").split(" ");
      const command = fs.readFileSync(`/proc/${name}/cmdline`, "utf8");
      return state === "Z" || !Number(name) ? [] : [{ pid: Number(name), parent: Number(parent), command }];
    } catch {
      return [];
    }
  });
}

export function descendantsOf(root: number, all = processes()): number[] {
  return all.filter(({ parent }) => parent === root).flatMap(({ pid }) => [pid, ...descendantsOf(pid, all)]);
}

/** Kills the descendants of `root` whose command line has this text. Gives how many there were. */
export function killDescendants(root: number, text: string, signal = "SIGKILL") {
  const family = descendantsOf(root);
  const victims = processes().filter(({ pid, command }) => family.includes(pid) && command.includes(text));
  for (const { pid } of victims) {
    try {
      process.kill(pid, signal);
    } catch {
      // It died with its parent.
    }
  }
  return victims.length;
}

/** The files called `busy` that submissions have made under this temporary folder. A folder may go while it is read. */
export function busyMarks({ root }: { root: string }): string[] {
  try {
    return fs
      .readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith("busy"));
  } catch {
    return busyMarks({ root });
  }
}
