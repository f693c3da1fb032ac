/** Rounded to so many decimals, but never to 100 when something is missing, or to 0 when something is there. */
export function percentage(part: number, whole: number, decimals = 0): number {
  if (part <= 0 || whole <= 0) return 0;
  if (part >= whole) return 100;
  const steps = 100 * 10 ** decimals;
  return Math.min(Math.max(Math.round((steps * part) / whole), 1), steps - 1) / 10 ** decimals;
}
