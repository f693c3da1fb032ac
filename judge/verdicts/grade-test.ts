// The verdict on one test of a suite. Its framework has decided whether it passes, so this only puts that in words.
import type { Assertion } from "../compile/suite/assertions.ts";
import type { Messages } from "../messages/catalogue.ts";
import type { Case } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Observation, Outcome } from "../sandbox/observation.ts";
import type { TestFailure } from "../sandbox/protocol.ts";
import { WHOLE_MODULE } from "../sandbox/suite-protocol.ts";
import { equal } from "../value/equal.ts";
import { nearestName } from "../value/names.ts";
import { loosened } from "../value/objects.ts";
import { SHOWN_LENGTH, excerpt, show } from "../value/show.ts";
import type { Value } from "../value/value.ts";
import type { CheckResult, Facts } from "./channels.ts";
import { absenceHint } from "./failure-hints.ts";
import { type Verdict, gradeCase } from "./grade-case.ts";
import { describeMismatch } from "./return-value.ts";

type Failure<Kind> = Extract<TestFailure<Value>, { kind: Kind }>;

const EXACTLY = { unordered: false, tolerance: { relative: 0, absolute: 0, strict: true } };
const MAX_MESSAGE_LINES = 12;

export interface TestFacts
  extends Observation, Pick<Facts, "language" | "outline" | "planNames" | "whileLoading"> {
  failure?: TestFailure<Value>;
  /** The one that failed, as it was written. */
  assertion?: Assertion;
}

/** What a plain case that went this way would have as its outcome. */
export function outcomeOfTest({ outcome, failure }: Pick<TestFacts, "outcome" | "failure">): Outcome {
  if (failure?.kind === "threw") return { kind: "threw", thrown: failure.thrown };
  if (failure?.kind === "timeout") return { kind: "limit", limit: "sleep" };
  return failure?.kind === "never-settles" ? { kind: "limit", limit: "never-settles" } : outcome;
}

/** Jest starts with the assertion's shape, which the test's own line shows better. */
function briefMessage(message: string): string {
  const lines = message
    .replace(/^expect\(.*\n+/, "")
    .split("\n")
    .filter((line) => line.trim());
  return excerpt(lines.slice(0, MAX_MESSAGE_LINES).join("\n"), SHOWN_LENGTH);
}

function explainAssertion(
  { message, actual, expected }: Failure<"assertion">,
  { assertion, stdout }: TestFacts,
  words: Messages,
): CheckResult {
  if (assertion?.isEquality && actual && expected) {
    const [wanted, given] = assertion.isStrict ? [expected, actual] : [loosened(expected), loosened(actual)];
    if (!equal(wanted, given, EXACTLY))
      return describeMismatch(
        wanted,
        given,
        { comparison: EXACTLY, dictionaries: "object", printed: stdout, isCall: true },
        words,
      );
  }
  const said = briefMessage(message);
  const claim =
    excerpt(assertion?.claim ?? "", SHOWN_LENGTH) || (expected ? show(expected) : words.suites.toPass);
  return {
    check: { channel: "return", accepted: false, expected: claim, actual: actual ? show(actual) : said },
    hints: actual ? [{ code: "assertion", text: said }] : [],
  };
}

function lackHint(
  { absent, file, isUnexported }: Failure<"missing">,
  { planNames }: TestFacts,
  words: Messages,
): KnownHint {
  const { suites, hint } = words;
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
  const verdict = gradeCase(testCase, plain, words);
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
