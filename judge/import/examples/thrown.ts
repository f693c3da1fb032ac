// Reads what a statement says about an error.
import { LANGUAGE_NAMES } from "../code.ts";
import type { StatedOutcome } from "./step.ts";

const ERROR_CLASS = String.raw`(?:\p{Lu}\w*)?(?:Error|Exception)\b`;
const THROWS = /^(?:(?:should |will |this )?(?:throws?|raises?|rejects?(?: with)?)|gooit|werpt)\b:?\s*/i;
const ANY_ERROR = /^((an?|een) )?(error|exception|fout(melding)?)?( op)?[.!]?$/i;
const CONDITION = /\b(if|when|unless|only|otherwise|als|wanneer|indien|tenzij)\b/i;
const OF_THE_COMPILER =
  /^(Type '|Argument of|Property '|Cannot (assign|find)|Expected \d|Object (is|literal)|Operator '|TS\d)|not assignable|does not exist on|is possibly/i;
const SHORTENED = { obstacle: "the error's message is shortened" };

function withMessage(name: string | undefined, message: string | undefined): StatedOutcome {
  if (message !== undefined && /\.\.\.|…/.test(message)) return SHORTENED;
  if (name === undefined || name === "Error") return { exception: { message } };
  return { exception: { message, instanceOf: name } };
}

const unquoted = (text: string): string => /^(["'`])((?:(?!\1)[^\\])*)\1[.;]?$/.exec(text)?.[2] ?? text;

/** What follows the word "throws". */
function described(text: string): StatedOutcome {
  if (ANY_ERROR.test(text) && !text.includes("Error")) return { exception: {} };
  const [, name, rest = text] =
    new RegExp(
      String.raw`^(?:(?:an?|een|new) )?(${ERROR_CLASS}|error\b|\p{Lu}\w*(?=[:(]|$))\s*(.*)$`,
      "u",
    ).exec(text) ?? [];
  const className = name === "error" ? undefined : name;
  const given =
    /^\((["'`].*)\);?$|^(?:with (?:the )?message|met (?:de )?boodschap):? (["'`].*)$|^(["'`].*)$/.exec(rest);
  const inQuotes = given?.slice(1).find(Boolean);
  if (inQuotes && unquoted(inQuotes) !== inQuotes) return withMessage(className, unquoted(inQuotes));
  if (name && rest.startsWith(":")) return withMessage(className, unquoted(rest.slice(1).trim()));
  if (CONDITION.test(rest))
    return { obstacle: "the comment says when an error is thrown, and not whether it is here" };
  if (/^([.!;]?$|,? ?(because|since|as|omdat|want)\b|[-–—] |\([^"'`]*\)$)/.test(rest))
    return withMessage(className, undefined);
  return { obstacle: "the error is described in words. Write it as // throws RangeError: the message" };
}

/** As Node prints it: `Uncaught RangeError: too low`, and perhaps a stack. Undefined for any other text. */
export function readUncaught(text: string): StatedOutcome | undefined {
  const [prefix] = /^(Uncaught(?: \(in promise\))?:?|Thrown:)\s+/.exec(text) ?? [""];
  const [head = ""] = text.slice(prefix.length).split(/\n\s+at .*/, 1);
  const pattern = new RegExp(
    String.raw`^(${prefix ? String.raw`\p{Lu}\w*` : ERROR_CLASS})(?: \[\w+\])?(?:: ([^]*))?$`,
    "u",
  );
  const [, name, message] = pattern.exec(head.replace(/^\[([^]*)\]$/, "$1")) ?? [];
  if (name === undefined) return prefix ? { obstacle: "what is thrown is no Error" } : undefined;
  if (/ \{(\n| \w+: )[^]*\}$/.test(message ?? ""))
    return { obstacle: "the error's message cannot be told from its fields" };
  // Such messages come from Node itself, and depend on the names in the code.
  if (
    LANGUAGE_NAMES.has(name) &&
    /is not (defined|a function|iterable)|^Cannot (read|set) prop/.test(message ?? "")
  )
    return withMessage(name, undefined);
  return withMessage(name, message);
}

/** Undefined for a comment that speaks of no error. */
export function readThrown(comment: string): StatedOutcome | undefined {
  const [throws] = THROWS.exec(comment) ?? [];
  if (throws) return described(comment.slice(throws.length));
  const printed = readUncaught(comment);
  if (comment.startsWith("Uncaught")) return printed;
  const [isBare, message] = /^(?:Type)?(?:error|fout)(?:[!.]*$|[:!] (.*))/i.exec(comment) ?? [];
  if (isBare && (message === undefined ? !comment.startsWith("Type") : OF_THE_COMPILER.test(message)))
    return { obstacle: "this may be an error of the type checker. If it is thrown, write // throws" };
  const doubt = printed?.exception?.message && "the comment is taken as the exact message of a thrown error";
  return printed && { ...printed, doubt };
}
