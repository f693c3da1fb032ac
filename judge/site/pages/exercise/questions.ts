// An exercise's questions, as a form.
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import type { CourseContext } from "../../http/context.ts";
import type { ShownQuestion } from "../../models/student-content.ts";

function control(
  { words: { questions: words } }: CourseContext,
  { id, input: kind }: ShownQuestion,
  label: string,
): Content {
  const attributes = markup`name="${id}" aria-labelledby="${label}" autocomplete="off"`;
  if (kind.kind === "words") return markup`<textarea ${attributes} rows="6"></textarea>`;
  if (kind.kind === "choice")
    return [
      kind.choices.map(
        (choice) =>
          markup`<label class="check"><input type="${kind.isMultiple ? "checkbox" : "radio"}" name="${id}" value="${choice}" autocomplete="off"> ${choice}</label>`,
      ),
      kind.isMultiple && markup`<small>${words.several}</small>`,
    ];
  const plain = markup`${attributes} autocapitalize="off" spellcheck="false"`;
  return [
    kind.shape === "table"
      ? markup`<textarea ${plain} rows="6" class="value"></textarea>`
      : markup`<input ${plain} class="value">`,
    markup`<small>${words.shapes[kind.shape]}</small>`,
  ];
}

export function questionsForm(context: CourseContext, questions: ShownQuestion[]): Content {
  const { language, words } = context;
  const item = (question: ShownQuestion, index: number): Markup => markup`
    <div class="question" role="group" aria-labelledby="ask-${index}">
      <p class="eyebrow">${words.questions.numbered(index + 1, question.points)}</p>
      <div class="statement" id="ask-${index}">${new Markup(question.html[language])}</div>
      ${control(context, question, `ask-${index}`)}
    </div>`;
  return questions.length > 0 && markup`<form id="answers">${questions.map(item)}</form>`;
}
