import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { InputError } from "../../files/input-error.ts";
import { ENCODINGS, fill } from "../../testing/sheets.ts";
import { fillGradebook } from "./gradebook.ts";

test.for([
  [2, 3, 20, "13.33"],
  [9999, 10_000, 20, "19.99"],
  [1, 10_000, 20, "0.01"],
  [0, 3, 20, "0"],
  [0.7 + 0.1, 0.8, 20, "20"],
  [1.005, 2, undefined, "1.01"],
  [3, 3, 0.125, "0.125"],
  [11, 10, 20, "22"],
  [0, 0, undefined, "0"],
  [0, 0, 20, ""],
])("%d of %d on a scale of %d is %j", ([earned, possible, outOf, mark]) => {
  expect(fill("Name,Mark\nAnn,", [{ name: "Ann", earned, possible }], { outOf }).text).toBe(
    `Name,Mark\nAnn,${mark}`,
  );
});

test.for([
  ["Name;Mark\nAnn;", "Name;Mark\nAnn;1,5"],
  ["Name;Mark\nBo;2.5\nAnn;", "Name;Mark\nBo;2.5\nAnn;1.5"],
  ["Name\tOld\tMark\nAnn\t2,5\t", "Name\tOld\tMark\nAnn\t2,5\t1,5"],
  ['Name,Mark\nBo,"2,5"\nAnn,', 'Name,Mark\nBo,"2,5"\nAnn,"1,5"'],
  ["Name, Mark, Notes\nAnn, - , é", "Name, Mark, Notes\nAnn, 1.5 , é"],
  ['Name,Notes,Mark\r\n"Ann"\r\n', 'Name,Notes,Mark\r\n"Ann",,"1.5"\r\n'],
  ['Name,Mark\r\nAnn,"\r\n"\r\nBo,\x1a', 'Name,Mark\r\nAnn,"1.5"\r\nBo,\x1a'],
])("a mark is written as the sheet %j would have it", ([before, after]) => {
  expect(fill(before, [{ name: "Ann", earned: 1.5 }], { column: "Mark" }).text).toBe(after);
});

test("nothing that a cell held is lost unawares", () => {
  const sheet = (first) => `Name,Mark\nAa,${first}\nBb,2.00\nCc,EX\nDd,=1+1\nEe,6\nFf,,Bo\nGg,\n`;
  const failed = ["Ee", "Gg"].map((name) => ({ name, earned: undefined }));
  expect(fill(sheet("7.50"), ["Aa", "Bb", "Cc", "Dd", "Ff", ...failed])).toMatchObject({
    text: sheet(1),
    filled: 2,
    warnings: [
      "s.csv:2: Aa had 7.50, and now has 1",
      's.csv:4: no mark for Cc: their cell says "EX". Empty it if it should get the mark',
      expect.stringContaining('their cell says "=1+1"'),
      expect.stringContaining("no mark for Ff: their row has more cells"),
      "s.csv:6: no mark for Ee: grading ended in an internal error. The earlier 6 stays",
      "s.csv:8: no mark for Gg: grading ended in an internal error",
    ],
  });
});

test("whatever the sheet's dialect, only the cells of marks change", () => {
  const note = fc.string({ unit: fc.constantFrom(...'x é€,;\t"\n\r') });
  const dialect = fc.record({
    encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
    separator: fc.constantFrom(",", ";", "\t"),
    end: fc.constantFrom("\n", "\r\n", "\r"),
    quoteAll: fc.boolean(),
    declared: fc.boolean(),
    titled: fc.boolean(),
    endsInBreak: fc.boolean(),
    order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
  });
  const row = fc.record({
    note,
    earned: fc.option(fc.nat(10)),
    old: fc.constantFrom("", "-", "99"),
    gap: fc.nat(2),
  });
  fc.assert(
    fc.property(dialect, fc.array(row, { minLength: 1 }), (how, rows) => {
      const needsQuotes = (cell) => how.quoteAll || cell.includes(how.separator) || /["\r\n]/.test(cell);
      const quoted = (cell) => (needsQuotes(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
      const line = (cells) => how.order.map((at) => quoted(cells[at])).join(how.separator);
      const save = (markOf) => {
        const lines = [
          ...(how.declared ? [`sep=${how.separator}`] : []),
          ...(how.titled ? ["Week 1, groep één", ""] : []),
          line(["Name", "Notes", "Mark"]),
          ...rows.flatMap((own, at) => [
            ...["", line(["", "", ""])].slice(0, own.gap),
            line([`Zoë ${at}`, own.note, markOf(own)]),
          ]),
        ];
        const text = lines.join(how.end) + (how.endsInBreak ? how.end : "");
        // A spreadsheet that ends its lines with CR alone saves for an old Mac.
        const isForMac = how.end === "\r" && how.encoding === "Windows-1252";
        return isForMac ? iconv.encode(text, "macroman") : ENCODINGS[how.encoding](text);
      };
      const marks = rows.flatMap(({ earned }, at) =>
        earned === null ? [] : [{ person: { name: `Zoë ${at}` }, label: "", earned, possible: 10 }],
      );
      const { bytes } = fillGradebook({ bytes: save(({ old }) => old), file: "s.csv" }, marks.toReversed());
      expect(bytes.toString("latin1")).toBe(
        save(({ earned, old }) => String(earned ?? old)).toString("latin1"),
      );
    }),
  );
});

test("any jumble of the systems' cells is filled or refused", () => {
  const cell = fc.constantFrom(
    ..."Student|ID|SIS Login ID|Name|Grade|Max|Q (5)|Points Possible|Participant 7|Ann|7|0|No|||".split("|"),
    "Q [Total Pts: 1] |2",
    "Q Points Grade <Numeric MaxPoints:x>",
    '"a\nb"',
  );
  const people = ["Ann", { system: "moodle", name: "", id: "7" }, { system: "canvas", name: "x", id: "7" }];
  fc.assert(
    fc.property(fc.array(fc.array(cell)), (rows) => {
      const before = rows.map((row) => row.join(",")).join("\n");
      let after;
      try {
        after = fill(before, people).text;
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return;
      }
      expect(after.replace(/[\d.,"]/g, "")).toBe(before.replace(/[\d.,"]/g, ""));
    }),
  );
});

test("a bonus gets Moodle's maximum, since it would skip a higher mark", () => {
  const sheet = (mark) => `Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ann Aa,${mark},20.00`;
  const { text, warnings } = fill(sheet(""), [{ system: "moodle", name: "Ann Aa", id: "7", earned: 11 }]);
  expect([text, warnings]).toEqual([sheet(20), [expect.stringContaining("20 in place of 22")]]);
});
