import type { Sample } from "../../engine/run/results.ts";
import { toTypeScript } from "../../import/typescript-text.ts";
import { yamlCode, yamlValue } from "../../import/yaml-text.ts";
import type { Generator } from "../../plan/plan.ts";
import { keysNode, writeYaml } from "../../plan/write-yaml.ts";
import { hasLiteral, toPython } from "../../python/from-value.ts";
import { holds } from "../../value/value.ts";
import { valueNode } from "../value-node.ts";

/** A sample as a case in the testplan's own language, ready to paste. Undefined where it cannot be written. */
export function caseText(
  { function: name }: Generator,
  sample: Sample,
  isNative: boolean,
): string | undefined {
  const values = [...sample.arguments, sample.expected];
  if (
    isNative
      ? values.some((value) => holds(value, ({ kind }) => kind === "other"))
      : !values.every(hasLiteral)
  )
    return undefined;
  const call = `${name}(${sample.arguments.map((value) => (isNative ? toTypeScript(value) : toPython(value))).join(", ")})`;
  const expected = isNative
    ? writeYaml(keysNode({ return: valueNode(sample.expected, true) })).trimEnd()
    : `return: ${yamlValue(sample.expected)}`;
  return `- expression: ${yamlCode(call)}\n  ${expected.replaceAll("\n", "\n  ")}`;
}
