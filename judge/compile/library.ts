// What an exercise gives code to import: the teacher's modules, and packages.
import { decodeText } from "../files/text.ts";
import type { PageFiles } from "../value/environment.ts";

export interface TeacherModule {
  /** `/support/tree.ts` or `/workdir/tree.ts`. */
  name: string;
  /** Where it was read. */
  file: string;
  content: Uint8Array;
}

export interface Packages {
  /** Those that may be imported. */
  names: string[];
  /** The code and types of those and of all that they need, by a path that starts with `node_modules/`. */
  files: Map<string, string>;
  /** The `package.json` of each, where it was read. */
  manifests: string[];
}

/** Plain data, so that it can be stored and serve on a machine without the exercise's folder. */
export interface Library {
  /** Of two with one name, the first counts. */
  modules: TeacherModule[];
  packages: Packages;
  /** The HTML and CSS in `support/`. Set if the exercise has a page. */
  pageFiles?: PageFiles["files"];
  /** The modules that only hidden cases have. Importing one compiles, and fails when it runs. */
  withheld?: string[];
}

/** As much of a library as it takes to resolve an import. */
export interface LibraryIndex {
  modules: string[];
  packages: string[];
  withheld: string[];
  hasPage: boolean;
}

export function indexOf({ modules, packages, withheld = [], pageFiles }: Library): LibraryIndex {
  return {
    modules: modules.map(({ name }) => name),
    packages: packages.names,
    withheld,
    hasPage: pageFiles !== undefined,
  };
}

export function textOfModule({ content }: TeacherModule): string | undefined {
  return decodeText(Buffer.from(content));
}

export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@(.*)\//, "$1__")}`;
}

export function isInSupport(name: string): boolean {
  return name.startsWith("/support/");
}

/** The name by which a teacher's module lies beside the entry. */
export function shortName(name: string): string {
  return name.replace(/^\/\w+\//, "");
}
