import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** This file and the bundles both lie one folder below the package's root. */
export const PACKAGE_ROOT: string = path.join(fileURLToPath(import.meta.url), "..", "..");

/** A file that the build writes. */
export function builtFile(name: string): string {
  return path.join(PACKAGE_ROOT, "dist", name);
}

/** The folder of an installed package, as seen from ours or from another package's folder. */
export function packageFolder(name: string, from: string = PACKAGE_ROOT): string {
  return path.dirname(createRequire(path.join(from, "package.json")).resolve(`${name}/package.json`));
}
