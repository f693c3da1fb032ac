import type { Program } from "../../compile/program.ts";
import type { Messages } from "../../messages/catalogue.ts";
import { type Case, type Context, isTest } from "../../plan/plan.ts";
import { assignedNames } from "../../python/resolve.ts";
import { toTypeScript } from "../../python/to-typescript.ts";
import type { ShownCase } from "../../report/schema.ts";
import { EMPTY_OUTLINE } from "../../value/names.ts";
import { excerpt } from "../../value/show.ts";
import { SHOWN_TEXT } from "../../verdicts/channels.ts";
import { stepInWords } from "../web/steps.ts";

export type CaseText = Pick<
  ShownCase,
  "hidden" | "isTest" | "input" | "description" | "stdin" | "standsAlone" | "step" | "request"
>;

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function uses({ action }: Case, name: string): boolean {
  return action.kind === "types" && action.passages.some((passage) => passage.uses.includes(name));
}

/** How each case of a context reads to the student who wrote `program`. */
export function caseTexts(
  { cases, hidden, world }: Context,
  program: Program | undefined,
  words: Messages,
): CaseText[] {
  const variables = new Set<string>();
  const inputOf = ({ action }: Case): string => {
    if (action.kind === "program") return ["$ submission", ...action.arguments.map(shellWord)].join(" ");
    if (action.kind === "test") return action.name;
    if (action.kind === "fault")
      return action.number === 0 ? words.suites.onRightCode : words.suites.fault(action.number);
    if (action.kind === "types")
      return `${action.passages[0].code.trim()} // ${words.types.claim[action.claim]}`;
    if (action.kind === "native")
      return action.request?.line ?? action.code[program?.language ?? "typescript"].trim();
    const code = toTypeScript(action.statement, { outline: program?.outline ?? EMPTY_OUTLINE, variables });
    for (const name of assignedNames(action.statement.target)) variables.add(name);
    return action.comment ? `${code} // ${action.comment}` : code;
  };
  const standsAlone = ({ action }: Case, index: number): boolean =>
    action.kind === "types" &&
    !(
      action.claim === "compiles" &&
      action.passages[0].declares.some((name) => cases.slice(index + 1).some((later) => uses(later, name)))
    );
  return cases.map((testCase, index) => ({
    hidden: hidden || undefined,
    isTest: isTest(testCase.action) || undefined,
    input: excerpt(inputOf(testCase), SHOWN_TEXT),
    description: testCase.description && excerpt(testCase.description, SHOWN_TEXT),
    standsAlone: standsAlone(testCase, index) || undefined,
    stdin: testCase.stdin && excerpt(testCase.stdin, SHOWN_TEXT),
    step:
      world?.hasPage && testCase.action.kind === "native"
        ? stepInWords(testCase.action.code.typescript, words.web)
        : undefined,
    request:
      "request" in testCase.action && testCase.action.request?.body
        ? excerpt(testCase.action.request.body, SHOWN_TEXT)
        : undefined,
  }));
}
