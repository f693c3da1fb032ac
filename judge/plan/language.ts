import { foldCase } from "./words.ts";
import { type YamlNode, childAt } from "./yaml.ts";

/** Whether a testplan's code is TypeScript or JavaScript, so that its writer need know no Python. */
export function isNativePlan(root: YamlNode): boolean {
  const language = childAt(root, "language");
  return language?.kind === "scalar" && ["typescript", "javascript"].includes(foldCase(language.source));
}
