// A plan's questions, and what a student may know of them.
import type { Value } from "../value/value.ts";
import { type AnswerShape, type Plan, type Question, casesOf, generatorsOf, suitesOf } from "./plan.ts";

export const ANSWERS_FILE = "answers.yaml";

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

function inputOf({ choices, answer, withheld }: Question): QuestionForm["input"] {
  if (choices)
    return { kind: "choice", choices, isMultiple: answer?.kind === "set" || withheld === "choices" };
  const shape = answer ? shapeOf(answer) : withheld;
  return !shape || shape === "choice" || shape === "choices" ? { kind: "words" } : { kind: "value", shape };
}

export function formOf(question: Question): QuestionForm {
  const { id, ask, points, hidden } = question;
  return { id, ask, points, isHidden: hidden, input: inputOf(question) };
}

export function questionsOf(plan: Plan): Question[] {
  return plan.tabs.flatMap((tab) => tab.questions ?? []);
}

export function questionFormsOf(plan: Plan): QuestionForm[] {
  return questionsOf(plan).map(formOf);
}

export function hasCodeCases(plan: Plan): boolean {
  return casesOf(plan).length > 0 || generatorsOf(plan).length > 0 || suitesOf(plan).length > 0;
}

/** A report's tabs mirror the plan's, and each holds either questions or code cases. */
export function isQuestionTab(plan: Plan, index: number): boolean {
  return plan.tabs[index]?.questions !== undefined;
}
