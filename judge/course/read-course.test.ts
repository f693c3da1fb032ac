import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../files/input-error.ts";
import { judge } from "../testing/command.ts";
import { BUNDLED_EXERCISES, folderWith, project } from "../testing/folders.ts";
import { mutated } from "../testing/mutations.ts";
import { damaged } from "../testing/values.ts";
import { readCourse } from "./read-course.ts";

const PLAN = "- tab: t\n  testcases: [{ expression: f(), return: 1 }]\n";
const IDS = ["week-1/cafe\u0301", "week-1/triple", "week-2/01", "week-2/draft"];
const COURSE = `title: Programmeren één
timezone: Europe/Brussels
series:
  - title: Week 1
    opens: 2027-02-08 08:00
    deadline: 2027-02-14 22:00
    attempts: 10
    exercises: [week-1/triple, { exercise: week-1/caf\u00e9, points: 2.5 }]
  - title: 2
    exercises: [week-2/01]
`;

function courseWith(text, more = {}) {
  const plans = IDS.map((id) => [`c/${id}/testplan.yaml`, PLAN]);
  return folderWith({
    ...Object.fromEntries(plans),
    ...(text === undefined ? {} : { "c/course.yaml": text }),
    ...more,
  });
}
const idsOf = ({ exercises }) => exercises.map(({ id }) => id);

test("course.yaml gives the series, and leaves out what it does not list", () => {
  const folder = courseWith(COURSE);
  const week = [
    { id: "week-1/triple", location: folder.path("c/week-1/triple") },
    { id: "week-1/caf\u00e9", location: folder.path("c/week-1/cafe\u0301"), points: 2.5 },
  ];
  const later = [{ id: "week-2/01", location: folder.path("c/week-2/01") }];
  expect(readCourse(folder.path("c"))).toEqual({
    folder: folder.path("c"),
    file: folder.path("c/course.yaml"),
    title: "Programmeren één",
    timezone: "Europe/Brussels",
    series: [
      {
        title: "Week 1",
        opens: new Date("2027-02-08T07:00Z"),
        deadline: new Date("2027-02-14T21:00:59.999Z"),
        attempts: 10,
        exercises: week,
      },
      { title: "2", exercises: later },
    ],
    exercises: [...week, ...later],
    warnings: [
      { place: { file: folder.path("c/week-2/draft") }, text: expect.stringContaining("does not list") },
    ],
  });
});

test.for([
  ["js-2027", "js-2027"],
  ["007", "007"],
  ["cafe\u0301", "caf\u00e9"],
])("the id %j is taken as it is written", ([written, id]) => {
  expect(readCourse(courseWith(`id: ${written}\n${COURSE}`).path("c")).id).toBe(id);
});

test.for(['""', '"a\\nb"', "x".repeat(101), "[a]"])("the id %s is refused", (written) => {
  expect(() => readCourse(courseWith(`id: ${written}\n${COURSE}`).path("c"))).toThrow(/course.yaml:1:.*"id"/);
});

test.for([undefined, "timezone: UTC"])("without series (%j), one series has every exercise", (text) => {
  const course = readCourse(courseWith(text).path("c"));
  expect(course).toMatchObject({ title: "c", timezone: "UTC", warnings: [] });
  expect(course.series).toEqual([{ title: "c", exercises: course.exercises }]);
  expect(idsOf(course)).toEqual(IDS.map((id) => id.normalize("NFC")));
});

