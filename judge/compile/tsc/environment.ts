// tsc sees a file system in memory that holds the submission, what it may import and the libraries.
// So no import or reference leads to the plan, the reference, a classmate or the disk.
import path from "node:path";
import type {
  CreateSnapshotParams,
  CreateSnapshotResponse,
  RawCompilerOptions,
  RequestSymlink,
} from "typescript/proto";
import { isDeclaration } from "../../analysis/source-file.ts";
import { packageFolder } from "../../installation.ts";
import type { Environment } from "../../value/environment.ts";
import { isGiven } from "../../value/given.ts";
import { JSX_FACTORY } from "../jsx.ts";
import { shortName } from "../library.ts";
import type { Ask } from "./connection.ts";
import { languageLibraries, nodeTypesPackage } from "./libraries.ts";
import { PROMPT_PACKAGE_TYPES } from "./prompt-types.ts";

export const ROOT = "/submission/";
/** Before the path of each file that tsc writes. */
export const OUT = "/out";
const GLOBALS_FILE = "/globals.d.ts";

/** The protocol takes the values of TypeScript's enums. */
const ES2023 = 10;
const PRESERVE_MODULES = 200;
const [MODULES_BY_SYNTAX, ONLY_MODULES] = [2, 3];
const [CALL_JSX, AUTOMATIC_JSX] = [2, 4];

const PROMPT = "declare function prompt(message?: string, fallback?: string): string | null;";
/** The part of Node's `console` that most code needs. Code that needs more is checked with Node's types. */
const CONSOLE = `declare var console: Record<"log" | "error" | "warn" | "info" | "debug", (...data: any[]) => void>;`;

const ASSETS = ["css", "scss", "svg", "png", "jpg", "jpeg", "gif", "webp"]
  .map((end) => `declare module "*.${end}" { const own: any; export default own; }`)
  .join("\n");

/** What the checker knows beside the language. */
export interface TypeLibraries {
  withNode: boolean;
  environment: Environment;
}

/** How the checker takes a submission. */
export interface CheckerMode extends TypeLibraries {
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

/**
 * Where tsc finds a file. The teacher's files lie beside the entry. Some names are changed, since tsc would
 * take `\` for a separator, a `.TS` file for no code, and `Smith, J.d.ts` for declarations.
 */
export function pathOf(name: string, entry: string): string {
  const plain = (isGiven(name) ? path.posix.join(path.posix.dirname(entry), shortName(name)) : name)
    .normalize()
    .replaceAll("\\", "%5C")
    .replace(/\.\w+$/, (extension) => extension.toLowerCase());
  return path.posix.join(
    ROOT,
    isDeclaration(name, entry) ? plain : plain.replace(/\.d\.(?=[^/]*$)/g, ".d%2E."),
  );
}

const COMMON_OPTIONS = { target: ES2023, module: PRESERVE_MODULES, moduleDetection: ONLY_MODULES, types: [] };

function programOf(rootFiles: string[], options: object): CreateSnapshotParams["createPrograms"] {
  return [{ rootFiles, compilerOptions: { ...COMMON_OPTIONS, ...options } as RawCompilerOptions }];
}

/** Emitting needs no library. A `const enum` stays, since a case may name it. */
export function forEmitting(
  files: Record<string, string>,
  given: Record<string, string>,
): CreateSnapshotParams {
  const jsx = { allowJs: true, jsx: CALL_JSX, jsxFactory: JSX_FACTORY, jsxFragmentFactory: JSX_FACTORY };
  const options = {
    ...jsx,
    noLib: true,
    noCheck: true,
    sourceMap: true,
    preserveConstEnums: true,
    rootDir: "/",
    outDir: OUT,
  };
  return {
    fileSystem: { kind: "full", files: { ...given, ...files } },
    createPrograms: programOf(Object.keys(files), options),
  };
}

function checkingOptions({ withNode, asScript, environment }: CheckerMode): object {
  return {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowJs: true,
    allowImportingTsExtensions: true,
    preserveSymlinks: true,
    moduleDetection: asScript ? MODULES_BY_SYNTAX : ONLY_MODULES,
    jsx: AUTOMATIC_JSX,
    lib: [...languageLibraries().names, ...environment.typeLibraries.map((name) => `lib.${name}.d.ts`)],
    types: withNode ? ["node"] : [],
  };
}

function nodeMounts(): Record<string, string> {
  const types = packageFolder(nodeTypesPackage());
  return {
    "/node_modules/@types/node": types,
    "/node_modules/undici-types": packageFolder("undici-types", types),
  };
}

/** The libraries alone. It must never hold a submission's file, since what is built on it does not read a file again. */
export function forLibraries({ withNode, environment }: TypeLibraries): CreateSnapshotParams {
  const slashed = (file: string): string => file.replaceAll(path.sep, "/");
  const libraries = path.dirname(tscBinary());
  const links = Object.entries({ [libraries]: libraries, ...(withNode && nodeMounts()) }).map(
    ([at, target]): [string, RequestSymlink] => [slashed(at), { target: slashed(target), host: true }],
  );
  const globals = [
    ...(environment.name === "page" ? [ASSETS] : [PROMPT, PROMPT_PACKAGE_TYPES, withNode ? "" : CONSOLE]),
    languageLibraries().declarations,
  ].join("\n");
  return {
    fileSystem: { kind: "full", files: { [GLOBALS_FILE]: globals }, symlinks: Object.fromEntries(links) },
    createPrograms: programOf([GLOBALS_FILE], checkingOptions({ withNode, environment, asScript: false })),
  };
}

/** Texts by their path for tsc. */
export interface CheckerFiles {
  /** All of these are read. */
  files: Record<string, string>;
  /** These are read only when another file imports them. */
  given: Record<string, string>;
}

/** A submission's files, to lay over the libraries. */
export function forChecking({ files, given }: CheckerFiles, reading: CheckerMode): CreateSnapshotParams {
  const createPrograms = programOf([GLOBALS_FILE, ...Object.keys(files)], checkingOptions(reading));
  return { fileSystem: { kind: "layer", files: { ...given, ...files } }, createPrograms };
}

/** Gives `use` the program that was made for it, which no other submission has a part in. */
export async function withProgram<T>(
  ask: Ask,
  made: Promise<CreateSnapshotResponse>,
  use: (program: { snapshot: number; project: number }) => Promise<T>,
): Promise<T> {
  const { snapshot, projects, operation } = await made;
  const { handle } = projects.find(({ id }) => id === operation.createdPrograms?.[0])!;
  const result = await use({ snapshot, project: handle });
  ask("release", { snapshot }).catch(() => {});
  return result;
}

/** For code of the teacher's, which may use all that the environment has. */
export function fullMode(environment: Environment): CheckerMode {
  return { environment, withNode: environment.name === "node", asScript: false };
}
