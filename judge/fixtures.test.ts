import fs from "node:fs";
import { expect, test } from "vitest";
import { readExercise } from "./engine/exercise/read.ts";
import { importDoctests } from "./import/doctest/import.ts";
import { casesOf } from "./plan/plan.ts";
import { readPlan } from "./plan/read.ts";
import { STATUSES } from "./report/status.ts";
import { reportOf } from "./testing/command.ts";
import { BUNDLED_EXERCISES, project } from "./testing/folders.ts";

const FROM_DOCTESTS = ["faro-shuffle", "hash-table", "word-grid"];

/** A fixture's first line gives the verdict that it must get. */
const fixtures = BUNDLED_EXERCISES.filter((exercise) => project.list("fixtures").includes(exercise)).flatMap(
  (exercise) =>
    project.list(`fixtures/${exercise}`).map((name) => {
      const file = `fixtures/${exercise}/${name}`;
      const [, status, hints] = /^\/\/ Status: ([a-z ]+)\.(?: Hints: (.*)\.)?\n/.exec(project.read(file));
      return { file, exercise, status, hints: hints?.split(", ") ?? [] };
    }),
);

test.for(fixtures)("$file gets $status", async ({ file, exercise, status, hints }) => {
  const report = await reportOf([`exercises/${exercise}`, file]);
  expect(report.status).toBe(status);
  expect(report.hintCodes.flat()).toEqual(expect.arrayContaining(hints));
});

test("there is a fixture for every status that a submission can cause", () => {
  expect(STATUSES.filter((status) => !fixtures.some((fixture) => fixture.status === status))).toEqual([
    "internal error",
  ]);
});

test.for(FROM_DOCTESTS.flatMap((exercise) => ["en", "nl"].map((language) => [exercise, language])))(
  "the testplan of %s holds every doctest of its %s statement",
  ([exercise, language]) => {
    const file = project.path(`exercises/${exercise}/description.${language}.md`);
    const statement = fs.readFileSync(file, "utf8");
    const doctests = casesOf(readPlan(importDoctests(file, statement).text, file, ""));
    expect(doctests).toHaveLength(statement.match(/^>>> /gm).length);

    const planned = casesOf(readExercise(project.path(`exercises/${exercise}`)).plan);
    const essence = ({ action, expected }) => ({ statement: action.statement, expected });
    for (const doctest of doctests)
      expect(planned.map(essence), `line ${doctest.place.line}`).toContainEqual(essence(doctest));
    expect(planned.filter(({ weight }) => weight > 0).length).toBeGreaterThanOrEqual(15);
  },
);
