// The verdict on one test of a suite. Its framework has decided whether it passes, so this only puts that in words.
import type { Assertion } from "../compile/suite/assertions.ts";
import type { Messages } from "../messages/catalogue.ts";
import type { Case } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Observation, Outcome } from "../sandbox/observation.ts";
import type { TestFailure } from "../sandbox/protocol.ts";
import { equal } from "../value/equal.ts";
import { nearestName } from "../value/names.ts";
import { loosened } from "../value/objects.ts";
import { FULL_LENGTH, SHOWN_LENGTH, excerpt, show } from "../value/show.ts";
import { WHOLE_MODULE } from "../value/suite-module.ts";
import type { Value } from "../value/value.ts";
import { type CheckResult, type Facts, printedText } from "./channels.ts";
import { absenceHint } from "./failure-hints.ts";
import { type Verdict, gradeCase } from "./grade-case.ts";
import { describeMismatch, failedReturn } from "./return-value.ts";
import { elementText } from "./web-hints.ts";

type Failure<Kind> = Extract<TestFailure<Value>, { kind: Kind }>;

const EXACTLY = { unordered: false, tolerance: { relative: 0, absolute: 0, strict: true } };
const MAX_MESSAGE_LINES = 12;
// What the libraries say, where we have plainer words or none are needed.
const NO_ERROR =
  /^Received function did not throw|^Missing expected (exception|rejection)|^Received promise resolved instead|^expected \[Function[^\]]*\] to throw (an error|\w+)$|^Expected function to throw an (Error|exception)\.$/m;
const ONLY_ALIKE =
  /serializes to the same string|with deep equality|not reference-equal|check for deep equality/;
const REPEATS_VALUE = /^Received: |^\S+ == true$/;

interface TestFacts extends Observation, Pick<Facts, "language" | "outline" | "planNames" | "whileLoading"> {
  failure?: TestFailure<Value>;
  /** The one that failed, as it was written. */
  assertion?: Assertion;
}

/** What a plain case that went this way would have as its outcome. */
export function outcomeOfTest({ outcome, failure }: Pick<TestFacts, "outcome" | "failure">): Outcome {
  if (failure?.kind === "threw") return { kind: "threw", thrown: failure.thrown, seen: outcome.seen };
  if (failure?.kind === "timeout") return { kind: "limit", limit: "sleep" };
  return failure?.kind === "never-settles" ? { kind: "limit", limit: "never-settles" } : outcome;
}

