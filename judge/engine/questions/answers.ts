// Between a form and answers.yaml. All of it works from the forms alone, so it can tell nothing of an answer.
import { stringify } from "yaml";
import type { Language } from "../../messages/language.ts";
import { QUESTION_WORDS, type QuestionWords } from "../../messages/questions.ts";
import type { AnswerShape } from "../../plan/plan.ts";
import type { QuestionForm } from "../../plan/questions.ts";
import {
  booleanIn,
  choiceIn,
  isBlank,
  itemsIn,
  numberIn,
  rowText,
  rowsIn,
  structureIn,
  ticksIn,
} from "./typed.ts";
import { type WrittenAnswer, flowText, proseIn, readSheet } from "./written.ts";

export interface Unreadable {
  /** Undefined for a fault of the file as a whole. */
  id?: string;
  text: string;
}

const MAX_UNKNOWN_IDS = 5;

const isRow = (written: WrittenAnswer): boolean =>
  itemsIn(written)?.every((cell) => typeof cell === "string") ?? false;

const FITS: Record<AnswerShape, (written: WrittenAnswer) => boolean> = {
  number: (written) => numberIn(written) !== undefined,
  text: () => true,
  boolean: (written) => booleanIn(written) !== undefined,
  list: isRow,
  table: (written) => rowsIn(written)?.every(isRow) ?? false,
  other: (written) => structureIn(written) !== undefined,
};

function whyUnreadable(
  { input }: QuestionForm,
  written: WrittenAnswer,
  words: QuestionWords,
): string | undefined {
  if (input.kind === "words") return undefined;
  if (input.kind === "value") return FITS[input.shape](written) ? undefined : words.unreadable[input.shape];
  const ticks = chosenIn(written, input.choices);
  const stray = ticks.find((tick) => !input.choices.includes(tick));
  if (stray !== undefined) return words.notAChoice(stray.slice(0, 80), input.choices.join(", "));
  return input.isMultiple || ticks.length === 1 ? undefined : words.oneChoice;
}

/** Each as the plan spells it. What is no choice stays as it was written. */
export function chosenIn(written: WrittenAnswer, choices: string[]): string[] {
  const whole = choiceIn(written, choices);
  if (whole !== undefined) return [whole];
  return [
    ...new Set(ticksIn(written, choices).map((tick) => choiceIn(tick, choices) ?? flowText(tick, true))),
  ];
}

/** What the file says for each question that it answers, and all that is wrong with it. */
export function readAnswers(
  forms: QuestionForm[],
  text: string,
  language: Language,
): { answers: Map<string, WrittenAnswer>; faults: Unreadable[] } {
  const words = QUESTION_WORDS[language];
  const byKey = new Map(forms.map((form) => [form.id.toLowerCase(), form]));
  const isId = (key: string): boolean => byKey.has(key.toLowerCase());
  const { entries, fault } = readSheet(text, isId);
  const answers = new Map<string, WrittenAnswer>();
  const [doubled, unknown] = [new Set<string>(), new Set<string>()];
  for (const [key, written] of entries.filter(([, own]) => !isBlank(own))) {
    const id = byKey.get(key.toLowerCase())?.id;
    if (id === undefined) unknown.add(key.slice(0, 80));
    else if (!answers.has(id)) answers.set(id, written);
    else if (flowText(answers.get(id)!) !== flowText(written)) doubled.add(id);
  }
  for (const [key, prose] of fault ? [] : proseIn(text, isId)) {
    const { id, input } = byKey.get(key.toLowerCase())!;
    if (input.kind === "words" && answers.has(id)) answers.set(id, prose);
  }
  const ids = forms.map(({ id }) => id);
  const faults: Unreadable[] = [
    ...(fault ? [{ text: fault === "too-long" ? words.tooLong : words.noAnswers(ids[0] ?? "id") }] : []),
    ...[...unknown].slice(0, MAX_UNKNOWN_IDS).map((key) => ({ text: words.unknownId(key, ids.join(", ")) })),
    ...forms.flatMap((form) => {
      const written = answers.get(form.id);
      const why = doubled.has(form.id) ? words.twice : written && whyUnreadable(form, written, words);
      return why ? [{ id: form.id, text: why }] : [];
    }),
  ];
  return { answers, faults };
}

/** An answer as its field in a form shows it. */
export function asTyped({ input }: Pick<QuestionForm, "input">, written: WrittenAnswer): string | string[] {
  if (input.kind === "choice") {
    const chosen = isBlank(written) ? [] : chosenIn(written, input.choices);
    return input.isMultiple ? chosen : chosen.join(", ");
  }
  if (typeof written === "string") return written;
  if (input.kind === "words")
    return Array.isArray(written)
      ? written.map((item) => `- ${asTyped({ input }, item)}`).join("\n")
      : written.entries.map(([key, value]) => `${key}: ${flowText(value, true)}`).join("\n");
  if (!Array.isArray(written)) return flowText(written);
  if (input.shape === "list") return rowText(written);
  if (input.shape !== "table" || written.length === 0 || !FITS.table(written)) return flowText(written);
  return written.map((row) => rowText(itemsIn(row)!)).join("\n");
}

/** The text of answers.yaml for what a person typed. A value stays the text that it was, and is read when it is graded. */
export function answersFile(forms: QuestionForm[], typed: Record<string, string | string[]>): string {
  const entries = forms.flatMap(({ id, input }): [string, string | string[]][] => {
    const given = Object.hasOwn(typed, id) ? [typed[id]!].flat() : [];
    const texts = given.map((text) => text.replace(/\r\n?/g, "\n")).filter((text) => !isBlank(text));
    const isList = input.kind === "choice" && (input.isMultiple || texts.length > 1);
    return texts.length === 0 ? [] : [[id, isList ? texts : texts.join("\n")]];
  });
  return entries
    .map(([id, answer]) => {
      const readable = stringify({ [id]: answer }, { lineWidth: 0, blockQuote: "literal" });
      // YAML's readable forms cannot hold every run of spaces and control characters.
      const [entry] = readSheet(readable, (key) => key === id).entries;
      return JSON.stringify(entry?.[1]) === JSON.stringify(answer)
        ? readable
        : `${id}: ${JSON.stringify(answer)}\n`;
    })
    .join("");
}

/** The inverse of `answersFile`, for any text. What cannot be read at all is left out. */
export function typedAnswers(forms: QuestionForm[], text: string): Record<string, string | string[]> {
  const { answers } = readAnswers(forms, text, "en");
  return Object.fromEntries(
    forms.flatMap((form) => (answers.has(form.id) ? [[form.id, asTyped(form, answers.get(form.id)!)]] : [])),
  );
}

/** Why the file, or an answer in it, cannot be read as what is asked. A question without an answer is no fault. */
export function unreadableAnswers(forms: QuestionForm[], text: string, language: Language): Unreadable[] {
  return readAnswers(forms, text, language).faults;
}
