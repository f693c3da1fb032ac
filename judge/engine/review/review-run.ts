import { locate } from "../../compile/locate.ts";
import type { Program } from "../../compile/program.ts";
import type { Messages } from "../../messages/catalogue.ts";
import type { Plan } from "../../plan/plan.ts";
import type { KnownMessage } from "../../report/codes.ts";
import type { Annotation } from "../../report/schema.ts";
import { excerpt } from "../../value/show.ts";
import { SHOWN_TEXT, thrownText } from "../../verdicts/channels.ts";
import type { CaseResult, PlanResults } from "../run/results.ts";
import { tidyTraces } from "../run/stack-traces.ts";
import { type Review, reviewRejections } from "./review.ts";

/** Each line that threw, once. One that threw only in hidden cases is for staff. */
function thrownPlaces(results: CaseResult[]): Annotation[] {
  const byLine = new Map<string, Annotation>();
  for (const { outcome, place, hidden } of results) {
    if (!place || !("thrown" in outcome)) continue;
    const key = `${place.line} ${place.file}`;
    if (byLine.has(key) && (hidden || !byLine.get(key)!.staff)) continue;
    byLine.set(key, {
      ...place,
      severity: "error",
      text: thrownText(outcome.thrown),
      staff: hidden || undefined,
    });
  }
  return [...byLine.values()];
}

/** What running the cases showed about the submission as a whole. */
export function reviewRun(
  plan: Plan,
  { tabs, isOutOfTime }: PlanResults<CaseResult | undefined>,
  program: Program,
  words: Messages,
): Review {
  const contexts = tabs
    .flatMap((tab) => [...tab.contexts, [tab.generated]])
    .map((results) => results.filter((own) => own !== undefined));
  const visible = contexts.map((results) => results.filter(({ hidden }) => !hidden));
  for (const { outcome } of visible.flat()) {
    if (outcome.kind !== "unparsable") continue;
    const place = locate(program, { file: outcome.file, line: outcome.line ?? 1, column: 1 });
    return reviewRejections(
      [{ file: program.modules[0]!.name, ...place, code: "syntax", detail: outcome.message }],
      words,
    );
  }

  const messages: KnownMessage[] = [];
  if (isOutOfTime)
    messages.push({ code: "total-time-limit", text: words.whole.totalTime(plan.config.totalTimeLimit) });
  const printed = visible
    .map((results) => results.map(({ loadOutput }) => loadOutput).join(""))
    .find(Boolean);
  if (printed)
    messages.push({
      code: "load-output",
      text: words.whole.loadOutput(tidyTraces(excerpt(printed, SHOWN_TEXT), program)),
    });
  return {
    status: isOutOfTime ? "time limit exceeded" : "correct",
    messages,
    annotations: thrownPlaces(contexts.flat()),
  };
}
