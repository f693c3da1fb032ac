import { type Call, type Expression, type Statement, isBuiltIn } from "../value/expression.ts";
import { withPlainObjects } from "../value/value.ts";
import { castArgument } from "./casts.ts";
import { literal, literalsOf } from "./parse.ts";

export interface Dialect {
  /** The name that stands for the submission, as in `submission.f()`. */
  namespace: string;
  dictionaries: "map" | "object";
}

/** Applies what the testplan says about its expressions: the namespace, casts and the form of dicts. */
export function resolveStatement(statement: Statement, { namespace, dictionaries }: Dialect): Statement {
  function resolveCall(call: Call, isOutermost: boolean): Expression {
    const { callee, positional, named } = call;
    const values = literalsOf(positional);
    // An outermost `text("a")` would test nothing as a cast, so it is the student's function.
    const mayCast = callee.kind === "name" && !isBuiltIn(callee.name) && !isOutermost && named.length === 0;
    const cast = mayCast && values && values.length < 2 ? castArgument(callee.name, values[0]) : undefined;
    return {
      kind: "call",
      cast: cast && resolve(literal(cast)),
      callee: resolve(callee),
      positional: positional.map(resolve),
      named: named.map(([name, value]) => [name, resolve(value)]),
    };
  }

  function resolve(part: Expression): Expression {
    switch (part.kind) {
      case "literal":
        return dictionaries === "object" ? literal(withPlainObjects(part.literal)) : part;
      case "name":
        return part;
      case "list":
      case "set":
        return { ...part, items: part.items.map(resolve) };
      case "dict":
        return {
          ...part,
          form: dictionaries,
          entries: part.entries.map(([key, value]) => [resolve(key), resolve(value)]),
        };
      case "attribute":
        if (part.owner.kind === "name" && [namespace, "submission"].includes(part.owner.name)) {
          return { kind: "name", name: part.name, ofSubmission: true };
        }
        return { ...part, owner: resolve(part.owner) };
      case "index":
        return { ...part, owner: resolve(part.owner), index: resolve(part.index) };
      case "slice":
        return { ...part, owner: resolve(part.owner), bounds: part.bounds.map(resolve) };
      case "call":
        return resolveCall(part, false);
      case "unary":
        return { ...part, operand: resolve(part.operand) };
      case "binary":
        return { ...part, left: resolve(part.left), right: resolve(part.right) };
      case "compare":
        return { ...part, operands: part.operands.map(resolve) };
    }
  }

  const { target, value } = statement;
  if (target) return { target: resolve(target), value: resolve(value) };
  return { value: value.kind === "call" ? resolveCall(value, true) : resolve(value) };
}

/** The variables that assigning to `target` creates or replaces. */
export function assignedNames(target: Expression | undefined): string[] {
  if (target?.kind === "list") return target.items.flatMap(assignedNames);
  return target?.kind === "name" ? [target.name] : [];
}
