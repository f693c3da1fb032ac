// Starts a program in the sandbox: Node for a submission, or Python for a teacher's check.
import { type ChildProcess, type IOType, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { Duplex } from "node:stream";
import { isInside, removeTree } from "../files/tree.ts";
import { limitedCommand } from "../processes/limited-command.ts";
import { Meter } from "../processes/meter.ts";
import { type Scratch, killGroup } from "../processes/scratch.ts";
import { CHANNEL } from "./protocol.ts";
import { noForkFilter } from "./seccomp.ts";
import { DISK_LIMITS } from "./workdir.ts";

/** Bubblewrap's descriptors: it reports the program's process id on one and reads the filter from the other. */
const INFO_DESCRIPTOR = CHANNEL + 1;
const FILTER_DESCRIPTOR = CHANNEL + 2;
const START_MILLISECONDS = 60_000;
const SYSTEM_LIBRARIES = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/nix/store"];

export interface SandboxedCommand {
  command: string[];
  /** The path of `bwrap`, with the arguments that lay out the file system. Undefined for the `node` level. */
  bubblewrap?: { path: string; mounts: string[] };
  cwd: string;
  env: Record<string, string>;
  stdio: (IOType | number)[];
  dataMegabytes: number;
}

/** An interpreter and its libraries, and no other program. Globally installed npm packages may hold exercises. */
export function mountInterpreter(folders: string[], files: string[]): string[] {
  const wanted = [...SYSTEM_LIBRARIES, ...folders].filter((own) => fs.existsSync(own));
  const isSystemLink = (own: string): boolean =>
    SYSTEM_LIBRARIES.includes(own) && fs.lstatSync(own).isSymbolicLink();
  const all = [...new Set(wanted.flatMap((own) => [own, fs.realpathSync(own)]))];
  const outermost = all.filter((own) => !all.some((other) => other !== own && isInside(other, own)));
  const mountFolder = (folder: string): string[] => {
    if (isSystemLink(folder)) return ["--symlink", fs.readlinkSync(folder), folder];
    const packages = path.join(folder, "node_modules");
    const mask = fs.existsSync(packages) ? ["--tmpfs", packages, "--remount-ro", packages] : [];
    return ["--ro-bind", folder, folder, ...mask];
  };
  return [
    ...outermost.flatMap(mountFolder),
    ...[...files, "/etc/ld.so.cache"].flatMap((file) => ["--ro-bind-try", file, file]),
    ...["/dev/null", "/dev/urandom"].flatMap((device) => ["--dev-bind", device, device]),
    // The loader finds libraries beside the binary through /proc/self/exe.
    "--proc",
    "/proc",
  ];
}

function openFilter(folder: string): number[] {
  const filter = noForkFilter();
  if (!filter) return [];
  const file = path.join(folder, "filter");
  fs.writeFileSync(file, filter);
  return [fs.openSync(file, "r")];
}

function spawnConfined(
  folder: string,
  { command, bubblewrap, cwd, env, stdio, dataMegabytes }: SandboxedCommand,
): ChildProcess {
  const filter = bubblewrap ? openFilter(folder) : [];
  const confinement = bubblewrap && [
    [bubblewrap.path, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--as-pid-1"],
    ["--info-fd", String(INFO_DESCRIPTOR)],
    filter.length > 0 ? ["--seccomp", String(FILTER_DESCRIPTOR)] : [],
    [...bubblewrap.mounts, "--remount-ro", "/"],
  ];
  const limits = { dataMegabytes, fileMegabytes: DISK_LIMITS.megabytes, openFiles: 256 };
  const child = spawn(...limitedCommand([...(confinement?.flat() ?? []), ...command], limits), {
    cwd,
    env: { TZ: "UTC", ...env },
    detached: true,
    windowsHide: true,
    stdio: [...stdio, "pipe", ...(bubblewrap ? ["pipe" as const, ...filter] : [])],
  });
  for (const descriptor of filter) fs.closeSync(descriptor);
  if (child.pid !== undefined) return child;
  // Node reports the cause only later, in an event.
  child.on("error", () => {});
  throw new Error("the sandbox does not start: this machine refuses a new process");
}

/** A running program, with the folder that goes when it does. */
export class ConfinedProcess {
  readonly child: ChildProcess;
  readonly channel: Duplex;
  /** Set once it has started. */
  meter: Meter | undefined;
  private readonly ended: Promise<void>;
  private stopped: Promise<void> | undefined;

  constructor(
    scratch: Scratch,
    private readonly folder: string,
    command: SandboxedCommand,
  ) {
    this.child = spawnConfined(folder, command);
    this.channel = this.child.stdio[CHANNEL] as Duplex;
    this.ended = scratch.adopt(this.child);
  }

  get isStopped(): boolean {
    return this.stopped !== undefined;
  }

  /** Waits for the program's first words, and starts to measure it. False if it does not come up. */
  async start(greeting: Promise<{ kind: string }>): Promise<boolean> {
    const timer = setTimeout(() => this.kill(), START_MILLISECONDS);
    const [{ kind }, pid] = await Promise.all([greeting, this.innerPid()]);
    clearTimeout(timer);
    if (this.stopped) throw new Error("the sandbox was stopped");
    if (kind === "ready") this.meter = new Meter(pid);
    return kind === "ready";
  }

  /** Its folder stays until `stop`, since the files that it wrote may still be read. */
  kill(): void {
    killGroup(this.child);
  }

  /** `release` closes what the caller holds open in the folder. */
  stop(release?: () => void): Promise<void> {
    this.kill();
    return (this.stopped ??= this.ended.then(() => {
      this.meter?.close();
      release?.();
      for (const stream of this.child.stdio) stream?.destroy();
      try {
        removeTree(this.folder);
      } catch {
        // The dying child was still writing. The folder goes with the rest of the scratch space.
      }
    }));
  }

  private innerPid(): Promise<number> {
    const info = this.child.stdio[INFO_DESCRIPTOR];
    if (!info) return Promise.resolve(this.child.pid!);
    return new Promise((resolve) => {
      let text = "";
      info.on("data", (chunk: Buffer) => (text += chunk.toString("latin1")));
      info.on("close", () => resolve(Number(/"child-pid": *(\d+)/.exec(text)?.[1])));
    });
  }
}
