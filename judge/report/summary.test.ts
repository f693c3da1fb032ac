import { expect, test } from "vitest";
import { MESSAGES } from "../messages/catalogue.ts";
import { grade, planOf, returns } from "../testing/command.ts";
import { summaryOf } from "./summary.ts";

test("a step without points counts among the cases only if it fails", async () => {
  const steps = (name) => [{ statement: `${name}()` }, returns("count()", name === "add" ? 1 : 2)];
  const plan = planOf([steps("add"), steps("crash"), steps("crash")]);
  const code = "let n = 0; const add = () => { n++; }, crash = () => null.x, count = () => n;";
  const { cases, ...report } = await grade({ plan, code, name: "mine.js" });
  expect(cases.filter(({ status }) => status !== "correct")).toHaveLength(4);
  expect(summaryOf(report, MESSAGES.en)).toBe("4 of 5 cases did not pass.");
});
