// Which of the functions that an exercise asks for a cause stands in.
import { isTooDeep } from "../../analysis/nesting.ts";
import { SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import { type Node, isClass, isFunction, keyName, parse, visit } from "../../analysis/syntax.ts";
import { offsetAt } from "../../files/positions.ts";
import type { CausePlace } from "../../report/causes.ts";
import { casesIn, isShown, nameKey } from "../../report/report.ts";
import type { Report } from "../../report/schema.ts";

const CALLED_OR_READ = /(?<=\.)[\p{L}_$][\p{L}\d_$]*|(?<![\p{L}\d_$])[\p{L}_$][\p{L}\d_$]*(?=\()/gu;

function nameOf(node: Node, parent: Node | undefined): string | undefined {
  if (!isFunction(node) && !isClass(node)) return undefined;
  if (parent?.type === "VariableDeclarator" && parent.id.type === "Identifier") return parent.id.name;
  if (parent?.type === "AssignmentExpression")
    return parent.left.type === "Identifier" ? parent.left.name : keyName(parent.left);
  return (parent && keyName(parent)) ?? node.id?.name;
}

/** The innermost function, method or class around the place that a case uses. A student's own helper is none. */
export function askedFunctionAt(place: CausePlace, files: SourceFile[], report: Report): string | undefined {
  const text = files.find(({ name }) => name === place.file)?.text;
  if (!text || !SOURCE_FILE.test(place.file) || isTooDeep(text)) return undefined;
  const asked = new Set(
    casesIn(report.tabs)
      .filter(isShown)
      .flatMap(({ input }) => input.match(CALLED_OR_READ) ?? [])
      .map(nameKey),
  );
  const offset = offsetAt(text, place);
  let innermost: string | undefined;
  visit(parse(place.file, text).tree, (node, parent) => {
    const name = nameOf(node, parent);
    // The name of a method or an arrow function stands before it, and a cause may be there.
    const { start, end } = name && !node.type.endsWith("Declaration") ? parent! : node;
    if (offset < start || offset >= end) return false;
    if (name && asked.has(nameKey(name))) innermost = name;
    return true;
  });
  return innermost;
}
