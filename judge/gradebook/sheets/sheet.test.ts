import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../files/input-error.ts";
import { ENCODINGS } from "../../testing/sheets.ts";
import { MAX_SHEET_BYTES, readSheet } from "./sheet.ts";

const read = (text) => readSheet(Buffer.from(text), "s.csv");
const table = ({ header, rows }) =>
  [header, ...rows].map(({ line, cells }) => `${line}: ${cells.map(({ text }) => text).join("|")}`);

test.for([
  ["commas", 'Name,Mark\n"Aa, Ann",7\n', ["1: Name|Mark", "2: Aa, Ann|7"]],
  ["semicolons among more commas", "Name;Mark\nAa, Ann;7,5", ["1: Name|Mark", "2: Aa, Ann|7,5"]],
  ["commas among more semicolons", "Name,Notes\nAnn,a;b;c;d", ["1: Name|Notes", "2: Ann|a;b;c;d"]],
  ["tabs", "Name\t\tMark\r\n\t\t7\r\n", ["1: Name||Mark", "2: ||7"]],
  ["unknown headings", "Wie;Wat\nAa, Ann;7,5\nBb, Bo;8,5", ["1: Wie|Wat", "2: Aa, Ann|7,5", "3: Bb, Bo|8,5"]],
  ["one column with commas", "Name\nAa, Ann\nBb, Bo\n", ["1: Name", "2: Aa, Ann", "3: Bb, Bo"]],
  ["a sep= line", "sep=|\r\nName|Mark\r\nA,n;n|7", ["2: Name|Mark", "3: A,n;n|7"]],
  ["a title", "Week 1, group A\nTeacher:;Xx\n\nName;Mark\nAnn;", ["4: Name|Mark", "5: Ann|"]],
  ["a title over unknown headings", "Week 1,\nWie,Wat\nAnn,1\n", ["2: Wie|Wat", "3: Ann|1"]],
  ["empty rows", "\n \nName,Mark\n,\n\n  \nAnn,7\n,\n", ["3: Name|Mark", "7: Ann|7"]],
  ["ragged rows", "Name;Mark\nAa, Ann\nBb, Bo;1;2", ["1: Name|Mark", "2: Aa, Ann", "3: Bb, Bo|1|2"]],
  [
    "line breaks in a cell",
    'Name,Notes\rAnn,"a\r\n""b"""\rBo,',
    ["1: Name|Notes", '2: Ann|a\n"b"', "4: Bo|"],
  ],
  ["spaces around quotes", 'Name, Mark\n "Aa, Ann" , 7 ', ["1: Name|Mark", "2: Aa, Ann|7"]],
  ["stray quotes", 'Name,Notes\nAnn "A" Aa,"so" so', ["1: Name|Notes", '2: Ann "A" Aa|"so" so']],
  ["nothing", "", ["1: "]],
])("a sheet with %s is read", ([, text, expected]) => {
  expect(table(read(text))).toEqual(expected);
});

test.for(Object.keys(ENCODINGS))("a sheet in %s is read, with the place of each cell", (encoding) => {
  const { rows } = readSheet(ENCODINGS[encoding]("Name,Notes\r\nZoë,€2\r\n"), "s.csv");
  expect(rows[0].cells).toMatchObject([
    { text: "Zoë", line: 2, column: 1 },
    { text: "€2", line: 2, column: 5 },
  ]);
});

test.for(
  [
    ["a workbook", "PK\x03\x04\x14\0", /^s\.csv: this is a workbook .* save it as "CSV UTF-8"/],
    ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /this is a workbook/],
    ["a web page", "<html><table>", /not a CSV file/],
    ["binary data", "\x01\0\0\0\x02", /not a CSV file/],
    ["an open quote", 'Name,Notes\n"Zoë","a\nBo,b\n', /^s\.csv:2:7: this cell opens a quote/],
    [
      "a quote that takes a row along",
      'Name,Notes\nAnn,"a\nBo,"b"\n',
      /^s\.csv:2:5: this cell opens a quote/,
    ],
    ["too many bytes", "a".repeat(MAX_SHEET_BYTES + 1), /larger than 8 MB/],
    ["too many lines", "a\n".repeat(100_001), /more than 100,000 lines/],
    ["too many columns", `Name${",c".repeat(16_384)}`, /more than 16,384 columns/],
    ["too many cells", `Name,Mark\n${`${",".repeat(99)}\n`.repeat(10_001)}`, /more than 1,000,000 cells/],
  ].map(([name, text, message]) => ({ name, text, message })),
)("$name is refused", ({ text, message }) => {
  expect(() => read(text)).toThrow(message);
});

test("any bytes give a refusal, or cells that stand where they say", () => {
  const piece = fc.constantFrom(...'",;\t\n \u00a0\u2003aé😀', '""', "Name", "sep=;\n");
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: piece, size: "medium" }), fc.uint8Array()), (content) => {
      let sheet;
      try {
        sheet = read(content);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return;
      }
      if (typeof content !== "string") return;
      for (const { cells } of [...sheet.above, sheet.header, ...sheet.rows]) {
        if (cells.length === 0) continue;
        const rest = content.split("\n").slice(cells[0].line - 1);
        const source = cells.map((cell) => cell.source).join(sheet.separator);
        expect(`${rest.join("\n")}\n`.slice(0, source.length + 1)).toBe(`${source}\n`);
        for (const { line, column, source: own } of cells) {
          expect(
            content
              .split("\n")
              .slice(line - 1)
              .join("\n")
              .startsWith(own, column - 1),
          ).toBe(true);
        }
      }
    }),
  );
});
