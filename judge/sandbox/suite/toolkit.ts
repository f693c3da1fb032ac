import type { SuiteModule } from "../../value/suite-module.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import type { Libraries } from "./libraries.ts";
import type { SuitePage } from "./page.ts";
import type { Registry } from "./registry.ts";
import type { Lifecycle, Runner } from "./runner.ts";
import type { TestTree } from "./tree.ts";

/** What a framework's functions are built with. */
export interface Toolkit {
  load: SuiteLoad;
  tree: TestTree;
  runner: Runner;
  registry: Registry;
  libraries: Libraries;
  loadBuiltIn: (name: string) => unknown;
  page: SuitePage | undefined;
  /** The test file or helper whose code is running. */
  caller: () => SuiteModule;
  /** Takes what `change` does to the built-ins as the new normal. */
  trusting: (change: () => void) => void;
}

export interface TestApi {
  /** Its globals, and the exports of its module. Each is made at its first use. */
  members: Record<string, () => unknown>;
  lifecycle?: Lifecycle;
}

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}
