import { beforeEach, describe, expect } from "vitest";
import { type GradeCall, grade } from "./command.ts";
import { needTool } from "./tools.ts";

/** Runs a group of tests once at each sandbox level. */
export function atBothLevels(
  tests: (tools: { grade: typeof grade; env: Record<string, string>; level: string }) => void,
) {
  describe.for(["bubblewrap", "node"])("at the %s level", (level) => {
    const env = { JUDGE_SANDBOX: level === "node" ? "node" : "" };
    if (level === "bubblewrap") beforeEach((test) => void needTool("bubblewrap", test));
    const gradeHere = async (attempt: GradeCall) => {
      const report = await grade({ ...attempt, env: { ...env, ...attempt.env } });
      expect(report.sandbox).toBe(level);
      return report;
    };
    tests({ grade: gradeHere, env, level });
  });
}
