import { expect, test } from "vitest";
import { readExamples } from "./import/examples/read.ts";
import { STATUSES } from "./report/status.ts";
import { reportOf } from "./testing/command.ts";
import { BUNDLED_EXERCISES, project } from "./testing/folders.ts";

const WITH_EXAMPLES = ["faro-shuffle", "hash-table", "word-grid"];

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

test.for(WITH_EXAMPLES.flatMap((exercise) => ["en", "nl"].map((language) => [exercise, language])))(
  "verify can check every example of %s in its %s statement",
  ([exercise, language]) => {
    const file = `exercises/${exercise}/description.${language}.md`;
    const statement = project.read(file);
    const { tabs, leftOut } = readExamples(file, statement);
    const cases = tabs.flatMap(({ contexts }) => contexts.flatMap((context) => context.cases));
    expect(leftOut).toEqual([]);
    expect(cases.filter((own) => own.expression).length).toBe(statement.match(/\/\/ /g).length);
  },
);
