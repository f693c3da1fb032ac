import { mentionsIn } from "../../engine/exercise/built-ins/mentions.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { preparedSuitesOf } from "../../engine/suites/student-files.ts";
import { contextsOf } from "../../engine/types/probes.ts";
import { bareNode, entriesIn, keysNode, withKeys } from "../../plan/write-yaml.ts";
import { type YamlNode, childAt } from "../../plan/yaml.ts";

/**
 * The reference and the hidden cases help to decide what a built-in's name means, and a hand-out has neither.
 * So its plan states the meanings, of the names in `exercise`'s visible cases alone.
 */
export function withBuiltIns(root: YamlNode, exercise: Exercise): YamlNode {
  const { plan, snippets } = exercise;
  const names = contextsOf(plan)
    .flatMap((context) => mentionsIn(context, snippets))
    .flatMap(({ builtIns }) => builtIns.map(({ name }) => name));
  const meanings = [
    ...preparedSuitesOf(exercise).flatMap(({ settings }) =>
      settings.studentNames.map((name) => [name, bareNode("student")]),
    ),
    ...names.map((name) => [name, bareNode(plan.config.builtIns[name]!)]),
  ];
  const builtIns = meanings.length > 0 ? keysNode(Object.fromEntries(meanings)) : undefined;
  if (root.kind === "list") return builtIns ? keysNode({ config: keysNode({ builtIns }), tabs: root }) : root;
  const config = withKeys(childAt(root, "config") ?? keysNode({}), { builtIns });
  return withKeys(root, { config: entriesIn(config).length > 0 ? config : undefined });
}
