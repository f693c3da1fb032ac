// A plan's questions, and what a student may know of them.
import type { Value } from "../value/value.ts";
import { type Plan, type Question, casesOf, generatorsOf } from "./plan.ts";

export const ANSWERS_FILE = "answers.yaml";

export type AnswerShape = "number" | "text" | "boolean" | "list" | "table" | "other";

/** All that a student may know of a question: never its answer, nor the size of that. */
export interface QuestionForm {
  id: string;
  /** Markdown. */
  ask: Record<"en" | "nl", string>;
  points: number;
  isHidden: boolean;
  input:
    | { kind: "words" }
    | { kind: "choice"; choices: string[]; isMultiple: boolean }
    | { kind: "value"; shape: AnswerShape };
}

function shapeOf(value: Value): AnswerShape {
  if (value.kind === "integer" || value.kind === "float") return "number";
  if (value.kind === "string") return "text";
  if (value.kind === "boolean") return "boolean";
  if (!("items" in value)) return "other";
  const isCell = (item: Value): boolean => "value" in item || item.kind === "none";
  if (value.items.every(isCell)) return "list";
  return value.items.every((row) => "items" in row && row.items.every(isCell)) ? "table" : "other";
}

export function formOf({ id, ask, points, hidden, choices, answer }: Question): QuestionForm {
  const input: QuestionForm["input"] = choices
    ? { kind: "choice", choices, isMultiple: answer?.kind === "set" }
    : answer
      ? { kind: "value", shape: shapeOf(answer) }
      : { kind: "words" };
  return { id, ask, points, isHidden: hidden, input };
}

export function questionsOf(plan: Plan): Question[] {
  return plan.tabs.flatMap((tab) => tab.questions ?? []);
}

export function questionFormsOf(plan: Plan): QuestionForm[] {
  return questionsOf(plan).map(formOf);
}

export function hasCodeCases(plan: Plan): boolean {
  return casesOf(plan).length > 0 || generatorsOf(plan).length > 0;
}

/** A report's tabs mirror the plan's, and each holds either questions or code cases. */
export function isQuestionTab(plan: Plan, index: number): boolean {
  return plan.tabs[index]?.questions !== undefined;
}
