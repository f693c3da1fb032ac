import { expect, test } from "vitest";
import { standingOf } from "./standing.ts";

const entry = {
  worth: 10,
  planPoints: 10,
  items: [],
  series: { number: 1, title: "", deadline: 100, attempts: 3 },
};
const at = (time, status, earned = 0, possible = 10) => ({
  number: time,
  received_at: time,
  kind: "plain",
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
  ["no mark while an attempt waits", [at(1, "wrong", 7), at(2, null)], "waiting", undefined],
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
  expect(
    [150, 50].map(
      (deadline) => standingOf({ attempts, extension: { deadline, attempts: 0 } }, entry).mark.earned,
    ),
  ).toEqual([10, 4]);
});

test("the teacher's points replace any verdict, and a fault costs no attempt", () => {
  const standing = standingOf(
    { attempts: [at(1, "internal error"), at(2, null)], adjustment: { points: 0, possible: 10, reason: "" } },
    entry,
  );
  expect([standing.mark.earned, standing.attemptsLeft]).toEqual([0, 2]);
});

test("the teacher's points keep their share when the exercise's worth changes", () => {
  const adjustment = { points: 4, possible: 4, reason: "" };
  expect(standingOf({ attempts: [], adjustment }, { ...entry, worth: 3 }).mark.earned).toBe(3);
});

test("an extension adds attempts, and an upload that could not be read neither costs one nor counts", () => {
  const attempts = [at(1, "wrong"), { ...at(2, "compilation error"), is_free: 1 }];
  const standing = standingOf({ attempts, extension: { deadline: 0, attempts: 2 } }, entry);
  expect([standing.attemptsLeft, standing.counted.number, standing.deadline]).toEqual([4, 1, 100]);
});
