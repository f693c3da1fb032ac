import path from "node:path";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { readText } from "../../files/text.ts";
import { readPlan } from "../../plan/read.ts";
import { type Remark, note } from "../remark.ts";

/** Dodona gives the judge no `solution/`, so there the plan itself must say what the reference says here. */
export function remarksOnBuiltIns({ plan, layout: { planFile, workdir } }: Exercise): Remark[] {
  const asked = Object.entries(plan.config.builtIns).filter(([, meaning]) => meaning.startsWith("student"));
  if (asked.length === 0 || path.basename(path.resolve(planFile, "..")) !== "evaluation") return [];
  const stated = readPlan(readText(planFile), planFile, workdir).config.builtIns;
  const lacking = asked.filter(([name]) => !Object.hasOwn(stated, name)).map((entry) => entry.join(": "));
  const text = `on Dodona the judge does not see the reference. To grade the same there, add this to the plan's config: builtIns: { ${lacking.join(", ")} }`;
  return lacking.length > 0 ? [note({ file: planFile, line: 1 }, text)] : [];
}
