import fs from "node:fs";
import path from "node:path";
import { isInside } from "../../../files/tree.ts";
import { builtFile } from "../../../installation.ts";
import { limitedCommand } from "../../../processes/limited-command.ts";
import { INFO_DESCRIPTOR, NODE_MEGABYTES } from "../../../sandbox/command.ts";
import { DISK_LIMITS } from "../../../sandbox/workdir.ts";
import type { Interpreter } from "./interpreter.ts";

const FILTER_DESCRIPTOR = INFO_DESCRIPTOR + 1;
const SYSTEM_LIBRARIES = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/nix/store"];
/** Debian reaches some libraries, such as the one that numpy computes with, through `alternatives`. */
const SYSTEM_FILES = ["/etc/ld.so.cache", "/etc/alternatives", "/usr/share/zoneinfo"];

/**
 * The folders of a check's process. They lie side by side under Dodona's names, since real checks open
 * `../submission/source`. Under bubblewrap only `tmp` can be written.
 */
export const PYTHON_FOLDERS = ["resources", "workdir", "submission", "tmp"] as const;
export type PythonFolder = (typeof PYTHON_FOLDERS)[number];

export interface PythonLaunch {
  interpreter: Interpreter;
  /** The path of `bwrap`; undefined for the `node` level. */
  bubblewrap?: string;
  memoryLimit: number;
  /** The check's file, from the room `resources`. */
  entry: string;
}

/** A room's path as the check sees it. */
export function folderPath({ bubblewrap }: PythonLaunch, folder: string, room: PythonFolder): string {
  return path.join(bubblewrap ? "/" : folder, room);
}

/** Python and its libraries, and no other program. Globally installed npm packages may hold exercises. */
function mountInterpreter({ executable, libraries, modulePath }: Interpreter): string[] {
  const wanted = [...SYSTEM_LIBRARIES, libraries, ...modulePath].filter((own) => fs.existsSync(own));
  const all = [...new Set(wanted.flatMap((own) => [own, fs.realpathSync(own)]))];
  const outermost = all.filter((own) => !all.some((other) => other !== own && isInside(other, own)));
  const packages = outermost.map((own) => path.join(own, "node_modules")).filter((own) => fs.existsSync(own));
  return [
    ...outermost.flatMap((own) => ["--ro-bind", own, own]),
    ...packages.flatMap((own) => ["--tmpfs", own, "--remount-ro", own]),
    ...[executable, ...SYSTEM_FILES].flatMap((file) => ["--ro-bind-try", file, file]),
    ...["/dev/null", "/dev/urandom"].flatMap((device) => ["--dev-bind", device, device]),
  ];
}

function confine({ bubblewrap, interpreter }: PythonLaunch, folder: string, hasFilter: boolean): string[] {
  return [
    [bubblewrap!, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--as-pid-1"],
    ["--info-fd", String(INFO_DESCRIPTOR)],
    hasFilter ? ["--seccomp", String(FILTER_DESCRIPTOR)] : [],
    // The judge writes in the other rooms between calls, so the check must not be able to leave a link there.
    PYTHON_FOLDERS.flatMap((room) => [
      room === "tmp" ? "--bind" : "--ro-bind",
      path.join(folder, room),
      `/${room}`,
    ]),
    mountInterpreter(interpreter),
    // The loader finds libraries beside the binary through /proc/self/exe.
    ["--proc", "/proc"],
    ["--ro-bind", builtFile("python"), "/judge", "--chdir", "/", "--remount-ro", "/"],
  ].flat();
}

export function pythonCommand(
  launch: PythonLaunch,
  folder: string,
  hasFilter: boolean,
): [file: string, args: string[]] {
  const { bubblewrap, interpreter, memoryLimit, entry } = launch;
  const driver = path.join(bubblewrap ? "/judge" : builtFile("python"), "judge_main.py");
  const settings = { folder: folderPath(launch, folder, "resources"), entry, path: interpreter.modulePath };
  const python = [interpreter.executable, "-S", "-B", "-X", "utf8", driver, JSON.stringify(settings)];
  return limitedCommand([...(bubblewrap ? confine(launch, folder, hasFilter) : []), ...python], {
    dataMegabytes: memoryLimit + NODE_MEGABYTES,
    fileMegabytes: DISK_LIMITS.megabytes,
    openFiles: 256,
  });
}

export function pythonEnvironment(launch: PythonLaunch, folder: string): Record<string, string> {
  const temporary = folderPath(launch, folder, "tmp");
  return {
    TZ: "UTC",
    HOME: temporary,
    TMPDIR: temporary,
    // Sets of strings keep their order from run to run.
    PYTHONHASHSEED: "0",
    // numpy would reserve memory for a thread on each core.
    OPENBLAS_NUM_THREADS: "1",
  };
}
