import { givingWayScript } from "./priority.ts";
import { HAS_SHELL } from "./scratch.ts";

interface KernelLimits {
  dataMegabytes?: number;
  fileMegabytes?: number;
  cpuSeconds?: number;
  openFiles?: number;
}

/** Puts the kernel's resource limits around a command. `ulimit` needs nothing but a POSIX shell. */
export function limitedCommand(command: string[], limits: KernelLimits): [file: string, args: string[]] {
  if (!HAS_SHELL) return [command[0]!, command.slice(1)];
  const { dataMegabytes, fileMegabytes, cpuSeconds, openFiles } = limits;
  const settings = {
    c: 0,
    d: dataMegabytes && dataMegabytes * 1024,
    f: fileMegabytes && fileMegabytes * 2048,
    t: cpuSeconds,
    n: openFiles,
  };
  const script = Object.entries(settings)
    .flatMap(([flag, value]) =>
      value === undefined ? [] : [`ulimit -${flag} ${Math.ceil(value)} 2>/dev/null;`],
    )
    .join(" ");
  return ["/bin/sh", ["-c", `${givingWayScript()} ${script} exec "$@"`, "sh", ...command]];
}
