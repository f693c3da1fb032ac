import { expect, test } from "vitest";
import { FORMATS } from "../../cli/formats.ts";
import { grade, gradeAs, judge, reportOf } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";

const QUESTIONS = `
  - tab: q
    questions:
      - { id: largest, ask: "The largest value?", answer: 26093 }
      - { id: pick, ask: "Which?", choices: [two, three], answer: [two], points: 2, hidden: true }
  - { tab: w, questions: [{ id: why, ask: "Why?", points: 3 }] }`;
const CODE = "\n  - { tab: t, testcases: [{ expression: triple(2), return: 6 }] }";
const RUBRIC = "rubric: [{ id: all, item: Mentions pigeonholes, points: 10 }]\n";
const [ALONE, BOTH] = [`tabs:${QUESTIONS}`, `tabs:${QUESTIONS}${CODE}`];
const RIGHT = "largest: 26093\npick: two\nwhy: Sums <collide>.\n";
const HALF = RIGHT.replace("26093", "12");
const TRIPLE = "export const triple = (n: number) => 3 * n;";

test.for([
  ["both", { "a.ts": TRIPLE, "answers.yaml": RIGHT }, "correct", 4],
  ["no code", { "answers.yaml": RIGHT }, "compilation error", 3],
  ["broken code", { "a.ts": "const = ;", "Answers.yaml.txt": RIGHT }, "compilation error", 3],
  ["code that breaks a rule", { "a.ts": `${TRIPLE} for (;;) break;`, "answers.yml": RIGHT }, "wrong", 3],
  ["no answers", { "a.ts": TRIPLE }, "wrong", 1],
  [
    "the starter beside the answers",
    { "a.ts": TRIPLE, "answers.yaml": "why:", "mine.yaml": RIGHT },
    "correct",
    4,
  ],
  ["two sets of answers", { "a.ts": TRIPLE, "answers.yaml": RIGHT, "answers (1).yaml": HALF }, "wrong", 1],
])("code and questions are graded apart: %s", async ([, code, status, earned]) => {
  const report = await grade({ plan: `config: { forbid: [loops] }\n${BOTH}`, code });
  expect(report).toMatchObject({ status, score: { earned, possible: 4 }, manual: { points: 3 } });
});

test.for(FORMATS)(
  "%s shows the student's answer beside broken code, and not the right one",
  async (format) => {
    const { stdout } = await gradeAs(format, {
      plan: BOTH,
      code: { "a.ts": "const = ;", "answers.yaml": HALF },
    });
    expect(stdout).toMatch(/The largest value\?[^]*12/);
    expect(stdout).not.toMatch(/26093|Which\?/);
  },
);

test("a student's report does not depend on the answer that they missed, and staff see it", async () => {
  const attempt = { code: HALF, name: "answers.yaml" };
  expect(await grade({ ...attempt, plan: ALONE.replace("26093", "12.5") })).toEqual(
    await grade({ ...attempt, plan: ALONE }),
  );
  expect((await grade({ ...attempt, plan: ALONE, flags: ["--staff"] })).cases[0].hints[0].text).toContain(
    "26093",
  );
});

test("a rubric takes any files, up to 20 MB", async () => {
  const megabytes = (count) => new Uint8Array(count * 1024 * 1024);
  for (const name of ["report.pdf", "broken.zip", "work.rar", "broken.ts"])
    expect(await grade({ plan: RUBRIC, name, code: megabytes(20) })).toMatchObject({
      status: "correct",
      score: { earned: 0, possible: 0 },
    });
  for (const code of [{}, { "a.pdf": megabytes(20), "b.pdf": "b" }])
    expect(await grade({ plan: RUBRIC, code })).toMatchObject({
      status: "wrong",
      messages: [{ code: "hand-in" }],
    });
});

test("verify needs no reference without code, and no answers beside a reference", async () => {
  const folder = folderWith({
    "a/testplan.yaml": ALONE,
    "b/testplan.yaml": RUBRIC,
    "c/testplan.yaml": BOTH,
    "c/solution.ts": TRIPLE,
  });
  expect((await judge(["verify", folder.root])).stdout).toContain("3 of 3 verified");
  // That it lacks the answers must not make a mistake count as caught.
  folder.write({ "c/mistakes/none.ts": TRIPLE });
  expect((await judge(["verify", folder.path("c")])).stdout).toContain("accepts this known mistake");
});

