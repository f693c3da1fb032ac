import { spliced } from "../analysis/splice.ts";
import { firstOfEach } from "../collections.ts";
import { JSX_FACTORY } from "../compile/jsx.ts";
import { excerpt, quote } from "../value/show.ts";
import type { FileEdit } from "./candidates.ts";
import type { Coverage } from "./coverage.ts";
import type { Finding, Said } from "./finding.ts";
import type { VisibleCase } from "./input.ts";
import { repairFormOf } from "./repair-form.ts";
import type { Repair } from "./repairs.ts";
import { withoutMarks } from "../instrument/step-marks.ts";
import { HOLE } from "./suspect.ts";

export const asCode = (text: string): string =>
  `\`${excerpt(text.replace(/\s*\n\s*/g, " ").replaceAll("`", "'"), 120)}\``;

export function shortestFirst<Call extends { input: string }>(calls: Iterable<Call>): Call[] {
  return [...calls].sort((a, b) => a.input.length - b.input.length);
}

function exampleOf({
  input,
  code,
  testCase: { stdin, action },
}: Pick<VisibleCase, "input" | "code" | "testCase">): Said {
  if (action.kind === "test")
    return { en: `the test ${asCode(action.name)}`, nl: `de test ${asCode(action.name)}` };
  if (code !== undefined) return { en: asCode(input), nl: asCode(input) };
  if (!stdin?.trim()) return { en: "this program", nl: "dit programma" };
  const lines = stdin.trimEnd().split("\n");
  const shown = [
    ...lines.slice(0, 4).map((line) => asCode(line || " ")),
    ...(lines.length > 4 ? ["…"] : []),
  ].join(", ");
  return { en: `the input ${shown}`, nl: `de invoer ${shown}` };
}

const filledIn = (code: string, filling = ""): string =>
  code.replaceAll(HOLE, () => quote(filling).slice(1, -1));

/** The lines that an edit touches, as they are after it. */
function fixOf({ file: { text }, splices }: FileEdit, filling?: string): Said | undefined {
  const start = text.lastIndexOf("\n", Math.min(...splices.map((own) => own.start)) - 1) + 1;
  const end = `${text}\n`.indexOf("\n", Math.max(...splices.map((own) => own.end)));
  const shifted = splices.map((own) => ({ ...own, start: own.start - start, end: own.end - start }));
  const after = filledIn(withoutMarks(spliced(text.slice(start, end), shifted)), filling).trim();
  // Compiled JSX is nothing that the student wrote.
  if (after.includes(`${JSX_FACTORY}(`)) return undefined;
  if (/^;?$/.test(after))
    return { en: "Without this line, the cases pass.", nl: "Zonder deze regel slagen de testen." };
  return { en: `The cases pass with ${asCode(after)}.`, nl: `De testen slagen met ${asCode(after)}.` };
}

/** One for each kind of fault in the repair. */
export function findingsOf({ edits, gained, filling }: Repair, coverage: Coverage): Finding[] {
  // A short name says nothing of a test, and a file starts with its simplest ones.
  const calls = [...gained];
  const areTests = calls.every(({ testCase }) => testCase.action.kind === "test");
  const mended = areTests ? calls : shortestFirst(calls);
  const distinct = firstOfEach(edits, ({ code }) => code);
  return distinct.flatMap((edit) => {
    const place = edit.file.placeOf(edit.at);
    // The student is to follow this case to the line, so it must get there.
    const example =
      mended.find((own) => coverage.runs(own, edit.file, edit.at)) ??
      mended.find((own) => edit.isPitfall || coverage.mayDependOn(own, edit.file, edit.at));
    const said = example ? edit.say(exampleOf(example)) : edit.ifNeverRun;
    return place && said
      ? [
          {
            place,
            code: edit.code,
            said,
            fix: edit.isPitfall ? undefined : fixOf(edit, filling),
            mends: [...gained].map(({ testCase }) => testCase),
            repair: repairFormOf(
              edit.file.text,
              edit.splices.map((own) => ({ ...own, text: filledIn(own.text, filling) })),
            ),
          },
        ]
      : [];
  });
}
