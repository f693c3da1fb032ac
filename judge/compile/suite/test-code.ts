// What changes in the code of a test file: its free names, its uses of the student's exports, and its mocks.
import type { Program as Tree } from "oxc-parser";
import { specifierOf } from "../../analysis/imports.ts";
import { type Binding, type NodePath, isReference, lookUp } from "../../analysis/scopes.ts";
import { type Splice, insert, wrap } from "../../analysis/splice.ts";
import { type Node, declaredNames, isClass, isFunction, keyName } from "../../analysis/syntax.ts";
import { isAssertionCall } from "./assertions.ts";
import { blank, isImported, nameIn, rename } from "./es-module.ts";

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
const HOISTED = /^(mock|unmock|hoisted)$/;

export interface TestNames {
  /** These are never JavaScript's own: the framework's, and built-ins that mean the student's. */
  claimed: string[];
  /** The code that reads each imported name. */
  imported: Map<string, string>;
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
  const earlier = origin.type === "Identifier" && keys.length === 1 ? lookUp(origin.name, path) : undefined;
  const whole = earlier && originOf(earlier, { ...path, node: origin }, depth + 1);
  return whole && whole[1] === undefined ? [whole[0], keys[0]] : undefined;
}

export function isFree(path: NodePath): boolean {
  if (!isReference(path) || /^(Export|Import)\w*Specifier|^ExportAll/.test(path.parent!.node.type))
    return false;
  const name = nameIn(path.node);
  const binding = lookUp(name, path);
  return !LOCAL_NAMES.includes(name) && (!binding || binding.isImplicit === true);
}

export function isCallee({ node, parent }: NodePath): boolean {
  const owner = parent?.node;
  return (
    ((owner?.type === "CallExpression" || owner?.type === "NewExpression") && owner.callee === node) ||
    (owner?.type === "TaggedTemplateExpression" && owner.tag === node)
  );
}

function followsNew({ node, parent }: NodePath): boolean {
  if (parent?.node.type === "MemberExpression" && parent.node.object === node) return followsNew(parent);
  return parent?.node.type === "NewExpression" && parent.node.callee === node;
}

/** The arguments that tell `$use` how a value is used. Undefined where it is only declared or assigned to. */
function roleOf(path: NodePath): string | undefined {
  const { node, parent } = path;
  const owner = parent!.node;
  if (isCallee(path)) return "true";
  if (owner.type === "MemberExpression" && owner.object === node) {
    const key = keyName(owner);
    return key === undefined ? "false" : `${isCallee(parent!)}, ${JSON.stringify(key)}`;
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

function isMockerCall(node: Node | null | undefined): boolean {
  const call = node?.type === "AwaitExpression" ? node.argument : node;
  if (call?.type !== "CallExpression" || call.callee.type !== "MemberExpression") return false;
  const { object } = call.callee;
  return (
    object.type === "Identifier" &&
    /^(jest|vi|vitest)$/.test(object.name) &&
    HOISTED.test(keyName(call.callee) ?? "")
  );
}

/** `jest.mock` and its kin run before the imports. They become functions in place, which the prologue calls. */
function hoisting({ body }: Tree, text: string): { splices: Splice[]; prologue: string; moved: Node[] } {
  const result: ReturnType<typeof hoisting> = { splices: [], prologue: "", moved: [] };
  for (const [index, node] of body.entries()) {
    const [declared] =
      node.type === "VariableDeclaration" && node.declarations.length === 1 ? node.declarations : [];
    const call = node.type === "ExpressionStatement" ? node.expression : declared?.init;
    if (!call || !isMockerCall(call)) continue;
    const awaits = call.type === "AwaitExpression";
    const head = `;${awaits ? "async " : ""}function $hoisted${index}() { return (`;
    const before = { start: node.start, end: call.start };
    result.splices.push(
      declared ? blank(before, text, head) : insert(node.start, head),
      insert(call.end, ")}"),
    );
    const target = declared
      ? `var ${text.slice(declared.id.start, declared.id.end).replace(/\s+/g, " ")} = `
      : "";
    result.prologue += `${target}${awaits ? "await " : ""}$hoisted${index}();`;
    result.moved.push(call);
  }
  return result;
}

export function testCode(
  tree: Tree,
  text: string,
  paths: NodePath[],
  { claimed, imported }: TestNames,
): { splices: Splice[]; prologue: string } {
  const { splices, prologue, moved } = hoisting(tree, text);
  const closings: Splice[] = [];
  // Sloppy code sees a function outside its block, and what `eval` declares is in no tree.
  const functions = new Set(
    paths.flatMap(({ node }) => (node.type === "FunctionDeclaration" ? declaredNames(node) : [])),
  );
  const evaluates = paths.some(
    (path) => path.node.type === "Identifier" && path.node.name === "eval" && isCallee(path),
  );
  const isLookedUp = (name: string): boolean =>
    claimed.includes(name) || !(name in globalThis || functions.has(name) || evaluates);
  const rewritten = new Set<Node>();

  for (const path of paths) {
    const { node, parent } = path;
    const last = isAssertionCall(node) ? node.arguments.at(-1) : undefined;
    if (last && last.type !== "SpreadElement") {
      const isSubject =
        isAssertionCall(node) && node.callee.type === "Identifier" && /^expect/.test(node.callee.name);
      const [open, close] = wrap(
        isSubject && node.arguments[0]!.type !== "SpreadElement" ? node.arguments[0]! : last,
        isSubject ? "$judge.subject((" : "$judge.guard((",
        "))",
      );
      splices.push(open!);
      closings.unshift(close!);
    }
    if (
      node.type === "MemberExpression" &&
      node.object.type === "Identifier" &&
      /^global(This)?$/.test(node.object.name)
    ) {
      const key = keyName(node);
      if (key === undefined || !claimed.includes(key) || lookUp(node.object.name, path)) continue;
      splices.push(blank(node, text, `$names.${key}`));
      rewritten.add(node.object);
    }
    if (node.type !== "Identifier" || rewritten.has(node) || !isReference(path)) continue;
    const { name } = node;
    const isHoistedMocker =
      /^(jest|vi|vitest)$/.test(name) &&
      moved.some(({ start, end }) => start <= node.start && node.end <= end);
    if (isHoistedMocker || (isFree(path) && isLookedUp(name))) {
      const isLenient = parent!.node.type === "UnaryExpression" && parent!.node.operator === "typeof";
      splices.push(rename(path, used(path, `${isLenient ? "$maybe" : "$names"}.${name}`, undefined)));
      continue;
    }
    const binding = lookUp(name, path);
    if (!binding || binding.isImplicit || isFunction(binding.origin) || isClass(binding.origin)) continue;
    const origin = originOf(binding, path);
    const code = used(
      path,
      isImported(path) ? imported.get(name)! : name,
      origin?.[0].startsWith(".") ? origin : undefined,
    );
    if (code !== name) splices.push(rename(path, code));
  }
  return { splices: [...closings, ...splices], prologue };
}
