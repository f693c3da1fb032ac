// When two students' mistakes count as the same one.
import { hash } from "node:crypto";
import { groupsOf } from "../../collections.ts";
import { causeOf } from "../../report/digest.ts";
import { hintTraits } from "../../report/codes.ts";
import { nameKey } from "../../report/report.ts";
import type { Cause, Clue, ShownCase } from "../../report/schema.ts";
import type { FirstFailure, CaseSubject } from "./subjects.ts";

/** Of a mistake's cases, so many are looked for in other groups. */
const MAX_OVERLAPS = 12;
/** These clues say what is wrong with the code. The others say when it fails. */
const NAMES_THE_FAULT = /^(unwritten|never-called|first-round)$/;
/** Many different mistakes get these hints. */
const SYMPTOM = /^(no-return|wrong-order|no-output|no-exception|not-a-number|custom-check|.*-limit)$/;

export interface Likeness {
  /** Mistakes that share any of these are the same. The first is the most exact, and is a digest. */
  keys: string[];
  /** One for each case and what its repair does. Who shares one with a group has its mistake, in more cases or in fewer. */
  overlaps: string[];
  /** Keys for parts of the failures. Who has a group's key among these has its mistake, and another. */
  parts: string[];
}

export const keyOf = (...parts: unknown[]): string => hash("sha256", JSON.stringify(parts)).slice(0, 20);

export const onlyLike = (...parts: unknown[]): Likeness => ({
  keys: [keyOf(parts)],
  overlaps: [],
  parts: [],
});

/** A call is spelled as its student spells their names, and a generated one is each student's own. */
export const callKey = ({ input }: ShownCase): string =>
  input.includes("_")
    ? input.replace(/"(?:[^"\\]|\\.)*"|\w+/g, (own) => (own[0] === '"' ? own : nameKey(own)))
    : input;

const idsOf = (failures: FirstFailure[]): string => failures.map(({ id }) => id).join();

const answersKey = (at: string, failures: FirstFailure[]): string =>
  keyOf(
    at,
    failures.map((own) => [own.id, callKey(own.testCase), own.testCase.status, own.answer]),
  );

/** At least as many cases pass, so which ones fail says something. */
function areFew(failures: FirstFailure[]): boolean {
  const subjects = [...new Set(failures.map(({ subject }) => subject))];
  const isHidden = failures.some(({ testCase }) => testCase.hidden);
  const passed = subjects.reduce(
    (sum, own) => sum + own.passed.visible + (isHidden ? own.passed.hidden : 0),
    0,
  );
  return failures.length > 0 && failures.length <= passed;
}

/** Unlike mistakes often end in one constant, in the opposite truth value, or in the input as it was. */
function areTelling(failures: FirstFailure[]): boolean {
  if (areFew(failures)) return true;
  const answers = failures
    .filter((own) => own.testCase.status === "wrong" && !own.testCase.input.includes(own.answer))
    .map(({ answer }) => answer)
    .filter((answer) => !/^(true|false|undefined)$/.test(answer));
  return new Set(answers).size > 1;
}

/** `a > b` is `b < a`. */
const unmirrored = (tokens: string): string => tokens.replaceAll(">", "<");
const saysMoreThanNames = (tokens: string): boolean => /[^_. ]/.test(tokens);

/** `at` is the function. `isAlone` says that no other cause has a share in these failures. */
export function causeLikeness(
  at: string,
  { code, repair }: Cause,
  failures: FirstFailure[],
  isAlone: boolean,
): Likeness {
  const [cases, answers] = [idsOf(failures), answersKey(at, failures)];
  const [removes, adds] = [unmirrored(repair?.removes ?? ""), unmirrored(repair?.adds ?? "")];
  const edit = `${removes} → ${adds}`;
  // One slip has several repairs, and one repair mends several spellings of a slip.
  const sides = [saysMoreThanNames(removes) && `${removes} →`, saysMoreThanNames(adds) && `→ ${adds}`].filter(
    (side) => side !== false,
  );
  const keys = [
    keyOf(at, cases, code, repair && edit),
    ...(areFew(failures) ? sides.map((side) => `${at} ${cases} ${code} ${side}`) : []),
    isAlone && areTelling(failures) && answers,
    isAlone && saysMoreThanNames(removes) && `${answers} ${removes}`,
    sides.length > 0 && `${at} ${cases} ${edit}`,
  ];
  return {
    keys: keys.filter((key) => key !== false),
    overlaps: failures
      .slice(0, MAX_OVERLAPS)
      .flatMap(({ id }) =>
        (sides.length > 0 ? sides : [repair ? edit : ""]).map((own) => `${at} ${id} ${code} ${own}`),
      ),
    parts: [],
  };
}

const namesTheFault = ({ code }: Clue): boolean => NAMES_THE_FAULT.test(code);

/** For a subject's failures without a cause. `failures` are the visible ones, if there are any. */
export function failureLikeness(
  { key: at, name, passed }: CaseSubject,
  failures: FirstFailure[],
  clue: Clue | undefined,
): Likeness {
  const [{ testCase, id, answer }] = failures as [FirstFailure];
  const { status, input } = testCase;
  const hint = testCase.hints.find((own) => hintTraits(own).sameCause !== "never");
  const told = SYMPTOM.test(hint?.code ?? "") ? undefined : causeOf(testCase);
  // Each question, and each test of a suite, is about something else.
  if (name === undefined && !input.startsWith("$ "))
    return onlyLike(at, status, hint?.code, causeOf(testCase) ?? [id, answer]);
  const answers = answersKey(at, failures);
  const fault =
    clue && namesTheFault(clue) ? keyOf(at, clue.code) : told && keyOf(at, status, hint?.code, told);
  const keys = [keyOf(answers, clue?.code), areTelling(failures) && answers, fault];
  // Code that passes nothing gives some group's answer by chance.
  const byAnswer = passed.visible + passed.hidden > 0 ? groupsOf(failures, (own) => own.answer) : [];
  return {
    keys: keys.flatMap((key) => key || []),
    overlaps: [],
    parts: byAnswer.length > 1 ? byAnswer.slice(0, MAX_OVERLAPS).map((part) => answersKey(at, part)) : [],
  };
}
