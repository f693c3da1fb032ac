import type { Node } from "./syntax.ts";

export interface Span {
  start: number;
  end: number;
}

/** Text in the place of a stretch of other text. An empty stretch makes it an insertion. */
export interface Splice extends Span {
  text: string;
}

export const replace = ({ start, end }: Span, text: string): Splice => ({ start, end, text });
export const insert = (offset: number, text: string): Splice => ({ start: offset, end: offset, text });

export function wrap({ start, end }: Span, before: string, after: string): Splice[] {
  return [insert(start, before), insert(end, after)];
}

/** Insertions at one place keep their order, and go before a replacement that starts there. */
function inOrder(splices: Splice[]): Splice[] {
  return splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

export function overlap(splices: Splice[]): boolean {
  return inOrder(splices).some((splice, index, all) => index > 0 && splice.start < all[index - 1]!.end);
}

export function spliced(text: string, splices: Splice[]): string {
  let [result, done] = ["", 0];
  for (const splice of inOrder(splices)) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

/** From an offset in the spliced text back to the original. */
export function offsetBefore(splices: Splice[], offset: number): number {
  let shift = 0;
  for (const { start, end, text } of inOrder(splices)) {
    if (offset < start + shift) break;
    if (offset < start + shift + text.length) return start;
    shift += text.length - (end - start);
  }
  return offset - shift;
}

export function operatorSpan(node: { left: Node; right: Node; operator: string }, text: string): Span {
  // Only brackets and comments can stand between an operand and its operator.
  const gap = text
    .slice(node.left.end, node.right.start)
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, (comment) => " ".repeat(comment.length));
  const start = node.left.end + gap.indexOf(node.operator);
  return { start, end: start + node.operator.length };
}
