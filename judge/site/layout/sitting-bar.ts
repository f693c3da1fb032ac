import { type Content, markup } from "../../report/html/markup.ts";
import { at } from "../http/addresses.ts";
import type { RequestContext } from "../http/context.ts";
import { handleOf } from "../policies/series.ts";
import { button, form } from "./forms.ts";

/** On every page of a sitting. The page's script runs its clock. */
export function sittingBar(context: RequestContext): Content {
  const {
    sitting,
    isAwaitedElsewhere,
    words: { sitting: words },
  } = context;
  if (!sitting || isAwaitedElsewhere) return false;
  const ending = form(
    at(context, "/sitting/end", { series: handleOf(sitting.exam) }),
    false,
    button(words.end),
    { question: words.endQuestion },
  );
  return markup`
    <aside id="sitting" aria-label="${words.exam}" data-left="${sitting.ends && sitting.ends - Date.now()}" data-home="${at(context, "/", { done: "sittingEnded" })}" data-offline="${words.offline}">
      <p><b>${sitting.exam.series.title}</b> ${sitting.ends !== undefined && markup`${words.left} <span id="clock" role="timer"></span>`} <span id="sitting-note" role="status"></span></p>${ending}
    </aside>`;
}
