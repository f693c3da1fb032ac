import { expect, test } from "vitest";
import { daysInMonth } from "./calendar";

test("every fourth year is a leap year", () => {
  expect(daysInMonth(1900, 2)).toBe(29);
});
