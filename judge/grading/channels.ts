import type { Messages } from "../messages/catalogue.ts";
import type { Case, Expectations, ExpectedText, PerLanguage } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Check } from "../report/schema.ts";
import type { Observation } from "../sandbox/observation.ts";
import type { Thrown } from "../sandbox/protocol.ts";
import { commonPrefixLength, firstDifference } from "../value/difference.ts";
import { equal } from "../value/equal.ts";
import { SHOWN_LENGTH, excerpt, inDisplayOrder, show } from "../value/show.ts";
import { type Value, withPlainObjects } from "../value/value.ts";
import { absenceHint, notAnErrorHint } from "./failure-hints.ts";
import { nearMissHint, textHint } from "./text-hints.ts";
import { normalise, textsMatch } from "./text.ts";
import { brief, looksPrinted, valueHints } from "./value-hints.ts";

export const SHOWN_TEXT = 4000;

export interface CustomVerdict {
  accepted: boolean;
  hints: KnownHint[];
}

/** All that is known of one case once it has run. */
export interface Facts extends Observation {
  language: keyof PerLanguage;
  files: ReadonlyMap<string, string | undefined>;
  /** By the expectation that has the check. */
  customVerdicts: ReadonlyMap<object, CustomVerdict>;
  /** The outcome is that of loading the file; the case itself never began. */
  whileLoading: boolean;
  isLastInContext: boolean;
  /** Every name that the testplan uses. */
  planNames: ReadonlySet<string>;
}

export interface Finding {
  check: Check;
  hints: KnownHint[];
}

const present = (...hints: (KnownHint | undefined | false)[]): KnownHint[] => hints.filter((hint) => !!hint);

export function returnedValue({ outcome }: Observation): Value | undefined {
  return outcome.kind === "returned" ? outcome.value : undefined;
}

function isCall({ action }: Case): boolean {
  return action.kind === "python"
    ? action.statement.value.kind === "call"
    : action.kind === "native" && /\);?\s*$/.test(action.code.typescript);
}

export function returnFinding(testCase: Case, facts: Facts, words: Messages): Finding | undefined {
  const { expected, config } = testCase;
  const returned = returnedValue(facts);
  const forDisplay = (value: Value): Value =>
    config.dictionaries === "object" ? withPlainObjects(value) : value;
  const finding = (accepted: boolean, wanted: string, actual: string, hints: KnownHint[] = []): Finding => ({
    check: { channel: "return", accepted, expected: wanted, actual },
    hints,
  });
  if (!expected.return) {
    if (!returned || expected.exception || returned.kind === "none") return undefined;
    const isMisplaced =
      expected.stdout && facts.stdout === "" && looksPrinted(returned, expected.stdout.text);
    const hint: KnownHint = isMisplaced
      ? { code: "returned-not-printed", text: words.hint.returnedNotPrinted(brief(returned)) }
      : { code: "unexpected-return", text: words.hint.unexpectedReturn(brief(returned)) };
    return finding(false, "undefined", show(returned), [hint]);
  }

  const { value } = expected.return;
  if (!returned) return finding(false, show(forDisplay(value)), "");
  const custom = facts.customVerdicts.get(expected.return);
  if (custom || equal(value, returned, config))
    return finding(custom?.accepted ?? true, show(forDisplay(value)), show(returned), custom?.hints);

  const [wanted, actual] = [inDisplayOrder(value), inDisplayOrder(returned)];
  const difference = firstDifference(wanted, actual, config);
  const absent = facts.outcome.kind === "returned" ? facts.outcome.absent : undefined;
  const hints = absent
    ? [absenceHint(absent, facts.planNames, words)]
    : valueHints(
        {
          expected: wanted,
          actual,
          difference,
          comparison: config,
          printed: facts.stdout,
          isCall: isCall(testCase),
        },
        words,
      );
  const shown =
    actual.kind === "dict" && actual.form === "object" ? withPlainObjects(wanted) : forDisplay(wanted);
  return finding(
    false,
    show(shown, SHOWN_LENGTH, difference.expectedFocus),
    show(actual, SHOWN_LENGTH, difference.actualFocus),
    hints,
  );
}

export function thrownText({ name, message }: Thrown): string {
  return excerpt(name ? `${name}: ${message}` : message, SHOWN_LENGTH);
}

export function exceptionFinding(
  { exception }: Expectations,
  facts: Facts,
  words: Messages,
): Finding | undefined {
  const thrown = facts.outcome.kind === "threw" ? facts.outcome.thrown : undefined;
  const finding = (accepted: boolean, expected: string, actual: string, hints: KnownHint[]): Finding => ({
    check: { channel: "exception", accepted, expected: excerpt(expected, SHOWN_LENGTH), actual },
    hints,
  });
  if (facts.outcome.kind === "uncaught") return finding(false, "", thrownText(facts.outcome.thrown), []);
  if (!exception) return thrown && finding(false, "", thrownText(thrown), []);
  const { message } = exception;
  const type = exception.types?.[facts.language];
  const expected = [type, message].filter((part) => part !== undefined).join(": ") || "Error";
  if (!thrown) return finding(false, expected, "", [{ code: "no-exception", text: words.hint.noException }]);
  if (facts.whileLoading) return finding(false, expected, thrownText(thrown), []);

  const isError =
    thrown.sort === "error" || (thrown.sort === "error-like" && facts.language === "javascript");
  const typeFits = type === undefined || type === thrown.name;
  const messageFits = message === undefined || message === thrown.message;
  const hints = isError
    ? present(
        !typeFits && { code: "wrong-exception", text: words.hint.exceptionType(type!, thrown.name) },
        !messageFits && nearMissHint(message!, thrown.message, words),
      )
    : [notAnErrorHint(thrown, words)];
  const actual =
    type === undefined && message !== undefined ? excerpt(thrown.message, SHOWN_LENGTH) : thrownText(thrown);
  return finding(isError && typeFits && messageFits, expected, actual, hints);
}

export function textFinding(
  where: Pick<Check, "channel" | "path">,
  expected: ExpectedText,
  actual: string | undefined,
  facts: Facts,
  words: Messages,
): Finding {
  const { text, options } = expected;
  const custom = facts.customVerdicts.get(expected);
  const accepted = actual !== undefined && (custom?.accepted ?? textsMatch(text, actual, options));
  const focus = accepted ? 0 : commonPrefixLength(normalise(text, options), normalise(actual ?? "", options));
  const check = {
    ...where,
    accepted,
    expected: excerpt(text, SHOWN_TEXT, focus),
    actual: excerpt(actual ?? "", SHOWN_TEXT, focus),
  };
  if (accepted || custom) return { check, hints: custom?.hints ?? [] };
  if (actual === undefined)
    return { check, hints: [{ code: "missing-file", text: words.hint.missingFile(where.path!) }] };
  if (actual === "" && where.channel === "stdout")
    return { check, hints: [{ code: "no-output", text: words.hint.noOutput }] };
  return { check, hints: present(textHint(text, actual, options, words)) };
}
