// The way into `sandbox/suite/`. That is a bundle of its own, so that a child without a suite starts as quickly as before.
import Module from "node:module";
import type vm from "node:vm";
import type { PageForSuite } from "../page-protocol.ts";
import type { Result, SuiteFacts } from "../protocol.ts";
import type { SuiteAction, SuiteLoad } from "../suite-protocol.ts";
import { compileBundle } from "./bundles.ts";
import { onIdle } from "./event-loop.ts";
import { loadBuiltIn } from "./guards.ts";
import { builtInModule, host } from "./host.ts";
import { taint } from "./process-state.ts";
import { recorder } from "./recorder.ts";

/** What that bundle needs of this one. */
export interface SuiteServices {
  compile: (name: string) => vm.Script;
  loadBuiltIn: (name: string) => unknown;
  onIdle: (listener: () => void) => void;
  page?: PageForSuite;
}

export interface SuiteInChild {
  load(): Promise<SuiteFacts>;
  test(index: number): Promise<SuiteFacts>;
  hearUncaught(error: unknown, isRejection: boolean): void;
}

export type StartSuite = (load: SuiteLoad, services: SuiteServices) => SuiteInChild;

let running: SuiteInChild | undefined;

/** Node's `module` is slow to load by its name. */
const load = (name: string): unknown => (name === "node:module" ? Module : builtInModule(name));

export async function performSuiteAction(
  action: SuiteAction,
  page: PageForSuite | undefined,
): Promise<Result> {
  recorder?.beginTest();
  if ("test" in action) return { kind: "returned", suite: await running!.test(action.test) };
  // Only the search for causes loads a suite twice, and it says what the tests can reach.
  if (!recorder) taint();
  const start: StartSuite = compileBundle("runner").runInContext(globalThis)(host, load).startSuite;
  running = start(action.suite, { compile: compileBundle, loadBuiltIn, onIdle, page });
  return { kind: "returned", suite: await running.load() };
}

/** Under a suite, an error that nothing catches fails the test that is running, and the process goes on. */
export function suiteTakes(error: unknown, isRejection: boolean): boolean {
  running?.hearUncaught(error, isRejection);
  return running !== undefined;
}
