// Reads a block of code whose comments give the results: `f(1); // 2`.
import type { Comment } from "oxc-parser";
import { type Node, type Parsed, visit } from "../../analysis/syntax.ts";
import { positionsIn } from "../../files/positions.ts";
import { TOO_DEEP, namesDeclaredBy, parseCase, usesOf } from "../code.ts";
import type { CodeBlock } from "./blocks.ts";
import { isMarked, outcomeOfComment } from "./outcome.ts";
import { readPrintedValue } from "./printed-value.ts";
import { type StatedOutcome, type ExampleStatement, expectsSomething, expressionOf } from "./step.ts";

/** So often a piece of code that is cut short gets more lines. */
const MAX_EXTENSIONS = 30;
const GOES_ON = /^\s*([)\]}?:|&]|\.(?!\.)|(else|catch|finally)\b|\/\/)/;

const indentOf = (text: string): number => text.search(/\S/);
const isOutcome = (outcome: StatedOutcome | undefined): boolean =>
  expectsSomething(outcome) || !!outcome?.obstacle;

/** Where the code that starts on this line ends, going by its layout. */
function endOfPiece(lines: CodeBlock, start: number, from: number): number {
  const indent = indentOf(lines[start]!.text);
  let end = from + 1;
  for (let index = end; index < lines.length; index++) {
    const { text } = lines[index]!;
    if (!text.trim()) continue;
    const isNewComment = index > end && /^\s*\/\//.test(text);
    if (indentOf(text) <= indent && (isNewComment || !GOES_ON.test(text))) break;
    end = index + 1;
  }
  return end;
}

