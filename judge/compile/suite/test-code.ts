// What changes in the code of a test file: its free names, its uses of the student's exports, and its mocks.
import { specifierOf } from "../../analysis/imports.ts";
import { type Binding, type NodePath, isReference, lookUp } from "../../analysis/scopes.ts";
import type { Splice } from "../../analysis/splice.ts";
import { type Node, declaredNames, isClass, isFunction, keyName } from "../../analysis/syntax.ts";
import { blank, importUse, isImported, nameIn, rename } from "./es-module.ts";
import { MOCKER, hoisting } from "./hoisting.ts";
import { probesOf } from "./probes.ts";
import { followsNew, isAssignedTo, isCallee } from "./roles.ts";
import { asSloppy, isEvalCall, needsSloppy } from "./sloppy.ts";

const LOCAL_NAMES = [
  "arguments",
  "eval",
  "undefined",
  "exports",
  "require",
  "module",
  "__filename",
  "__dirname",
];

export interface TestNames {
  /** These are never JavaScript's own: the framework's, and built-ins that mean the student's. */
  claimed: string[];
  /** The code that reads each imported name. */
  imported: Map<string, string>;
  isModule: boolean;
}

/** The import that a variable holds, and the export that it takes from it. */
type Origin = [specifier: string, name?: string];

export function originOf({ origin, keys }: Binding, path: NodePath, depth = 0): Origin | undefined {
  if (!origin || depth > 20) return undefined;
  if (origin.type === "ImportDeclaration") {
    const own = origin.specifiers.find(({ local }) => local.name === nameIn(path.node));
    return own?.type === "ImportDefaultSpecifier"
      ? [origin.source.value, "default"]
      : [origin.source.value, keys[0]];
  }
  if (origin.type === "MemberExpression")
    return originOf({ origin: origin.object, keys: [keyName(origin) ?? "", ...keys] }, path, depth + 1);
  const specifier = specifierOf(origin.type === "AwaitExpression" ? origin.argument : origin);
  if (specifier !== undefined) return keys.length > 1 || keys[0] === "" ? undefined : [specifier, keys[0]];
  const earlier = origin.type === "Identifier" && keys.length <= 1 ? lookUp(origin.name, path) : undefined;
  const whole = earlier && originOf(earlier, { ...path, node: origin }, depth + 1);
  if (keys.length === 0) return whole;
  return whole && whole[1] === undefined ? [whole[0], keys[0]] : undefined;
}

/** A hook often imports into a variable that is declared outside it. Gives such variables their origin. */
function bindLateImports(paths: NodePath[]): void {
  for (const path of paths) {
    if (path.node.type !== "AssignmentExpression") continue;
    const { left, right } = path.node;
    const targets: [Node, string[]][] =
      left.type === "ObjectPattern"
        ? left.properties.flatMap((own) =>
            own.type === "Property" ? [[own.value, [keyName(own) ?? ""]]] : [],
          )
        : [[left, []]];
    for (const [target, keys] of targets) {
      const binding = target.type === "Identifier" ? lookUp(target.name, path) : undefined;
      const late = { origin: right, keys };
      if (binding && !binding.origin && originOf(late, path)) Object.assign(binding, late);
    }
  }
}

export function isFree(path: NodePath): boolean {
  if (!isReference(path) || /^(Export|Import)\w*Specifier|^ExportAll/.test(path.parent!.node.type))
    return false;
  const name = nameIn(path.node);
  const binding = lookUp(name, path);
  return !LOCAL_NAMES.includes(name) && (!binding || binding.isImplicit === true);
}

