// The child's entry. The submission gets Node's own realm, so it behaves as it does anywhere.
// Our code gets a second realm, where nothing that the submission does to the built-ins can reach it.
import vm from "node:vm";
import { readCodeCache, writeCodeCache } from "../../files/code-cache.ts";

/** The bundle of `main.ts` as a function, which the build puts here. */
declare const RUNNER_SOURCE: string;

const cache = __filename.replace(/cjs$/, "cache");
// The build repeats the whole text at each mention of its name.
const code = RUNNER_SOURCE;
const source = Buffer.from(code);

const script = new vm.Script(code, { filename: "judge", cachedData: readCodeCache(cache, source) });
if (process.env.JUDGE_WRITE_CODE_CACHE)
  process.on("exit", () => writeCodeCache(cache, source, script.createCachedData()));

// Node's `module` module is this constructor, and slow to load by name.
const load = (name: string): unknown => (name === "node:module" ? module.constructor : require(name));
script.runInContext(vm.createContext(vm.constants.DONT_CONTEXTIFY, { codeGeneration: { strings: false } }))(
  globalThis,
  load,
);
