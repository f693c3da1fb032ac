// The form with an exercise's questions. What is typed is kept as a draft, as code is.
import type { EditorSetup, TypedAnswers } from "../protocol.ts";
import { Drafts, type TellKeeping } from "./drafts.ts";

type Field = HTMLInputElement | HTMLTextAreaElement;

export class AnswerForm {
  readonly drafts: Drafts<"answers">;

  constructor(
    private readonly form: HTMLFormElement,
    setup: EditorSetup,
    tell: TellKeeping,
  ) {
    const { text, age } = setup.answers!;
    this.drafts = new Drafts(
      { ...setup, storagePrefix: `answers-${setup.storagePrefix}`, code: { text, language: "answers" }, age },
      tell,
    );
    this.show(JSON.parse(this.drafts.first.text));
    form.addEventListener("input", () =>
      this.drafts.change({ text: JSON.stringify(this.typed), language: "answers" }),
    );
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  get typed(): TypedAnswers {
    const typed = new Map<string, string | string[]>();
    for (const field of this.form.querySelectorAll<Field>("[name]")) {
      if (field.type === "checkbox")
        typed.set(field.name, [
          ...(typed.get(field.name) ?? []),
          ...(field.matches(":checked") ? [field.value] : []),
        ]);
      else if (field.type !== "radio" || field.matches(":checked")) typed.set(field.name, field.value);
    }
    return Object.fromEntries(typed);
  }

  private show(typed: TypedAnswers): void {
    for (const field of this.form.querySelectorAll<Field>("[name]")) {
      const own = Object.hasOwn(typed, field.name) ? [typed[field.name]!].flat() : [];
      if (field instanceof HTMLInputElement && /radio|checkbox/.test(field.type))
        field.checked = own.includes(field.value);
      else field.value = own.join(", ");
    }
  }
}
