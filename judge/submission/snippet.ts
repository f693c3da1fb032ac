import { stripTypes } from "./compile.ts";
import { declaredNames, parse } from "./syntax.ts";

/** A case that the teacher wrote in TypeScript or JavaScript, as the body of an async function. */
export interface Snippet {
  body: string;
  declares: string[];
}

/** With `givesValue`, the body returns its last expression. A text is the reason why it does not compile. */
export function compileSnippet(source: string, givesValue: boolean): Snippet | string {
  // As a statement, `{ a: 1 }` would be a block and `"text"` a directive.
  const asExpression = `(${source.trim().replace(/;$/, "")}\n)`;
  const text = parse("case.mts", asExpression).errors.length === 0 ? asExpression : source;
  const { tree, errors } = parse("case.mts", text);
  if (errors.length > 0) return errors[0]!.message;
  if (tree.body.some((statement) => /^(Import|Export)/.test(statement.type)))
    return "a case cannot import or export";

  const last = tree.body.at(-1);
  const returns = last?.type === "ExpressionStatement" && (givesValue || tree.body.length === 1);
  const body = returns ? `${text.slice(0, last.start)};return ${text.slice(last.start)}` : text;
  const stripped = stripTypes(`async function step() {${body}\n}`, "commonjs");
  if (stripped.errors.length > 0) return stripped.errors[0]!.message;
  const { code } = stripped;
  return {
    body: code.slice(code.indexOf("{") + 1, code.lastIndexOf("}")),
    declares: tree.body.flatMap(declaredNames),
  };
}
