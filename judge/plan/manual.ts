import type { Plan } from "./plan.ts";
import { questionsOf } from "./questions.ts";

/** Something that a person gives points for. */
export interface ManualItem {
  id: string;
  kind: "rubric" | "question";
  /** Markdown. */
  text: Record<"en" | "nl", string>;
  points: number;
}

/** The questions without an answer, and then the rubric's items. No two have the same id. */
export function manualItemsOf(plan: Plan): ManualItem[] {
  return [
    ...questionsOf(plan)
      .filter(({ answer, withheld }) => !answer && !withheld)
      .map(({ id, ask, points }): ManualItem => ({ id, kind: "question", text: ask, points })),
    ...(plan.rubric ?? []).map(({ id, item, points }): ManualItem => ({
      id,
      kind: "rubric",
      text: item,
      points,
    })),
  ];
}
