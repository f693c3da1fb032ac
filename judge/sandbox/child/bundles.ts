// The bundles that the child loads only when it needs them, so that it starts quickly without.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { readCodeCache } from "../../files/code-cache.ts";
import { SUITE_CACHE_FOLDER, SUITE_FOLDER, cacheName } from "../suite-protocol.ts";
import { Buffer, process } from "./host.ts";

const HOME = path.dirname(process.argv[1]!);
const FLAGS = Array.from(process.execArgv);
const { readFileSync } = fs;
const compiled = new Map<string, vm.Script>();
const started = new Map<string, unknown>();

// `readCodeCache` takes these for globals, and our realm has none of Node's.
Object.assign(globalThis, { Buffer, process });

export function compileBundle(name: string): vm.Script {
  if (compiled.has(name)) return compiled.get(name)!;
  const source = readFileSync(path.join(HOME, SUITE_FOLDER, `${name}.cjs`));
  const cachedData = readCodeCache(path.join(HOME, SUITE_CACHE_FOLDER, cacheName(name, FLAGS)), source);
  compiled.set(name, new vm.Script(source.toString("latin1"), { filename: `judge/${name}`, cachedData }));
  return compiled.get(name)!;
}

/** The exports of one that runs in Node's own realm. It loads once. */
export function loadBundle<Exports>(name: string, require: (name: string) => unknown): Exports {
  if (!started.has(name))
    started.set(
      name,
      compileBundle(name).runInThisContext()(require, () => false, Object.create(null)),
    );
  return started.get(name) as Exports;
}
