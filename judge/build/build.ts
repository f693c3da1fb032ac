// Writes dist/. Run from the package's root, by `npm run build`.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { type BuildOptions, type BuildResult, type Metafile, build } from "esbuild";
import { BUNDLES } from "../cli/bundles.ts";
import { exitOnUnfitNode } from "../files/node-version.ts";
import { DEFAULT_MEMORY_LIMIT } from "../processes/memory.ts";
import { v8Flags } from "../processes/v8-flags.ts";
import { CHILD_FOLDER, READLINE_SYNC_FILE } from "../sandbox/protocol.ts";
import { PAGE } from "../value/environment.ts";
import { writeChildCache } from "./child-cache.ts";
import { digestOfBundles } from "./digest.ts";
import { thirdPartyNotices } from "./notices.ts";
import { bundleOxc, leanYaml, noSettingsFiles, onlyCommands, setAside, sharedBuiltIns } from "./plugins.ts";
import { suiteBundles } from "./suite-bundles.ts";

/** Only text that is not UTF-8 needs these, so all bundles share one copy. */
const DECODERS = ["jschardet", "iconv-lite"];
const PLUGINS = [bundleOxc, leanYaml, noSettingsFiles, sharedBuiltIns, setAside(DECODERS)];
const RARELY_USED = ["execa", "yauzl", "parse5"];
const CACHE_WRITER = "node_modules/.cache/suite-caches.cjs";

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

const FOR_BROWSERS: BuildOptions = { platform: "browser", target: "es2021", format: "iife", minify: true };

const metafiles: Metafile[] = [];

/** Every bundle goes through here, so that the notices cover all of them. */
async function compile(options: BuildOptions): Promise<BuildResult> {
  const result = await build({ ...COMMON, ...options, metafile: true });
  metafiles.push(result.metafile);
  return result;
}

function bundle(entry: string, name: string, options: BuildOptions = {}): Promise<unknown> {
  return compile({ entryPoints: [entry], outfile: `dist/${name}`, ...options });
}

async function bundleChild(): Promise<void> {
  const { outputFiles } = await compile({
    entryPoints: ["judge/sandbox/child/main.ts"],
    write: false,
    minify: true,
    banner: { js: '"use strict";' },
  });
  await bundle("judge/sandbox/child/boot.ts", `${CHILD_FOLDER}/child.cjs`, {
    define: { RUNNER_SOURCE: JSON.stringify(`(function (HOST, require) {${outputFiles![0]!.text}\n})`) },
  });
}

/** The library's entry checks Node first. An old Node would fail on a static import before that check ran. */
async function bundleLibrary(): Promise<void> {
  await bundle("judge/index.ts", "library.cjs", AS_COMMONJS);
  const names = Object.keys(createRequire(import.meta.url)(path.resolve("dist/library.cjs")));
  const contents = `
    import { createRequire } from "node:module";
    import { throwOnUnfitNode } from "./judge/files/node-version.ts";
    throwOnUnfitNode();
    export const { ${names.join(", ")} } = createRequire(import.meta.url)("./library.cjs");`;
  await compile({
    stdin: { contents, resolveDir: "." },
    outfile: "dist/index.js",
    format: "esm",
    target: "node12.20",
  });
}

/** A bundle is read as Latin-1, which is quickest. esbuild escapes all other characters, except in regular expressions. */
function readAsAscii(file: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return fs.readFileSync(file, "utf8").replace(/[^\0-\x7f]/g, escape);
}

