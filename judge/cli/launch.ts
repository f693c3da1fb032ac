// The `judge` command. Compiling the bundle would be a large part of a run, so the build saves V8's work.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { isCacheOfThisBinary, readCodeCache, writeCodeCache } from "../files/code-cache.ts";
import { exitOnUnfitNode } from "../files/node-version.ts";

exitOnUnfitNode();

const bundle = path.join(__dirname, "cli.cjs");
const cache = path.join(__dirname, "cli.cache");
const source = fs.readFileSync(bundle);

const script = new vm.Script(source.toString("latin1"), {
  filename: bundle,
  cachedData: isCacheOfThisBinary(cache) ? readCodeCache(cache, source) : undefined,
});
if (process.env.JUDGE_WRITE_CODE_CACHE)
  process.on("exit", () => writeCodeCache(cache, source, script.createCachedData()));
script.runInThisContext()(require, bundle);
