// Reads a session with Node: `> f(1)`, and the result below it.
import { TOO_DEEP, parseCase } from "../code.ts";
import type { CodeBlock } from "./blocks.ts";
import { commentedSteps } from "./commented.ts";
import { outcomeOfOutput } from "./outcome.ts";
import type { ExampleStatement } from "./step.ts";

/** Dodona's statements use two signs. Three are Python's. */
const PROMPT = /^(\s*)>>?(?!>)(?: +|(?=\w)|$)/;
const CONTINUATION = /^\s*(\.{3,}|\|)(?: |$)/;
const BEFORE_THE_SESSION = /^\s*($|\/\/|[$%] |(node|ts-node|tsx|deno)$|Welcome to Node|Type "\.help")/;

export function isTranscript(lines: CodeBlock): boolean {
  return PROMPT.test(lines.find(({ text }) => !BEFORE_THE_SESSION.test(text))?.text ?? "");
}

/** An empty line ends the output, unless Node's `undefined` shows that there was more. */
function outputIn(lines: string[]): string[] {
  const all = lines.slice(0, lines.findLastIndex((line) => line.trim() && !line.startsWith("//")) + 1);
  return all.at(-1) === "undefined" || !all.includes("") ? all : all.slice(0, all.indexOf(""));
}

function stepsOfEntry(lines: CodeBlock): ExampleStatement[] {
  const [prompt = "", indent = ""] = PROMPT.exec(lines[0]!.text)!;
  const texts = lines.map(({ text }) => text.trimEnd());
  const code = [texts[0]!.slice(prompt.length)];
  // A drawing may start with such a sign too, so the code must be unfinished.
  const signs = texts.findIndex((text, index) => index > 0 && !CONTINUATION.test(text));
  const continued = texts
    .slice(1, signs < 0 ? undefined : signs)
    .map((text) => text.replace(CONTINUATION, ""));
  if (continued.length > 0 && (parseCase(code[0]!)?.errors.length || /^\s*\.\w/.test(continued[0]!)))
    code.push(...continued);
  const output = outputIn(
    texts.slice(code.length).map((text) => (text.startsWith(indent) ? text.slice(indent.length) : text)),
  );
  if (output.length === 0)
    return commentedSteps(code.map((text, index) => ({ text, number: lines[index]!.number })));

  const source = code.join("\n");
  const parsed = parseCase(source);
  const step = { line: lines[0]!.number, written: texts.slice(0, code.length + output.length), source };
  if (!parsed || parsed.errors.length > 0) {
    // A shell and a program have prompts too.
    const obstacle = parsed ? `this is no TypeScript: ${parsed.errors[0]!.message}` : TOO_DEEP;
    return [{ ...step, outcome: /^[\w$.]+\(/.test(source) ? { obstacle } : undefined }];
  }
  const { body } = parsed.tree;
  return body.map((node) => ({
    ...step,
    node,
    outcome: node === body.at(-1) ? outcomeOfOutput(output, node) : undefined,
  }));
}

export function transcriptSteps(lines: CodeBlock): ExampleStatement[] {
  const starts = lines.flatMap(({ text }, index) => (PROMPT.test(text) ? [index] : []));
  return starts.flatMap((start, index) => stepsOfEntry(lines.slice(start, starts[index + 1])));
}
