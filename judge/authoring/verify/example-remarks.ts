// What `verify` says of a statement's examples, whether they are doctests or TypeScript.
import type { Place } from "../../files/input-error.ts";
import type { ShownCase } from "../../report/schema.ts";
import { type Remark, note } from "../remark.ts";
import { failureText } from "../run-solution.ts";

export function disagreementText(example: ShownCase): string {
  return `the reference disagrees with ${failureText(example)}`;
}

export function notChecked({ place, reason }: { place: Place; reason: string }): Remark {
  return note(place, `this example is not checked: ${reason}`);
}
