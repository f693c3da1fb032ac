// A test does not say which function it is about. The functions that it ran do.
import { isFunction } from "../analysis/syntax.ts";
import type { EditableFile } from "./editable-file.ts";
import type { VisibleContext } from "./input.ts";
import type { ContextRun } from "./runs.ts";

type Test = VisibleContext & { run: ContextRun };

const functionsOf = ({ run }: Test): number[] => run.functions ?? [];

/** Undefined for a method, since a test of a class is about several. */
function nameOf(id: number, codes: EditableFile[]): string | undefined {
  for (const code of codes) {
    const node = code.nodes.find((own) => isFunction(own) && code.functionIdOf(own) === id);
    const holder = node?.type === "FunctionDeclaration" ? node : node && code.parentOf(node);
    if (holder) return Reflect.get(holder, "id")?.name;
  }
  return undefined;
}

/**
 * One test is easily passed by chance, so an edit must mend all that share a function. The search takes cases
 * together by the name in their input. So that becomes `sum: "adds two numbers"`, if each began with `sum`.
 * Of the groups without such a name, only the first is kept.
 */
export function underTheirFunctions<Own extends Test>(failed: Own[], codes: EditableFile[]): Own[] {
  const groups = new Map<string | undefined, Own[]>();
  for (let rest = failed; rest.length > 0;) {
    // One that throws may only be about a function that is not written yet.
    const first = rest.find(({ run }) => run.cases[0]?.ending.kind !== "threw") ?? rest[0]!;
    const ids = functionsOf(first);
    const group = rest.filter((own) =>
      ids.length === 0 ? functionsOf(own).length === 0 : functionsOf(own).some((id) => ids.includes(id)),
    );
    const isOfOne = ids.length > 0 && group.every((own) => functionsOf(own)[0] === ids[0]);
    const name = isOfOne ? nameOf(ids[0]!, codes) : undefined;
    if (!groups.has(name)) groups.set(name, group);
    rest = rest.filter((own) => !group.includes(own));
  }
  return [...groups].flatMap(([name, group]) =>
    group.map((test) =>
      name ? { ...test, cases: test.cases.map((own) => ({ ...own, input: `${name}: ${own.input}` })) } : test,
    ),
  );
}
