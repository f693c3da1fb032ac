// Mocked modules, which `jest`, `vi` and node:test have in common.
import path from "node:path";
import type { Toolkit } from "../toolkit.ts";

interface ModuleMocker {
  /** `factory` is a function, or else the options for `automock`. */
  mock(specifier: string, factory?: unknown): void;
  unmock(specifier: string): void;
  resetModules(): void;
}

/** `automock` gives an object of the same shape, whose functions are spies. */
export function moduleMocker(
  { registry, caller, load }: Toolkit,
  automock: (actual: unknown, options: unknown) => unknown,
): ModuleMocker {
  return {
    mock(specifier, factory) {
      const importer = caller();
      const name = registry.resolve(specifier, importer);
      const stem = (file: string): string => path.posix.parse(file).name;
      const manual = load.modules.find(
        (own) => own.name.includes("/__mocks__/") && stem(own.name) === stem(name),
      );
      const make = (): unknown => {
        if (typeof factory === "function")
          return factory(() => registry.importLater(specifier, importer, true));
        return manual
          ? registry.load(manual).module.exports
          : automock(registry.requireActual(specifier, importer), factory);
      };
      registry.mocks.set(name, { make });
    },
    unmock: (specifier) => void registry.mocks.delete(registry.resolve(specifier, caller())),
    resetModules() {
      registry.loaded = new Map();
      if (load.framework === "jest") for (const mock of registry.mocks.values()) mock.made = undefined;
    },
  };
}

/** A function that returns nothing returns the whole object, so that calls can be chained. */
export function chaining(members: Record<string, Function>): object {
  const chained = Object.entries(members).map(([name, member]) => [
    name,
    (...values: unknown[]): unknown => {
      const result: unknown = member(...values);
      return result === undefined ? all : result;
    },
  ]);
  const all: object = Object.fromEntries(chained);
  return all;
}
