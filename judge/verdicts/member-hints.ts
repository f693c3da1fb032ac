import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import { appearance } from "../value/characters.ts";
import { type Difference, firstDifference } from "../value/difference.ts";
import { equal } from "../value/equal.ts";
import { type Value, identity, mapValue, propertyName, string } from "../value/value.ts";
import { nearMissHint } from "./text-hints.ts";
import { typeHint } from "./type-hints.ts";
import { continued } from "./wording.ts";

function membersOf(value: Value): Value[] {
  return value.kind === "dict" ? value.entries.map(([key]) => key) : "items" in value ? value.items : [];
}

/** The same for values that differ only in quotes, capitals, white space and characters that look alike. */
function likeness(value: Value): string {
  const blurred = (part: Value): Value => {
    const text = propertyName(part);
    return text === undefined ? part : string(appearance(text).toLowerCase().replace(/\s/g, ""));
  };
  return identity(mapValue(value, blurred));
}

/** For a key or a member that is missing, while the student has one that could be taken for it. */
export function twinHint({ cause, expected, actual }: Difference, words: Messages): KnownHint | undefined {
  if (cause.kind !== "missing-key" && cause.kind !== "missing-member") return undefined;
  // To a plain object, 1 and "1" are the same key.
  const keysAreText =
    (actual.kind === "dict" && actual.form === "object") ||
    (expected.kind === "dict" && expected.lostKeyTypes);
  const asCompared = (member: Value): Value => {
    const name = keysAreText ? propertyName(member) : undefined;
    return name === undefined ? member : string(name);
  };
  const missing = asCompared(cause.member);
  const wanted = new Set(membersOf(expected).map(asCompared).map(identity));
  const wantedLikeness = likeness(missing);
  const twin = membersOf(actual)
    .map(asCompared)
    .find((own) => likeness(own) === wantedLikeness && !wanted.has(identity(own)));
  if (!twin || equal(missing, twin)) return undefined;

  const { expected: a, actual: b } = firstDifference(missing, twin);
  const hint =
    a.kind === "string" && b.kind === "string"
      ? nearMissHint(a.value, b.value, words)
      : typeHint(a, b, words);
  const start = cause.kind === "missing-key" ? words.hint.inKey : words.hint.inMember;
  return hint && { ...hint, text: continued(start, hint.text) };
}
