import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, unlessRefused } from "../../testing/mutations.ts";
import { ENCODINGS } from "../../testing/sheets.ts";
import { readAdjustments } from "./adjustments.ts";
import { fillGradebook } from "./gradebook.ts";
import { readSheet } from "./sheet.ts";

const GRADEBOOKS = {
  moodle: `Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed"
"Participant 7","Ann Aa",ann@school.test,Submitted,,20.00,Yes
"Participant 8","Zoë Bb",zoe@school.test,Submitted,1.50,20.00,Yes\n`,
  canvas: `Student,ID,SIS User ID,SIS Login ID,Section,Sums (41),Current Score
    Points Possible,,,,,10.00,(read only)
"Aa, Ann",7,s7,ann,A,,0
"Bb, Zoë",8,s8,zoe,A,2,20\n`,
  brightspace: `OrgDefinedId,Username,Last Name,First Name,Sums Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
#s7,#ann,Aa,Ann,,#
#s8,#zoe,Bb,Zoë,2,#\n`,
  blackboard: `"Last Name"\t"First Name"\t"Username"\t"Sums [Total Pts: 10 Score] |41"
"Aa"\t"Ann"\t"ann"\t"Needs Grading"
"Bb"\t"Zoë"\t"zoe"\t"2.00"\n`,
  plain: 'sep=;\nWeek 1\n\nNaam;Opmerking;Cijfer\nAnn Aa;"two\nlines";\nZoë Bb;;7,5\n',
};

const PIECES = [...",;\t", '""', "Name", "ID", "Grade", "Ann Aa", "7", "1.250", "(read only)"];
const PLACE = /^s\.csv(:\d+){0,2}: \S/;

const saved = (text) =>
  fc
    .tuple(mutated(text, PIECES), fc.constantFrom("\n", "\r\n"), fc.constantFrom(...Object.values(ENCODINGS)))
    .map(([own, end, encode]) => ({ file: "s.csv", bytes: encode(own.replaceAll("\n", end)) }));

const peopleOf = (system) => [
  { system, id: "7", name: "Ann Aa", userName: "ann" },
  { system, id: "8", name: "Zoë Bb", userName: "zoe" },
];

test.for(Object.keys(GRADEBOOKS))(
  "a mutated %s gradebook gets only its marks, or is refused",
  async (kind) => {
    const marks = peopleOf(kind === "plain" ? undefined : kind).map((person) => ({
      person,
      label: person.name,
      earned: 1,
      possible: 4,
    }));
    expect(fillGradebook({ file: "s.csv", bytes: Buffer.from(GRADEBOOKS[kind]) }, marks).filled).toBe(2);
    await fc.assert(
      fc.asyncProperty(saved(GRADEBOOKS[kind]), async (sheet) => {
        const result = await unlessRefused(PLACE, () => fillGradebook(sheet, marks));
        if (!result) return;
        const [before, after] = [sheet, result].map(({ bytes }) => readSheet(bytes, "s.csv"));
        // Without a row of headings, a mark can change which row is taken for it.
        if (before.separator !== after.separator || before.header.line !== after.header.line) return;
        expect(after.rows).toHaveLength(before.rows.length);
        const changed = after.rows.flatMap(({ cells }, row) =>
          cells.flatMap(({ text }, column) =>
            text === (before.rows[row].cells[column]?.text ?? "")
              ? []
              : [[before.header.cells[column].text, text]],
          ),
        );
        expect(changed.length).toBeLessThanOrEqual(result.filled);
        for (const [heading, text] of changed)
          expect([heading.trim(), text]).toEqual([
            result.column.trim(),
            expect.stringMatching(/^\d[\d.,]*$/),
          ]);
      }),
    );
  },
);

test("mutated adjustments are about known students and exercises, or are refused", async () => {
  const text =
    'student,exercise,points,comment\nAnn Aa,w/sums,2.5,"Good, mostly"\nzoe,loops,0,Late\n8,,,Fine\n';
  const known = {
    students: peopleOf("moodle").map((person) => ({ label: person.name, person })),
    exercises: ["w/sums", "loops"].map((id) => ({ id, possible: 4 })),
  };
  expect(readAdjustments({ file: "s.csv", bytes: Buffer.from(text) }, known).adjustments).toHaveLength(3);
  await fc.assert(
    fc.asyncProperty(saved(text), async (sheet) => {
      const result = await unlessRefused(PLACE, () => readAdjustments(sheet, known));
      for (const { label, exercise, points } of result?.adjustments ?? []) {
        expect(["Ann Aa", "Zoë Bb"]).toContain(label);
        if (points === undefined) continue;
        expect(["w/sums", "loops"]).toContain(exercise);
        expect(points >= 0 && Number.isFinite(points)).toBe(true);
      }
    }),
  );
});
