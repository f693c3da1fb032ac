// From the checker's errors in a test file about types to a verdict on each assertion.
import type { Span } from "../analysis/splice.ts";
import type { TypeAssertion, TypePassage, TypeTests } from "../compile/suite/type-assertions.ts";
import type { CheckedTypeTests } from "../compile/tsc/type-tests.ts";
import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import { SHOWN_LENGTH, excerpt } from "../value/show.ts";
import { absenceHint } from "./failure-hints.ts";
import type { Verdict } from "./grade-case.ts";
import { absentName, isAbsence } from "./type-faults.ts";

type PlacedFault = CheckedTypeTests["errors"][number];

interface TypeTestFacts extends TypeTests {
  /** Undefined if the checker did not finish. */
  checked?: CheckedTypeTests;
  text: string;
  /** The names that the file takes from the submission. */
  studentNames: string[];
  /** Those that the submission lacks, though no error says so. */
  lacking: string[];
  /** What the entry declares. */
  declared: string[];
  planNames: ReadonlySet<string>;
}

const isIn = ({ start, end }: Span, { offset }: PlacedFault): boolean => start <= offset && offset < end;
const brief = (text: string): string => excerpt(text.replace(/\n */g, " "), SHOWN_LENGTH);
const wordsIn = (text: string): string[] => text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];

/** These names, and all that the file declares by means of them. */
function dependents(names: string[], { declarations }: TypeTests): Set<string> {
  const found = new Set(names);
  for (const name of found)
    for (const { uses, declares } of declarations)
      if (uses.includes(name)) for (const own of declares) found.add(own);
  return found;
}

const usesAny = ({ uses }: TypePassage, names: Set<string>): boolean => uses.some((name) => names.has(name));

/** An error outside the assertions fails those that build on it. If none does it fails all, as it would the file. */
function outsideHints(
  facts: TypeTestFacts,
  errors: PlacedFault[],
  words: Messages,
): Map<TypeAssertion, KnownHint> {
  const { assertions, declarations, declared, planNames, text } = facts;
  const hints = new Map<TypeAssertion, KnownHint>();
  const blame = (names: string[], hint: KnownHint, orAll: boolean): void => {
    const reached = dependents(names, facts);
    const hit = assertions.filter((own) => usesAny(own, reached));
    for (const own of hit.length === 0 && orAll ? assertions : hit) if (!hints.has(own)) hints.set(own, hint);
  };
  const lackOf = (name: string): KnownHint =>
    declared.includes(name)
      ? { code: "missing-name", text: words.suites.unexported(name) }
      : absenceHint({ name, available: declared }, planNames, words);
  for (const name of facts.lacking) blame([name], lackOf(name), false);
  for (const error of errors) {
    const name =
      isAbsence(error) && absentName(error) !== undefined
        ? wordsIn(text.slice(error.offset, error.offset + 200))[0]
        : undefined;
    const isInside = assertions.some((own) => isIn(own, error));
    const hint: KnownHint = { code: "type-error", text: words.types.earlier(brief(error.text)) };
    if (name !== undefined) blame([name], lackOf(name), !isInside);
    else if (!isInside) blame(declarations.find((own) => isIn(own, error))?.declares ?? [], hint, true);
  }
  return hints;
}

export function gradeTypeTests(facts: TypeTestFacts, words: Messages): Verdict[] {
  const { assertions, checked, text } = facts;
  const wrong = (hint: KnownHint | undefined, checks: Verdict["checks"] = []): Verdict => ({
    status: "wrong",
    checks,
    hints: hint ? [hint] : [],
    output: "",
  });
  if (!checked)
    return assertions.map(() => wrong({ code: "type-error", text: words.whole.typecheckUnfinished }));
  const outside = outsideHints(facts, checked.errors, words);
  const ofStudent = dependents(facts.studentNames, facts);
  return assertions.map((assertion, index): Verdict => {
    const errors = checked.errors.filter((own) => isIn(assertion, own));
    if (outside.has(assertion)) return wrong(outside.get(assertion));
    if (Boolean(assertion.directive) === errors.length > 0)
      return { status: "correct", checks: [], hints: [], output: "" };
    if (assertion.directive) return wrong({ code: "loose-type", text: words.types.allowed });
    const [sides, spans] = [checked.sides[index], assertion.sides];
    // An error within one of the two types says more than that they differ.
    const inner = errors.find((error) => spans?.some((span) => isIn(span, error)));
    if (!sides || !spans || inner)
      return wrong({ code: "type-error", text: words.types.refused(brief((inner ?? errors[0]!).text)) });
    const isStudents = spans.map(({ start, end }) =>
      wordsIn(text.slice(start, end)).some((name) => ofStudent.has(name)),
    );
    const [actual, expected] = (isStudents[1] && !isStudents[0] ? sides.toReversed() : sides).map(brief) as [
      string,
      string,
    ];
    const hint: KnownHint | undefined =
      actual === expected ? { code: "wrong-type", text: words.types.deeper } : undefined;
    return wrong(hint, [{ channel: "return", accepted: false, expected, actual }]);
  });
}
