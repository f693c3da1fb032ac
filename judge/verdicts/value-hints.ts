import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Difference } from "../value/difference.ts";
import { type Comparison, equal } from "../value/equal.ts";
import { excerpt } from "../value/show.ts";
import { type Value, entriesOf } from "../value/value.ts";
import { twinHint } from "./member-hints.ts";
import { numberHint } from "./number-hints.ts";
import { readPrinted } from "./printed.ts";
import { nearMissHint } from "./text-hints.ts";
import { typeHint, wordHint } from "./type-hints.ts";
import { HINT_ROOM, brief, located, pathOf } from "./wording.ts";

/** A returned value that is not the expected one. */
interface Mismatch {
  expected: Value;
  /** The expected value as the student sees it. */
  shown: Value;
  actual: Value;
  difference: Difference;
  comparison: Comparison;
  printed: string;
  /** The value came straight from a call, and not from a property or an operator. */
  isCall: boolean;
}

type Hinter = (mismatch: Mismatch, words: Messages) => KnownHint | undefined;

function isPrintedAs(expected: Value, text: string, comparison: Comparison): boolean {
  if (expected.kind === "string") return text.trim() !== "" && text === expected.value.replace(/\n$/, "");
  const printed = readPrinted(text);
  return printed !== undefined && equal(expected, printed, comparison);
}

const gaveNothing: Hinter = ({ expected, actual, comparison, printed, isCall }, words) => {
  if (!isCall || actual.kind !== "none" || actual.form !== "undefined" || expected.kind === "none")
    return undefined;
  const lastLine = printed.replace(/\n$/, "").split("\n").at(-1)!;
  const match = [printed.replace(/\n$/, ""), printed.replace(/\n\n$/, ""), lastLine].find((text) =>
    isPrintedAs(expected, text, comparison),
  );
  if (match === undefined) return { code: "no-return", text: words.hint.noReturn };
  return {
    code: "printed-not-returned",
    text: words.hint.printedNotReturned(excerpt(match.trim().replace(/\s+/g, " "), HINT_ROOM)),
  };
};

function partAt(value: Value, position: number | undefined): Value | undefined {
  return "items" in value ? value.items[position!] : entriesOf(value)?.[position!]?.[1];
}

const wrongOrder: Hinter = ({ expected, actual, difference, comparison }, words) => {
  let [wanted, found]: (Value | undefined)[] = [expected, actual];
  for (let depth = 0; wanted && found && depth < difference.path.length; depth++) {
    if (wanted.kind === "list" && equal(wanted, found, { ...comparison, unordered: true })) {
      return {
        code: "wrong-order",
        text: located(difference.path.slice(0, depth), words.hint.wrongOrder, words),
      };
    }
    [wanted, found] = [
      partAt(wanted, difference.expectedFocus[depth]),
      partAt(found, difference.actualFocus[depth]),
    ];
  }
  return undefined;
};

/** Makes a hinter that looks only at the place where the two values first differ. */
function atDifference(look: (difference: Difference, words: Messages) => KnownHint | undefined): Hinter {
  return ({ difference }, words) => {
    const hint = look(difference, words);
    return hint && { ...hint, text: located(difference.path, hint.text, words) };
  };
}

const wrongWord = atDifference(({ expected, actual }, words) => wordHint(expected, actual, words));

const wrongType = atDifference(({ expected, actual, path }, words) => {
  // "null is expected" says no more than the values side by side do, unless only quotes tell them apart.
  const isPlainToSee =
    expected.kind === "none" ? actual.kind !== "string" : actual.kind === "none" && actual.form === "null";
  return path.length === 0 && isPlainToSee ? undefined : typeHint(expected, actual, words);
});

const nearMiss = atDifference(({ expected, actual }, words) =>
  expected.kind === "string" && actual.kind === "string"
    ? nearMissHint(expected.value, actual.value, words)
    : undefined,
);

const wrongNumber = atDifference(({ expected, actual }, words) => numberHint(expected, actual, words));

const HINTERS = [
  wrongWord,
  gaveNothing,
  wrongOrder,
  wrongType,
  nearMiss,
  wrongNumber,
  atDifference(twinHint),
];

function differenceText({ difference, shown, comparison }: Mismatch, words: Messages): string | undefined {
  const { cause, path, expected, actual, expectedFocus, actualFocus } = difference;
  const shownPart = expectedFocus.slice(0, -1).reduce((part, position) => partAt(part, position)!, shown);
  const position = expectedFocus.at(-1)!;
  const here = (sentence: string): string => located(path, sentence, words);
  // With near or repeated members, one side can be short of a member that it does hold.
  const lacks = (side: Value, test: (item: Value) => boolean): boolean =>
    side.kind === "set" && !side.items.some(test);
  const { tolerance } = comparison;
  switch (cause.kind) {
    case "length":
      return here(words.hint.length(cause.expected, cause.actual));
    case "missing-key":
      return here(words.hint[cause.kind](brief(entriesOf(shownPart)![position]![0])));
    case "extra-key":
      return here(words.hint[cause.kind](brief(cause.member)));
    case "missing-member": {
      const isAbsent = lacks(actual, (item) => equal(cause.member, item, { tolerance }));
      return here(words.hint[isAbsent ? "lacks" : cause.kind](brief(partAt(shownPart, position)!)));
    }
    case "extra-member": {
      const isUnwanted = lacks(expected, (item) => equal(item, cause.member, { tolerance }));
      return here(words.hint[isUnwanted ? "surplus" : cause.kind](brief(cause.member)));
    }
    case "value": {
      const isLongText = expected.kind === "string" && actual.kind === "string" && expected.value.length > 20;
      if (path.length === 0 && !isLongText) return undefined;
      const where = path.length > 0 ? pathOf(path) : `[${position}]`;
      return words.hint.differsAt(where, brief(shownPart, [position]), brief(actual, actualFocus.slice(-1)));
    }
  }
}

/** The hint that names the cause, if one does, and then where to look. */
export function valueHints(mismatch: Mismatch, words: Messages): KnownHint[] {
  let cause: KnownHint | undefined;
  for (const hinter of HINTERS) cause ??= hinter(mismatch, words);
  const { difference } = mismatch;
  const isExplained = cause && difference.path.length === 0 && difference.cause.kind === "value";
  const text = isExplained ? undefined : differenceText(mismatch, words);
  return [...(cause ? [cause] : []), ...(text ? [{ code: "first-difference" as const, text }] : [])];
}
