export type DecimalSign = "." | ",";

const PLAIN = /^(?:\d{1,15}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:E[+-]0\d)?$/i;
const GROUPED = /^\d{1,3}(?:(?:,\d{3}){1,4}\.|(?:\.\d{3}){1,4},|(?:[\s']\d{3}){1,4}[.,])\d{1,20}$/;

/** A number that is not negative. Its last point or comma is the decimal sign, as the systems write it. */
export function readNumber(text: string): number | undefined {
  if (!PLAIN.test(text) && !GROUPED.test(text)) return undefined;
  return Number(text.replace(/[\s']|[.,](?=.*[.,])/g, "").replace(",", "."));
}

/** Typed by a person, `1,250` and `1.250` are each a little over one, or over a thousand. */
export function isAmbiguous(text: string): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(text);
}

export function decimalSignOf(text: string): DecimalSign | undefined {
  if (readNumber(text) === undefined) return undefined;
  return /([.,])\d+$/.exec(text)?.[1] as DecimalSign | undefined;
}

/** Drops the noise that adding and dividing fractions leaves. */
function exact(value: number): number {
  return Number(value.toPrecision(12));
}

/** Rounded to two decimals, but never to `scale` when something is missing, or to 0 when something is there. */
export function scaled(earned: number, possible: number, scale: number): number {
  if (earned <= 0) return 0;
  if (exact(earned) === exact(possible)) return exact(scale);
  const hundredths = Math.round(exact((scale === possible ? earned : (earned / possible) * scale) * 100));
  if (earned > possible) return Math.max(hundredths / 100, exact(scale));
  return Math.min(Math.max(hundredths, 1), Math.ceil(exact(scale * 100)) - 1) / 100;
}