test.for([
  ["UTF-16", Buffer.from(`\ufeff${COURSE.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["Windows-1252", Buffer.from(COURSE, "latin1")],
  ["decomposed accents", COURSE.replace("caf\u00e9", "cafe\u0301")],
  [
    "other paths",
    COURSE.replace("week-1/triple", ".\\week-1\\triple\\").replace("week-2/01", "./week-2//01/"),
  ],
  ["a decimal comma between braces", COURSE.replace("2.5", "2,5")],
  ["a number in quotes", COURSE.replace("attempts: 10", 'attempts: "10"')],
  ["a decimal comma in quotes", COURSE.replace("2.5", '"2,50"')],
])("it is the same course with %s", ([, text]) => {
  const folder = courseWith(COURSE);
  const plain = readCourse(folder.path("c"));
  expect(readCourse(folder.write({ "c/course.yaml": text }).path("c"))).toEqual(plain);
});

test.for([
  ["deadline:", "dedline:", ':6:5: unknown key "dedline". Did you mean "deadline"?'],
  [
    "week-1/triple",
    "week-1/tripel",
    ':8:17: this course has no exercise "week-1/tripel". Did you mean "week-1/triple"?',
  ],
  ["week-1/triple", "triple", 'Did you mean "week-1/triple"?'],
  ["[week-2/01]", "[week-2]", 'one by one, such as "week-2/01"'],
  ["week-2/01", "../c/week-2/01", "this course has no exercise"],
  ["week-2/01", "week-1/triple/", ':10:17: "week-1/triple" is listed on line 8 too'],
  ["2027-02-14", "01/03/2027", ':6:15: "01/03/2027 22:00" can be read in two ways'],
  ["2027-02-14", "2027-02-07", ":6:15: the deadline must come after the series opens"],
  ["2.5", "1,000", "Write 1000 or 1"],
  ["2.5", "-1", '"points" must be a number from 0'],
  ["attempts: 10", "attempts: 0", ':7:15: "attempts" must be at least 1'],
  ["Brussels", "Brussel", ":2:11: "],
  [/series:[^]*/, "series:\n#  - exercises: [week-2/01]", "no series lists an exercise"],
  [/[^]*/, "", ":1:1: this file is empty"],
  [/$/, `#${" ".repeat(300_000)}`, "larger than 256 KB"],
])("a fault in place of %s is refused", ([right, wrong, message]) => {
  expect(() => readCourse(courseWith(COURSE.replace(right, wrong)).path("c"))).toThrow(message);
});

describe("a folder of a course", () => {
  test("has ids of its own, and the course's points and dates", () => {
    const folder = courseWith(COURSE);
    fs.symlinkSync(folder.path("c/week-1"), folder.path("this-week"));
    for (const name of ["c/week-1", "this-week"]) {
      const { series, exercises, warnings } = readCourse(folder.path(name));
      expect(exercises).toEqual([
        { id: "triple", location: folder.path(`${name}/triple`) },
        { id: "caf\u00e9", location: folder.path(`${name}/cafe\u0301`), points: 2.5 },
      ]);
      expect(series).toMatchObject([{ title: "Week 1", deadline: new Date("2027-02-14T21:00:59.999Z") }]);
      expect(warnings).toEqual([]);
    }
  });

  test("leaves out a draft, unless it is that draft", () => {
    const folder = courseWith(COURSE);
    expect(idsOf(readCourse(folder.path("c/week-2")))).toEqual(["01"]);
    expect(readCourse(folder.path("c/week-2")).warnings).toHaveLength(1);
    expect(idsOf(readCourse(folder.path("c/week-2/draft")))).toEqual(["draft"]);
  });

  test("looks no higher than its repository", () => {
    const folder = courseWith(COURSE, { "c/week-2/.git/HEAD": "" });
    expect(idsOf(readCourse(folder.path("c/week-2")))).toEqual(["01", "draft"]);
  });
});

test("the folder above a course is refused, since it would open the drafts", () => {
  const folder = courseWith(COURSE);
  expect(() => readCourse(folder.root)).toThrow(`the course is in ${folder.path("c")}`);
});

test("aliases do not get a course past its limit", () => {
  const folder = courseWith(
    `series:\n- &s { exercises: [${"{ x: 1 }, ".repeat(100)}] }\n${"- *s\n".repeat(100)}`,
  );
  expect(() => readCourse(folder.path("c"))).toThrow(
    /course\.yaml:2:\d+: a course lists at most 10000 exercises/,
  );
});

test("a damaged course.yaml is read, or refused with a place", () => {
  const folder = courseWith(COURSE);
  const pieces = [
    ..."{}[]:,-&*!#|>'\"\n\t 0/\\.",
    "<<: ",
    "null",
    "&a ",
    "*a",
    "points: ",
    "series: ",
    "__proto__: 1",
  ];
  const values = [
    "[]",
    "{}",
    "[[]]",
    ".inf",
    ".nan",
    "!!binary a",
    "0000-01-01",
    "9999-12-31 24:00",
    "UTC+1",
  ];
  fc.assert(
    fc.property(fc.oneof(damaged(COURSE, pieces), mutated(COURSE, [...pieces, ...values])), (text) => {
      try {
        const { series, exercises } = readCourse(folder.write({ "c/course.yaml": text }).path("c"));
        expect(new Set(idsOf({ exercises })).size).toBe(exercises.length);
        const numbers = [...series.map((own) => own.attempts), ...exercises.map((own) => own.points)];
        expect(numbers.filter((number) => number !== undefined && !(number >= 0))).toEqual([]);
        expect(
          series.flatMap((own) => [own.opens, own.deadline]).filter((date) => date && isNaN(date)),
        ).toEqual([]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/course\.yaml(:\d+:\d+: |: no series lists)/);
      }
    }),
  );
});

test("the bundled course has every bundled exercise, and no date", () => {
  const course = readCourse(project.path("exercises"));
  expect(idsOf(course).sort()).toEqual(BUNDLED_EXERCISES);
  expect(course.series.flatMap(({ opens, deadline }) => opens ?? deadline ?? [])).toEqual([]);
});

test("verify notes a draft, and fails on a broken course.yaml", async () => {
  const exercise = (id) => ({ [`${id}/testplan.yaml`]: PLAN, [`${id}/solution.js`]: "const f = () => 1;" });
  const folder = folderWith({
    ...exercise("a"),
    ...exercise("b"),
    "course.yaml": "series: [{ exercises: [a] }]",
  });
  expect(await judge(["verify", "."], { cwd: folder.root })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(
      /^✓ course.yaml\n {2}b: note: course.yaml does not list[^]*2 of 2 verified\n$/,
    ),
  });
  folder.write({ "course.yaml": "series: [{ exercises: [c] }]" });
  expect(await judge(["verify", "."], { cwd: folder.root })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(
      /^✗ course.yaml\n {2}course.yaml:1:24: [^]*2 of 2 verified, course.yaml has a problem\n$/,
    ),
  });
});
