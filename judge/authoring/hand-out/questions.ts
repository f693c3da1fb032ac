// What students get of questions and a rubric. It is all built from the forms, so no answer can come along.
import type { Language } from "../../messages/language.ts";
import { QUESTION_WORDS } from "../../messages/questions.ts";
import type { Plan, Question, Tab } from "../../plan/plan.ts";
import { type QuestionForm, formOf, questionsOf } from "../../plan/questions.ts";
import { bareNode, keysNode, listNode, textNode } from "../../plan/write-yaml.ts";
import type { YamlNode } from "../../plan/yaml.ts";
import { Markup, markup } from "../../report/html/markup.ts";
import { sumOfPoints } from "../../report/report.ts";
import { renderMarkdown } from "../../statement/render.ts";

function inputName({ input }: QuestionForm): keyof (typeof QUESTION_WORDS.en)["howTo"] {
  if (input.kind === "choice") return input.isMultiple ? "choices" : "choice";
  return input.kind === "value" ? input.shape : "words";
}

function translatedNode({ en, nl }: Record<Language, string>): YamlNode {
  return en === nl ? textNode(en) : keysNode({ en: textNode(en), nl: textNode(nl) });
}

function questionNode(question: Question): YamlNode {
  const form = formOf(question);
  const { id, ask, points, input } = form;
  return keysNode({
    id: textNode(id),
    ask: translatedNode(ask),
    choices: input.kind === "choice" ? listNode(input.choices.map((own) => textNode(own))) : undefined,
    withheld: question.answer || question.withheld ? bareNode(inputName(form)) : undefined,
    points: bareNode(String(points)),
  });
}

/** Hidden questions come along, since they must be answered too. */
export function questionTabNode({ name, questions = [] }: Tab): YamlNode {
  return keysNode({ tab: textNode(name), questions: listNode(questions.map(questionNode)) });
}

/** A rubric often says what a good answer holds, so only its total is handed out. */
export function rubricNode(plan: Plan): YamlNode | undefined {
  if (!plan.rubric) return undefined;
  let id = "rubric";
  while (questionsOf(plan).some((own) => own.id.toLowerCase() === id)) id += "_";
  const item = translatedNode({ en: QUESTION_WORDS.en.byHand, nl: QUESTION_WORDS.nl.byHand });
  const points = bareNode(String(sumOfPoints(plan.rubric.map((own) => own.points))));
  return listNode([keysNode({ id: textNode(id), item, points })]);
}

export function questionsSection(forms: QuestionForm[], language: Language): Markup {
  const words = QUESTION_WORDS[language];
  const section = (form: QuestionForm): Markup => markup`
    <h3><code>${form.id}</code> (${words.points(form.points)})</h3>
    ${new Markup(renderMarkdown(form.ask[language]))}
    <p><em>${words.howTo[inputName(form)]}</em></p>
    ${form.input.kind === "choice" && markup`<ul>${form.input.choices.map((own) => markup`<li>${own}</li>`)}</ul>`}`;
  return markup`<h2>${words.questions}</h2><p>${words.whereToAnswer}</p>${forms.map(section)}`;
}

/** An answers.yaml without answers. Words and tables get a block, in which a colon or a `#` is plain text. */
export function starterAnswers(forms: QuestionForm[], language: Language): string {
  const words = QUESTION_WORDS[language];
  const entry = (form: QuestionForm): string => {
    const name = inputName(form);
    const isBlock = name === "words" || name === "table";
    const choices = form.input.kind === "choice" ? ` ${form.input.choices.join(" | ")}` : "";
    const howTo = `${words.howTo[name]}${choices}${isBlock ? ` ${words.indented}` : ""}`;
    const comment = [...form.ask[language].trim().split(/\r\n?|\n/), howTo].map((line) =>
      `# ${line}`.trimEnd(),
    );
    return `${comment.join("\n")}\n${form.id}:${isBlock ? " |" : " "}\n`;
  };
  return forms.map(entry).join("\n");
}
