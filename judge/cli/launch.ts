// The `judge` command. Compiling the bundle would be a large part of a run, so the build saves V8's work.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { isCacheOfThisBinary, readCodeCache, writeCodeCache } from "../files/code-cache.ts";
import { exitOnUnfitNode } from "../files/node-version.ts";
import { bundleFor } from "./bundles.ts";

exitOnUnfitNode();

const name = bundleFor(process.argv.slice(2).find((word) => !word.startsWith("-")));
const bundle = path.join(__dirname, `${name}.cjs`);
const cache = path.join(__dirname, `${name}.cache`);
const source = fs.readFileSync(bundle);

const script = new vm.Script(source.toString("latin1"), {
  filename: bundle,
  cachedData: isCacheOfThisBinary(cache) ? readCodeCache(cache, source) : undefined,
});
if (process.env.JUDGE_WRITE_CODE_CACHE)
  process.on("exit", () => writeCodeCache(cache, source, script.createCachedData()));
script.runInThisContext()(require, bundle);
