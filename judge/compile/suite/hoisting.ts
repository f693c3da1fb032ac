// `jest.mock` and its kin run before the imports. Each becomes a function in its place, so that no line moves.
import type { NodePath } from "../../analysis/scopes.ts";
import { type Splice, insert } from "../../analysis/splice.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { blank } from "./es-module.ts";

export const MOCKER = /^(jest|vi|vitest)$/;
const HOISTED = /^(mock|unmock|hoisted)$/;

export interface Hoisting {
  splices: Splice[];
  /** Calls those of the top level. */
  prologue: string;
  calls: Node[];
}

function isMockerCall(node: Node): boolean {
  const call = node.type === "AwaitExpression" ? node.argument : node;
  if (call.type !== "CallExpression" || call.callee.type !== "MemberExpression") return false;
  const { object } = call.callee;
  return object.type === "Identifier" && MOCKER.test(object.name) && HOISTED.test(keyName(call.callee) ?? "");
}

function hoistingIn(body: Node[], text: string): Hoisting {
  const result: Hoisting = { splices: [], prologue: "", calls: [] };
  for (const node of body) {
    const [declared] =
      node.type === "VariableDeclaration" && node.declarations.length === 1 ? node.declarations : [];
    const call = node.type === "ExpressionStatement" ? node.expression : declared?.init;
    if (!call || !isMockerCall(call)) continue;
    const awaits = call.type === "AwaitExpression";
    const name = `$hoisted${node.start}`;
    const head = `;${awaits ? "async " : ""}function ${name}() { return (`;
    result.splices.push(
      declared ? blank({ start: node.start, end: call.start }, text, head) : insert(node.start, head),
      insert(call.end, ")}"),
    );
    const target = declared
      ? `var ${text.slice(declared.id.start, declared.id.end).replace(/\s+/g, " ")} = `
      : "";
    result.prologue += `${target}${awaits ? "await " : ""}${name}();`;
    result.calls.push(call);
  }
  return result;
}

/** In a block, they go to the top of that block. */
export function hoisting(paths: NodePath[], text: string): Hoisting {
  const result: Hoisting = { splices: [], prologue: "", calls: [] };
  for (const { node } of paths) {
    if (node.type !== "Program" && node.type !== "BlockStatement") continue;
    const body = (node.body as Node[]).filter((own) => !("directive" in own && own.directive));
    const { splices, prologue, calls } = hoistingIn(body, text);
    if (node.type === "Program") Object.assign(result, { prologue, calls });
    else if (prologue) result.splices.push(insert(body[0]!.start, `;${prologue}`));
    result.splices.push(...splices);
  }
  return result;
}
