import type { PlacedText, Rejection } from "../../compile/program.ts";
import { MESSAGES, type Messages } from "../../messages/catalogue.ts";
import type { KnownMessage } from "../../report/codes.ts";
import type { Annotation } from "../../report/schema.ts";
import type { Status } from "../../report/status.ts";

/** What one look at a submission says about it as a whole. */
export interface Review {
  status: Status;
  messages: KnownMessage[];
  annotations: Annotation[];
}

export const CLEAN: Review = { status: "correct", messages: [], annotations: [] };

export function annotate(texts: PlacedText[], severity: Annotation["severity"]): Annotation[] {
  return texts.map(({ file, line, column, text }) => ({ file, line, column, severity, text }));
}

export function rejectionText(rejection: Rejection, words: Messages = MESSAGES.en): string {
  const detail = "detail" in rejection ? rejection.detail.slice(0, 500) : "";
  return words.rejection[rejection.code](rejection.code === "syntax" ? words.syntaxError(detail) : detail);
}

export function reviewRejections(rejections: Rejection[], words: Messages): Review {
  const texts = rejections.map((rejection) => ({
    line: 1,
    column: 1,
    ...rejection,
    text: rejectionText(rejection, words),
  }));
  return { ...CLEAN, status: "compilation error", annotations: annotate(texts, "error") };
}
