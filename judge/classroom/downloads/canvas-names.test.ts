import fc from "fast-check";
import { expect, test } from "vitest";
import { readClassSheet } from "../../gradebook/sheets/class-sheet.ts";
import { readCanvasNames } from "./canvas-names.ts";

const sheetOf = (rows) =>
  readClassSheet({ file: "s.csv", bytes: Buffer.from(`Student,ID,SIS Login ID,Group,Lab (5)\n${rows}`) });
const read = (paths, sheet?) => readCanvasNames(paths, sheet).map(({ id, file }) => `${id} ${file}`);

test.for([
  [["team_1_101_9001_a.ts"], ["101 a.ts"]],
  [["team_1_7_9001_a.ts"], ["7 a.ts"]],
  [["team_1_LATE_101_9001_2_a.ts"], ["101 2_a.ts"]],
  [["team_1_101_text.html"], ["101 undefined"]],
  [["lab_2025_101_9001_a.ts"], ["101 a.ts"]],
  [["aaann_101_9001_01_a.ts"], ["101 01_a.ts"]],
  [["aaann_101_9001_20251001_a.ts"], ["101 20251001_a.ts"]],
  [
    ["room_101_555_9001_a.ts", "room_101_555_9002_b.ts"],
    ["555 a.ts", "555 b.ts"],
  ],
  [
    ["aaann_7_12_2025_a.ts", "aaann_7_13_2025_b.ts"],
    ["7 2025_a.ts", "7 2025_b.ts"],
  ],
])("without a sheet, %j is %j", ([paths, expected]) => {
  expect(read(paths)).toEqual(expected);
});

test.for([
  ["aaann_1_101_9001_a.ts", "1 9001_a.ts"],
  ["team_1_101_9001_a.ts", "101 a.ts"],
  ["team_1_555_9001_a.ts", "555 a.ts"],
  ["room_101_102_9001_a.ts", "102 a.ts"],
  ["reds_101_102_9001_a.ts", "101 9001_a.ts"],
])("with a sheet, %s is %s", ([path, expected]) => {
  const sheet = sheetOf('"Aa, Ann",1,a,,\n"Bb, Bo",101,b,Reds,\n"Cc, Cy",102,c,,');
  expect(read([path], sheet)).toEqual([expected]);
});

test("with the group in the sheet, numbers in its name or the file's never hide the user", () => {
  const numbers = fc.array(fc.integer({ min: 1, max: 3 }), { maxLength: 2 });
  fc.assert(
    fc.property(numbers, fc.integer({ min: 1, max: 3 }), numbers, (inName, user, inFile) => {
      const [group, file] = [["team", ...inName].join("_"), [...inFile, "a.ts"].join("_")];
      const sheet = sheetOf(
        [1, 2, 3].map((id) => `"Aa, Ann",${id},a,${id === user ? group : ""},`).join("\n"),
      );
      expect(read([`${group}_${user}_2_${file}`], sheet)).toEqual([`${user} ${file}`]);
    }),
  );
});
