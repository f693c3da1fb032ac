import path from "node:path";
import { isCacheOfThisBinary } from "../files/code-cache.ts";
import { isFile } from "../files/tree.ts";
import { builtFile } from "../installation.ts";
import { HAS_PROC } from "../processes/meter.ts";
import { v8Flags } from "../processes/v8-flags.ts";
import { type SandboxedCommand, mountInterpreter } from "./launcher.ts";
import { CHILD_FOLDER, PULSE_VARIABLE, READLINE_SYNC_FILE, STDIN_VARIABLE } from "./protocol.ts";
import type { Streams } from "./streams.ts";
import { SUITE_CACHE_FOLDER, SUITE_FOLDER } from "./suite-protocol.ts";

export type SandboxLevel = "bubblewrap" | "node";

/** Memory that Node itself needs, on top of the submission's. */
export const NODE_MEGABYTES = 100;
/** The kernel also counts pages that are never touched: thread stacks and, after Node 22, V8's room for code. */
const RESERVED_MEGABYTES = parseInt(process.versions.node) > 22 ? 640 : 128;

/** The script comes first. They share a folder, since each mount makes the sandbox start more slowly. */
function childFiles(): string[] {
  const hasCache = isCacheOfThisBinary(builtFile(`${CHILD_FOLDER}/child.cache`));
  const caches = hasCache ? ["child.cache", `${SUITE_CACHE_FOLDER}/*`] : [];
  return ["child.cjs", READLINE_SYNC_FILE, `${SUITE_FOLDER}/*`, ...caches];
}

export interface Launch {
  /** The path of `bwrap`; undefined for the `node` level. */
  bubblewrap?: string;
  memoryLimit: number;
}

export function findBubblewrap(): string | undefined {
  if (process.platform !== "linux" || process.env.JUDGE_SANDBOX === "node") return undefined;
  const folders = (process.env.PATH ?? "").split(":").filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, "bwrap")).find(isFile);
}

function nodeCommand(readable: string[], workdir: string, memoryLimit: number): string[] {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const isStable = major > 23 || (major === 22 && minor >= 13) || (major === 23 && minor >= 5);
  return [
    process.execPath,
    isStable ? "--permission" : "--experimental-permission",
    ...[...readable, workdir].map((file) => `--allow-fs-read=${file}`),
    `--allow-fs-write=${workdir}`,
    ...v8Flags(memoryLimit),
    "--v8-pool-size=2",
    "--experimental-vm-modules",
    "--no-warnings",
    // Looking up the script's real path is a fiftieth of the start.
    "--preserve-symlinks-main",

    readable[0]!,
  ];
}

let systemMounts: string[] | undefined;

function mountsFor(inputFile: string, workdir: string): string[] {
  const shared = ["/usr/share/nodejs", "/usr/share/icu", path.join(process.execPath, "..", "..", "lib")];
  return [
    ...(systemMounts ??= mountInterpreter(shared, [process.execPath])),
    ...["--ro-bind", builtFile(CHILD_FOLDER), "/judge", "--ro-bind", inputFile, "/stdin"],
    ...["--bind", workdir, "/workdir", "--chdir", "/workdir"],
  ];
}

export function childCommand(
  { bubblewrap, memoryLimit }: Launch,
  workdir: string,
  streams: Streams,
): SandboxedCommand {
  const [home, input] = bubblewrap ? ["/judge", "/stdin"] : [builtFile(CHILD_FOLDER), streams.inputFile];
  const readable = [...childFiles().map((name) => path.join(home, name)), input];
  return {
    command: nodeCommand(readable, bubblewrap ? "/workdir" : workdir, memoryLimit),
    bubblewrap:
      bubblewrap === undefined
        ? undefined
        : { path: bubblewrap, mounts: mountsFor(streams.inputFile, workdir) },
    cwd: workdir,
    env: { [STDIN_VARIABLE]: input, ...(!HAS_PROC && { [PULSE_VARIABLE]: "1" }) },
    stdio: streams.descriptors,
    dataMegabytes: memoryLimit + NODE_MEGABYTES + RESERVED_MEGABYTES,
  };
}
