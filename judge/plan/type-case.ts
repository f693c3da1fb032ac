import { readCode, readType } from "../compile/type-snippet.ts";
import type { Cursor } from "./cursor.ts";
import type { TypeAction } from "./plan.ts";
import type { CaseData } from "./schema.ts";

const FITTING_KEYS = [
  "compiles",
  "does_not_compile",
  "type",
  "is",
  "description",
  "hint",
  "weight",
  "config",
  "files",
];

/** Undefined for a case that runs. */
export function readTypeAction(cursor: Cursor, data: CaseData): TypeAction | undefined {
  const subject = cursor.at("compiles", "does_not_compile", "type");
  if (data.type === undefined) cursor.at("is")?.fail('"is" needs a "type" to compare with');
  if (!subject) return undefined;
  for (const key of Object.keys(data).filter((own) => !FITTING_KEYS.includes(own)))
    cursor.at(key)?.fail(`a case about types does not run, so it cannot have "${key}"`);
  if (data.type !== undefined)
    return {
      kind: "types",
      claim: "is",
      passages: [subject.parsed(readType), cursor.required("is").parsed(readType)],
    };
  if (subject.written.trim() === "") subject.fail("there is no code here");
  const claim = data.compiles === undefined ? "does_not_compile" : "compiles";
  return { kind: "types", claim, passages: [subject.parsed(readCode)] };
}
