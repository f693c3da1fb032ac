// From a comment, or a transcript's output, to what the code must do.
import { type Node, visit } from "../../analysis/syntax.ts";
import { argumentsOf, valueOfLiteral } from "../code.ts";
import { type Written, readPrintedValue, resemblesValue } from "./printed-value.ts";
import { type StatedOutcome, expressionOf } from "./step.ts";
import { readThrown, readUncaught } from "./thrown.ts";

const ARROW = /^(?:={1,2}>|-{1,2}>|[→⇒➞➜⟶]|={1,3}(?= ))\s*/;
const RETURNS =
  /^(?:(?:should |must |will )?returns?|should (?:be|equal)|gives|is|evaluates to|geeft|retourneert|(?:results?|resultaat|expected|verwacht)(?=:))\b:?\s*/i;
const PRINTS =
  /^(?:(?:should |must |will )?(?:prints|logs)|(?:should|must|will) (?:print|log)|(?:print|toont)(?=:))\b:?\s*/i;
const OUTPUT = /^(?:(?:expected |verwachte )?(?:output|uitvoer):|outputs\b:?)\s*/i;
/** What may follow a value in its comment. */
const EXPLANATION =
  /^([;.]?|;? *\/\/.*|,? +(because|since|as|omdat|want)\b.*|, (this|which|it|so|dit|dus) .*| +\(.*\)\.?| +[-–—] +\p{L}.*)$/u;
const PROSE_WORD =
  /\b(the|this|these|that|we|it|an?|will|should|prints?|shows?|logs?|calls?|results?|example|note|todo|ok|works|case|de|het|dit|een|toon|resultaat|voorbeeld)\b(?!\.\S)/i;
const SENTENCE = /^\p{Ll}+( \p{Ll}+){2}/u;
const NO_VALUE = { obstacle: "the result is shortened, or is no value that a testplan can hold" };

const loggedBy = (node: Node | undefined): Node[] | undefined =>
  argumentsOf(expressionOf(node), "console", "log");

function mentionsConsole(node: Node): boolean {
  let isFound = false;
  visit(node, (own) => void (isFound ||= own.type === "Identifier" && own.name === "console"));
  return isFound;
}

function printed(text: string): StatedOutcome {
  if (/^(\.\.\.|…)$|\d(\.\.\.|…)/m.test(text)) return { obstacle: "the output is shortened" };
  const data = `${text}\n`;
  return { stdout: /^-?\d+\.\d+$/.test(text) ? { data, config: { tryFloatingPoint: true } } : data };
}

/** The value that a text holds, with nothing after it that could change its meaning. */
function valueIn(text: string): Written | undefined {
  const read = readPrintedValue(text);
  const isNumbering = /^\d+\.$/.test(text);
  return read && !isNumbering && EXPLANATION.test(read.rest.split("\n", 1)[0]!.trimEnd())
    ? read.value
    : undefined;
}

/** `console.log` prints 101 and "101" alike, so a number stays the text that it is. */
function loggedValue(value: Written, logged: Node[]): StatedOutcome | undefined {
  if (/^-?[\d.]+$/.test(value.return ?? "")) return printed(value.return!);
  const [only, second] = logged;
  return only && !second && only.type !== "SpreadElement" ? { ...value, of: only } : undefined;
}

