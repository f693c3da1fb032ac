// Holds the TypeScript of a plan against the types of its own reference.
import type { Sources } from "../../compile/program.ts";
import { type TypeFault, probeTypes } from "../../compile/tsc/probe.ts";
import type { Probe } from "../../compile/tsc/probe-files.ts";
import type { Place } from "../../files/input-error.ts";
import type { Case } from "../../plan/plan.ts";
import { isAbsence, isForLackOfTypes, isMisspelling } from "../../verdicts/type-faults.ts";
import { compileSubmission } from "../exercise/compile-submission.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { Tools } from "../tools.ts";
import { contextsOf, probesOf } from "./probes.ts";

export interface PlanFault {
  place: Place;
  text: string;
}

/** Running the reference shows a name that is absent, and a case may well leave out its own types. */
const isTelling = (fault: TypeFault): boolean => !isAbsence(fault) && !isForLackOfTypes(fault);

function faultIn(
  { action, expected }: Case,
  errors: TypeFault[],
  checksCode: boolean,
  known: string[],
): string | undefined {
  if (action.kind === "types") {
    const isTypo =
      action.claim === "does_not_compile" &&
      errors.length > 0 &&
      errors.every((error) => isMisspelling(error, known));
    return isTypo ? `this fails to compile only through a typo: ${errors[0]!.text}` : undefined;
  }
  // A case that expects an error may well pass what the types forbid.
  const error = checksCode && !expected.exception ? errors.find(isTelling) : undefined;
  return (
    error &&
    `this does not fit the reference's types: ${error.text}\nIf you mean it, add "as any" or // @ts-expect-error`
  );
}

export async function planTypeFaults(
  exercise: Exercise,
  reference: Sources,
  tools: Tools,
): Promise<PlanFault[]> {
  const { plan } = exercise;
  const { ofCases, ofSetups } = probesOf(contextsOf(plan));
  const probes = [...ofSetups.values(), ...ofCases.values()];
  const { program } = probes.length > 0 ? await compileSubmission(exercise, reference, tools) : {};
  if (!program) return [];
  const checksCode =
    plan.language === "typescript" && program.language === "typescript" && plan.config.typecheck !== "skip";

  const probing = await probeTypes(probes, program, plan.namespace, tools);
  if (!probing)
    return [
      {
        place: { file: exercise.layout.planFile, line: 1 },
        text: "the type check of its cases did not finish",
      },
    ];
  const errorsOf = (probe: Probe): TypeFault[] => probing.results.get(probe)!.errors;

  const faults = new Map<Place, string | undefined>();
  for (const [{ world }, probe] of ofSetups) {
    const error = checksCode ? errorsOf(probe).find(isTelling) : undefined;
    faults.set(world!.setup!.place, error && `this setup has a type error: ${error.text}`);
  }
  for (const [testCase, probe] of ofCases)
    faults.set(testCase.place, faultIn(testCase, errorsOf(probe), checksCode, program.reach.words));
  return [...faults].flatMap(([place, text]) => (text ? [{ place, text }] : []));
}
