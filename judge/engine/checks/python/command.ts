import path from "node:path";
import { builtFile } from "../../../installation.ts";
import { NODE_MEGABYTES } from "../../../sandbox/command.ts";
import { type SandboxedCommand, mountInterpreter } from "../../../sandbox/launcher.ts";
import type { Interpreter } from "./interpreter.ts";

/** Debian reaches some libraries, such as the one that numpy computes with, through `alternatives`. */
const SYSTEM_FILES = ["/etc/alternatives", "/usr/share/zoneinfo"];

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
  /** The check's file, from the folder `resources`. */
  entry: string;
}

/** A folder's path as the check sees it. */
export function folderPath({ bubblewrap }: PythonLaunch, folder: string, name: PythonFolder): string {
  return path.join(bubblewrap ? "/" : folder, name);
}

function mountsFor({ executable, libraries, modulePath }: Interpreter, folder: string): string[] {
  return [
    // The judge writes in the other folders between calls, so the check must not be able to leave a link there.
    PYTHON_FOLDERS.flatMap((name) => [
      name === "tmp" ? "--bind" : "--ro-bind",
      path.join(folder, name),
      `/${name}`,
    ]),
    mountInterpreter([libraries, ...modulePath], [executable, ...SYSTEM_FILES]),
    ["--ro-bind", builtFile("python"), "/judge", "--chdir", "/"],
  ].flat();
}

export function pythonCommand(launch: PythonLaunch, folder: string): SandboxedCommand {
  const { bubblewrap, interpreter, memoryLimit, entry } = launch;
  const driver = path.join(bubblewrap ? "/judge" : builtFile("python"), "judge_main.py");
  const settings = { folder: folderPath(launch, folder, "resources"), entry, path: interpreter.modulePath };
  const temporary = folderPath(launch, folder, "tmp");
  return {
    command: [interpreter.executable, "-S", "-B", "-X", "utf8", driver, JSON.stringify(settings)],
    bubblewrap:
      bubblewrap === undefined ? undefined : { path: bubblewrap, mounts: mountsFor(interpreter, folder) },
    cwd: folder,
    env: {
      HOME: temporary,
      TMPDIR: temporary,
      // Sets of strings keep their order from run to run.
      PYTHONHASHSEED: "0",
      // numpy would reserve memory for a thread on each core.
      OPENBLAS_NUM_THREADS: "1",
    },
    stdio: ["ignore", "ignore", "pipe"],
    dataMegabytes: memoryLimit + NODE_MEGABYTES,
  };
}
