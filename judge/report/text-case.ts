import type { Messages } from "../messages/catalogue.ts";
import { excerpt } from "../value/show.ts";
import { extraOutput, failedChecks } from "./checks.ts";
import type { Hint, ShownCase } from "./schema.ts";
import { PLAIN, type Terminal, paint, quoted, wrap } from "./terminal.ts";
import { checkLines } from "./text-check.ts";
import { visible } from "./visible.ts";

function block(label: string, text: string, terminal: Terminal): string[] {
  return [paint(terminal, "dim", `${label}:`), ...quoted(text.replace(/\n$/, "").split("\n"))];
}

export function answerLines(answer: string, words: Messages, terminal: Terminal): string[] {
  return block(words.questions.yourAnswer, visible(answer) || words.questions.noAnswer, terminal);
}

export function hintLines(hints: Hint[], words: Messages, terminal: Terminal): string[] {
  const label = `${words.view.hint}: `;
  const lead = (index: number): string =>
    index === 0 ? paint(terminal, "cyan", label) : " ".repeat(label.length);
  return hints.flatMap(({ text }) =>
    wrap(text, terminal.columns - label.length).map((line, index) => lead(index) + line),
  );
}

/** What there is to say about one case, below its call. */
export function caseDetails(testCase: ShownCase, words: Messages, terminal: Terminal): string[] {
  const output = extraOutput(testCase);
  return [
    ...(testCase.code ? block(words.suites.test, visible(testCase.code), terminal) : []),
    ...(testCase.stdin ? block(words.view.input, visible(testCase.stdin), terminal) : []),
    ...(testCase.request ? block(words.web.request, visible(testCase.request), terminal) : []),
    ...(testCase.response ? block(words.web.response, visible(testCase.response), terminal) : []),
    ...(testCase.answer === undefined ? [] : answerLines(testCase.answer, words, terminal)),
    ...failedChecks(testCase).flatMap((check) => checkLines(check, words, terminal)),
    ...(output
      ? block(
          words.view.printed,
          visible(output).replace(/.+/g, (line) => excerpt(line, 2 * terminal.columns)),
          terminal,
        )
      : []),
    ...hintLines(testCase.hints, words, terminal),
    ...(testCase.page ? block(words.web.page, visible(testCase.page), terminal) : []),
  ];
}

/** A case's explanation for the formats that hold plain text. */
export function explainCase(testCase: ShownCase, words: Messages): string {
  const heading = [testCase.description, testCase.input].flatMap((text) => (text ? [visible(text)] : []));
  return [...heading, ...caseDetails(testCase, words, PLAIN)].join("\n");
}

export function oneLine(text: string, length: number): string {
  return excerpt(visible(text).replace(/\s*\n\s*/g, " ↵ "), length);
}

/** Tells a case from its neighbours in one line. Programs differ only in their input. */
export function caseTitle({ input, stdin, step }: ShownCase, length: number): string {
  if (step) return oneLine(step, length);
  return oneLine(stdin ? `${input} < ${JSON.stringify(stdin)}` : input, length);
}
