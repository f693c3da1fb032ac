// What can be said of a function that fails, where no line can be blamed.
import { isFunction } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import type { Clue } from "../finding.ts";
import type { ReferenceRunner } from "../reference.ts";
import type { RepairContext } from "../repairs.ts";
import { firstRound, neverCalled, noReturn, unwritten } from "./flow.ts";
import { failsOnlyWhen, failsWhen, sameAnswer, smallestFailure } from "./inputs.ts";
import type { Subject } from "./subject.ts";
import { trialsOf } from "./trials.ts";

const MAX_FOR_A_FUNCTION = 2;

/** Undefined unless just one function has this name. */
function functionNamed(name: string, codes: EditableFile[]): Subject["written"] {
  const found = codes.flatMap((code) =>
    code.nodes.flatMap((node) => {
      if (!isFunction(node)) return [];
      const holder = node.type === "FunctionDeclaration" ? node : code.parentOf(node)!;
      const id = Reflect.get(holder, "id") ?? Reflect.get(holder, "key");
      return id?.name === name ? [{ code, node }] : [];
    }),
  );
  return found.length === 1 ? found[0] : undefined;
}

/** The most telling first. */
export async function cluesFor(
  failing: Omit<Subject, "written">,
  context: RepairContext,
  reference: ReferenceRunner,
): Promise<Clue[]> {
  const { baseline } = context;
  const subject = { ...failing, written: functionNamed(failing.name, baseline.evidence.codes) };
  const nothingRuns = unwritten(subject);
  if (nothingRuns) return [nothingRuns];
  const trials = await trialsOf(subject, context, reference);
  const withoutReturn = noReturn(subject, baseline);
  return [
    neverCalled(subject),
    firstRound(subject, baseline),
    sameAnswer(subject, trials) ?? failsWhen(subject, trials) ?? failsOnlyWhen(subject, trials),
    withoutReturn ?? smallestFailure(trials),
  ]
    .filter((clue) => clue !== undefined)
    .slice(0, MAX_FOR_A_FUNCTION);
}
