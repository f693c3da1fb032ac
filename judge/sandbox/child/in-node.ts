import type { Load, Result, Runnable, WorldSettings } from "../protocol.ts";
import { isNewGlobal } from "./baseline.ts";
import type { ChildEnvironment } from "./environment.ts";
import { isObject } from "./host.ts";
import { type Instance, Loader } from "./loader.ts";
import { askServer, networkNames } from "./network.ts";

export class InNode implements ChildEnvironment {
  readonly loader: Loader;
  readonly caseNames: Map<string, () => unknown>;
  readonly isNewGlobal = isNewGlobal;
  private response: string | undefined;

  constructor(program: Runnable, main: Load["main"], world: WorldSettings | undefined) {
    this.loader = new Loader(program, main !== undefined);
    const request = (question: never): unknown =>
      askServer(question, this.exported(), (text) => (this.response = text));
    this.caseNames = new Map<string, () => unknown>([...networkNames(world), ["$request", () => request]]);
  }

  instances(): Instance[] {
    return [this.loader.entry];
  }

  load(): Promise<void> {
    return this.loader.load();
  }

  finish(result: Result): Result {
    const { response } = this;
    this.response = undefined;
    return response === undefined ? result : { ...result, seen: { response } };
  }

  close(): void {}

  /** An app is exported under any name, or only declared. */
  private exported(): unknown[] {
    const { esm, commonjs, readers } = this.loader.entry;
    const declared = [...readers.values()].flatMap((read) => {
      try {
        return [read()].filter((own) => isObject(own) && "listen" in own);
      } catch {
        return [];
      }
    });
    return [
      commonjs.exports,
      ...[esm?.namespace, commonjs.exports].flatMap((own) => (isObject(own) ? Object.values(own) : [])),
      ...declared,
    ];
  }
}
