// A suspect is believed when the parser gets further after its edits.
import { isTooDeep } from "../../analysis/nesting.ts";
import { offsetBefore, spliced } from "../../analysis/splice.ts";
import { parse } from "../../analysis/syntax.ts";
import { isTypeScriptRule, offsetOf } from "../../compile/syntax-errors.ts";
import { positionsIn } from "../../files/positions.ts";
import type { Finding } from "../finding.ts";
import { BRACE_FAULTS } from "./braces.ts";
import { BRACKET_FAULTS } from "./brackets.ts";
import { GAP_FAULTS } from "./gaps.ts";
import { GRAMMAR_FAULTS } from "./grammar.ts";
import { HABITS } from "./habits.ts";
import { misplacedBy } from "./misplaced.ts";
import { QUOTE_FAULTS } from "./quotes.ts";
import { type Broken, type SyntaxSuspect, brokenAt } from "./source.ts";
import { misspeltKeyword } from "./spelling.ts";

/** In the order of trying. A lost brace makes sound lines after it look like any other fault. */
export const SYNTAX_FAULTS = [
  ...BRACE_FAULTS,
  ...QUOTE_FAULTS,
  ...BRACKET_FAULTS,
  ...HABITS,
  misspeltKeyword,
  ...GRAMMAR_FAULTS,
  ...GAP_FAULTS,
];

const MAX_LENGTH = 100_000;
/** A pattern's work grows faster than its line. */
const MAX_LINE = 400;
const MAX_PARSES = 200;
const MAX_PARSED_CHARACTERS = 2_000_000;
const MAX_REPAIRS = 12;
const MAX_SHOWN = 80;

/** The student's text after some repairs. */
interface Version {
  text: string;
  /** From an offset in `text` to the one in the student's own. */
  toOriginal: (offset: number) => number;
  notes: (SyntaxSuspect & { original: number })[];
}

function applied({ text, toOriginal, notes }: Version, suspect: SyntaxSuspect): Version {
  return {
    text: spliced(text, suspect.edits),
    notes: [...notes, { ...suspect, original: toOriginal(suspect.at) }],
    toOriginal: (offset) => toOriginal(offsetBefore(suspect.edits, offset)),
  };
}

function* suspectsIn(broken: Broken): Generator<SyntaxSuspect> {
  if (broken.lines.some(({ raw }) => raw.length > MAX_LINE)) return;
  const guesses: SyntaxSuspect[] = [];
  for (const { find } of SYNTAX_FAULTS)
    for (const suspect of find(broken))
      if (suspect.isGuess) guesses.push(suspect);
      else yield suspect;
  yield* guesses;
}

class Search {
  #parses: number;
  readonly #file: string;
  readonly #lineOf: (offset: number) => number;

  constructor(file: string, text: string) {
    const positionOf = positionsIn(text);
    this.#file = file;
    this.#lineOf = (offset) => positionOf(offset).line;
    this.#parses = Math.min(MAX_PARSES, MAX_PARSED_CHARACTERS / text.length);
  }

  /** Where the grammar is first broken. What is only out of place does not stop the parser. */
  read({ text }: Version): Broken | "sound" | "unknown" {
    if (this.#parses-- <= 0 || isTooDeep(text)) return "unknown";
    const [first] = parse(this.#file, text)
      .errors.filter((error) => !isTypeScriptRule(error) || !/ts$/i.test(this.#file))
      .filter((error) => !misplacedBy(error, text))
      .sort((a, b) => offsetOf(a, text) - offsetOf(b, text));
    return first ? brokenAt(this.#file, text, offsetOf(first, text), first.message) : "sound";
  }

  mend(version: Version, broken: Broken): Version | undefined {
    if (version.notes.length >= MAX_REPAIRS) return undefined;
    const before = version.toOriginal(broken.offset);
    for (const suspect of suspectsIn(broken)) {
      const next = applied(version, suspect);
      const left = this.read(next);
      if (left === "unknown") return undefined;
      if (left === "sound") return next;
      const after = next.toOriginal(left.offset);
      if (after <= before) continue;
      const gain = this.#lineOf(after) - this.#lineOf(before);
      // Enough guesses in a row would make any line parse.
      if (suspect.isGuess && gain === 0 && version.notes.some(({ isGuess }) => isGuess)) continue;
      const further = this.mend(next, left);
      if (further) return further;
      if (gain > (suspect.isGuess ? 2 : 0)) return next;
    }
    return undefined;
  }
}

export function syntaxCauses(file: string, text: string): Finding[] {
  if (text.length > MAX_LENGTH) return [];
  const search = new Search(file, text);
  const original: Version = { text, toOriginal: (offset) => offset, notes: [] };
  const broken = search.read(original);
  if (broken === "unknown") return [];
  const positionOf = positionsIn(text);
  if (broken === "sound")
    return parse(file, text).errors.flatMap((error) => {
      const found = misplacedBy(error, text);
      return found ? [{ ...found, place: { file, ...positionOf(offsetOf(error, text)) } }] : [];
    });

  const { notes, text: mended } = search.mend(original, broken) ?? original;
  const places = notes.map((note) => ({ file, ...positionOf(note.original) }));
  return notes.map(({ code, said }, index) => {
    const place = places[index]!;
    const line = mended.split("\n")[place.line - 1]!.trim();
    const isSure = notes.every(({ isShown }, other) => isShown || places[other]!.line !== place.line);
    const isFirst = places.findIndex((other) => other.line === place.line) === index;
    // The brace that ends a block of Python is put on its last line, where nobody would write it.
    const isPlain = line.length <= MAX_SHOWN && !line.includes("`") && !line.includes("/**/}");
    return isSure && isFirst && isPlain
      ? { place, code, said: { en: `${said.en} Write \`${line}\``, nl: `${said.nl} Schrijf \`${line}\`` } }
      : { place, code, said };
  });
}
