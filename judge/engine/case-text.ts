import { SHOWN_TEXT } from "../grading/channels.ts";
import type { Case, Context } from "../plan/plan.ts";
import { assignedNames } from "../python/resolve.ts";
import { toTypeScript } from "../python/to-typescript.ts";
import type { ShownCase } from "../report/schema.ts";
import type { Program } from "../submission/program.ts";
import { EMPTY_OUTLINE } from "../value/names.ts";
import { excerpt } from "../value/show.ts";

export type CaseText = Pick<ShownCase, "hidden" | "input" | "description" | "stdin">;

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** How each case of a context reads to the student who wrote `program`. */
export function caseTexts({ cases, hidden }: Context, program: Program | undefined): CaseText[] {
  const variables = new Set<string>();
  const inputOf = ({ action }: Case): string => {
    if (action.kind === "program") return ["$ submission", ...action.arguments.map(shellWord)].join(" ");
    if (action.kind === "native") return action.code[program?.language ?? "typescript"].trim();
    const code = toTypeScript(action.statement, { outline: program?.outline ?? EMPTY_OUTLINE, variables });
    for (const name of assignedNames(action.statement.target)) variables.add(name);
    return action.comment ? `${code} // ${action.comment}` : code;
  };
  return cases.map((testCase) => ({
    hidden: hidden || undefined,
    input: excerpt(inputOf(testCase), SHOWN_TEXT),
    description: testCase.description && excerpt(testCase.description, SHOWN_TEXT),
    stdin: testCase.stdin && excerpt(testCase.stdin, SHOWN_TEXT),
  }));
}
