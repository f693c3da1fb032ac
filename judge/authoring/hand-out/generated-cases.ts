// A generator's samples as ordinary cases, which judge a submission as the generator does.
import { isDeepStrictEqual } from "node:util";
import type { Sample } from "../../engine/run/results.ts";
import { toTypeScript } from "../../import/typescript-text.ts";
import type { Generator } from "../../plan/plan.ts";
import { bareNode, keysNode, textNode } from "../../plan/write-yaml.ts";
import type { YamlNode } from "../../plan/yaml.ts";
import { TYPE_NAMES } from "../../python/casts.ts";
import { toPython } from "../../python/from-value.ts";
import { literalsOf, parseStatement } from "../../python/parse.ts";
import { resolveStatement } from "../../python/resolve.ts";
import { PythonError } from "../../python/tokens.ts";
import { isBuiltIn } from "../../value/expression.ts";
import { type Value, holds, identity, mapValue } from "../../value/value.ts";
import { toWire } from "../../value/wire.ts";
import { valueNode } from "../value-node.ts";

export interface CaseQuota {
  cases: number;
  characters: number;
}

/** Undefined where Python's notation would pass anything else than these very values. */
function pythonCall(
  { function: name, config: { dictionaries } }: Generator,
  values: Value[],
): string | undefined {
  const callee = isBuiltIn(name) || TYPE_NAMES.includes(name) ? `submission.${name}` : name;
  const withoutForm = (part: Value): Value => (part.kind === "dict" ? { ...part, form: undefined } : part);
  const call = `${callee}(${values.map((value) => toPython(mapValue(value, withoutForm))).join(", ")})`;
  try {
    const { value } = resolveStatement(parseStatement(call), { namespace: "submission", dictionaries });
    const read = value.kind === "call" ? literalsOf(value.positional) : undefined;
    return read && isDeepStrictEqual(read.map(toWire), values.map(toWire)) ? call : undefined;
  } catch (error) {
    if (error instanceof PythonError) return undefined;
    throw error;
  }
}

/** A testplan's sets and dicts are Python's, where two equal lists are one member. */
function hasEqualMembers(value: Value): boolean {
  const members =
    value.kind === "set" ? value.items : value.kind === "dict" ? value.entries.map(([key]) => key) : [];
  return new Set(members.map(identity)).size < members.length;
}

/** Nearly equal parts with few decimals, which add up to the whole. */
function shares(whole: number, count: number): number[] {
  const decimals = Math.min(12, Math.max(0, 1 - Math.floor(Math.log10(whole / count))));
  const upTo = (part: number): number =>
    part === count ? whole : Number(((whole * part) / count).toFixed(decimals));
  return Array.from({ length: count }, (_, index) =>
    Number(Math.max(0, upTo(index + 1) - upTo(index)).toFixed(decimals + 10)),
  );
}

/** Each different sample that can be written and has room. Together they are worth what the generator was. */
export function generatedCases(
  generator: Generator,
  samples: Sample[],
  isNative: boolean,
  room: CaseQuota,
): { cases: YamlNode[]; leftOut: number } {
  const distinct = new Map(samples.map((sample) => [JSON.stringify(sample.arguments.map(toWire)), sample]));
  const kept: Record<string, YamlNode>[] = [];
  let characters = 0;
  for (const { arguments: values, expected } of distinct.values()) {
    const python = isNative ? undefined : pythonCall(generator, values);
    const code = textNode(python ?? `${generator.function}(${values.map(toTypeScript).join(", ")})`);
    const expression = python || isNative ? code : keysNode({ typescript: code });
    const answer = valueNode(expected, isNative);
    const length = expression.characters + answer.characters + 2 * answer.size;
    if (
      holds(expected, hasEqualMembers) ||
      kept.length >= room.cases ||
      characters + length > room.characters
    )
      continue;
    characters += length;
    kept.push({ expression, return: answer, generated: bareNode("true") });
  }
  const weights = shares(generator.weight, kept.length);
  const cases = kept.map((keys, index) => keysNode({ ...keys, weight: bareNode(String(weights[index])) }));
  return { cases, leftOut: distinct.size - kept.length };
}