/** Jest starts with the assertion's shape, which the test's own line shows better. */
const linesOf = (message: string): string[] =>
  message
    .replace(/^expect\(.*\n+/, "")
    .split("\n")
    .filter((line) => line.trim());

const brief = (lines: string[]): string =>
  excerpt(lines.slice(0, MAX_MESSAGE_LINES).join("\n"), SHOWN_LENGTH);

const asHints = (text: string | undefined): KnownHint[] => (text ? [{ code: "assertion", text }] : []);

/** Undefined unless the assertion compares two values, and they have been described. */
function explainInequality(
  { actual, expected, note }: Failure<"assertion">,
  { assertion, stdout }: TestFacts,
  words: Messages,
): CheckResult | undefined {
  if (!assertion?.isEquality || !actual || !expected) return undefined;
  const [wanted, given] = assertion.isStrict ? [expected, actual] : [loosened(expected), loosened(actual)];
  if (equal(wanted, given, EXACTLY)) return undefined;
  const call = {
    comparison: EXACTLY,
    dictionaries: "object" as const,
    printed: stdout,
    isCall: assertion.isOfCall,
  };
  const { check, hints } = describeMismatch(wanted, given, call, words);
  return { check, hints: [...asHints(note && brief(linesOf(note).slice(0, 1))), ...hints] };
}

/** What the test got, and what its library has to add to that. */
function inLibraryWords(
  { message, actual }: Failure<"assertion">,
  { suites, web }: Messages,
  room: number = SHOWN_LENGTH,
): [gave: string, hint?: string] {
  const lines = linesOf(message);
  if (NO_ERROR.test(message)) return [suites.noError];
  // jest-dom says this of a search that found nothing.
  if (actual?.kind === "none" && message.includes("must be an HTMLElement"))
    return [show(actual), web.nullInCase];
  if (actual && ONLY_ALIKE.test(message)) return [show(actual, room), suites.notTheSame];
  if (actual) return [show(actual, room), brief(lines.filter((line) => !REPEATS_VALUE.test(line)))];
  const wanted = lines.filter((line) => /^Expected[\w ]*:/.test(line));
  const rest = lines.filter((line) => !wanted.includes(line));
  return rest.length > 0 ? [brief(rest), brief(wanted)] : [brief(lines)];
}

function explainAssertion(failure: Failure<"assertion">, facts: TestFacts, words: Messages): CheckResult {
  const inequality = explainInequality(failure, facts, words);
  if (inequality) return inequality;
  const { expected } = failure;
  const [, hint] = inLibraryWords(failure, words);
  const check = failedReturn((room) => [
    excerpt(facts.assertion?.claim ?? "", room) || (expected ? show(expected, room) : words.suites.toPass),
    inLibraryWords(failure, words, room)[0],
  ]);
  return { check, hints: asHints(hint) };
}

function lackHint(
  { absent, file, isUnexported }: Failure<"missing">,
  { planNames }: TestFacts,
  words: Messages,
): KnownHint {
  const { suites, hint } = words;
  if (absent.sort) return { code: "no-element", text: elementText(absent, words) };
  if (file === undefined || (absent.notCallable && absent.name !== "default"))
    return absenceHint(absent, planNames, words);
  if (absent.name === "") return { code: "missing-name", text: suites.lacksFile(file) };
  if (absent.name === WHOLE_MODULE) return { code: "missing-name", text: suites.lacksWhole(file) };
  if (absent.name === "default") return { code: "missing-name", text: suites.lacksDefault(file) };
  const near = nearestName(
    absent.name,
    absent.available.filter((own) => !planNames.has(own)),
  );
  const more = isUnexported ? [suites.unexported(absent.name)] : near ? [hint.nearName(near)] : [];
  return { code: "missing-name", text: [suites.lacksExport(absent.name, file), ...more].join(" ") };
}

export function gradeTest(testCase: Case, facts: TestFacts, words: Messages): Verdict {
  const { failure } = facts;
  const plain = {
    ...facts,
    outcome: outcomeOfTest(facts),
    files: new Map(),
    customVerdicts: new Map(),
    isLastInContext: true,
  };
  const { page } = facts.outcome.seen ?? {};
  const verdict = {
    ...gradeCase(testCase, plain, words),
    ...(page && { page: excerpt(page, FULL_LENGTH) }),
    ...(failure && { output: printedText(facts.stdout + facts.stderr, FULL_LENGTH) }),
  };
  const wrong = (hint: KnownHint): Verdict => ({ ...verdict, status: "wrong", hints: [hint] });
  switch (failure?.kind) {
    case "assertion": {
      const { check, hints } = explainAssertion(failure, facts, words);
      return { ...verdict, status: "wrong", checks: [check], hints };
    }
    case "missing":
      return wrong(lackHint(failure, facts, words));
    case "replaced":
      return wrong({ code: "replaced-built-in", text: words.suites.replaced(failure.name) });
    case "too-many-tests":
      return wrong({ code: "not-registered", text: words.suites.tooManyTests });
    case "timeout":
      return { ...verdict, hints: [{ code: "time-limit", text: words.suites.timeout(failure.seconds) }] };
    case "never-settles":
      return { ...verdict, hints: [{ code: "never-settles", text: words.suites.neverEnds }] };
    default:
      return verdict;
  }
}
