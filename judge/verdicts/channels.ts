import type { Messages } from "../messages/catalogue.ts";
import type { ExpectedText, PerLanguage } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Check } from "../report/schema.ts";
import type { Observation } from "../sandbox/observation.ts";
import type { Thrown } from "../sandbox/protocol.ts";
import { firstStrayByte, spellBytes } from "../value/bytes.ts";
import type { Outline } from "../value/names.ts";
import { FULL_LENGTH, SHOWN_LENGTH, excerpt } from "../value/show.ts";
import type { Value } from "../value/value.ts";
import { compareTexts, decimalsOf, textsMatch } from "./text.ts";
import { textHints } from "./text-hints.ts";
import { excerptPair, fullSides } from "./wording.ts";

export const SHOWN_TEXT = 4000;

export interface CustomVerdict {
  accepted: boolean;
  hints: KnownHint[];
  /** What the check wants shown in place of the two values. */
  expected?: string;
  actual?: string;
}

/** All that is known of one case once it has run. */
export interface Facts extends Observation {
  language: keyof PerLanguage;
  outline: Outline;
  files: ReadonlyMap<string, string | undefined>;
  /** By the expectation that has the check. */
  customVerdicts: ReadonlyMap<object, CustomVerdict>;
  /** The outcome is that of loading the file; the case itself never began. */
  whileLoading: boolean;
  isLastInContext: boolean;
  /** Every name that the testplan uses. */
  planNames: ReadonlySet<string>;
}

export interface CheckResult {
  check: Check;
  hints: KnownHint[];
}

export function returnedValue({ outcome }: Observation): Value | undefined {
  return outcome.kind === "returned" ? outcome.value : undefined;
}

export function thrownText({ name, message }: Thrown, length: number = SHOWN_LENGTH): string {
  return excerpt(name ? `${name}: ${message}` : message, length);
}

/** The start of what was printed, as a reader gets it. */
export function printedText(output: string, length: number): string {
  return excerpt(spellBytes(output.slice(0, length + 2)), length);
}

function strayByteHint(output: string, words: Messages): KnownHint | undefined {
  const at = firstStrayByte(output);
  if (at < 0) return undefined;
  const line = output.slice(0, at).split("\n").length;
  return { code: "invalid-byte", text: words.hint.invalidByte(spellBytes(output[at]!), line) };
}

export function checkText(
  where: Pick<Check, "channel" | "path">,
  expected: ExpectedText,
  actual: string | undefined,
  facts: Facts,
  words: Messages,
): CheckResult {
  const { text, options } = expected;
  const custom = facts.customVerdicts.get(expected);
  const { difference, shifts } = compareTexts(text, actual ?? "", options);
  const accepted = actual !== undefined && (custom?.accepted ?? !difference);
  // A stray byte matches nothing, so writing it out does not move the first difference.
  const whole: [string, string] = [text, printedText(actual ?? "", (difference?.[1] ?? 0) + 2 * FULL_LENGTH)];
  const shorten = (room: number): [string, string] =>
    excerptPair(whole, room, accepted ? undefined : difference, shifts);
  const shown = shorten(SHOWN_TEXT);
  const check: Check = {
    ...where,
    accepted,
    expected: custom?.expected ?? shown[0],
    actual: custom?.actual ?? shown[1],
    ...(!accepted && (custom?.expected ?? custom?.actual) === undefined && fullSides(shown, whole, shorten)),
  };
  if (options.tryFloatingPoint && !accepted && !custom)
    check.floats = { roundTo: decimalsOf(options), byLine: options.mode === "line" || undefined };
  if (accepted || custom) return { check, hints: custom?.hints ?? [] };
  if (actual === undefined)
    return { check, hints: [{ code: "missing-file", text: words.hint.missingFile(where.path!) }] };
  const strayByte = strayByteHint(actual, words);
  if (strayByte) return { check, hints: [strayByte] };
  if (actual !== "" || where.channel !== "stdout")
    return { check, hints: textHints(text, actual, options, words) };
  const wentAstray = textsMatch(text, facts.stderr, options);
  return {
    check,
    hints: [{ code: "no-output", text: words.hint[wentAstray ? "printedAsError" : "noOutput"] }],
  };
}