function isCutShort({ errors }: Parsed, source: string): boolean {
  return errors.some(
    ({ message, labels: [label] }) =>
      message.includes("EOF") ||
      (label?.start ?? 0) >= source.trimEnd().length ||
      (message.startsWith("Unterminated") && /^(`|\/\*)/.test(source.slice(label?.start))),
  );
}

const textOf = ({ value }: Comment): string => value.replace(/^ /, "").trimEnd();

/** A comment's text, with the lines below it if they are part of what it shows. */
function withSequel(texts: string[]): string {
  const [first = ""] = texts;
  const isOpen =
    /([[{(,+:]|=>)$/.test(first) && (isMarked(first.trim()) || /^\s*\w*(\(\d+\))? ?[[{'"]/.test(first));
  return (isOpen ? texts : [first]).join("\n").trim();
}

/** The comment behind a statement counts, or else the one right below it. */
function outcomeAfter(node: Node, comments: Comment[], source: string): StatedOutcome | undefined {
  const gap = (index: number): number =>
    source.slice(comments[index - 1]?.end ?? node.end, comments[index]!.start).split("\n").length - 1;
  const blank = comments.findIndex((_, index) => gap(index) > 1);
  const texts = comments.slice(0, blank < 0 ? undefined : blank).map(textOf);
  if (texts.length === 0) return undefined;
  const isBelow = gap(0) > 0;
  const outcome = outcomeOfComment(withSequel(texts), node, isBelow);
  const next = texts[1]?.trim();
  if (next === undefined) return outcome;
  if (!isOutcome(outcome) || outcome!.doubt)
    return isBelow || !(isMarked(next) || !outcome)
      ? outcome
      : (outcomeOfComment(withSequel(texts.slice(1)), node, true) ?? outcome);
  const isOneLine = withSequel(texts) === texts[0]!.trim();
  const showsMore =
    outcome!.stdout !== undefined ? isBelow || isMarked(next) : readPrintedValue(next)?.rest === "";
  return isOneLine && showsMore
    ? { obstacle: "it is unclear which of the comments show its output. Write // prints: above them" }
    : outcome;
}

/** An example in a loop or a function may run any number of times. */
function innerExample(root: Node, comments: Comment[], source: string): StatedOutcome | undefined {
  const ends = new Map<number, Node>();
  visit(root, (node) => void (node !== root && expressionOf(node) && ends.set(node.end, node)));
  const hasOne = comments.some((comment) => {
    let end = comment.start;
    while (/\s/.test(source[end - 1] ?? "")) end--;
    const outcome = ends.has(end)
      ? outcomeOfComment(textOf(comment).trim(), ends.get(end), false)
      : undefined;
    return expectsSomething(outcome) && !outcome!.doubt;
  });
  return hasOne ? { obstacle: "it has a result inside a loop, a function or another block" } : undefined;
}

/** A comment such as `total => 3` shows a variable of the statement before it. */
function namedResult(step: ExampleStatement, node: Node, comment: Comment | undefined): ExampleStatement[] {
  const [, source, name, shown] =
    /^\s*(([a-z_$][\w$]*)(?:\.\w+)*) +((?:=>|===|→).*)$/i.exec(comment?.value ?? "") ?? [];
  if (source === undefined || isOutcome(step.outcome)) return [step];
  const isVariable = namesDeclaredBy(node).includes(name!) || usesOf(node).names.has(name!);
  if (!isVariable && !/^(result|resultaat)$/i.test(source)) return [step];
  if (!isVariable) return [{ ...step, outcome: outcomeOfComment(shown!, node, false) }];
  const [named] = parseCase(source)?.tree.body ?? [];
  return [
    { ...step, written: step.source.slice(node.start, node.end).split("\n") },
    { ...step, source, node: named, outcome: outcomeOfComment(shown!, named, false) },
  ];
}

function stepsIn(lines: CodeBlock, source: string, parsed: Parsed): ExampleStatement[] {
  const positionOf = positionsIn(source);
  const comments = parsed.comments().toReversed();
  const commentsBefore = (offset: number): Comment[] => {
    const taken = [];
    while (comments.length > 0 && comments.at(-1)!.start < offset) taken.push(comments.pop()!);
    return taken;
  };
  return parsed.tree.body.flatMap((node, index, body) => {
    const inside = commentsBefore(node.end);
    const after = commentsBefore(body[index + 1]?.start ?? Infinity);
    const hasResult = /^(Expression|Variable)/.test(node.type);
    const own = outcomeAfter(node, after, source);
    const outcome =
      (hasResult ? own : undefined) ??
      innerExample(node, inside, source) ??
      (/^(For|While|If|Try)/.test(node.type) && isOutcome(own)
        ? { obstacle: "a loop or a block has no result" }
        : undefined);
    const [first, last] = [positionOf(node.start).line, positionOf(after.at(-1)?.end ?? node.end).line];
    const written = lines.slice(first - 1, last).map(({ text }) => text);
    return namedResult({ line: lines[first - 1]!.number, written, source, node, outcome }, node, after[0]);
  });
}

/** What is no TypeScript is a loss only if it has the looks of an example. */
function unreadable(lines: CodeBlock, source: string, obstacle: string): ExampleStatement {
  const isExample = lines.some(({ text }) => {
    const start = text.lastIndexOf("//");
    const comment = start < 0 ? "" : text.slice(start + 2).trim();
    const isBehindCall = /\);?$/.test(text.slice(0, start).trimEnd());
    return (isBehindCall || isMarked(comment)) && isOutcome(outcomeOfComment(comment, undefined, false));
  });
  const written = lines.map(({ text }) => text);
  return { line: lines[0]!.number, written, source, outcome: isExample ? { obstacle } : undefined };
}

/** Piece by piece, so that a line of pseudocode costs only itself. */
export function commentedSteps(lines: CodeBlock): ExampleStatement[] {
  const steps: ExampleStatement[][] = [];
  const sourceOf = (start: number, end: number): string =>
    lines
      .slice(start, end)
      .map(({ text }) => text)
      .join("\n");
  for (let start = 0, end = 0; start < lines.length; start = end) {
    end = start + 1;
    if (/^\s*(\/\/|$)/.test(lines[start]!.text)) continue;
    end = endOfPiece(lines, start, start);
    let parsed = parseCase(sourceOf(start, end));
    for (let tries = 0; tries < MAX_EXTENSIONS && end < lines.length; tries++) {
      if (!parsed || !isCutShort(parsed, sourceOf(start, end))) break;
      end = endOfPiece(lines, start, end);
      parsed = parseCase(sourceOf(start, end));
    }
    const [piece, source] = [lines.slice(start, end), sourceOf(start, end)];
    const [error] = parsed?.errors ?? [];
    if (parsed && !error) steps.push(stepsIn(piece, source, parsed));
    else
      steps.push([unreadable(piece, source, error ? `this is no TypeScript: ${error.message}` : TOO_DEEP)]);
  }
  return steps.flat();
}
