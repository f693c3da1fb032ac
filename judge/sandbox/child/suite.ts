// The way into `sandbox/suite/`. That is a bundle of its own, so that a child without a suite starts as quickly as before.
import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import vm from "node:vm";
import { readCodeCache } from "../../files/code-cache.ts";
import type { Result, SuiteFacts } from "../protocol.ts";
import { SUITE_CACHE_FOLDER, SUITE_FOLDER, type SuiteAction, type SuiteLoad } from "../suite-protocol.ts";
import { onIdle } from "./event-loop.ts";
import { loadBuiltIn } from "./guards.ts";
import { builtInModule, host, process } from "./host.ts";
import { taint } from "./process-state.ts";

const HOME = path.dirname(process.argv[1]!);
const { readFileSync } = fs;

/** What that bundle needs of this one. */
export interface SuiteServices {
  compile: (name: string) => vm.Script;
  loadBuiltIn: (name: string) => unknown;
  onIdle: (listener: () => void) => void;
}

export interface SuiteInChild {
  load(): Promise<SuiteFacts>;
  test(index: number): Promise<SuiteFacts>;
  hearUncaught(error: unknown, isRejection: boolean): void;
}

export type StartSuite = (load: SuiteLoad, services: SuiteServices) => SuiteInChild;

let running: SuiteInChild | undefined;

function compile(name: string): vm.Script {
  const source = readFileSync(path.join(HOME, SUITE_FOLDER, `${name}.cjs`));
  const cachedData = readCodeCache(path.join(HOME, SUITE_CACHE_FOLDER, `${name}.cache`), source);
  return new vm.Script(source.toString("latin1"), { filename: `judge/${name}`, cachedData });
}

/** Node's `module` is slow to load by its name. */
const load = (name: string): unknown => (name === "node:module" ? Module : builtInModule(name));

export async function performSuiteAction(action: SuiteAction): Promise<Result> {
  if ("test" in action) return { kind: "returned", suite: await running!.test(action.test) };
  taint();
  const start: StartSuite = compile("runner").runInContext(globalThis)(host, load).startSuite;
  running = start(action.suite, { compile, loadBuiltIn, onIdle });
  return { kind: "returned", suite: await running.load() };
}

/** Under a suite, an error that nothing catches fails the test that is running, and the process goes on. */
export function suiteTakes(error: unknown, isRejection: boolean): boolean {
  running?.hearUncaught(error, isRejection);
  return running !== undefined;
}
