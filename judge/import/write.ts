// From a draft to the text of a testplan that a teacher goes on to edit.
import path from "node:path";
import { floatLiteral } from "../python/from-value.ts";
import type { DraftPlan, DraftCase, DraftContext, DraftSuite } from "./draft.ts";
import { type PlanLine, commentParagraph } from "./plan-lines.ts";
import { yamlLiteral } from "./yaml-literal.ts";
import { yamlFile, yamlString, yamlText } from "./yaml-text.ts";

const MAX_FLOW_WIDTH = 80;
const MAX_QUOTED = { lines: 20, width: 200 };
/** What a case does comes before what it expects. Other keys follow. */
const FIRST_KEYS = [
  "expression",
  "statement",
  "stdin",
  "stdout",
  "return",
  "returnYaml",
  "check",
  "exception",
];

const entriesOf = (data: object): [string, unknown][] =>
  Object.entries(data).filter(([, value]) => value !== undefined);

function flowText(data: unknown): string {
  if (typeof data === "string") return yamlString(data);
  if (typeof data === "number" && !Number.isSafeInteger(data)) return floatLiteral(data);
  if (typeof data !== "object" || data === null) return String(data);
  if (Array.isArray(data)) return `[${data.map(flowText).join(", ")}]`;
  const entries = entriesOf(data).map(([key, value]) => `${yamlString(key)}: ${flowText(value)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

const indented = (lines: PlanLine[]): PlanLine[] =>
  lines.map((line) => ({ ...line, text: line.text && `  ${line.text}` }));

const linesIn = (text: string): PlanLine[] => text.split("\n").map((own) => ({ text: own }));

function listItem(lines: PlanLine[], exampleLine?: number): PlanLine[] {
  return [{ text: `- ${lines[0]!.text}`, exampleLine }, ...indented(lines.slice(1))];
}

function keyLines(data: object): PlanLine[] {
  return entriesOf(data).flatMap(([key, value]) => {
    if (typeof value === "string") return linesIn(`${key}: ${yamlText(value)}`);
    const flow = flowText(value);
    const isMapping = typeof value === "object" && value !== null && !Array.isArray(value);
    if (!isMapping || (flow.length <= MAX_FLOW_WIDTH && !flow.includes("\\n")))
      return linesIn(`${key}: ${flow}`);
    return [{ text: `${key}:` }, ...indented(keyLines(value))];
  });
}

/** A testplan adds the final newline of these two itself. */
function streamText(text: string): string {
  return /^[^\n]+\n$/.test(text) ? yamlString(text.slice(0, -1)) : yamlText(text);
}

function caseLines({ line, ...keys }: DraftCase): PlanLine[] {
  const ordered = { ...Object.fromEntries(FIRST_KEYS.map((key) => [key, undefined])), ...keys };
  const lines = entriesOf(ordered).flatMap(([key, value]) => {
    if (typeof value !== "string") return keyLines({ [key]: value });
    if (key === "returnYaml") return linesIn(`return: ${value}`);
    const write = key === "return" ? yamlLiteral : /^std(in|out)$/.test(key) ? streamText : yamlText;
    return linesIn(`${key}: ${write(value)}`);
  });
  return listItem(lines, line);
}

const listUnder = (key: string, items: PlanLine[]): PlanLine[] =>
  items.length > 0 ? [{ text: `${key}:` }, ...indented(items)] : [{ text: `${key}: []` }];

function contextLines({ title, cases, ...keys }: DraftContext): PlanLine[] {
  return listItem([
    ...keyLines({ context: title, ...keys }),
    ...listUnder("testcases", cases.flatMap(caseLines)),
  ]);
}

function suiteLines({ files, framework, folder }: DraftSuite): PlanLine[] {
  if (folder !== undefined) {
    const [suite, ...helpers] = files.map((file) => `${folder}/${file.path}`);
    return keyLines({ suite, framework, helpers: helpers.length > 0 ? helpers : undefined });
  }
  const [suite, ...helpers] = files.map((file) => [
    ...keyLines({ path: file.path }),
    ...linesIn(`content: ${yamlFile(file.content)}`),
  ]);
  const helperLines = helpers.flatMap((lines) => listItem(lines));
  return [
    ...keyLines({ framework }),
    ...listUnder("suite", suite!),
    ...(helpers.length > 0 ? listUnder("helpers", helperLines) : []),
  ];
}

function tabLines({ name, contexts, suite, ...keys }: DraftPlan["tabs"][number]): PlanLine[] {
  if (suite) return listItem([...keyLines({ tab: name, ...keys }), ...suiteLines(suite)]);
  const isFlat = contexts.every((context) => context.cases.length === 1 && entriesOf(context).length === 1);
  const body = isFlat
    ? listUnder(
        "testcases",
        contexts.flatMap(({ cases }) => cases.flatMap(caseLines)),
      )
    : listUnder("contexts", contexts.flatMap(contextLines));
  return listItem([...keyLines({ tab: name, ...keys }), ...body]);
}

function shortened(lines: string[]): string[] {
  const kept = lines
    .slice(0, MAX_QUOTED.lines)
    .map((line) => (line.length > MAX_QUOTED.width ? `${line.slice(0, MAX_QUOTED.width)}…` : line));
  return lines.length > kept.length ? [...kept, "…"] : kept;
}

/** `source` is the text that the draft was read from, which the comments quote. */
export function draftLines({ config, tabs, leftOut }: DraftPlan, source = ""): PlanLine[] {
  const sourceLines = source.split("\n");
  const comments = leftOut.flatMap(({ place: { file, line }, reason, written }) => {
    const own = line === undefined ? undefined : sourceLines[line - 1]?.trim();
    const subject = line === undefined ? path.basename(file) : `Line ${line}`;
    return commentParagraph(`${subject} is left out: ${reason}.`, shortened(written ?? (own ? [own] : [])));
  });
  const hasConfig = config !== undefined && entriesOf(config).length > 0;
  return [
    ...keyLines({ language: "typescript", config: hasConfig ? config : undefined }),
    ...listUnder(
      "tabs",
      tabs.flatMap((tab, index) => [...(index > 0 ? [{ text: "" }] : []), ...tabLines(tab)]),
    ),
    ...comments.map((text) => ({ text })),
  ];
}
