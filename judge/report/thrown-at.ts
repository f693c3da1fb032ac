// A case does not hold the line that threw. An annotation does, with the text of that line's first error.
import { casesIn, isShown } from "./report.ts";
import type { Annotation, Report, ShownCase } from "./schema.ts";

export interface Origin {
  lines: Annotation[];
  /** The report shows that this is the line. Otherwise, the lines threw an error that is like the case's. */
  isCertain: boolean;
}

function errorOf({ status, checks }: ShownCase): string | undefined {
  if (status !== "runtime error") return undefined;
  return checks.find(({ channel }) => channel === "exception")?.actual || undefined;
}

/** One line's errors often differ in a value, which seldom stands in the first words. */
function kindOf(error: string): string {
  return error
    .replace(/'[^']*'|"[^"]*"|-?\d[\d.]*/g, "_")
    .split(/\s+/, 2)
    .join(" ");
}

/** For each case with a runtime error, where in the submission that came from. */
export function originsIn({ tabs, annotations }: Report): Map<ShownCase, Origin> {
  const crashes = casesIn(tabs)
    .filter(isShown)
    .flatMap((testCase) => {
      const error = errorOf(testCase);
      return error ? [{ testCase, error }] : [];
    });
  const thrown = annotations
    .filter(({ severity }) => severity === "error")
    .map((line) => ({
      line,
      firstCrash: crashes.findIndex(({ error }) => error === line.text),
      lastCrash: crashes.findLastIndex(({ error }) => error === line.text),
    }))
    .filter(({ firstCrash }) => firstCrash >= 0);

  return new Map(
    crashes.map(({ testCase, error }, index) => {
      const same = thrown.filter(({ line }) => line.text === error);
      // A line that threw something else before may have thrown this too, and then it has no annotation for it.
      const isOnlyOfItsText = same.some(({ firstCrash, lastCrash }) => firstCrash === lastCrash);
      const alike = thrown.filter(
        ({ line, firstCrash }) =>
          !isOnlyOfItsText &&
          line.text !== error &&
          firstCrash < index &&
          kindOf(line.text) === kindOf(error),
      );
      const lines = [...same, ...alike].map(({ line }) => line);
      return [testCase, { lines, isCertain: same.length === 1 && alike.length === 0 }];
    }),
  );
}
