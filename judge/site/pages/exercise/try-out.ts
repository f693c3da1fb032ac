import type { TryOutResult } from "../../../engine/try-out.ts";
import { MESSAGES } from "../../../messages/catalogue.ts";
import { textBlock } from "../../../report/html/blocks.ts";
import { Markup, markup } from "../../../report/html/markup.ts";
import type { RequestContext } from "../../http/context.ts";

export function trialPart({ language, words: { exercise } }: RequestContext, result: TryOutResult): Markup {
  const { callError, hasRun, value, output, error, hints, annotations } = result;
  const words = MESSAGES[language];
  const errors = annotations.filter(({ severity }) => severity === "error");
  const thrownAt = hasRun && errors[0];
  return markup`
    <div class="card">
      ${callError !== undefined && markup`<p class="note error">${exercise.unreadableCall} ${callError}</p>`}
      ${!hasRun && errors.map(({ line, text }) => markup`<p class="note error"><b>${words.severity.error}, ${words.view.line(line)}:</b> ${text}</p>`)}
      ${value !== undefined && textBlock(exercise.returned, value, words)}
      ${output && textBlock(words.view.printed, output, words)}
      ${error !== undefined && textBlock(thrownAt ? `${words.severity.error}, ${words.view.line(thrownAt.line)}` : words.severity.error, error, words)}
      ${hints.map((text) => markup`<p class="note"><b>${words.view.hint}:</b> ${text}</p>`)}
      ${hasRun && value === undefined && !output && error === undefined && hints.length === 0 && markup`<p>${exercise.printedNothing}</p>`}
    </div>`;
}
