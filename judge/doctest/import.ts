import { InputError, type Place } from "../files/input-error.ts";
import { arrange } from "./arrange.ts";
import { findExamples } from "./examples.ts";
import { linesOf } from "./lines.ts";
import { type Kept, translate } from "./translate.ts";
import { writePlan } from "./write.ts";

const MAX_EXAMPLES = 10_000;

export interface Import {
  /** The testplan. It has no case when nothing was kept. */
  text: string;
  kept: Kept[];
  leftOut: { place: Place; reason: string }[];
  /** Examples that expect a space at the end of a printed line, which nobody sees in a statement. */
  trailingSpaces: Place[];
  /** The statement's line for the case that starts on this line of the testplan. */
  exampleLine: (planLine: number) => number | undefined;
}

/** Turns the doctests in a statement's text into a testplan. */
export function importDoctests(file: string, statement: string, oneContext = false): Import {
  const examples = [];
  for (const example of findExamples(linesOf(file, statement))) {
    if (examples.push(example) > MAX_EXAMPLES)
      throw new InputError(
        { file, line: example.line, column: 1 },
        `a testplan has at most ${MAX_EXAMPLES} cases`,
      );
  }
  const translations = translate(examples);
  const lines = writePlan(arrange(translations, oneContext), translations);
  const kept = translations.filter((own) => own.kind === "kept");
  return {
    text: `${lines.map(({ text }) => text).join("\n")}\n`,
    kept,
    trailingSpaces: kept
      .filter(({ expectation }) => /[ \t]\n/.test(expectation.stdout ?? ""))
      .map(({ example }) => ({ file, line: example.line })),
    leftOut: translations.flatMap((own) =>
      own.kind === "left out" ? [{ place: { file, line: own.example.line }, reason: own.reason }] : [],
    ),
    exampleLine: (planLine) => lines[planLine - 1]?.exampleLine,
  };
}
