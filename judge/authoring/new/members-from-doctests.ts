import type { Kept } from "../../import/doctest/translate.ts";
import { cast } from "../../python/casts.ts";
import { type Call, type Expression, childrenOf, isBuiltIn } from "../../value/expression.ts";
import { camelCase } from "../../value/names.ts";
import { NONE } from "../../value/value.ts";
import { type StarterMember, type Source, isMember, memberOf } from "./members.ts";

/** An example that prints an object shows that its class needs a `toString`. */
function noteToString({ members }: StarterMember): void {
  Object.assign(memberOf(members, "toString"), { calls: 1, results: ["string"] });
}

/** Works out from the doctests what the student has to declare. */
export function inferFromDoctests(examples: Kept[]): StarterMember[] {
  const top = new Map<string, StarterMember>();
  const variables = new Map<string, Source | undefined>();

  function noteArguments(member: StarterMember, { positional, named }: Call): void {
    member.calls++;
    positional.forEach((part, index) => {
      const parameter = (member.parameters[index] ??= { seen: [] });
      if (part.kind === "name") parameter.name ??= camelCase(part.name.replace(/[_\d]+$/, "") || part.name);
      parameter.seen.push(sourceOf(part) ?? "unknown");
    });
    for (const [written, part] of named) {
      const name = camelCase(written);
      const known = member.parameters.find((own) => own.isNamed && own.name === name);
      const parameter = known ??
        member.parameters.slice(positional.length).find((own) => !own.isNamed) ?? { seen: [] };
      if (!member.parameters.includes(parameter)) member.parameters.push(parameter);
      Object.assign(parameter, { name, isNamed: true }).seen.push(sourceOf(part) ?? "unknown");
    }
  }

  function sourceOfCall(call: Call): Source | undefined {
    const { callee, positional } = call;
    if (callee.kind !== "name" || !isBuiltIn(callee.name)) {
      const member = sourceOf(callee);
      if (isMember(member)) noteArguments(member, call);
      return member;
    }
    const [first] = positional.map(sourceOf);
    if (
      isMember(first) &&
      /^(print|str)$/.test(callee.name) &&
      /^\p{Lu}/u.test(first.name) &&
      first.results.length === 0
    ) {
      noteToString(first);
    }
    return positional.every((part) => part.kind === "literal")
      ? cast(callee.name, positional[0]?.literal)
      : undefined;
  }

  function sourceOf(part: Expression): Source | undefined {
    if (part.kind === "literal") return part.literal;
    if (part.kind === "call") return sourceOfCall(part);
    if (part.kind === "name")
      return variables.has(part.name) ? variables.get(part.name) : memberOf(top, camelCase(part.name));
    const inner = childrenOf(part).map(sourceOf);
    if (part.kind === "attribute")
      return isMember(inner[0]) ? memberOf(inner[0].members, camelCase(part.name)) : undefined;
    return part.kind === "list" ? "unknown[]" : undefined;
  }

  for (const { statement, expectation } of examples) {
    const { target, value } = statement;
    const source = sourceOf(value);
    if (target?.kind === "name") variables.set(target.name, source);
    if (target || !isMember(source) || expectation.exception) continue;
    if (!expectation.viaString) source.results.push(expectation.value ?? NONE);
    else if (/^\p{Lu}/u.test(source.name)) noteToString(source);
  }
  return [...top.values()].filter(
    ({ name, calls }) => calls > 0 || !/^(int|str|float|bool|list|tuple|set|dict|len)$/.test(name),
  );
}