/** The arguments that tell `$use` how a value is used. Undefined where it is only declared or assigned to. */
function roleOf(path: NodePath): string | undefined {
  const { node, parent } = path;
  const owner = parent!.node;
  if (isCallee(path)) return "true";
  if (owner.type === "MemberExpression" && owner.object === node) {
    const key = keyName(owner);
    // `f?.()` is written for a function that may be absent.
    const call = parent!.parent!.node;
    const isCalled = isCallee(parent!) && !(call.type === "CallExpression" && call.optional);
    return key === undefined ? "false" : `${isCalled}, ${JSON.stringify(key)}`;
  }
  const isRead =
    /^(Call|New|Array|Binary)Expression$/.test(owner.type) || (isClass(owner) && owner.superClass === node);
  return isRead ? "false" : undefined;
}

/** A call through `$use` also keeps `$names` from becoming the `this` of the student's function. */
function used(path: NodePath, code: string, origin: Origin | undefined): string {
  const role = origin || isCallee(path) ? roleOf(path) : undefined;
  if (!role) return code;
  const call = `$use.${nameIn(path.node)}(${code}, ${JSON.stringify(origin?.filter(Boolean) ?? [])}, ${role})`;
  return followsNew(path) ? `(${call})` : call;
}

/** The name in `global.expect`, if it is one of the claimed. */
function claimedGlobal(path: NodePath, claimed: string[]): string | undefined {
  const { node } = path;
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return undefined;
  const isGlobal = /^global(This)?$/.test(node.object.name) && !lookUp(node.object.name, path);
  return isGlobal ? claimed.find((name) => name === keyName(node)) : undefined;
}

/** The code for a name that the file declares or imports. */
function declaredUse(path: NodePath, imported: TestNames["imported"]): string {
  const name = nameIn(path.node);
  const binding = lookUp(name, path);
  if (!binding || binding.isImplicit || isFunction(binding.origin) || isClass(binding.origin)) return name;
  const code = isImported(path) ? imported.get(name)! : name;
  if (code !== name && isAssignedTo(path)) return importUse(path, code);
  const origin = originOf(binding, path);
  return used(path, code, origin?.[0].startsWith(".") ? origin : undefined);
}

export function testCode(
  text: string,
  paths: NodePath[],
  { claimed, imported, isModule }: TestNames,
): { splices: Splice[]; prologue: string; mayBeStrict: boolean } {
  const { splices, prologue, calls } = hoisting(paths, text);
  const closings: Splice[] = [];
  bindLateImports(paths);
  // Sloppy code sees a function outside its block, and what `eval` declares is in no tree.
  const functions = new Set(
    paths.flatMap(({ node }) => (node.type === "FunctionDeclaration" ? declaredNames(node) : [])),
  );
  const evaluates = paths.some(isEvalCall);
  const mayBeStrict = !paths.some((path) => needsSloppy(path, functions));

  function isLookedUp(path: NodePath): boolean {
    const { start, end } = path.node;
    const name = nameIn(path.node);
    // An import of `vi` has not been loaded yet when a hoisted call runs.
    if (MOCKER.test(name) && calls.some((call) => call.start <= start && end <= call.end)) return true;
    return (
      isFree(path) && (claimed.includes(name) || !(name in globalThis || functions.has(name) || evaluates))
    );
  }

  for (const path of paths) {
    const { node, parent } = path;
    if (parent && claimedGlobal(parent, claimed)) continue;
    for (const [open, close] of [...probesOf(path), ...(mayBeStrict && !isModule ? asSloppy(path) : [])]) {
      splices.push(open);
      closings.push(close);
    }
    const global = claimedGlobal(path, claimed);
    if (global) splices.push(blank(node, text, `$names.${global}`));
    if (node.type !== "Identifier" || !isReference(path)) continue;
    const isLenient = parent!.node.type === "UnaryExpression" && parent!.node.operator === "typeof";
    const code = isLookedUp(path)
      ? used(path, `${isLenient ? "$maybe" : "$names"}.${node.name}`, undefined)
      : declaredUse(path, imported);
    if (code !== node.name) splices.push(rename(path, code));
  }
  return { splices: [...closings.reverse(), ...splices], prologue, mayBeStrict };
}
