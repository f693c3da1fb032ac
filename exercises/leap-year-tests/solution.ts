import { expect, test } from "vitest";
import { daysInMonth } from "./calendar";

const DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

test.each(DAYS.map((days, index) => [index + 1, days]))("month %i has %i days", (month, days) => {
  expect(daysInMonth(2023, month)).toBe(days);
});

test.each([
  [2024, 29],
  [1900, 28],
  [2000, 29],
])("February %i has %i days", (year, days) => {
  expect(daysInMonth(year, 2)).toBe(days);
});

test.each([0, 13, 1.5])("there is no month %d", (month) => {
  expect(() => daysInMonth(2023, month)).toThrow(RangeError);
});
