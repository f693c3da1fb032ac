import { typeNameCalled } from "../../python/cast-calls.ts";
import { assignedNames } from "../../python/resolve.ts";
import { tokenize } from "../../python/tokens.ts";
import { type Statement, partsOf } from "../../value/expression.ts";
import { type PlanLine, commentParagraph } from "../plan-lines.ts";
import { yamlCode, yamlLines, yamlString, yamlValue } from "../yaml-text.ts";
import type { TabDraft } from "./arrange.ts";
import { calledName } from "./doctest-names.ts";
import type { DoctestExpectation } from "./expectation.ts";
import type { Kept, Translation } from "./translate.ts";

function exceptionText({ message, type }: NonNullable<DoctestExpectation["exception"]>): string {
  if (!type) return message === undefined ? "{}" : yamlString(message);
  const parts = [
    ...(message === undefined ? [] : [`message: ${yamlString(message)}`]),
    `types: { typescript: ${yamlString(type)} }`,
  ];
  return `{ ${parts.join(", ")} }`;
}

function onOneLine(source: string): string {
  const lines = source.split("\n").map((line) => line.trim());
  return lines
    .filter(Boolean)
    .join("\n")
    .replace(/(?<=[([{])\n/g, "")
    .replaceAll("\n", " ");
}

/** Puts `str()` around the code, and not around a comment. A bare tuple would become two arguments. */
function asText(source: string): string {
  const tokens = tokenize(source).filter(
    ({ kind, text }) => kind !== "comment" && kind !== "end" && text !== ";",
  );
  const last = tokens.at(-1)!;
  const code = source.slice(tokens[0]!.offset, last.offset + last.text.length);
  let depth = 0;
  const isTuple = tokens.some(({ text }) => {
    depth += Number(/^[([{]$/.test(text)) - Number(/^[)\]}]$/.test(text));
    return depth === 0 && text === ",";
  });
  return isTuple ? `str((${code}))` : `str(${code})`;
}

/** Python has no casts such as TESTed's `text("a")`, so in a doctest that is the student's function. */
function withoutCasts(source: string, { value }: Statement, variables: Set<string>): string {
  const names = new Set(
    partsOf(value)
      .flatMap((part) => typeNameCalled(part) ?? [])
      .filter((name) => !variables.has(name)),
  );
  const tokens = names.size > 0 ? tokenize(source) : [];
  const calls = tokens.filter(
    ({ text }, index) =>
      names.has(text) && tokens[index + 1]!.text === "(" && tokens[index - 1]?.text !== ".",
  );
  return calls.reduceRight(
    (code, { offset }) => `${code.slice(0, offset)}submission.${code.slice(offset)}`,
    source,
  );
}

function caseEntries(
  { example, statement, expectation, inputFiles }: Kept,
  variables: Set<string>,
): string[] {
  const { value, orBoolean, viaString, stdout, stdoutIsFloat, exception } = expectation;
  const source = /#|'''|"""|\\\n/.test(example.source) ? example.source : onOneLine(example.source);
  const code = withoutCasts(viaString ? asText(source) : source, statement, variables);
  const isStatement = !value && (statement.target !== undefined || calledName(statement.value) === "print");
  const printed = stdout === undefined ? undefined : stdout === "" ? '""' : yamlLines(stdout);
  const files = inputFiles.map(
    ({ path, content }) =>
      `  - path: ${yamlString(path)}${content ? `\n    content: ${yamlLines(content.replace(/\n?$/, "\n")).replaceAll("\n", "\n    ")}` : ""}`,
  );
  return [
    `${isStatement ? "statement" : "expression"}: ${yamlCode(code)}`,
    files.length > 0 && ["input_files:", ...files].join("\n"),
    printed &&
      `stdout: ${stdoutIsFloat ? `{ data: ${printed}, config: { tryFloatingPoint: true } }` : printed}`,
    value && `return: ${orBoolean ? "!int_or_bool " : ""}${yamlValue(value)}`,
    exception && `exception: ${exceptionText(exception)}`,
  ].filter((entry) => typeof entry === "string");
}

function caseLines(kept: Kept, indent: string, variables: Set<string>): PlanLine[] {
  const [first, ...rest] = caseEntries(kept, variables).join("\n").split("\n");
  return [
    { text: `${indent}- ${first}`, exampleLine: kept.example.line },
    ...rest.map((line) => ({ text: line && `${indent}  ${line}` })),
  ];
}

const isHidden = (context: Kept[]): boolean =>
  context.some(({ example }) => example.directives.has("NOSHOW"));

function tabLines({ name, contexts }: TabDraft): PlanLine[] {
  const isFlat = contexts.every((context) => context.length === 1 && !isHidden(context));
  const variables = new Set(contexts.flat().flatMap(({ statement }) => assignedNames(statement.target)));
  const contextLines = (context: Kept[]): PlanLine[] => [
    ...(isHidden(context) ? ["      - hidden: true", "        testcases:"] : ["      - testcases:"]).map(
      (text) => ({ text }),
    ),
    ...context.flatMap((kept) => caseLines(kept, " ".repeat(10), variables)),
  ];
  return [
    { text: `  - tab: ${yamlString(name)}` },
    { text: isFlat ? "    testcases:" : "    contexts:" },
    ...(isFlat
      ? contexts.flatMap(([kept]) => caseLines(kept!, " ".repeat(6), variables))
      : contexts.flatMap(contextLines)),
  ];
}

function commentLines(translation: Translation): string[] {
  if (translation.kind === "kept") return [];
  const { line, written } = translation.example;
  const heading =
    translation.kind === "skipped"
      ? `Line ${line} is marked as not to be run.`
      : `Line ${line} is left out: ${translation.reason}.`;
  return commentParagraph(heading, written);
}

export function writePlan(tabs: TabDraft[], translations: Translation[]): PlanLine[] {
  return [
    { text: "tabs:" },
    ...tabs.flatMap((tab, index) => [...(index > 0 ? [{ text: "" }] : []), ...tabLines(tab)]),
    ...translations.flatMap(commentLines).map((text) => ({ text })),
  ];
}
