import fc from "fast-check";
import { expect, test } from "vitest";
import { readAdjustments } from "./adjustments.ts";
import { csvText } from "./write.ts";

const students = [
  { label: "ann", person: { name: "ann" } },
  { label: "Bo Bb (7)", person: { name: "Bo Bb", system: "moodle", id: "7" } },
  { label: "Bo Bb (008)", person: { name: "Bo Bb", id: "008" } },
  { label: "Zoë Cc", person: { name: "Zoë Cc", userName: "zcc", email: "z@x.example" } },
  { label: "=sum", person: { name: "=sum" } },
  { label: "dddi", person: { name: "dddi", system: "canvas", id: "9" } },
];
const COURSE = [
  { id: "week-1/café", possible: 5 },
  { id: "week-1/shout", possible: 2 },
];
const HEADER = "student,exercise,points,comment\n";
const read = (text, exercises = { possible: 10 }) =>
  readAdjustments({ bytes: Buffer.from(text), file: "a.csv" }, { students, exercises });

test.for([
  [`${HEADER}ann,,1.5,Nearly <there>`, { points: 1.5, comment: "Nearly <there>", line: 2 }],
  ["Week 1\n\nPOINTS;Student\n;\n1,5;ann\n", { points: 1.5, line: 5 }],
  ['student,points\nann,"1,5"', { points: 1.5, line: 2 }],
  ["Leerling\tPunten\nann\t0", { points: 0, line: 2 }],
  ["student,points\nann,1.5E+00", { points: 1.5, line: 2 }],
  ["student,points\nann,0.125", { points: 0.125, line: 2 }],
  [`${HEADER}ann,,,"One\r\ntwo"`, { comment: "One\ntwo", line: 2 }],
  ["student,comment\nann,Good", { comment: "Good", line: 2 }],
  [`${HEADER}ann,,1,Good, but slow`, { points: 1, comment: "Good, but slow", line: 2 }],
  [`${HEADER}ann,,1,"5"`, { points: 1, comment: "5", line: 2 }],
  [`${HEADER}ann,,1,One\nANN,,1.0,Two\nann,,,`, { points: 1, comment: "One\nTwo", line: 2 }],
])("%j is read", ([text, adjustment]) => {
  expect(read(text)).toStrictEqual({ adjustments: [{ label: "ann", ...adjustment }], warnings: [] });
});

test.for(["", "\ufeff\r\n", HEADER])("%j adjusts nothing", (text) => {
  expect(read(text)).toEqual({ adjustments: [], warnings: [] });
});

test.for([
  ["Bo Bb (7)", "Bo Bb (7)"],
  ["7", "Bo Bb (7)"],
  ["8", "Bo Bb (008)"],
  ["zoe\u0308 cc", "Zoë Cc"],
  ['"Cc, Zoë"', "Zoë Cc"],
  ["ZCC", "Zoë Cc"],
  ["z@x.example", "Zoë Cc"],
  ["'=sum", "=sum"],
  ["=sum", "=sum"],
  ["Di Dd", "dddi"],
])("the student %s is %s", ([text, label]) => {
  expect(read(`student,points\n${text},1`).adjustments).toEqual([{ label, points: 1, line: 2 }]);
});

test.for([
  [`${HEADER}ann,,1.250,`, 'a.csv:2:6: the points "1.250" can be read in two ways. Write 1250 or 1.2500'],
  [`${HEADER}ann,,1,5`, "a.csv:2:6: 1,5 can be one number or two cells"],
  [`${HEADER}ann,,1,5,Good`, "a.csv:2:6: 1,5 can be one number or two cells"],
  ["student,points\nann,1,5", "a.csv:2:5: 1,5 can be one number or two cells"],
  [`${HEADER}nobody,,-1,`, 'a.csv:2:9: the points "-1" are negative'],
  [`${HEADER}ann,,+1,`, "have a sign"],
  [`${HEADER}ann,,8/10,`, 'a.csv:2:6: the points "8/10" are not a number'],
  [`${HEADER}ann,,1,\nAnn,,2,`, "a.csv:3:6: ann gets 2 points here, and 1 on line 2"],
  [`${HEADER},,1,`, "a.csv:2:1: this row names no student"],
  ["student,comment,points\nann,Good, really,1", "a.csv:2:18: this row has more cells"],
  ["student,pionts,comment\nann,1,", 'a.csv:1:1: there is no column "points"'],
  ["ann,,1,Good", 'there is no column "student"'],
  ["student,points,Points\nann,1,2", 'a.csv:1:16: there is already a column "points"'],
])("%j is refused", ([text, message]) => {
  expect(() => read(text)).toThrow(message);
});

test.for([
  [`${HEADER}Bo Bb,,1,`, 'a.csv:2:1: this row is not used: "Bo Bb" fits "Bo Bb (7)" and "Bo Bb (008)"'],
  [`${HEADER}Zoe Cc,,1,`, 'there is no student "Zoe Cc". Did you mean "Zoë Cc"?'],
  [`${HEADER}ann,shout,1,`, "a.csv:2:5: this row is not used: it names the exercise"],
  [`ann,,1,\n${HEADER}`, "a.csv:1: this row is not used: it stands above the headings"],
  ["student,points,coment\n", 'a.csv:1:16: the column "coment" is not read'],
])("%j only gets a warning", ([text, warning]) => {
  expect(read(text)).toEqual({ adjustments: [], warnings: [expect.stringContaining(warning)] });
});

test("in a course, a row names its exercise", () => {
  const rows = "ann,Week-1\\cafe\u0301,4,\nann,week-1/shout,3,\nann,,,Well done\nann,shout,1,";
  expect(read(HEADER + rows, COURSE)).toStrictEqual({
    adjustments: [
      { label: "ann", exercise: "week-1/café", points: 4, line: 2 },
      { label: "ann", exercise: "week-1/shout", points: 3, line: 3 },
      { label: "ann", comment: "Well done", line: 4 },
    ],
    warnings: [
      "a.csv:3:18: ann gets 3 points, above the maximum of 2",
      'a.csv:5:5: this row is not used: there is no exercise "shout". Did you mean "week-1/shout"?',
    ],
  });
  expect(() => read(`${HEADER}ann,,1,`, COURSE)).toThrow("a.csv:2:5: in a course, points need an exercise");
});

test("a label copied from our own sheet finds its student, and no other", () => {
  const label = fc
    .string({ unit: fc.constantFrom(...'aAé07=-@ ,;"\n\t'), minLength: 1 })
    .filter((text) => text.trim());
  fc.assert(
    fc.property(fc.uniqueArray(label), (labels) => {
      const bytes = Buffer.from(csvText([["student", "points"], ...labels.map((own, at) => [own, at])]));
      const known = {
        students: labels.map((name) => ({ label: name, person: { name } })),
        exercises: { possible: 99 },
      };
      const { adjustments } = readAdjustments({ bytes, file: "a.csv" }, known);
      expect(adjustments).toEqual(labels.map((own, at) => ({ label: own, points: at, line: at + 2 })));
    }),
  );
});
