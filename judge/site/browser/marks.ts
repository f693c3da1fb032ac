// Underlines in the editor. They have three sources, and each replaces only its own.
import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import { spansOf } from "../../report/code-spans.ts";
import type { LineMark } from "../protocol.ts";
import { made } from "./dom.ts";

/** An attempt's causes, the rest of what a run said, and the errors that are found while typing. */
export type MarkSource = "cause" | "run" | "typing";

const sources = new WeakMap<Diagnostic, MarkSource>();

function withCode(message: string): HTMLElement {
  return made(
    "span",
    "",
    ...spansOf(message).map(({ text, isCode }) => (isCode ? made("code", "span", text) : text)),
  );
}

function diagnosticOf(
  state: EditorState,
  { line: number, column, severity, text, isCause }: LineMark,
): Diagnostic {
  const line = state.doc.line(Math.min(Math.max(number, 1), state.doc.lines));
  // A cause is about its whole line.
  if (isCause) {
    const from = line.to - line.text.trimStart().length;
    return { from, to: line.to, severity, message: text, renderMessage: () => withCode(text) };
  }
  const from = Math.min(line.from + column - 1, line.to);
  return { from, to: state.wordAt(from)?.to ?? Math.min(from + 1, line.to), severity, message: text };
}

/** The first of `replaced` is the source of these marks, unless they are causes. */
export function marksIn(state: EditorState, marks: LineMark[], replaced: MarkSource[]): TransactionSpec {
  const all: Diagnostic[] = [];
  const add = (diagnostic: Diagnostic, source: MarkSource): void => {
    if (all.some(({ from, message }) => from === diagnostic.from && message === diagnostic.message)) return;
    sources.set(diagnostic, source);
    all.push(diagnostic);
  };
  const fresh = marks.map((mark) => diagnosticOf(state, mark));
  forEachDiagnostic(state, (old, from, to) => {
    if (!replaced.includes(sources.get(old)!)) add({ ...old, from, to }, sources.get(old)!);
  });
  fresh.forEach((own, index) => add(own, marks[index]!.isCause ? "cause" : replaced[0]!));
  return setDiagnostics(state, all);
}

export function hasErrors(state: EditorState): boolean {
  let isFound = false;
  forEachDiagnostic(state, ({ severity }) => (isFound ||= severity !== "info"));
  return isFound;
}
