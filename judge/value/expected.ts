import { type Value, integer, mapValue } from "./value.ts";

/** What JavaScript gave, as an expectation: any spelling of it is right. Undefined if nothing can equal it. */
export function asExpected(described: Value): Value | undefined {
  let isComparable = true;
  const value = mapValue(described, (part) => {
    isComparable &&= part.kind !== "other";
    if (part.kind === "integer") return { ...integer(part.value), mayBeFloat: true };
    if (part.kind === "none") return { kind: "none" };
    if (part.kind !== "dict") return part;
    const { entries } = part;
    return part.form === "object" ? { kind: "dict", entries, lostKeyTypes: true } : { kind: "dict", entries };
  });
  return isComparable ? value : undefined;
}
