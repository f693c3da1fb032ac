// An edit in a form that is the same for every student who needs it, whatever their names and layout.
import { BUILT_IN_MEMBERS } from "../analysis/built-in-members.ts";
import type { Splice } from "../analysis/splice.ts";
import type { RepairForm } from "../report/schema.ts";
import { excerpt } from "../value/show.ts";

const MAX_LENGTH = 200;
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*|\.\.\.|\.?#?[\p{L}_$][\p{L}\d_$]*|[<>=!]=*|([-+*&|?])\1=?|[-+*/%]=?|\S/gu;
/** Comments, and the signs that depend on how the code around the edit is written. */
const LAYOUT = /^(\/[/*]|[(){};]$)/;
const KEYWORD =
  /^(await|async|break|catch|const|continue|else|false|for|if|in|let|new|null|of|return|super|this|throw|true|try|typeof|undefined|var|while)$/;
const GLOBAL =
  /^(Array|BigInt|Boolean|Date|Error|Infinity|JSON|Map|Math|NaN|Number|Object|Promise|Set|String|console|isNaN|parseFloat|parseInt|structuredClone)$/;

/** Each token as it is written, and as the form has it. */
function tokensOf(code: string): { written: string; form: string }[] {
  const tokens = (code.match(TOKEN) ?? []).filter((token) => !LAYOUT.test(token));
  return tokens.map((written, index) => {
    if (/^["']/.test(written)) return { written, form: `"${written.slice(1, -1)}"` };
    if (!/^\.?#?[\p{L}_$]/u.test(written)) return { written, form: written };
    if (!written.startsWith("."))
      return { written, form: KEYWORD.test(written) || GLOBAL.test(written) ? written : "_" };
    const isBuiltIn = BUILT_IN_MEMBERS.has(written.slice(1)) || GLOBAL.test(tokens[index - 1] ?? "");
    return { written, form: isBuiltIn ? written : "._" };
  });
}

/** What an edit only moves or wraps is in neither part. */
export function repairFormOf(code: string, splices: Splice[]): RepairForm {
  const changes = splices.map(({ start, end, text }) => {
    // Only what stands before a name tells that it is a method, and whose.
    const lead = /\w*(?<!\.)\.$/.exec(code.slice(Math.max(0, start - MAX_LENGTH), start))?.[0] ?? "";
    return { before: lead + code.slice(start, end), after: lead + text };
  });
  const removed = changes.flatMap(({ before }) => tokensOf(before));
  // `0` is replaced by `items[0]`, and not wrapped in it.
  const isNumber = removed.length === 1 && /^\d/.test(removed[0]!.written);
  const added = changes
    .flatMap(({ after }) => tokensOf(after))
    .filter(({ written }) => {
      const kept = isNumber ? -1 : removed.findIndex((own) => own.written === written);
      if (kept >= 0) removed.splice(kept, 1);
      return kept < 0;
    });
  const textOf = (tokens: typeof added): string =>
    excerpt(tokens.map(({ form }) => form).join(" "), MAX_LENGTH);
  return { removes: textOf(removed), adds: textOf(added) };
}
