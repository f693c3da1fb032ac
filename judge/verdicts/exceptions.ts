import vm from "node:vm";
import type { Messages } from "../messages/catalogue.ts";
import type { Expectations } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Thrown } from "../sandbox/protocol.ts";
import { SHOWN_LENGTH, excerpt, quote } from "../value/show.ts";
import { type CheckResult, type Facts, thrownText } from "./channels.ts";
import { textHints } from "./text-hints.ts";
import { HINT_ROOM, aroundDifference, fullSides } from "./wording.ts";

type Wanted = NonNullable<Expectations["exception"]>;

const PATTERN_MILLISECONDS = 5000;

const titled = (name: string, text?: string): string => (text ? `${name}: ${text}` : name);
const patternText = ({ source, flags }: NonNullable<Wanted["matches"]>): string => `/${source}/${flags}`;

/** On a long message, some patterns backtrack for years before they fail. */
function fitsPattern({ source, flags }: NonNullable<Wanted["matches"]>, message: string): boolean {
  try {
    const scope = { pattern: new RegExp(source, flags), message };
    return vm.runInNewContext("pattern.test(message)", scope, { timeout: PATTERN_MILLISECONDS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}

function messageText({ message, contains, matches }: Wanted): string | undefined {
  const parts = [contains && `…${contains}…`, matches && patternText(matches)].filter(Boolean);
  return message ?? (parts.join(" ") || undefined);
}

/** Undefined where the message is right. */
function messageHints(
  { message, contains, matches }: Wanted,
  thrown: Thrown,
  words: Messages,
): KnownHint[] | undefined {
  const hint = (text: string): KnownHint[] => [{ code: "wrong-exception", text }];
  if (message !== undefined && message !== thrown.message)
    return textHints(message, thrown.message, {}, words);
  if (contains !== undefined && !thrown.message.includes(contains))
    return hint(words.hint.messageLacks(quote(excerpt(contains, HINT_ROOM))));
  if (matches && !fitsPattern(matches, thrown.message))
    return hint(words.hint.messageUnlike(excerpt(patternText(matches), HINT_ROOM)));
  return undefined;
}

export function checkException(
  { exception }: Expectations,
  facts: Facts,
  words: Messages,
): CheckResult | undefined {
  const thrown = facts.outcome.kind === "threw" ? facts.outcome.thrown : undefined;
  const result = (accepted: boolean, wanted: string, found: string, hints: KnownHint[] = []): CheckResult => {
    const shorten = (room: number): [string, string] => aroundDifference(wanted, found, room);
    const [expected, actual] = shorten(SHOWN_LENGTH);
    const full = !accepted && fullSides([expected, actual], [wanted, found], shorten);
    return { check: { channel: "exception", accepted, expected, actual, ...full }, hints };
  };
  if (facts.outcome.kind === "uncaught") return result(false, "", thrownText(facts.outcome.thrown, Infinity));
  if (!exception) return thrown && result(false, "", thrownText(thrown, Infinity));
  const message = messageText(exception);
  const type = exception.instanceOf ?? exception.types?.[facts.language];
  const inFull = titled(type ?? "Error", message);
  const expected = type === undefined && message ? message : inFull;
  if (!thrown)
    return result(false, expected, "", [
      { code: "no-exception", text: words.hint.noException(type ?? "Error") },
    ]);
  if (facts.whileLoading) return result(false, expected, thrownText(thrown, Infinity));

  const isError =
    thrown.sort === "error" || (thrown.sort === "error-like" && facts.language === "javascript");
  if (!isError && !(exception.isLoose && type === undefined)) {
    // With only their messages, the two sides could be the same.
    const actual = thrown.name
      ? `{ name: ${quote(thrown.name)}, message: ${quote(thrown.message)} }`
      : thrown.message;
    return result(false, inFull, actual, [
      { code: "not-an-error", text: words.hint.notAnError(type ?? "Error") },
    ]);
  }
  const classes = [thrown.name, ...(exception.instanceOf ? (thrown.ancestors ?? []) : [])];
  const typeHints: KnownHint[] =
    type === undefined || classes.includes(type)
      ? []
      : [{ code: "wrong-exception", text: words.hint.exceptionType(type, thrown.name) }];
  const ofMessage = messageHints(exception, thrown, words);
  const [wanted, found] =
    type === undefined && message && thrown.message
      ? [message, thrown.message]
      : [inFull, titled(thrown.name, thrown.message)];
  return result(typeHints.length === 0 && !ofMessage, wanted, found, [...typeHints, ...(ofMessage ?? [])]);
}
