// What the site and the terminal both say of a trace.
import type { SteppingWords } from "../../messages/stepping.ts";
import type { ShownScope, TraceMoment } from "./moment.ts";
import type { RunTrace, TraceFrame, TraceRefusal } from "./trace.ts";

export function functionTitle(frame: TraceFrame, words: SteppingWords): string {
  return frame.function === undefined ? words.topLevel : frame.function || words.anonymous;
}

export function placeText({ file, line }: TraceFrame, { files }: RunTrace, words: SteppingWords): string {
  return files.length > 1 ? words.lineOf(line, file) : words.line(line);
}

export function scopeTitle({ kind, frame }: ShownScope, words: SteppingWords): string {
  if (kind === "file") return words.topLevel;
  return kind === "outer" ? words.around(functionTitle(frame, words)) : functionTitle(frame, words);
}

export function eventText(
  { step, frame, value = "" }: TraceMoment,
  trace: RunTrace,
  words: SteppingWords,
): string {
  const name = frame.function || words.theFunction;
  if (step.event === "line") return words.aboutToRun(placeText(frame, trace, words));
  if (step.event === "throw") return words.throws(frame.function === undefined ? frame.file : name, value);
  if (frame.function === undefined) return words.fileEnds(frame.file);
  return step.event === "return" ? words.returns(name, value) : words.ends(name);
}

/** For after the last step. */
export function endingTexts({ steps, cut, hasRun, ending }: RunTrace, words: SteppingWords): string[] {
  const { returned, thrown, notes } = ending;
  const all = [
    hasRun && steps.length === 0 && notes.length === 0 && words.noSteps,
    cut && words.cut,
    returned !== undefined && words.result(returned),
    thrown !== undefined && words.failure(thrown),
    ...notes,
  ].filter((text) => text !== false);
  return all.length > 0 ? all : [words.done];
}

export function refusalText({ refusal, detail }: TraceRefusal, words: SteppingWords): string {
  return detail === undefined ? words.refusals[refusal] : `${words.refusals[refusal]} ${detail}`;
}
