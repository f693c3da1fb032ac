import { expect, test } from "vitest";
import { marksOf } from "./marks.ts";

test("what lies in alternatives/ is a solution, and so never becomes a starter", () => {
  expect(marksOf("/course", "/course/stack/alternatives/loop.js").role).toBe("solution");
  expect(marksOf("/course", "/course/alternatives-to-loops/index.js").role).toBeUndefined();
});
