import type { Messages } from "../messages/catalogue.ts";
import type { Case } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { ShownCase } from "../report/schema.ts";
import type { Status } from "../report/status.ts";
import type { Limit } from "../sandbox/observation.ts";
import { FULL_LENGTH, excerpt } from "../value/show.ts";
import { type CheckResult, type Facts, SHOWN_TEXT, checkText, printedText } from "./channels.ts";
import { checkException } from "./exceptions.ts";
import { absenceHint, failureHint } from "./failure-hints.ts";
import { checkReturn } from "./return-value.ts";
import { webHint } from "./web-hints.ts";
import { HINT_ROOM, contrast, fullSides } from "./wording.ts";

/** The texts of a failed case are still long here. The report shortens them. */
export type Verdict = Pick<ShownCase, "checks" | "output" | "code" | "page" | "response"> & {
  status: Status;
  hints: KnownHint[];
};

const LIMIT_STATUS: Record<Limit, Status> = {
  time: "time limit exceeded",
  sleep: "time limit exceeded",
  "never-settles": "time limit exceeded",
  "total-time": "time limit exceeded",
  "load-time": "time limit exceeded",
  memory: "memory limit exceeded",
  output: "output limit exceeded",
  value: "output limit exceeded",
  disk: "output limit exceeded",
};

/** The status of a case that did not get to an end that its plan allows. */
function failureStatus(
  { action, expected }: Case,
  { outcome, whileLoading, isLastInContext }: Facts,
): Status | undefined {
  switch (outcome.kind) {
    case "returned":
      return undefined;
    case "missing":
      return "wrong";
    case "limit":
      return LIMIT_STATUS[outcome.limit];
    case "threw":
      return expected.exception && !whileLoading ? undefined : "runtime error";
    case "exited": {
      const mayExit =
        action.kind === "program" ? isLastInContext : expected.exitCode !== undefined && !whileLoading;
      return mayExit ? undefined : "runtime error";
    }
    default:
      return "runtime error";
  }
}

function checkStream(
  channel: "stdout" | "stderr",
  testCase: Case,
  facts: Facts,
  words: Messages,
): CheckResult | undefined {
  const { expected, expectsNothing, config, isStatement } = testCase;
  const wanted = expected[channel];
  if (wanted) return checkText({ channel }, wanted, facts[channel], facts, words);
  const mustBeSilent = config.strictOutput || (!isStatement && expectsNothing);
  if (!mustBeSilent || facts[channel] === "" || facts.whileLoading) return undefined;
  const sidesIn = (room: number): [string, string] => ["", printedText(facts[channel], room)];
  const shown = sidesIn(SHOWN_TEXT);
  const full = fullSides(shown, sidesIn(2 * FULL_LENGTH), sidesIn);
  return {
    check: { channel, accepted: false, expected: "", actual: shown[1], ...full },
    hints: [{ code: "unexpected-output", text: words.hint.unexpectedOutput }],
  };
}

/** The code with which Node would have ended. Undefined where the case never got that far. */
function exitCodeOf(outcome: Facts["outcome"]): number | undefined {
  if (outcome.kind === "exited") return outcome.code;
  if (outcome.kind === "returned") return outcome.exitCode ?? 0;
  return "thrown" in outcome ? 1 : undefined;
}

function checkExitCode(expected: number | undefined, { outcome }: Facts): CheckResult | undefined {
  if (expected === undefined) return undefined;
  const code = exitCodeOf(outcome);
  // The system keeps eight bits, so a teacher's -1 is 255.
  const accepted = code === (expected & 255);
  return {
    check: { channel: "exit_code", accepted, expected: String(expected), actual: String(code ?? "") },
    hints: [],
  };
}

function failureHints({ action, config }: Case, facts: Facts, words: Messages): KnownHint[] {
  const { outcome } = facts;
  const request = action.kind === "native" && !facts.whileLoading ? action.request?.line : undefined;
  const cause =
    webHint(outcome, request, words) ??
    (outcome.kind === "missing"
      ? absenceHint(outcome.absent, facts.planNames, words)
      : failureHint(outcome, config.timeLimit, words));
  return [
    ...(cause ? [cause] : []),
    ...(facts.whileLoading ? [{ code: "while-loading" as const, text: words.hint.whileLoading }] : []),
  ];
}

function changeHints({ outcome }: Facts, words: Messages): KnownHint[] {
  if (outcome.kind !== "returned" || !outcome.changed) return [];
  const { position, before, after } = outcome.changed;
  return [
    {
      code: "changed-argument",
      text: words.hint.changedArgument(position + 1, ...contrast(before, after, HINT_ROOM)),
    },
  ];
}

export function teacherHints({ hint }: Case, words: Messages): KnownHint[] {
  return hint
    ? [{ code: "teacher", text: excerpt(words.code === "nl" ? hint.nl : hint.en, SHOWN_TEXT) }]
    : [];
}

/** From what was expected and what happened to a verdict. */
export function gradeCase(testCase: Case, facts: Facts, words: Messages): Verdict {
  const { expected } = testCase;
  const results = [
    checkException(expected, facts, words),
    checkReturn(testCase, facts, words),
    checkStream("stdout", testCase, facts, words),
    checkStream("stderr", testCase, facts, words),
    ...expected.files.map((file) =>
      checkText({ channel: "file", path: file.path }, file, facts.files.get(file.path), facts, words),
    ),
    checkExitCode(expected.exitCode, facts),
  ].filter((result) => result !== undefined);

  const changes = changeHints(facts, words);
  const isRight = changes.length === 0 && results.every(({ check }) => check.accepted);
  const failure = failureStatus(testCase, facts);
  const status = failure ?? (isRight ? "correct" : "wrong");
  // After a crash, "nothing was printed" would point the wrong way.
  const hints = failure
    ? failureHints(testCase, facts, words)
    : [...results.flatMap((result) => result.hints), ...changes];
  if (status !== "correct") hints.push(...teacherHints(testCase, words));
  const isMisplaced = hints.some(({ code }) => code === "returned-not-printed");
  const { page, response } = status === "correct" ? {} : (facts.outcome.seen ?? {});
  return {
    status,
    ...(page && { page: excerpt(page, FULL_LENGTH) }),
    ...(response && { response: excerpt(response, FULL_LENGTH) }),
    checks: results.map(({ check }) => check),
    hints: isMisplaced ? hints.filter(({ code }) => code !== "no-output") : hints,
    output: printedText(
      (expected.stdout ? "" : facts.stdout) + (expected.stderr ? "" : facts.stderr),
      status === "correct" ? SHOWN_TEXT : FULL_LENGTH,
    ),
  };
}
