import type { SuiteModule } from "../../value/suite-module.ts";
import { HostError, isObject } from "../child/host.ts";
import { traceName } from "../protocol.ts";
import type { Frame } from "../suite-protocol.ts";

const FRAME = /^ +at (?:async )?(?:.*? \()?(\/.{1,900}):(\d{1,9}):(\d{1,9})\)?$/gm;

/** Reads stack traces for the places in a suite's modules. */
export class Frames {
  private readonly modules: Map<string, SuiteModule>;

  constructor(modules: SuiteModule[]) {
    this.modules = new Map(modules.map((module) => [traceName(module), module]));
  }

  /** The innermost comes first. */
  of(error: unknown): (Frame & Pick<SuiteModule, "side">)[] {
    const stack = isObject(error) ? String(error.stack).slice(-20_000) : "";
    return [...stack.matchAll(FRAME)].flatMap(([, file, line, column]) => {
      const module = this.modules.get(file!);
      return module
        ? { file: module.name, side: module.side, line: Number(line), column: Number(column) }
        : [];
    });
  }

  /** Without an error, of the code that is running now. */
  inTests(error: unknown = new HostError()): Frame[] {
    return this.of(error)
      .filter(({ side }) => side === "tests")
      .slice(0, 20)
      .map(({ file, line, column }) => ({ file, line, column }));
  }
}
