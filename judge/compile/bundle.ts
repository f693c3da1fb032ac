// The parts of packages that a program imports, as one script. A script is compiled once for all contexts.
import path from "node:path";
import type { BuildFailure, Plugin } from "esbuild";
import { widestReach } from "../analysis/reach.ts";
import { DECLARATION_FILE } from "../analysis/source-file.ts";
import { removeTree, writeFile } from "../files/tree.ts";
import { requireFrom } from "../installation.ts";
import type { Scratch } from "../processes/scratch.ts";
import { PACKAGE_BUNDLE, PACKAGE_PREFIX } from "../value/given.ts";
import type { Reach } from "../value/reach.ts";
import type { Packages } from "./library.ts";
import { packageOf } from "./library-imports.ts";
import { type Import, type Module, madeModule } from "./program.ts";

const MAX_KEPT_BUNDLES = 16;

export interface Bundle {
  modules: Module[];
  reach: Reach;
}

interface Request {
  specifier: string;
  /** Which of a package's builds to try first. */
  kinds: ("require-call" | "import-statement")[];
}

/** A package may have a build for `import` and one for `require`. All code gets the same, so that they share its classes. */
function requestsFor(imports: Import[]): Request[] {
  const required = imports
    .filter(({ isRequired }) => isRequired)
    .map(({ specifier }) => packageOf(specifier));
  return [...new Set(imports.map(({ specifier }) => specifier))].sort().map((specifier) => ({
    specifier,
    kinds: required.includes(packageOf(specifier))
      ? ["require-call", "import-statement"]
      : ["import-statement", "require-call"],
  }));
}

/** esbuild finds its way among the names in `folder`, and every text comes from `files`. So nothing else can get in. */
function fromMemory(requests: Request[], files: Packages["files"], folder: string): Plugin {
  return {
    name: "packages",
    setup(builder) {
      builder.onResolve({ filter: /^request:\d+$/ }, async ({ path: request }) => {
        const { specifier, kinds } = requests[Number(request.split(":")[1])]!;
        for (const kind of kinds) {
          const found = await builder.resolve(specifier, { kind, resolveDir: folder });
          if (found.errors.length === 0) return { path: found.path };
        }
        // It may be imported for its types alone, so it fails only if it is loaded.
        return { path: specifier, namespace: "absent" };
      });
      builder.onLoad({ filter: /./, namespace: "absent" }, ({ path: specifier }) => ({
        contents: `throw Object.assign(new Error("Cannot find module '${specifier}'"), { code: "MODULE_NOT_FOUND" });`,
      }));
      builder.onLoad({ filter: /./, namespace: "file" }, ({ path: file }) => {
        const contents = files.get(path.relative(folder, file).replaceAll(path.sep, "/"));
        return contents === undefined
          ? { errors: [{ text: "it imports a file that is not part of a package" }] }
          : { contents, loader: "default" };
      });
    },
  };
}

let buildsUnderWay = 0;

/** A text says why there is no script. */
async function build(
  requests: Request[],
  { files }: Packages,
  scratch: Scratch,
): Promise<{ code: string } | string> {
  const esbuild: typeof import("esbuild") = requireFrom("esbuild")("esbuild");
  const folder = scratch.newFolder();
  buildsUnderWay++;
  try {
    for (const [name, text] of files)
      if (!DECLARATION_FILE.test(name))
        writeFile(path.join(folder, name), name.endsWith("/package.json") ? text : "");
    const loaders = requests.map((_, index) => `() => require("request:${index}")`);
    const { outputFiles } = await esbuild.build({
      stdin: { contents: `module.exports = [${loaders}];`, resolveDir: folder },
      absWorkingDir: folder,
      plugins: [fromMemory(requests, files, folder)],
      bundle: true,
      write: false,
      platform: "node",
      format: "cjs",
      target: `node${process.versions.node}`,
      supported: { "dynamic-import": false },
      define: { "import.meta.url": `"file://${PACKAGE_BUNDLE}"` },
      preserveSymlinks: true,
      tsconfigRaw: {},
      keepNames: true,
      minifyWhitespace: true,
      legalComments: "none",
      logLevel: "silent",
    });
    return { code: outputFiles[0]!.text };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    return first.location ? `${first.location.file}:${first.location.line}: ${first.text}` : first.text;
  } finally {
    if (--buildsUnderWay === 0) await esbuild.stop();
    removeTree(folder);
  }
}

async function makeBundle(
  requests: Request[],
  packages: Packages,
  scratch: Scratch,
): Promise<Bundle | string> {
  const built = await build(requests, packages, scratch);
  if (typeof built === "string") return built;
  const parts = requests.map(({ specifier }, index) =>
    madeModule(
      PACKAGE_PREFIX + specifier,
      "package",
      `module.exports = require("${PACKAGE_BUNDLE}")[${index}]();`,
      [{ specifier: PACKAGE_BUNDLE, target: PACKAGE_BUNDLE, isRequired: true }],
    ),
  );
  return {
    modules: [...parts, madeModule(PACKAGE_BUNDLE, "package", built.code, [])],
    reach: widestReach(built.code),
  };
}

/** Most of a class imports the same parts. */
const bundles = new WeakMap<Packages, Map<string, Promise<Bundle | string>>>();

/** A module for each of these imports, and the script behind them. A text says why that cannot be made. */
export function bundleFor(imports: Import[], packages: Packages, scratch: Scratch): Promise<Bundle | string> {
  const requests = requestsFor(imports);
  const key = JSON.stringify(requests);
  const known = bundles.get(packages) ?? new Map<string, Promise<Bundle | string>>();
  bundles.set(packages, known);
  if (!known.has(key)) {
    if (known.size === MAX_KEPT_BUNDLES) known.delete(known.keys().next().value!);
    const making = makeBundle(requests, packages, scratch);
    known.set(key, making);
    making.catch(() => known.delete(key));
  }
  return known.get(key)!;
}
