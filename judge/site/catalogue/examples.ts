// The calls that a statement shows, for students to run with one click.
import { MAX_CALL_LENGTH } from "../../engine/try-out.ts";
import { InputError } from "../../files/input-error.ts";
import { readText } from "../../files/text.ts";
import { readExamples } from "../../import/examples/read.ts";

const MAX_EXAMPLES = 12;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\d]/gu, "");

/** Each comes with the lines that lead up to it. What `html` does not show, such as a comment, is left out. */
export function examplesIn(statement: string, html: string): string[] {
  const shown = lettersOf(html.replace(/<[^>]*>|&#?\w+;/g, ""));
  const isShown = (call: string): boolean =>
    call.split("\n").every((line) => shown.includes(lettersOf(line)));
  try {
    const contexts = readExamples(statement, readText(statement)).tabs.flatMap((tab) => tab.contexts);
    const calls = contexts.flatMap(({ cases }) => {
      const lines = cases.map((own) => (own.expression ?? own.statement ?? "").replace(/;$/, ""));
      return cases.flatMap((own, index) => (own.expression ? lines.slice(0, index + 1).join(";\n") : []));
    });
    return [...new Set(calls)]
      .filter((call) => call.length <= MAX_CALL_LENGTH && isShown(call))
      .slice(0, MAX_EXAMPLES);
  } catch (error) {
    // `verify` tells the teacher.
    if (error instanceof InputError) return [];
    throw error;
  }
}
