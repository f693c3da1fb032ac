import { expect, test } from "vitest";
import { judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { zipOf } from "../testing/zip.ts";

test("batch gives late work its credit where the download has the times, and tells the student", async () => {
  const right = "export const next = (n: number): number => n + 1;";
  const folder = folderWith({
    "c/next/testplan.yaml":
      "- tab: t\n  testcases: [{ expression: next(1), return: 2 }, { expression: next(2), return: 3 }]\n",
    "c/course.yaml": `timezone: Europe/Brussels
series:
  - { title: One, deadline: 2025-10-01 22:00, late: [{ until: 2025-10-02 22:00, credit: 75 }], exercises: [next] }`,
    "all.zip": await zipOf({
      "W_ann_attempt_2025-10-01-22-00-59_a.ts": right,
      "W_bo_attempt_2025-10-01-22-01-00_a.ts": right,
      "W_cy_attempt_2025-10-03-09-00-00_a.ts": right,
    }),
  });
  const { exitCode, stderr } = await judge([
    "batch",
    folder.path("c/next"),
    folder.path("all.zip"),
    "--lms",
    "--out",
    folder.path("out"),
  ]);
  expect(exitCode, stderr).toBe(0);
  const rows = folder.read("out/grades.csv").trim().split("\r\n").slice(1);
  expect(rows.map((row) => row.split(",").slice(0, 3).join())).toEqual([
    "ann,correct,2",
    "bo,correct,1.5",
    "cy,correct,0",
  ]);
  expect(folder.read("out/feedback/bo.html")).toContain("earns 75% of its points: 1.5 / 2");
});
