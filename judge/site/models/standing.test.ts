import { expect, test } from "vitest";
import { standingOf } from "./standing.ts";

const entry = {
  id: "e",
  possible: 10,
  series: { title: "", exercises: [], deadline: new Date(100), attempts: 3 },
};
const at = (time, status, earned = 0, possible = 10) => ({
  number: time,
  received_at: time,
  status,
  earned,
  possible,
});

test.for([
  ["nothing", [], "not submitted", 0],
  ["the best, not the last", [at(1, "wrong", 7), at(2, "wrong", 3)], "wrong", 7],
  ["the deadline's own moment, and not the next", [at(100, "wrong", 2), at(101, "correct", 10)], "wrong", 2],
  ["the best share, where the plan changed", [at(1, "wrong", 3, 4), at(2, "wrong", 5, 10)], "wrong", 7.5],
  [
    "a correct attempt over full points with a failed case",
    [at(1, "correct", 10), at(2, "wrong", 10)],
    "correct",
    10,
  ],
  ["no mark while an attempt waits", [at(1, "wrong", 7), at(2, null)], "wrong", undefined],
  [
    "no mark after a fault, which may hide the best attempt",
    [at(1, "internal error"), at(2, "wrong", 7)],
    "internal error",
    undefined,
  ],
  ["a mark that no fault can raise", [at(1, "internal error"), at(2, "correct", 10)], "correct", 10],
  ["a mark that a late fault cannot touch", [at(1, "wrong", 7), at(200, "internal error")], "wrong", 7],
])("counts %s", ([, attempts, status, earned]) => {
  expect(standingOf({ attempts }, entry).mark).toMatchObject({ status, earned });
});

test("a later deadline lets late work count, and an earlier one takes nothing away", () => {
  const attempts = [at(90, "wrong", 4), at(150, "correct", 10)];
  expect([150, 50].map((extension) => standingOf({ attempts, extension }, entry).mark.earned)).toEqual([
    10, 4,
  ]);
});

test("the teacher's points replace any verdict, and a fault costs no attempt", () => {
  const standing = standingOf(
    { attempts: [at(1, "internal error"), at(2, null)], adjustment: { points: 0, reason: "" } },
    entry,
  );
  expect([standing.mark.earned, standing.attemptsLeft]).toEqual([0, 2]);
});
