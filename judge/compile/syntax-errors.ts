import type { OxcError } from "oxc-parser";
import { positionsIn } from "../files/positions.ts";
import type { Fault, Rejection } from "./program.ts";

export const MAX_REJECTIONS = 10;

/** Such as a required parameter after an optional one. The code is clear, so this is for the type check. */
export function isTypeScriptRule({ codeframe }: OxcError): boolean {
  return /^\W*x? ?TS\(\d+\)/.test(codeframe ?? "");
}

/** The last label is where the parser stopped, or the second of two declarations. */
export function offsetOf({ labels }: OxcError, text: string): number {
  return Math.min(Math.max(0, ...labels.map(({ start }) => start)), text.trimEnd().length);
}

/** The parser's errors, each at the place where a student should look. */
export function syntaxRejections(errors: OxcError[], file: string, text: string): Rejection[] {
  const positionOf = positionsIn(text);
  const at = (fault: Fault, offset: number): Rejection => ({ ...fault, file, ...positionOf(offset) });
  const grave = errors.filter((error) => !isTypeScriptRule(error));
  return (grave.length > 0 ? grave : errors).slice(0, MAX_REJECTIONS).map((error) => {
    const { message, labels } = error;
    const offsets = labels.map(({ start }) => start).sort((a, b) => a - b);
    const opener = message.endsWith("`EOF`") && offsets.length > 1 ? text[offsets[0]!] : undefined;
    if (opener && "([{".includes(opener)) return at({ code: "unclosed", detail: opener }, offsets[0]!);
    return at({ code: "syntax", detail: message }, offsetOf(error, text));
  });
}
