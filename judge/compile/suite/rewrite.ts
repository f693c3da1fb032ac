// From JavaScript to what a suite's loader runs.
import { type NodePath, collectPaths } from "../../analysis/scopes.ts";
import { type Splice, spliced } from "../../analysis/splice.ts";
import { type Node, declaredNames, parse } from "../../analysis/syntax.ts";
import type { SuiteModule } from "../../value/suite-module.ts";
import { dynamicImports, isImported, moduleParts, nameIn, rename } from "./es-module.ts";
import { testCode } from "./test-code.ts";

export interface Unwritten {
  code: string;
  /** Undefined where only the syntax tells. */
  isModule?: boolean;
  /** Set for a test file: the names that are the framework's or the student's, whatever JavaScript has. */
  claimed?: string[];
}

export interface Rewritten extends Pick<SuiteModule, "code" | "strict" | "topLevel" | "esm"> {
  splices: Splice[];
}

/** Strict code cannot be reached through a function's `caller`. These are the things that it does in another way. */
function mindsStrictness({ node, parent }: NodePath): boolean {
  const target =
    node.type === "AssignmentExpression"
      ? node.left
      : node.type === "UpdateExpression"
        ? node.argument
        : undefined;
  return (
    (target !== undefined && target.type !== "Identifier") ||
    node.type === "ThisExpression" ||
    (node.type === "UnaryExpression" && node.operator === "delete") ||
    (node.type === "Identifier" && /^(arguments|eval)$/.test(node.name)) ||
    (node.type === "FunctionDeclaration" &&
      parent!.node.type !== "Program" &&
      !/Function/.test(parent!.parent!.node.type))
  );
}

function rewriteOne({ code, isModule, claimed }: Unwritten): Rewritten {
  const { tree, sourceType } = parse(isModule ? "file.mjs" : "file.js", code);
  const sites = new Map<Node, NodePath>();
  collectPaths(tree, "", sites);
  const paths = [...sites.values()];
  const module = sourceType === "module" ? moduleParts(tree, code) : undefined;
  const imported = module?.imported ?? new Map<string, string>();
  const own = claimed
    ? testCode(tree, code, paths, { claimed, imported })
    : {
        prologue: "",
        splices: paths.filter(isImported).map((path) => rename(path, imported.get(nameIn(path.node))!)),
      };
  const splices = [...own.splices, ...(module?.splices ?? []), ...dynamicImports(paths)];
  const rewritten = spliced(code, splices);
  const mayBeStrict = (): boolean =>
    !paths.some(mindsStrictness) && parse("file.cjs", `"use strict";${rewritten}`).errors.length === 0;
  return {
    // A script has no imports to go before, so its mocks can stand on its first line.
    code: module ? rewritten : own.prologue + rewritten,
    splices: module || !own.prologue ? splices : [{ start: 0, end: 0, text: own.prologue }, ...splices],
    strict:
      module !== undefined ||
      tree.body.some((node) => "directive" in node && node.directive === "use strict") ||
      (claimed !== undefined && mayBeStrict()),
    topLevel: [...new Set(tree.body.flatMap(declaredNames))].filter((name) => !imported.has(name)),
    esm: module && {
      prologue: module.prologue + own.prologue,
      imports: module.imports,
      isAsync: module.isAsync,
    },
  };
}

export function rewriteForSuite(files: Unwritten[]): Rewritten[] {
  return files.map(rewriteOne);
}
