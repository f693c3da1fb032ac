import { resolve } from "@asamuzakjp/css-color";

/** As a browser gives a computed colour. Undefined for what is no colour. */
export function colourOf(value: string): string | undefined {
  if (/^(-?[\d.]|none$|url\()/.test(value)) return undefined;
  const resolved = resolve(value, { format: "specifiedValue" }) ? resolve(value) : undefined;
  return typeof resolved === "string" && resolved !== "" ? resolved : undefined;
}
