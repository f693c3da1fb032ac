import { expect, test } from "vitest";
import { grade, gradeAs, planOf, returns } from "../../testing/command.ts";

const passes = { ...returns("f()", 1), weight: 0.1 };
const ALL_OR_NOTHING = {
  plan: planOf(
    [
      [passes, returns("f()", 2)],
      [passes, { ...returns("f()", 2), weight: 0 }],
      [passes, passes, passes],
    ],
    { config: { allOrNothing: true } },
  ),
  code: "const f = () => 1;",
};

test("under allOrNothing any failed case costs its context's points, and statuses stay true", async () => {
  const { statuses, cases, score } = await grade(ALL_OR_NOTHING);
  expect(statuses).toEqual(["correct", "wrong", "correct", "wrong", "correct", "correct", "correct"]);
  expect(cases.map(({ points }) => points.earned)).toEqual([0, 0, 0, 0, 0.1, 0.1, 0.1]);
  expect(score).toEqual({ earned: 0.3, possible: 1.5 });
});

test.for(["text", "html", "junit", "github", "gradescope"])(
  "%s says why a passed case earned nothing",
  async (format) => {
    const { stdout } = await gradeAs(format, ALL_OR_NOTHING);
    expect(stdout.replace(/\s+/g, " ")).toContain("belongs to a group of cases that must all pass");
  },
);
