import { expect, test } from "vitest";
import { daysInMonth } from "./calendar";

test("January has 31 days", () => {
  expect(daysInMonth(2023, 1)).toBe(31);
});
