import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import { isClose } from "../value/numbers.ts";
import { type Value, isNumber } from "../value/value.ts";
import { brief } from "./wording.ts";

/** Whether `short` is `exact` with fewer decimals. With under three digits, a match is likely chance. */
function isRounding(short: number, exact: number): boolean {
  const decimals = /^-?\d+\.(\d+)$/.exec(String(short))?.[1]?.length;
  if (decimals === undefined || String(short).replace(/^[-0.]+|\./g, "").length < 3) return false;
  return Math.abs(exact - short) * 10 ** decimals <= 0.5 + 1e-6;
}

export function numberHint(expected: Value, actual: Value, { hint }: Messages): KnownHint | undefined {
  if (!isNumber(expected) || !isNumber(actual) || typeof actual.value === "bigint") return undefined;
  const wanted = Number(expected.value);
  const found = actual.value;
  if (Number.isNaN(found)) return { code: "not-a-number", text: hint.notANumber };
  if (typeof expected.value === "bigint" && isClose(wanted, found, { relative: 1e-12 }))
    return { code: "inexact-integer", text: hint.inexact };
  if (isRounding(found, wanted))
    return { code: "rounding", text: hint.rounded(brief(actual), brief(expected)) };
  return isRounding(wanted, found) ? { code: "rounding", text: hint.notRounded } : undefined;
}
