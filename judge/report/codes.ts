import type { Hint, Message } from "./schema.ts";

interface HintTraits {
  /**
   * When two failed cases have the same cause: if they share this `code`, only if they share its
   * `text` too, or `never`, because the hint names no cause.
   */
  sameCause: "code" | "text" | "never";
  /** The case never got to its own values, so they are not worth showing. */
  neverBegan?: true;
  /** It is still shown when its case is folded into another. */
  isNeverFolded?: true;
}

/** Every hint that a case can get. */
export const HINT_CODES = {
  "missing-name": { sameCause: "text", neverBegan: true },
  "printed-not-returned": { sameCause: "code" },
  "returned-not-printed": { sameCause: "code" },
  "no-return": { sameCause: "code" },
  "no-output": { sameCause: "code" },
  "no-exception": { sameCause: "code" },
  "missing-file": { sameCause: "text" },
  "unexpected-return": { sameCause: "code" },
  "unexpected-output": { sameCause: "code" },
  "wrong-type": { sameCause: "text" },
  "type-error": { sameCause: "text" },
  "loose-type": { sameCause: "code" },
  "declared-type": { sameCause: "never" },
  "wrong-order": { sameCause: "code" },
  whitespace: { sameCause: "code" },
  "letter-case": { sameCause: "code" },
  "look-alike": { sameCause: "text" },
  "invisible-character": { sameCause: "text" },
  "invalid-byte": { sameCause: "code" },
  "empty-slot": { sameCause: "code" },
  rounding: { sameCause: "code" },
  "inexact-integer": { sameCause: "text" },
  "not-a-number": { sameCause: "text" },
  "first-difference": { sameCause: "never" },
  "changed-argument": { sameCause: "code" },
  "not-an-error": { sameCause: "code" },
  "wrong-exception": { sameCause: "text" },
  "undefined-access": { sameCause: "text" },
  "undefined-name": { sameCause: "text" },
  "endless-recursion": { sameCause: "text" },
  "uncaught-error": { sameCause: "text" },
  "early-exit": { sameCause: "text" },
  crashed: { sameCause: "text" },
  "while-loading": { sameCause: "text", neverBegan: true },
  "time-limit": { sameCause: "text" },
  "total-time-limit": { sameCause: "text" },
  "slow-load": { sameCause: "text" },
  "never-settles": { sameCause: "text" },
  "memory-limit": { sameCause: "text" },
  "output-limit": { sameCause: "text" },
  "value-limit": { sameCause: "text" },
  "disk-limit": { sameCause: "text" },
  assertion: { sameCause: "never" },
  "replaced-built-in": { sameCause: "text", neverBegan: true },
  "not-registered": { sameCause: "text", neverBegan: true },
  "own-test-fails": { sameCause: "never" },
  "no-tests": { sameCause: "code" },
  "fault-not-tried": { sameCause: "code", neverBegan: true },
  "fault-got-through": { sameCause: "code" },
  "no-element": { sameCause: "text" },
  "null-element": { sameCause: "text" },
  "no-server": { sameCause: "code", neverBegan: true },
  "no-response": { sameCause: "text" },
  "unreadable-answer": { sameCause: "never", isNeverFolded: true },
  "expected-answer": { sameCause: "never" },
  teacher: { sameCause: "never", isNeverFolded: true },
  "custom-check": { sameCause: "text" },
  "check-failed": { sameCause: "text" },
} satisfies Record<string, HintTraits>;

interface MessageTraits {
  /** The submission broke a rule. It earns nothing in the message's tab, or without one nothing at all. */
  breaksRule: boolean;
  /** It says why the submission is rejected, so a class's overview groups students by it. */
  groupsStudents: boolean;
  /** `verify` reports it of a reference. The others are harmless, or an annotation says the same. */
  faultsReference: boolean;
}

/** Every message about a whole submission. */
export const MESSAGE_CODES = {
  "load-output": { breaksRule: false, groupsStudents: false, faultsReference: false },
  forbidden: { breaksRule: true, groupsStudents: true, faultsReference: false },
  required: { breaksRule: true, groupsStudents: true, faultsReference: true },
  "type-errors": { breaksRule: false, groupsStudents: true, faultsReference: false },
  "typecheck-unfinished": { breaksRule: false, groupsStudents: false, faultsReference: true },
  "lint-unfinished": { breaksRule: false, groupsStudents: false, faultsReference: false },
  "total-time-limit": { breaksRule: false, groupsStudents: false, faultsReference: true },
  answers: { breaksRule: false, groupsStudents: true, faultsReference: false },
  "answers-withheld": { breaksRule: false, groupsStudents: false, faultsReference: false },
  "hand-in": { breaksRule: false, groupsStudents: true, faultsReference: false },
  "internal-error": { breaksRule: false, groupsStudents: true, faultsReference: false },
} satisfies Record<string, MessageTraits>;

export type HintCode = keyof typeof HINT_CODES;
export type MessageCode = keyof typeof MESSAGE_CODES;

/** What this release writes. A report that is read back may come from another, and have any code. */
export type KnownHint = Hint & { code: HintCode };
export type KnownMessage = Message & { code: MessageCode };

export function hintTraits({ code }: Hint): HintTraits {
  return Object.hasOwn(HINT_CODES, code) ? HINT_CODES[code as HintCode] : { sameCause: "text" };
}

export function messageTraits({ code }: Hint): Partial<MessageTraits> {
  return Object.hasOwn(MESSAGE_CODES, code) ? MESSAGE_CODES[code as MessageCode] : {};
}
