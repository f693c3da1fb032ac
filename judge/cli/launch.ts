// The `judge` command. Compiling the bundle would be a large part of a run, so the build saves V8's work.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

const bundle = path.join(__dirname, "cli.cjs");
const cache = path.join(__dirname, "cli.cache");

// V8 ignores a cache that another version of it wrote.
const script = new vm.Script(`(function (require, __filename) {${fs.readFileSync(bundle, "latin1")}\n})`, {
  filename: bundle,
  cachedData: fs.existsSync(cache) ? fs.readFileSync(cache) : undefined,
});
if (process.env.JUDGE_WRITE_CODE_CACHE)
  process.on("exit", () => fs.writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, bundle);
