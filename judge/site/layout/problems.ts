// What is wrong with the course's folder, for staff.
import { MESSAGES } from "../../messages/catalogue.ts";
import { type Content, Markup, markup } from "../../report/html/markup.ts";
import type { FolderProblem } from "../catalogue/problem.ts";
import { at } from "../http/addresses.ts";
import type { CourseContext } from "../http/context.ts";
import { type SiteExercise, titleOf } from "../models/exercises.ts";
import { isTeacher } from "../policies/people.ts";
import { button, form } from "./forms.ts";

export function problemCard(title: string, { text, quoted }: FolderProblem, consequence: string): Markup {
  return markup`
    <div class="card problem">
      <p class="kind bad">✗ ${title}</p><p><code>${text}</code></p>
      ${quoted && markup`<pre><code>${quoted.line} │ ${quoted.code}</code></pre>`}
      <p class="soft">${consequence}</p>
    </div>`;
}

export function exerciseProblems(
  { words: { exercises }, language }: CourseContext,
  exercise: SiteExercise,
): Content {
  const { problem, referenceFault, isGradable, state, id } = exercise;
  const title = titleOf(exercise, language);
  return (
    state === "listed" && [
      problem &&
        problemCard(exercises.isBroken(title), problem, isGradable ? exercises.lastGood : exercises.noGood),
      referenceFault &&
        problemCard(
          exercises.referenceFails(title, MESSAGES[language].status[referenceFault]),
          { text: `judge verify ${id}` },
          exercises.referenceHelp,
        ),
    ]
  );
}

export function regradeForm(context: CourseContext, { id }: SiteExercise): Content {
  return (
    isTeacher(context) &&
    form(at(context, "/staff/regrades", { exercise: id }), false, button(context.words.regrade.start))
  );
}