/** Makes the bundle one function, so that the launcher need not copy the text to wrap it. */
function fitForLauncher(file: string): void {
  // esbuild names each module's function after its path, and V8 makes a class of object for each such name.
  const code = readAsAscii(file).replace(/(?<=__esm\(\{)"[^"]+"(?=\()/g, "load");
  fs.writeFileSync(file, `(function (require, __filename) {${code}\n})`);
}

async function bundleForSuites(options: BuildOptions): Promise<void> {
  await compile(options);
  fs.writeFileSync(options.outfile!, readAsAscii(options.outfile!));
}

async function bundleCommand(name: string, modules: string[]): Promise<void> {
  await bundle("judge/cli/main.ts", `${name}.cjs`, {
    ...AS_COMMONJS,
    plugins: [...PLUGINS, setAside([...RARELY_USED, "../../diagnosis/diagnose.ts"]), onlyCommands(modules)],
    external: ["libsql", "pg-native"],
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    minifySyntax: true,
  });
  fitForLauncher(`dist/${name}.cjs`);
}

function node(args: string[]): number | null {
  return spawnSync(process.execPath, args, {
    stdio: ["ignore", "ignore", "inherit"],
  }).status;
}

exitOnUnfitNode();
fs.rmSync("dist", { recursive: true, force: true });
await Promise.all([
  bundleChild(),
  ...suiteBundles().map(bundleForSuites),
  compile({ entryPoints: ["judge/build/suite-caches.ts"], outfile: CACHE_WRITER }),
  // An old Node must get as far as the check of its version.
  bundle("judge/cli/launch.ts", "judge.cjs", { target: "node10", banner: { js: "#!/usr/bin/env node" } }),
  ...Object.entries(BUNDLES).map(([name, { modules }]) => bundleCommand(name, modules)),
  ...RARELY_USED.map((name) => bundle(name, `${name}.cjs`, AS_COMMONJS)),
  ...DECODERS.map((name) => bundle(name, `${name}.cjs`, { ...AS_COMMONJS, plugins: [] })),
  bundle("judge/compile/analyser-main.ts", "analyser.cjs", AS_COMMONJS),
  bundle("judge/engine/generated/generator-main.ts", "generator-driver.cjs", { external: ["fast-check"] }),
  bundle("node_modules/readline-sync/lib/readline-sync.js", `${CHILD_FOLDER}/${READLINE_SYNC_FILE}`, {
    bundle: false,
    plugins: [],
    format: undefined,
  }),
  bundle("judge/diagnosis/diagnose.ts", "diagnose.cjs", {
    ...AS_COMMONJS,
    plugins: [...PLUGINS, setAside(RARELY_USED)],
    minifyWhitespace: true,
  }),
  // It then times itself with `Date`, and Node need not load `performance`.
  bundle("fast-check", "fast-check.cjs", { minify: true, define: { performance: "undefined" } }),
  bundleLibrary(),
  bundle("judge/site/jobs/process-main.ts", "site-grader.cjs", AS_COMMONJS),
  ...["page", "editor"].map((name) =>
    bundle(`judge/site/browser/${name}.ts`, `site-${name}.js`, FOR_BROWSERS),
  ),
  bundle("judge/site/browser/frame/main.ts", "site-frame.js", FOR_BROWSERS),
]);
fs.cpSync("judge/engine/checks/python/driver", "dist/python", {
  recursive: true,
  filter: (file) => path.basename(file) !== "__pycache__",
});
fs.cpSync("node_modules/expect-type/dist", "dist/expect-type", {
  recursive: true,
  filter: (file) => !file.endsWith(".js"),
});
fs.copyFileSync("node_modules/expect-type/LICENSE", "dist/expect-type/LICENSE");
fs.chmodSync("dist/judge.cjs", 0o755);
fs.writeFileSync("dist/bundles.sha256", `${digestOfBundles("dist")}\n`);
fs.writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(metafiles, process.cwd()));
// The pack for Dodona holds only dist/.
fs.copyFileSync("LICENSE", "dist/LICENSE");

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

await writeChildCache();
if (
  node([...v8Flags(DEFAULT_MEMORY_LIMIT), CACHE_WRITER]) !== 0 ||
  node([...v8Flags(DEFAULT_MEMORY_LIMIT + PAGE.ownMegabytes), CACHE_WRITER, "--pages"]) !== 0
)
  throw new Error("the suites' code caches were not written");

// Real runs tell V8 which functions are worth caching. Each adds to its bundle's cache.
const EXAMPLE = "exercises/faro-shuffle";
const results = fs.mkdtempSync(path.join(os.tmpdir(), "judge-build-"));
for (const args of [
  ["verify", EXAMPLE],
  ["batch", EXAMPLE, `${EXAMPLE}/mistakes`, "--out", results],
  ["grade", EXAMPLE, `${EXAMPLE}/starter.ts`],
  ["grade", "exercises/word-grid", "exercises/word-grid/solution.ts"],
])
  // Their warnings, such as that bubblewrap is missing, are not about the build.
  spawnSync(process.execPath, ["dist/judge.cjs", ...args], {
    env: { ...process.env, JUDGE_WRITE_CODE_CACHE: "1" },
    stdio: "ignore",
  });
fs.rmSync(results, { recursive: true });
