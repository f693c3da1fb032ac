import { assignedNames } from "../python/resolve.ts";
import { type Expression, isBuiltIn, partsOf } from "../value/expression.ts";
import type { Context, Plan } from "./plan.ts";

function handsBack({ cases }: Context): boolean {
  const plainVariables = new Set<string>();
  const isPlain = (part: Expression): boolean =>
    partsOf(part).every((own) => own.kind !== "name" || plainVariables.has(own.name) || isBuiltIn(own.name));
  return cases.some(({ action }) => {
    if (action.kind !== "native" && action.kind !== "python") return false;
    // TypeScript is not read here. Only a lone call, without another inside it, is sure to pass plain data.
    if (action.kind === "native")
      return (
        cases.length > 1 || Object.values(action.code).some((code) => /\([^]*(\(|\bnew\b|=>)/.test(code))
      );
    const { target, value } = action.statement;
    const passesObject = partsOf(value).some(
      (part) =>
        part.kind === "call" &&
        !(part.callee.kind === "name" && isBuiltIn(part.callee.name)) &&
        ![...part.positional, ...part.named.map(([, own]) => own)].every(isPlain),
    );
    if (passesObject) return true;
    const names = assignedNames(target);
    const givesPlain = isPlain(value);
    for (const name of names) {
      if (givesPlain) plainVariables.add(name);
      else plainVariables.delete(name);
    }
    return target !== undefined && names.length === 0 && !givesPlain;
  });
}

/** Whether a case may pass the submission an object that the submission made itself, as `flip(Stack())` does. */
export function handsObjectsBack({ tabs }: Plan): boolean {
  return tabs.some(({ contexts }) => contexts.some(handsBack));
}
