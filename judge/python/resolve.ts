import { type Expression, type Statement, mapChildren } from "../value/expression.ts";
import { withPlainObjects } from "../value/value.ts";
import { literal } from "./parse.ts";

export interface NameOptions {
  /** The name that stands for the submission, as in `submission.f()`. */
  namespace: string;
  dictionaries: "map" | "object";
}

/** Applies what the testplan says about its expressions: the namespace and the form of dicts. */
export function resolveStatement(
  { target, value }: Statement,
  { namespace, dictionaries }: NameOptions,
): Statement {
  const isNamespace = (part: Expression): boolean =>
    part.kind === "name" && (part.name === namespace || part.name === "submission");

  function resolve(part: Expression): Expression {
    if (part.kind === "literal")
      return dictionaries === "object" ? literal(withPlainObjects(part.literal)) : part;
    if (part.kind === "attribute" && isNamespace(part.owner))
      return { kind: "name", name: part.name, ofSubmission: true };
    return mapChildren(part.kind === "dict" ? { ...part, form: dictionaries } : part, resolve);
  }

  return { target: target && resolve(target), value: resolve(value) };
}

/** The variables that assigning to `target` creates or replaces. */
export function assignedNames(target: Expression | undefined): string[] {
  if (target?.kind === "list") return target.items.flatMap(assignedNames);
  return target?.kind === "name" ? [target.name] : [];
}
