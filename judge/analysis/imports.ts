import path from "node:path";
import { isProvided } from "../value/provided.ts";
import type { Node } from "./syntax.ts";

interface ImportFault {
  code: "foreign-import" | "missing-import";
  detail: string;
}

/** How projects name their own root in an import. */
export const ALIAS = /^([@~#]|src)\//;

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".json"];

function sourceOf(node: Node): Node | null | undefined {
  switch (node.type) {
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
    case "TSImportType":
      return node.source;
    case "TSExternalModuleReference":
      return node.expression;
    case "CallExpression":
      return node.callee.type === "Identifier" && node.callee.name === "require"
        ? node.arguments[0]
        : undefined;
    default:
      return undefined;
  }
}

/** Whether this import must be answered at once. */
export function isRequire({ type }: Node): boolean {
  return type === "CallExpression" || type === "TSExternalModuleReference";
}

/** The module that this node imports in any way, if it is spelled out. */
export function specifierOf(node: Node): string | undefined {
  const source = sourceOf(node);
  if (source?.type === "TemplateLiteral" && source.expressions.length === 0)
    return source.quasis[0]?.value.raw;
  return source?.type === "Literal" && typeof source.value === "string" ? source.value : undefined;
}

/** Gives the file that goes by a name, if there is one. */
type Finder = (name: string) => string | undefined;

/** Windows and macOS overlook capitals in a name, and macOS writes its accents in another way. */
export function finderAmong(names: string[]): Finder {
  const folded = (name: string): string => name.normalize().toLowerCase();
  return (name) => {
    const alike = names.includes(name) ? [name] : names.filter((own) => folded(own) === folded(name));
    return alike.length === 1 ? alike[0] : undefined;
  };
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** The files that an import of this path may mean, the likeliest first. */
export function candidatesFor(target: string): string[] {
  return [
    target.replace(/js(?=x?$)/, "ts"),
    target,
    target.replace(/\.js$/, ".tsx"),
    target.replace(/\.js$/, ".jsx"),
    target.replace(/\.js$/, ".d.ts"),
    ...EXTENSIONS.map((extension) => target + extension),
    ...EXTENSIONS.map((extension) => path.posix.join(target, `index${extension}`)),
  ];
}

/** One of the submission's own files, a fault, or undefined for a module of Node's. */
export function resolveImport(
  specifier: string,
  importer: string,
  find: Finder,
): string | ImportFault | undefined {
  if (isProvided(specifier)) return undefined;
  if (!isRelative(specifier)) return { code: "foreign-import", detail: specifier };
  const candidates = candidatesFor(path.posix.join(path.posix.dirname(importer), specifier));
  return candidates.map(find).find(Boolean) ?? { code: "missing-import", detail: specifier };
}