function printedText(text: string): StatedOutcome {
  const value = valueIn(text)?.return;
  const inQuotes = value === undefined ? undefined : valueOfLiteral(value);
  if (inQuotes?.kind === "string") return printed(inQuotes.value);
  if (/^[[{]/.test(text)) return { obstacle: "Node may print this value with other spaces and quotes" };
  return printed(text);
}

function ofLog(text: string, logged: Node[], hasMarker: boolean): StatedOutcome | undefined {
  const value = valueIn(text);
  if (value) return loggedValue(value, logged) ?? printedText(text);
  if (resemblesValue(text)) return NO_VALUE;
  if (hasMarker) return printed(text);
  if (PROSE_WORD.test(text) || SENTENCE.test(text))
    return { doubt: "the comment is taken as a remark. If it is the output, put => in front of it" };
  return {
    ...printed(text),
    doubt: "the comment is taken as the output. If it is a remark, move it above the code",
  };
}

/** Whether a comment says in so many words that a result follows. */
export const isMarked = (comment: string): boolean =>
  [ARROW, PRINTS, OUTPUT].some((marker) => marker.test(comment)) ||
  /^(returns?|throws|Uncaught)\b/i.test(comment);

/** Undefined for an ordinary comment. `isBelow` says that it has a line of its own. */
export function outcomeOfComment(
  comment: string,
  node: Node | undefined,
  isBelow: boolean,
): StatedOutcome | undefined {
  const marker = [ARROW, PRINTS, OUTPUT, RETURNS].find((own) => own.test(comment));
  const text = (marker ? comment.replace(marker, "") : comment).trim();
  const [firstLine = ""] = text.split("\n", 1);
  const thrown = marker === PRINTS ? undefined : readThrown(firstLine);
  if (thrown || !text) return thrown;
  const logged = loggedBy(node);
  const value = valueIn(text);
  const isText = marker === PRINTS || (marker === OUTPUT && !value);
  // "prints the total" and "returns a list" describe the code.
  if (
    marker &&
    marker !== ARROW &&
    marker !== OUTPUT &&
    !value &&
    /^(the|an?|de|het|een|nothing|each|all)\b/.test(text)
  )
    return undefined;
  if (logged && (value || (marker !== RETURNS && (marker || !isBelow)) || resemblesValue(text)))
    return ofLog(marker || value ? text : firstLine, logged, marker !== undefined);
  if (isText) return printedText(text);
  if (value && node && mentionsConsole(node))
    return {
      obstacle: "the comment may show what is printed or what is returned. Use await, or write // prints",
    };
  if (value) return value;
  if (marker === ARROW && !resemblesValue(text))
    return { obstacle: "what follows the arrow is no value. Put quotes around a text" };
  if (resemblesValue(text)) return NO_VALUE;
  const isValueAndMore = /^[,:;]|^ (or|of) /.test(readPrintedValue(text)?.rest ?? "");
  return isValueAndMore
    ? { obstacle: "the comment holds more than a value. Put the rest in parentheses" }
    : undefined;
}

const MAX_VALUE_STARTS = 20;

/** Node prints the result last, below whatever the code printed. */
export function outcomeOfOutput(lines: string[], node: Node | undefined): StatedOutcome | undefined {
  if (lines.length === 0) return undefined;
  const printedBefore = (end: number): StatedOutcome =>
    end > 0 ? printed(lines.slice(0, end).join("\n")) : {};
  const thrownAt = Math.max(
    0,
    lines.findIndex((line) => /^(Uncaught\b|Thrown:)/.test(line)),
  );
  const thrown = lines.at(-1) === "undefined" ? undefined : readUncaught(lines.slice(thrownAt).join("\n"));
  if (thrown) return { ...printedBefore(thrownAt), ...thrown };

  const logged = loggedBy(node);
  const end = lines.at(-1) === "undefined" && lines.length > 1 ? lines.length - 1 : lines.length;
  if (logged)
    return ofLog(lines.slice(0, end).join("\n"), end === 1 || /^\s/.test(lines[1]!) ? logged : [], true);
  const starts = lines
    .flatMap((line, index) => (/^[^\s\]}]/.test(line) ? [index] : []))
    .slice(-MAX_VALUE_STARTS);
  for (const start of starts.toReversed()) {
    const read = readPrintedValue(lines.slice(start).join("\n"));
    if (!read || read.rest.trim()) continue;
    // A declaration gives undefined, whatever its variable holds.
    const isNothing = read.value.return === "undefined" && (start > 0 || !expressionOf(node));
    return { ...printedBefore(start), ...(isNothing ? {} : read.value) };
  }
  if (resemblesValue(lines[starts.at(-1) ?? 0]!) || /^\/.*\/\w*$|more characters?$/.test(lines.at(-1)!))
    return NO_VALUE;
  return {
    ...printedBefore(lines.length),
    doubt: "this is taken as printed. If it is a returned text, put quotes around it",
  };
}
