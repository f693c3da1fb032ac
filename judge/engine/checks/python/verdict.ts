import type { Messages } from "../../../messages/catalogue.ts";
import { parseValue } from "../../../python/constant.ts";
import { PythonError } from "../../../python/tokens.ts";
import type { KnownHint } from "../../../report/codes.ts";
import { SHOWN_LENGTH, excerpt, show } from "../../../value/show.ts";
import { spelledLike } from "../../../value/spelling.ts";
import type { Value } from "../../../value/value.ts";
import { type CustomVerdict, SHOWN_TEXT } from "../../../verdicts/channels.ts";
import type { PythonReply, Side } from "./protocol.ts";

interface Spelling {
  actual: Value;
  dictionaries: "map" | "object";
}

/** A Python literal is shown as TypeScript, like any other value. */
function sideText(side: Side, { actual, dictionaries }: Spelling): string | undefined {
  if (!side) return undefined;
  try {
    if (side.isPython) return show(spelledLike(parseValue(side.text), actual, dictionaries));
  } catch (error) {
    if (!(error instanceof PythonError)) throw error;
  }
  return excerpt(side.text, SHOWN_TEXT);
}

export function verdictOf(reply: PythonReply, spelling: Spelling, words: Messages): CustomVerdict {
  const printed: KnownHint[] = reply.printed
    ? [{ code: "custom-check", text: excerpt(reply.printed.trimEnd(), SHOWN_LENGTH), staff: true }]
    : [];
  if (reply.kind !== "judged") {
    const place = "place" in reply && reply.place ? ` (${reply.place.file}:${reply.place.line})` : "";
    const cause = "cause" in reply ? excerpt(reply.cause, SHOWN_LENGTH) + place : "it gives no verdict";
    const failure: KnownHint = { code: "check-failed", text: words.hint.checkFailed(cause), staff: true };
    return { accepted: false, hints: [failure, ...printed] };
  }
  const messages = reply.messages.map(({ text, isForStaff }): KnownHint => ({
    code: "custom-check",
    text: excerpt(text, SHOWN_LENGTH),
    ...(isForStaff && { staff: true }),
  }));
  return {
    accepted: reply.accepted,
    hints: [...messages, ...printed],
    expected: sideText(reply.expected, spelling),
    actual: sideText(reply.actual, spelling),
  };
}
