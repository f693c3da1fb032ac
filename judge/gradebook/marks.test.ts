import { expect, test } from "vitest";
import { percentageOfMark } from "./marks.ts";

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
