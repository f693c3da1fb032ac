import { resolve } from "@asamuzakjp/css-color";

const NO_COLOUR = /^(-?[\d.]|url\(|(none|solid|inset|outset|groove|underline|line-through)$)/;
const COMPUTED = /^rgb\((?:(?:1?\d?\d|2[0-4]\d|25[0-5])(?:, |\)$)){3}$/;

/** As a browser gives a computed colour. Undefined for what is no colour. */
export function colourOf(value: string): string | undefined {
  // The library is slow to warm up, and a page without a style sheet has only these.
  if (NO_COLOUR.test(value)) return undefined;
  if (COMPUTED.test(value)) return value;
  const resolved = resolve(value, { format: "specifiedValue" }) ? resolve(value) : undefined;
  return typeof resolved === "string" && resolved !== "" ? resolved : undefined;
}
