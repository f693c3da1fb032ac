import { expect, test } from "vitest";
import { percentageOfMark, totalOf } from "./marks.ts";

test.for([
  [1, 3, 33.3],
  [1, 10_000, 0.1],
  [9999, 10_000, 99.9],
  [0, 5, 0],
])(
  "%s of %s is %s percent, so that rounding never gives nothing or everything",
  ([earned, possible, percent]) => {
    expect(percentageOfMark({ status: "wrong", earned, possible, isAdjusted: false })).toBe(percent);
  },
);

test.for([
  [["correct", "waiting"], "waiting"],
  [["not submitted", "waiting"], "waiting"],
  [["waiting", "internal error"], "internal error"],
])("the total of %j is %s, and blank", ([statuses, total]) => {
  const points = { correct: 1, "not submitted": 0 };
  const marks = statuses.map((status) => ({ status, earned: points[status], possible: 1 }));
  expect(totalOf(marks)).toMatchObject({ status: total, earned: undefined, possible: 2 });
});
