import type { Messages } from "../messages/catalogue.ts";
import type { Case, Expectations, ExpectedText, PerLanguage } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Check } from "../report/schema.ts";
import type { Observation } from "../sandbox/observation.ts";
import type { Thrown } from "../sandbox/protocol.ts";
import { commonPrefixLength, firstDifference } from "../value/difference.ts";
import { equal } from "../value/equal.ts";
import { asExpected } from "../value/expected.ts";
import { SHOWN_LENGTH, excerpt, inDisplayOrder, quote, show } from "../value/show.ts";
import { spelledLike } from "../value/spelling.ts";
import type { Value } from "../value/value.ts";
import { absenceHint } from "./failure-hints.ts";
import { readPrinted } from "./printed.ts";
import { textHints } from "./text-hints.ts";
import { normalise, textsMatch } from "./text.ts";
import { valueHints } from "./value-hints.ts";
import { aroundDifference, brief, contrast } from "./wording.ts";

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

/** Whether printing the value is all that is left to do. */
function shouldBePrinted(returned: Value, { text, options }: ExpectedText): boolean {
  if (returned.kind === "string")
    return (
      text !== "" && [returned.value, `${returned.value}\n`].some((own) => textsMatch(text, own, options))
    );
  const printed = readPrinted(text);
  if (printed?.kind === "float" && textsMatch(text, `${show(returned)}\n`, options)) return true;
  // A plan may well write a Map as Python prints a dict.
  const wanted = printed && asExpected(printed);
  return wanted !== undefined && equal(wanted, returned);
}

function unaskedReturnFinding({ expected }: Case, facts: Facts, words: Messages): Finding | undefined {
  const returned = returnedValue(facts);
  if (!returned || expected.exception || returned.kind === "none") return undefined;
  const isMisplaced = expected.stdout && facts.stdout === "" && shouldBePrinted(returned, expected.stdout);
  const hint: KnownHint = isMisplaced
    ? { code: "returned-not-printed", text: words.hint.returnedNotPrinted(brief(returned)) }
    : { code: "unexpected-return", text: words.hint.unexpectedReturn(brief(returned)) };
  return {
    check: { channel: "return", accepted: false, expected: "undefined", actual: show(returned) },
    hints: [hint],
  };
}

export function returnFinding(testCase: Case, facts: Facts, words: Messages): Finding | undefined {
  const { expected, config } = testCase;
  if (!expected.return) return unaskedReturnFinding(testCase, facts, words);
  const returned = returnedValue(facts);
  const finding = (
    accepted: boolean,
    [wanted, actual]: [string, string],
    hints: KnownHint[] = [],
  ): Finding => ({
    check: { channel: "return", accepted, expected: wanted, actual },
    hints,
  });
  const { orBoolean, hasNoExample } = expected.return;
  const value: Value =
    orBoolean !== undefined && returned?.kind === "boolean"
      ? { kind: "boolean", value: orBoolean }
      : expected.return.value;
  const example = (): string =>
    hasNoExample ? words.view.anyAccepted : show(spelledLike(value, returned, config.dictionaries));
  if (!returned) return finding(false, [example(), ""]);
  const custom = facts.customVerdicts.get(expected.return);
  if (custom || equal(value, returned, config))
    return finding(custom?.accepted ?? true, [example(), show(returned)], custom?.hints);

  const [wanted, actual] = [inDisplayOrder(value), inDisplayOrder(returned)];
  const shown = spelledLike(wanted, actual, config.dictionaries);
  const difference = firstDifference(wanted, actual, config);
  const absent = facts.outcome.kind === "returned" ? facts.outcome.absent : undefined;
  const call = { comparison: config, printed: facts.stdout, isCall: isCall(testCase) };
  const hints = absent
    ? [absenceHint(absent, facts.planNames, words)]
    : valueHints({ expected: wanted, shown, actual, difference, ...call }, words);
  const sides: [string, string] = [
    show(shown, SHOWN_LENGTH, difference.expectedFocus),
    show(actual, SHOWN_LENGTH, difference.actualFocus),
  ];
  // Shortening can cut the difference out of a long key or member.
  return finding(false, sides[0] === sides[1] ? contrast(shown, actual, SHOWN_LENGTH) : sides, hints);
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
  const finding = (accepted: boolean, wanted: string, found: string, hints: KnownHint[] = []): Finding => {
    const [expected, actual] = aroundDifference(wanted, found, SHOWN_LENGTH);
    return { check: { channel: "exception", accepted, expected, actual }, hints };
  };
  if (facts.outcome.kind === "uncaught") return finding(false, "", thrownText(facts.outcome.thrown));
  if (!exception) return thrown && finding(false, "", thrownText(thrown));
  const { message } = exception;
  const type = exception.types?.[facts.language];
  const titled = (name: string, text?: string): string => (text ? `${name}: ${text}` : name);
  const inFull = titled(type ?? "Error", message);
  const expected = type === undefined && message ? message : inFull;
  if (!thrown)
    return finding(false, expected, "", [
      { code: "no-exception", text: words.hint.noException(type ?? "Error") },
    ]);
  if (facts.whileLoading) return finding(false, expected, thrownText(thrown));

  const isError =
    thrown.sort === "error" || (thrown.sort === "error-like" && facts.language === "javascript");
  if (!isError) {
    // With only their messages, the two sides could be the same.
    const actual = thrown.name
      ? `{ name: ${quote(thrown.name)}, message: ${quote(thrown.message)} }`
      : thrown.message;
    return finding(false, inFull, actual, [
      { code: "not-an-error", text: words.hint.notAnError(type ?? "Error") },
    ]);
  }
  const typeFits = type === undefined || type === thrown.name;
  const messageFits = message === undefined || message === thrown.message;
  const hints = present(
    !typeFits && { code: "wrong-exception", text: words.hint.exceptionType(type!, thrown.name) },
    ...(messageFits ? [] : textHints(message!, thrown.message, {}, words)),
  );
  const [wanted, found] =
    type === undefined && message && thrown.message
      ? [message, thrown.message]
      : [inFull, titled(thrown.name, thrown.message)];
  return finding(typeFits && messageFits, wanted, found, hints);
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
  if (actual !== "" || where.channel !== "stdout")
    return { check, hints: textHints(text, actual, options, words) };
  const wentAstray = textsMatch(text, facts.stderr, options);
  return {
    check,
    hints: [{ code: "no-output", text: words.hint[wentAstray ? "printedAsError" : "noOutput"] }],
  };
}
