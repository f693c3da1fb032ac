import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csvText } from "./write.ts";

test("our sheets have a byte order mark and CRLF, and quotes where a spreadsheet needs them", () => {
  expect(
    csvText([
      ["Aa, Ann", 'a"b', "a;b", " a", "a\nb\x1b", ""],
      ["=1", " @a", "-1", -1, 0, 1.5],
    ]),
  ).toBe(`\ufeff"Aa, Ann","a""b","a;b"," a",a\\nb\\u001b,\r\n'=1,' @a,'-1,-1,0,1.5\r\n`);
});

test("any text stays one cell, and no formula", () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@＝\t\r\n",; a') });
  fc.assert(
    fc.property(text, (cell) => {
      const rows = parse(csvText([[cell, 1]]), { bom: true, delimiter: [",", ";", "\t"] });
      expect(rows).toEqual([[expect.not.stringMatching(/^\s*[=+\-@＝]|^\t/), "1"]]);
    }),
  );
});
