// Writes dist/. Run from the package's root, by `npm run build`.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { DEFAULT_MEMORY_LIMIT, v8Flags } from "../sandbox/v8-flags.ts";
import { bundleOxc, leanYaml, setAside, sharedBuiltIns } from "./plugins.ts";

const PLUGINS = [bundleOxc, leanYaml, sharedBuiltIns];
const RARELY_USED = ["execa", "parse5"];

const COMMON: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  logLevel: "error",
  plugins: PLUGINS,
  legalComments: "eof",
};

/** What lets an ES module's code run as CommonJS. */
const AS_COMMONJS: BuildOptions = {
  define: { "import.meta.url": "importMetaUrl" },
  banner: { js: '"use strict";const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
};

function bundle(entry: string, name: string, options: BuildOptions = {}): Promise<unknown> {
  return build({ ...COMMON, entryPoints: [entry], outfile: `dist/${name}`, ...options });
}

async function bundleChild(): Promise<void> {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ["judge/sandbox/child/main.ts"],
    write: false,
    minifyWhitespace: true,
    banner: { js: '"use strict";' },
  });
  await bundle("judge/sandbox/child/boot.ts", "child.cjs", {
    define: { RUNNER_SOURCE: JSON.stringify(`(function (HOST, require) {${outputFiles[0]!.text}\n})`) },
  });
}

/** The launcher reads the bundle as Latin-1, which is quickest. esbuild escapes all else but regular expressions. */
function escapeToAscii(file: string): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/[^\0-\x7f]/g, escape));
}

function node(args: string[], env: Record<string, string> = {}): number | null {
  return spawnSync(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "inherit"],
  }).status;
}

fs.rmSync("dist", { recursive: true, force: true });
await Promise.all([
  bundleChild(),
  bundle("judge/cli/launch.ts", "judge.cjs", { banner: { js: "#!/usr/bin/env node" } }),
  bundle("judge/cli/main.ts", "cli.cjs", {
    ...AS_COMMONJS,
    plugins: [...PLUGINS, setAside(RARELY_USED)],
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    minifySyntax: true,
  }),
  ...RARELY_USED.map((name) => bundle(name, `${name}.cjs`, AS_COMMONJS)),
  bundle("judge/submission/analyser-main.ts", "analyser.cjs", AS_COMMONJS),
  bundle("judge/engine/generator-main.ts", "generator-driver.cjs", { external: ["fast-check"] }),
  bundle("fast-check", "fast-check.cjs", { minify: true }),
  bundle("judge/index.ts", "index.js", {
    format: "esm",

    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  }),
]);
escapeToAscii("dist/cli.cjs");
fs.chmodSync("dist/judge.cjs", 0o755);

const declarations = [
  "--noEmit",
  "false",
  "--declaration",
  "--emitDeclarationOnly",
  "--noCheck",
  "--rootDir",
  ".",
  "--outDir",
  "dist/types",
];
if (node(["node_modules/typescript/bin/tsc", ...declarations]) !== 0)
  throw new Error("the type declarations were not written");

if (node([...v8Flags(DEFAULT_MEMORY_LIMIT), "dist/child.cjs"], { JUDGE_WRITE_CODE_CACHE: "1" }) !== 0)
  throw new Error("the child's code cache was not written");

// One real grading tells V8 which functions are worth caching.
node(["dist/judge.cjs", "grade", "exercises/faro-shuffle", "exercises/faro-shuffle/starter.ts"], {
  JUDGE_WRITE_CODE_CACHE: "1",
});
