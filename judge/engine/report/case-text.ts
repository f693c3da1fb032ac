import type { Program } from "../../compile/program.ts";
import type { Messages } from "../../messages/catalogue.ts";
import { type Case, type Context, isTest } from "../../plan/plan.ts";
import { assignedNames } from "../../python/resolve.ts";
import { toTypeScript } from "../../python/to-typescript.ts";
import { longTexts } from "../../report/full-texts.ts";
import type { ShownCase } from "../../report/schema.ts";
import { EMPTY_OUTLINE } from "../../value/names.ts";
import { FULL_LENGTH, excerpt } from "../../value/show.ts";
import { SHOWN_TEXT } from "../../verdicts/channels.ts";
import { stepInWords } from "../web/steps.ts";

export type CaseText = Pick<
  ShownCase,
  "hidden" | "isTest" | "input" | "description" | "stdin" | "standsAlone" | "step" | "request" | "full"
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
  const inputOf = ({ action }: Case, room?: number): string => {
    if (action.kind === "program") return ["$ submission", ...action.arguments.map(shellWord)].join(" ");
    if (action.kind === "test") return action.name;
    if (action.kind === "fault")
      return action.number === 0 ? words.suites.onRightCode : words.suites.fault(action.number);
    if (action.kind === "types")
      return `${action.passages[0].code.trim()} // ${words.types.claim[action.claim]}`;
    if (action.kind === "native")
      return action.request?.line ?? action.code[program?.language ?? "typescript"].trim();
    const code = toTypeScript(action.statement, {
      outline: program?.outline ?? EMPTY_OUTLINE,
      variables,
      room,
    });
    return action.comment ? `${code} // ${action.comment}` : code;
  };
  const standsAlone = ({ action }: Case, index: number): boolean =>
    action.kind === "types" &&
    !(
      action.claim === "compiles" &&
      action.passages[0].declares.some((name) => cases.slice(index + 1).some((later) => uses(later, name)))
    );
  return cases.map((testCase, index) => {
    const { action, description, stdin } = testCase;
    const input = inputOf(testCase);
    const whole = input.includes("…") ? inputOf(testCase, Infinity) : input;
    if (action.kind === "python")
      for (const name of assignedNames(action.statement.target)) variables.add(name);
    const request = ("request" in action && action.request?.body) || undefined;
    const long = longTexts({ input, stdin, request }, SHOWN_TEXT);
    return {
      hidden: hidden || undefined,
      isTest: isTest(action) || undefined,
      input: excerpt(input, SHOWN_TEXT),
      description: description && excerpt(description, SHOWN_TEXT),
      standsAlone: standsAlone(testCase, index) || undefined,
      stdin: stdin && excerpt(stdin, SHOWN_TEXT),
      step:
        world?.hasPage && action.kind === "native"
          ? stepInWords(action.code.typescript, words.web)
          : undefined,
      request: request && excerpt(request, SHOWN_TEXT),
      full: whole === input ? long : { ...long, input: excerpt(whole, FULL_LENGTH) },
    };
  });
}
