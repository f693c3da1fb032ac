// From JavaScript to what a suite's loader runs.
import { type NodePath, collectPaths } from "../../analysis/scopes.ts";
import { type Splice, spliced } from "../../analysis/splice.ts";
import { type Node, declaredNames, parse } from "../../analysis/syntax.ts";
import type { SuiteModule } from "../../value/suite-module.ts";
import { mayReplaceBuiltIn } from "./built-in-access.ts";
import { dynamicImports, importUse, isImported, moduleParts, nameIn, rename } from "./es-module.ts";
import { asksForStrict } from "./sloppy.ts";
import { testCode } from "./test-code.ts";

export interface Unwritten {
  code: string;
  /** Undefined where only the syntax tells. */
  isModule?: boolean;
  /** Set for a test file: the names that are the framework's or the student's, whatever JavaScript has. */
  claimed?: string[];
}

export interface Rewritten extends Pick<
  SuiteModule,
  "code" | "strict" | "topLevel" | "esm" | "mayReplaceBuiltIn"
> {
  splices: Splice[];
}

function rewriteOne({ code, isModule, claimed }: Unwritten): Rewritten {
  const { tree, sourceType } = parse(isModule ? "file.mjs" : "file.js", code);
  const sites = new Map<Node, NodePath>();
  collectPaths(tree, "", sites);
  const paths = [...sites.values()];
  const module = sourceType === "module" ? moduleParts(tree, code) : undefined;
  const imported = module?.imported ?? new Map<string, string>();
  const renamed = (path: NodePath): Splice => rename(path, importUse(path, imported.get(nameIn(path.node))!));
  const own = claimed
    ? testCode(code, paths, { claimed, imported, isModule: module !== undefined })
    : { prologue: "", splices: paths.filter(isImported).map(renamed), mayBeStrict: false };
  const splices = [...own.splices, ...(module?.splices ?? []), ...dynamicImports(paths)];
  const rewritten = spliced(code, splices);
  return {
    // A script has no imports to go before, so its mocks can stand on its first line.
    code: module ? rewritten : own.prologue + rewritten,
    splices: module || !own.prologue ? splices : [{ start: 0, end: 0, text: own.prologue }, ...splices],
    strict:
      module !== undefined ||
      asksForStrict(tree) ||
      (own.mayBeStrict && parse("file.cjs", `"use strict";${rewritten}`).errors.length === 0),
    topLevel: [...new Set(tree.body.flatMap(declaredNames))].filter((name) => !imported.has(name)),
    esm: module && {
      prologue: module.prologue + own.prologue,
      imports: module.imports,
      isAsync: module.isAsync,
    },
    mayReplaceBuiltIn: mayReplaceBuiltIn(paths),
  };
}

export function rewriteForSuite(files: Unwritten[]): Rewritten[] {
  return files.map(rewriteOne);
}
