import type { Program } from "../compile/program.ts";
import type { Probed, TypeFault } from "../compile/tsc/probe.ts";
import type { Messages } from "../messages/catalogue.ts";
import type { Case, TypeAction } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Check } from "../report/schema.ts";
import { SHOWN_LENGTH, excerpt } from "../value/show.ts";
import { absenceHint } from "./failure-hints.ts";
import { type Verdict, teacherHints } from "./grade-case.ts";
import { absentMember, absentName, isAbsence, isForLackOfTypes } from "./type-faults.ts";

const MAX_DECLARED_TYPES = 2;

/** All that the checker found of one case. */
export interface TypeFacts extends Probed {
  /** Those of the earlier cases whose variables it uses. */
  earlierErrors: TypeFault[];
  /** The submission's values that it names, with their types. */
  declared: [name: string, type: string][];
  program: Program;
  planNames: ReadonlySet<string>;
  /** The members that the plan's other cases need the submission to have. */
  neededMembers: ReadonlySet<string>;
}

const brief = (text: string): string => excerpt(text, SHOWN_LENGTH);

/** To refuse `stack.push("a")` is no merit of a class that has no `push`. */
function lackHint(
  fault: TypeFault,
  { program, planNames, neededMembers }: TypeFacts,
  words: Messages,
): KnownHint | undefined {
  const declared = program.modules.flatMap((module) => module.topLevelWithTypes);
  if (isAbsence(fault)) {
    const name = absentName(fault);
    return name === undefined
      ? { code: "type-error", text: words.types.unusable(brief(fault.text)) }
      : absenceHint({ name, available: program.modules[0]!.topLevelWithTypes }, planNames, words);
  }
  const member = absentMember(fault);
  const isLacking =
    member &&
    declared.includes(member.owner) &&
    neededMembers.has(member.name) &&
    !program.reach.words.includes(member.name);
  return isLacking
    ? absenceHint({ ...member, available: program.outline.members }, planNames, words)
    : undefined;
}

function judge(
  { claim }: TypeAction,
  facts: TypeFacts,
  words: Messages,
): { hint?: KnownHint; check?: Check } {
  const { errors, earlierErrors, comparison } = facts;
  const saying = (text: (error: string) => string, { text: error }: TypeFault): { hint: KnownHint } => ({
    hint: { code: "type-error", text: text(brief(error.replace(/\n */g, " "))) },
  });
  const lack = [...earlierErrors, ...errors].map((fault) => lackHint(fault, facts, words)).find(Boolean);
  if (lack) return { hint: lack };
  if (earlierErrors[0]) return saying(words.types.earlier, earlierErrors[0]);
  if (claim === "does_not_compile") {
    if (!errors.every(isForLackOfTypes)) return {};
    return errors[0]
      ? saying(words.types.unusable, errors[0])
      : { hint: { code: "loose-type", text: words.types.allowed } };
  }
  if (errors[0]) return saying(claim === "is" ? words.types.unusable : words.types.refused, errors[0]);
  if (!comparison) return {};
  const { isSame, given, wanted } = comparison;
  return {
    check: { channel: "return", accepted: isSame, expected: brief(wanted), actual: brief(given) },
    hint: !isSame && given === wanted ? { code: "wrong-type", text: words.types.deeper } : undefined,
  };
}

/** Without `facts`, the checker did not finish. */
export function gradeTypes(
  testCase: Case,
  action: TypeAction,
  facts: TypeFacts | undefined,
  words: Messages,
): Verdict {
  const { hint, check } = facts
    ? judge(action, facts, words)
    : { hint: { code: "type-error" as const, text: words.whole.typecheckUnfinished }, check: undefined };
  const checks = check ? [check] : [];
  if (!hint && check?.accepted !== false) return { status: "correct", checks, hints: [], output: "" };
  const declared = (hint?.code === "missing-name" ? [] : (facts?.declared ?? []))
    // The type of a class is its own name, which says nothing.
    .filter(([name, type]) => type !== `typeof ${name}` && type !== check?.actual)
    .slice(0, MAX_DECLARED_TYPES)
    .map(([name, type]): KnownHint => ({
      code: "declared-type",
      text: words.types.declared(name, brief(type)),
    }));
  return {
    status: "wrong",
    checks,
    hints: [...(hint ? [hint] : []), ...declared, ...teacherHints(testCase, words)],
    output: "",
  };
}
