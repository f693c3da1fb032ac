import type { Plan } from "../../plan/plan.ts";
import { questionsOf } from "../../plan/questions.ts";
import { holds } from "../../value/value.ts";
import { type Remark, note, problem } from "../remark.ts";

/** What a plan's reader allows of a question, and its teacher hardly means. */
export function remarksOnQuestions(plan: Plan): Remark[] {
  return questionsOf(plan).flatMap(({ place, id, answer, choices, withheld, comparison }) => {
    if (withheld) return [problem(place, `"${id}" has no answer, since this plan is a hand-out's`)];
    if (choices && !answer)
      return [note(place, `"${id}" has choices and no answer, so it is marked by hand`)];
    const isLong = (value: number): boolean =>
      Number.isFinite(value) && Number(value.toPrecision(6)) !== value;
    const needsManyDigits = answer && holds(answer, (part) => part.kind === "float" && isLong(part.value));
    return needsManyDigits && !comparison.tolerance
      ? [note(place, `a student who rounds gets "${id}" wrong. Give it a tolerance in its config`)]
      : [];
  });
}
