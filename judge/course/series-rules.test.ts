import { expect, test } from "vitest";
import { judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { readCourse } from "./read-course.ts";

const PLAN = "- tab: t\n  testcases: [{ expression: f(), return: 1 }]\n";

function seriesWith(...lines) {
  const text = `timezone: Europe/Brussels\nseries:\n  - exercises: [a]\n${lines.map((line) => `    ${line}\n`).join("")}`;
  return readCourse(folderWith({ "a/testplan.yaml": PLAN, "course.yaml": text }).root).series[0];
}

test("late credit is read as people write it, and each step lasts to the end of its minute or day", () => {
  expect(
    seriesWith(
      "deadline: 2027-02-14 22:00",
      "late: [{ until: 2027-02-15 22:00, credit: 75% }, { until: 16 February 2027, credit: 12.5 }]",
    ).late,
  ).toEqual([
    { until: new Date("2027-02-15T21:00:59.999Z"), credit: 75 },
    { until: new Date("2027-02-16T22:59:59.999Z"), credit: 12.5 },
  ]);
});

test.for([
  ["exam: { minutes: 1.5, code: 007 }", { minutes: 1.5, code: "007" }],
  ["exam: {}", {}],
  ["exam: true", {}],
  ["exam:", {}],
  ["exam: false", undefined],
])("%s", ([line, exam]) => expect(seriesWith(line).exam).toEqual(exam));

test("counts takes any letter case", () => expect(seriesWith("counts: Last").counts).toBe("last"));

test.for([
  [["late: [{ until: 2027-02-15, credit: 50 }]"], /:4:\d+: "late" needs a "deadline"/],
  [
    ["deadline: 2027-02-14", "late: [{ until: 2027-02-13, credit: 50 }]"],
    /:5:\d+: "until" must come after the deadline/,
  ],
  [
    ["deadline: 2027-02-14", "late: [{ until: 2027-02-20, credit: 50 }, { until: 2027-02-16, credit: 75 }]"],
    /after the one before it/,
  ],
  [["deadline: 2027-02-14", "late: [{ until: 2027-02-20, credit: 0.75 }]"], /is a percentage. Write 75/],
  [["deadline: 2027-02-14", "late: [{ until: 2027-02-20, credit: 120 }]"], /from 0 to 100/],
  [["deadline: 2027-02-14", "late: [{ until: 2027-02-20 }]"], /"credit" is missing/],
  [["deadline: 2027-02-14", "late: [{ until: 2027-02-20, credit: 5 }]", "exam: true"], /cannot have "late"/],
  [["exam: { minutes: 0 }"], /"minutes" must be a number above 0/],
  [["exam: { minutes: 1h30 }"], /"minutes" must be/],
  [["exam: { code: }"], /"code" is empty/],
  [["exam: { minuts: 5 }"], /minuts/],
  [["counts: first"], /best or last/],
])("%j is refused", ([lines, message]) => expect(() => seriesWith(...lines)).toThrow(message));

test("a course's hand-out holds no exam, and keeps the late credit", async () => {
  const folder = folderWith({
    "c/week/testplan.yaml": PLAN,
    "c/final/testplan.yaml": PLAN,
    "c/course.yaml": `series:
  - { title: Week, deadline: 2027-02-14 22:00, late: [{ until: 2027-02-16 22:00, credit: 75 }], exercises: [week] }
  - { title: Final, exam: { code: tulip }, exercises: [final] }`,
  });
  expect((await judge(["pack", "student", folder.path("c"), "--out", folder.path("out")])).exitCode).toBe(0);
  expect(folder.list("out")).not.toContain("final");
  expect(folder.read("out/course.yaml")).not.toMatch(/tulip|Final/);
  expect(readCourse(folder.path("out")).series[0].late).toEqual(readCourse(folder.path("c")).series[0].late);
});
