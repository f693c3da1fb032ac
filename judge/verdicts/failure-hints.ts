import type { Messages } from "../messages/catalogue.ts";
import type { HintCode, KnownHint } from "../report/codes.ts";
import type { Limit, Outcome } from "../sandbox/observation.ts";
import type { Absence, Thrown } from "../sandbox/protocol.ts";
import { camelCase, nearestName } from "../value/names.ts";
import { excerpt, quote } from "../value/show.ts";
import { HINT_ROOM } from "./wording.ts";

const LIMIT_CODES: Record<Limit, HintCode> = {
  time: "time-limit",
  sleep: "time-limit",
  "never-settles": "never-settles",
  "total-time": "total-time-limit",
  "load-time": "slow-load",
  memory: "memory-limit",
  output: "output-limit",
  value: "value-limit",
  disk: "disk-limit",
};

/** `wanted` is all that the testplan names: a name in it is no typo of another. */
export function absenceHint(
  { name, owner, notCallable, available }: Absence,
  wanted: ReadonlySet<string>,
  { hint }: Messages,
): KnownHint {
  const shown = camelCase(name);
  if (notCallable) return { code: "missing-name", text: hint.notCallable(shown) };
  const near = nearestName(
    name,
    available.filter((own) => !wanted.has(own)),
  );
  const missing =
    owner === undefined ? hint.missingName(shown) : hint.missingMember(shown, excerpt(owner, HINT_ROOM));
  return {
    code: "missing-name",
    text: near ? `${missing} ${hint.nearName(excerpt(near, HINT_ROOM))}` : missing,
  };
}

function accessOf(property: string): string {
  if (property === "undefined" || String(Number(property)) === property) return `[${property}]`;
  return /^[\p{L}_$#][\p{L}\d_$]*$/u.test(property) ? `.${property}` : `[${quote(property)}]`;
}

function thrownHint({ name, message, place }: Thrown, { hint }: Messages): KnownHint | undefined {
  if (name === "RangeError" && message === "Maximum call stack size exceeded") {
    return { code: "endless-recursion", text: hint.endlessRecursion };
  }
  const [, owner, property] =
    /^Cannot read properties of (undefined|null) \(reading '(.{1,60})'\)$/.exec(message) ?? [];
  if (name === "TypeError" && owner && property) {
    // Without a place in the submission, it was the case's own expression that read it.
    const sentence = place ? hint.undefinedAccess : hint.undefinedResult;
    return { code: "undefined-access", text: sentence(accessOf(property), owner) };
  }
  const unknown = name === "ReferenceError" ? /^(\S{1,60}) is not defined$/.exec(message)?.[1] : undefined;
  return unknown ? { code: "undefined-name", text: hint.undefinedName(unknown) } : undefined;
}

/** For a case that did not get to its end. */
export function failureHint(outcome: Outcome, timeLimit: number, words: Messages): KnownHint | undefined {
  switch (outcome.kind) {
    case "threw":
      return thrownHint(outcome.thrown, words);
    case "uncaught":
      return { code: "uncaught-error", text: words.hint.uncaughtError };
    case "exited":
      return { code: "early-exit", text: words.hint.earlyExit };
    case "crashed":
      return { code: "crashed", text: words.hint.crashed };
    case "limit":
      return { code: LIMIT_CODES[outcome.limit], text: words.limit[outcome.limit](timeLimit) };
    default:
      return undefined;
  }
}
