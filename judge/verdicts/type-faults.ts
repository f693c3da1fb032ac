// What TypeScript's errors mean for a case about types. The numbers are TypeScript's.
import type { TypeFault } from "../compile/tsc/probe.ts";
import { nearestName } from "../value/names.ts";

/** A name or a module is not there, or is a type where a value is wanted, or the other way round. */
const ABSENT = [
  2304, 2305, 2307, 2459, 2460, 2503, 2552, 2580, 2582, 2584, 2591, 2593, 2614, 2693, 2694, 2724, 2749, 18004,
];
const ABSENT_MEMBER = [2339, 2551];
/** These arise from types that are missing, as in JavaScript, and never from types that are strict. */
const UNTYPED = [2315, 2347, 2635, 7005, 7006, 7009, 7010, 7011, 7016, 7019, 7031, 7034];
const NOT_GENERIC = /^Expected 0 type arguments/;

export function isAbsence({ code, text }: TypeFault): boolean {
  return ABSENT.includes(code) || (ABSENT_MEMBER.includes(code) && text.includes("on type 'typeof import("));
}

/** The name that an absence is about. */
export function absentName({ code, text }: TypeFault): string | undefined {
  if (code === 2307 || code === 2693 || code === 2749) return undefined;
  return [...text.split(/\. (?=Did|Do )/)[0]!.matchAll(/'([\p{L}_$][\p{L}\d_$]*)'/gu)][0]?.[1];
}

export function absentMember({ code, text }: TypeFault): { name: string; owner: string } | undefined {
  const [, name, owner] = /^Property '(.+?)' does not exist on type '(?:typeof )?([^'<]+)/.exec(text) ?? [];
  return ABSENT_MEMBER.includes(code) && name && owner ? { name, owner } : undefined;
}

export function isForLackOfTypes({ code, text }: TypeFault): boolean {
  return UNTYPED.includes(code) || NOT_GENERIC.test(text);
}

/** A member's name that is nearly one of the `known` ones, or nearly one of TypeScript's own. */
export function isMisspelling(fault: TypeFault, known: string[]): boolean {
  const name =
    absentMember(fault)?.name ??
    /^Object literal may only specify known properties, and '(.+?)'/.exec(fault.text)?.[1];
  const isNear =
    name !== undefined &&
    name.length > 3 &&
    !known.includes(name) &&
    nearestName(name, known, 1 / 4) !== undefined;
  return isNear || fault.code === 2551 || fault.code === 2561;
}
