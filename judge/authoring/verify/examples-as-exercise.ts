import type { Exercise } from "../../engine/exercise/exercise.ts";
import { casesOnly } from "../../engine/exercise/exercise.ts";
import { exerciseFrom } from "../../engine/exercise/read.ts";
import { type Case, type Context, casesOf, mapPlan } from "../../plan/plan.ts";
import { readPlan } from "../../plan/read.ts";
import { partsOf } from "../../value/expression.ts";
import { camelCase } from "../../value/names.ts";

export function calleeOf({ action }: Case): string | undefined {
  if (action.kind === "native")
    return /([\p{L}\d_$]+)(?:<[^()]*>)?\((?<!\bconsole\.log\()/u.exec(
      action.code.typescript.slice(0, 1000),
    )?.[1];
  const call =
    action.kind === "python"
      ? partsOf(action.statement.value).find((part) => part.kind === "call")
      : undefined;
  return call && "name" in call.callee ? camelCase(call.callee.name) : undefined;
}

/** An example is judged as the testplan judges that function: with its tolerance, its text options, its kind of dict and its world. */
export function examplesAsExercise(exercise: Exercise, file: string, text: string): Exercise {
  const own = casesOf(exercise.plan);
  const usesObjects = own.some(({ config }) => config.dictionaries === "object");
  const plan = readPlan(
    usesObjects ? `${text}\nconfig: { dictionaries: object }\n` : text,
    file,
    exercise.layout.workdir,
  );
  const configured = mapPlan(plan, (example) => {
    const { config } = own.find((other) => calleeOf(other) === calleeOf(example)) ?? own[0] ?? example;
    const { stdout } = example.expected;
    const printed = stdout && { ...stdout, options: { ...config.stdout, ...stdout.options } };
    return { ...example, config, expected: { ...example.expected, stdout: printed } };
  });
  const contexts = exercise.plan.tabs.flatMap((tab) => tab.contexts);
  const inItsWorld = (example: Context): Context => {
    const callees = example.cases.map(calleeOf);
    const alike = contexts.find(({ cases }) => cases.some((other) => callees.includes(calleeOf(other))));
    return { ...example, world: (alike ?? contexts[0])?.world };
  };
  const tabs = configured.tabs.map((tab) => ({ ...tab, contexts: tab.contexts.map(inItsWorld) }));
  return casesOnly(exerciseFrom(exercise.layout, { ...configured, tabs, config: exercise.plan.config }));
}
