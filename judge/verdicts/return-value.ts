// Holds what a case returned against what it should have.
import type { Messages } from "../messages/catalogue.ts";
import type { Case, CaseConfig, ExpectedText } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Check } from "../report/schema.ts";
import { firstDifference } from "../value/difference.ts";
import { type Comparison, equal } from "../value/equal.ts";
import { asExpected } from "../value/expected.ts";
import { loosened, withoutPrivateFields } from "../value/objects.ts";
import { SHOWN_LENGTH, excerpt, inDisplayOrder, show } from "../value/show.ts";
import { spelledLike } from "../value/spelling.ts";
import type { Value } from "../value/value.ts";
import { type CheckResult, type Facts, returnedValue } from "./channels.ts";
import { absenceHint } from "./failure-hints.ts";
import { readPrinted } from "./printed.ts";
import { textsMatch } from "./text.ts";
import { valueHints } from "./value-hints.ts";
import { brief, contrast, fullSides } from "./wording.ts";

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

/** A failed check. `sidesIn` shows its two sides in so many characters. */
export function failedReturn(sidesIn: (room: number) => [string, string]): Check {
  const [expected, actual] = sidesIn(SHOWN_LENGTH);
  const mayBeShortened = expected.includes("…") || actual.includes("…");
  const full = mayBeShortened && fullSides([expected, actual], sidesIn(Infinity), sidesIn);
  return { channel: "return", accepted: false, expected, actual, ...full };
}

function checkUnaskedReturn({ expected }: Case, facts: Facts, words: Messages): CheckResult | undefined {
  const returned = returnedValue(facts);
  if (!returned || expected.exception || returned.kind === "none") return undefined;
  const isMisplaced = expected.stdout && facts.stdout === "" && shouldBePrinted(returned, expected.stdout);
  const hint: KnownHint = isMisplaced
    ? { code: "returned-not-printed", text: words.hint.returnedNotPrinted(brief(returned)) }
    : { code: "unexpected-return", text: words.hint.unexpectedReturn(brief(returned)) };
  return {
    check: failedReturn((room) => ["undefined", show(returned, room)]),
    hints: [hint],
  };
}

export function checkReturn(testCase: Case, facts: Facts, words: Messages): CheckResult | undefined {
  const { expected, config } = testCase;
  if (!expected.return) return checkUnaskedReturn(testCase, facts, words);
  const returned = returnedValue(facts);
  const result = (
    accepted: boolean,
    sidesIn: (room: number) => [string, string],
    hints: KnownHint[] = [],
  ): CheckResult => {
    if (!accepted) return { check: failedReturn(sidesIn), hints };
    const [wanted, actual] = sidesIn(SHOWN_LENGTH);
    return { check: { channel: "return", accepted, expected: wanted, actual }, hints };
  };
  const { orBoolean, hasNoExample, inlineCheck } = expected.return;
  const value: Value =
    orBoolean !== undefined && returned?.kind === "boolean"
      ? { kind: "boolean", value: orBoolean }
      : expected.return.value;
  const example = (room: number): string =>
    inlineCheck
      ? words.view.passesCheck(excerpt(inlineCheck.source, room))
      : hasNoExample
        ? words.view.anyAccepted
        : show(spelledLike(value, returned, config.dictionaries), room);
  if (!returned) return result(false, (room) => [example(room), ""]);
  const custom = facts.customVerdicts.get(expected.return);
  if (custom)
    return result(
      custom.accepted,
      (room) => [custom.expected ?? example(room), custom.actual ?? show(returned, room)],
      custom.hints,
    );
  const visible = withoutPrivateFields(returned, value, facts.outline);
  const [asWanted, asGiven] = config.looseObjects ? [loosened(value), loosened(visible)] : [value, visible];
  if (equal(value, visible, config) || (config.looseObjects && equal(asWanted, asGiven, config)))
    return result(true, (room) => [example(room), show(returned, room)]);

  const absent = facts.outcome.kind === "returned" ? facts.outcome.absent : undefined;
  const call = {
    comparison: config,
    dictionaries: config.dictionaries,
    printed: facts.stdout,
    isCall: isCall(testCase),
  };
  const mismatch = describeMismatch(asWanted, asGiven, call, words);
  return absent ? { ...mismatch, hints: [absenceHint(absent, facts.planNames, words)] } : mismatch;
}

/** Two values that differ, each shown around the first difference, with the hints on that. */
export function describeMismatch(
  expected: Value,
  given: Value,
  {
    dictionaries,
    ...call
  }: Pick<CaseConfig, "dictionaries"> & { comparison: Comparison; printed: string; isCall: boolean },
  words: Messages,
): CheckResult {
  const [wanted, actual] = [inDisplayOrder(expected), inDisplayOrder(given)];
  const shown = spelledLike(wanted, actual, dictionaries);
  const difference = firstDifference(wanted, actual, call.comparison);
  const sidesIn = (room: number): [string, string] => {
    const sides: [string, string] = [
      show(shown, room, difference.expectedFocus),
      show(actual, room, difference.actualFocus),
    ];
    // Shortening can cut the difference out of a long key or member.
    return sides[0] === sides[1] ? contrast(shown, actual, room) : sides;
  };
  return {
    check: failedReturn(sidesIn),
    hints: valueHints({ expected: wanted, shown, actual, difference, ...call }, words),
  };
}