test("a hand-out has the questions and nothing of the answers or the rubric, and says what cannot be read", async () => {
  const folder = folderWith({ "c/a/testplan.yaml": RUBRIC + BOTH, "c/b/testplan.yaml": RUBRIC });
  expect((await judge(["pack", "student", folder.path("c"), "--out", folder.path("out")])).exitCode).toBe(0);
  for (const name of folder.list("out/a"))
    expect(folder.read(`out/a/${name}`)).not.toMatch(/26093|pigeonholes/);
  expect(folder.read("out/a/description.nl.html")).toMatch(/largest value[^]*Which[^]*Why/);
  folder.write({ "out/a/mine.ts": TRIPLE });
  const gradeOwn = () => reportOf([folder.path("out/a"), folder.path("out/a")]);
  expect(await gradeOwn()).toMatchObject({ status: "correct", messages: [{ code: "answers-withheld" }] });
  folder.write({
    "out/a/answers.yaml": folder.read("out/a/answers.yaml").replace("largest: ", "largest: many"),
  });
  expect((await gradeOwn()).messages[0].text).toMatch(/^largest: This is not a number/);
  expect((await reportOf([folder.path("out/b"), folder.path("out/a/mine.ts")])).manual.points).toBe(10);
});

async function rowsOf(folder, exercise) {
  const { exitCode, stderr } = await judge([
    "batch",
    folder.path(exercise),
    folder.path("class"),
    "--out",
    folder.path("out"),
  ]);
  expect(exitCode, stderr).toBe(0);
  return folder.read("out/grades.csv").trim().split(/\r?\n/).slice(1);
}

test("batch leaves a mark blank until the teacher gives it", async () => {
  const folder = folderWith({
    "e/testplan.yaml": ALONE,
    "class/ann.yaml": RIGHT,
    "class/bo/answers.yaml": HALF,
    "class/cy/.DS_Store": "",
  });
  expect(await rowsOf(folder, "e")).toEqual(["ann,waiting,,6,,3,", "bo,waiting,,6,,2,", "cy,wrong,0,6,0,0,"]);
  expect(folder.read("out/feedback/ann.html")).toMatch(/Why\?[^]*Sums (&lt;|&#60;)collide/);
  folder.write({
    "out/adjustments.csv": "student,points\nann,5.5\n",
    "class/bo/answers.yaml": "pick: three",
  });
  expect((await rowsOf(folder, "e")).slice(0, 2)).toEqual(["ann,correct,5.5,6,91.7,3,", "bo,waiting,,6,,0,"]);
  expect(folder.read("out/feedback/ann.html")).toContain("5.5 / 6");
});

test("in a course, answers and documents go to their exercise", async () => {
  const asks = (id, answer) =>
    `tabs: [{ tab: q, questions: [{ id: q1, ask: A, answer: ${answer} }, { id: ${id}, ask: B, answer: 1 }] }]`;
  const folder = folderWith({
    "c/course.yaml": "series: [{ title: All, exercises: [one, two, triple, essay] }]",
    "c/one/testplan.yaml": asks("a", 1),
    "c/two/testplan.yaml": asks("b", 2),
    "c/triple/testplan.yaml": `tabs:${CODE}`,
    "c/essay/testplan.yaml": RUBRIC,
    "class/ann/one/answers.yaml": "q1: 1\na: 1",
    "class/ann/two-answers.yaml": "q1: 2",
    "class/ann/mine.ts": TRIPLE,
    "class/bo/answers.yaml": "q1: 1\nb: 1",
    "class/bo/final.pdf": "%PDF",
    "class/cy/triple/notes.pdf": "%PDF",
    "class/cy/triple/mine.ts": TRIPLE,
  });
  expect(await rowsOf(folder, "c")).toEqual([
    "ann,wrong,4,15,26.7,2,1,1,0",
    "bo,waiting,,15,,0,1,0,",
    "cy,wrong,1,15,6.7,0,0,1,0",
  ]);
});

test("Dodona takes answers as its one text, and refuses questions beside code", async () => {
  const ask = async (plan) => {
    const folder = folderWith({ "evaluation/suite.yaml": plan, source: HALF });
    const request = {
      resources: folder.path("evaluation"),
      source: folder.path("source"),
      workdir: folder.path("workdir"),
    };
    return (await judge(["dodona"], { input: JSON.stringify(request) })).stdout.trim().split("\n");
  };
  const lines = await ask(ALONE);
  expect(lines.join()).toContain("Score: 2 / 3");
  expect(lines.filter((line) => line.includes("26093"))).toEqual([
    expect.stringContaining('"permission":"staff"'),
  ]);
  expect((await ask(BOTH)).join()).toMatch(/cannot have both code and questions[^]*internal error/);
});
