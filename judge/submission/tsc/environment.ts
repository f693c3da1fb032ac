// tsc sees a file system in memory that holds the submission and the libraries, and nothing else.
// So no import or reference leads to the exercise, a classmate or the disk.
import path from "node:path";
import type { CreateSnapshotParams, RawCompilerOptions, RequestSymlink } from "typescript/proto";
import { packageFolder } from "../../installation.ts";
import { isDeclaration } from "../program.ts";
import type { Ask } from "./connection.ts";
import { languageLibraries, nodeTypesPackage } from "./libraries.ts";

export const ROOT = "/submission/";
const GLOBALS_FILE = "/globals.d.ts";

/** The protocol takes the values of TypeScript's enums. */
const ES2023 = 10;
const PRESERVE_MODULES = 200;
const [MODULES_BY_SYNTAX, ONLY_MODULES] = [2, 3];

const PROMPT = "declare function prompt(message?: string, fallback?: string): string | null;";
/** The part of Node's `console` that most code needs. Code that needs more is checked with Node's types. */
const CONSOLE = `declare var console: Record<"log" | "error" | "warn" | "info" | "debug", (...data: any[]) => void>;`;

/** How the checker takes a submission. */
export interface Reading {
  withNode: boolean;
  /** Files without an import or export declare globals. */
  asScript: boolean;
}

let binary: string | undefined;

export function tscBinary(): string {
  const platformPackage = `@typescript/typescript-${process.platform}-${process.arch}`;
  return (binary ??= path.join(
    packageFolder(platformPackage, packageFolder("typescript")),
    "lib",
    process.platform === "win32" ? "tsc.exe" : "tsc",
  ));
}

/** Where tsc finds a file. It would take `\` for a separator, `.TS` for no code and `Smith, J.d.ts` for declarations. */
export function pathOf(name: string, entry: string): string {
  const plain = name.replaceAll("\\", "%5C").replace(/\.\w+$/, (extension) => extension.toLowerCase());
  return path.posix.join(
    ROOT,
    isDeclaration(name, entry) ? plain : plain.replace(/\.d\.(?=[^/]*$)/g, ".d%2E."),
  );
}

const COMMON_OPTIONS = { target: ES2023, module: PRESERVE_MODULES, moduleDetection: ONLY_MODULES, types: [] };

function snapshotOf(
  files: Record<string, string>,
  options: object,
  mounts: Record<string, string> = {},
): CreateSnapshotParams {
  const slashed = (file: string): string => file.replaceAll(path.sep, "/");
  const link = ([at, target]: [string, string]): [string, RequestSymlink] => [
    slashed(at),
    { target: slashed(target), host: true },
  ];
  const compilerOptions = { ...COMMON_OPTIONS, ...options } as RawCompilerOptions;
  return {
    fileSystem: { kind: "full", files, symlinks: Object.fromEntries(Object.entries(mounts).map(link)) },
    createPrograms: [{ rootFiles: Object.keys(files), compilerOptions }],
  };
}

/** Emitting needs no library. A `const enum` stays, since a case may name it. */
export function emittingEnvironmentOf(files: Record<string, string>): CreateSnapshotParams {
  return snapshotOf(files, { noLib: true, noCheck: true, sourceMap: true, preserveConstEnums: true });
}

function nodeMounts(): Record<string, string> {
  const types = packageFolder(nodeTypesPackage());
  return {
    "/node_modules/@types/node": types,
    "/node_modules/undici-types": packageFolder("undici-types", types),
  };
}

export function environmentOf(
  files: Record<string, string>,
  { withNode, asScript }: Reading,
): CreateSnapshotParams {
  const { names, declarations } = languageLibraries();
  const libraries = path.dirname(tscBinary());
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowJs: true,
    allowImportingTsExtensions: true,
    preserveSymlinks: true,
    moduleDetection: asScript ? MODULES_BY_SYNTAX : ONLY_MODULES,
    lib: names,
    types: withNode ? ["node"] : [],
  };
  const globals = [PROMPT, withNode ? "" : CONSOLE, declarations].join("\n");
  return snapshotOf({ [GLOBALS_FILE]: globals, ...files }, options, {
    [libraries]: libraries,
    ...(withNode && nodeMounts()),
  });
}

/** Gives `use` a program of its own, so that nothing in one submission can touch another's result. */
export async function withProgram<T>(
  ask: Ask,
  environment: CreateSnapshotParams,
  use: (program: { snapshot: number; project: number }) => Promise<T>,
): Promise<T> {
  const { snapshot, projects } = await ask("createSnapshot", environment);
  const result = await use({ snapshot, project: projects[0]!.handle });
  ask("release", { snapshot }).catch(() => {});
  return result;
}
