// Modules that an exercise gives have names that start with a slash, which no file of a hand-in has.

/** It has no code. Its imports are those of the plan's cases. */
export const PLAN_MODULE = "/testplan";

/** Followed by what was imported, such as `zod/mini`. */
export const PACKAGE_PREFIX = "/node_modules/";

/** The code of all the packages that a program reaches. */
export const PACKAGE_BUNDLE = "/packages";

/** Followed by the path of a style sheet or an image that code imports, as it can with a bundler. */
export const ASSET_PREFIX = "/asset/";

/** Whether a module is the teacher's or a package's. */
export function isGiven(name: string): boolean {
  return name.startsWith("/");
}
