import { type Span, overlap } from "../analysis/splice.ts";
import { isFunction } from "../analysis/syntax.ts";
import { firstOfEach, groupsOf } from "../collections.ts";
import type { EditableFile } from "./editable-file.ts";
import type { Evidence } from "./evidence.ts";
import type { Variant } from "./lab/protocol.ts";
import { LOGIC_FINDERS } from "./logic-errors/finders.ts";
import { PITFALLS } from "./pitfalls/finders.ts";
import { COST, type Finder, type Suspect } from "./suspect.ts";

const FINDERS: Finder[] = [...PITFALLS.map(({ find }) => find), ...LOGIC_FINDERS];

export interface FileEdit extends Suspect {
  file: EditableFile;
}

/** One or more edits, tried together. */
export interface Candidate {
  edits: FileEdit[];
  cost: number;
}

export const variantOf = ({ edits }: Candidate): Variant[] =>
  edits.map(({ file, splices }) => ({ module: file.name, splices }));

export function joined(edits: FileEdit[], cost: number): Candidate[] {
  const clashes = edits.some(({ file }) =>
    overlap(edits.flatMap((own) => (own.file === file ? own.splices : []))),
  );
  return clashes ? [] : [{ edits, cost }];
}

/** The same mistake in several places, and two pitfalls at once. */
function combinations(edits: FileEdit[]): Candidate[] {
  const firstAtEachPlace = (all: FileEdit[]): FileEdit[] =>
    firstOfEach(all, ({ file, at }) => `${at.start} ${file.name}`);
  const pitfalls = edits.filter(({ isPitfall }) => isPitfall);
  const logicErrors = edits.filter(({ isPitfall, cost }) => !isPitfall && cost <= COST.unusual);
  const repeated = [
    ...groupsOf(pitfalls, ({ code }) => code).map(firstAtEachPlace),
    ...groupsOf(logicErrors, ({ code, file, splices }) =>
      JSON.stringify([code, splices.map((own) => [file.source(own), own.text])]),
    ),
  ].filter(({ length }) => length > 1);
  const sure = pitfalls.filter(({ cost }) => cost <= COST.pitfall).slice(0, 8);
  return [
    ...repeated.flatMap((group) => joined(group, Math.max(...group.map(({ cost }) => cost)) + 0.5)),
    ...sure.flatMap((a, index) => sure.slice(index + 1).flatMap((b) => joined([a, b], a.cost + b.cost))),
  ];
}

/** An edit that makes `a - a` of `a - b` only switches the code off, and says nothing of that operand. */
function cancelsOut({ file, splices: [splice, ...more] }: FileEdit): boolean {
  if (!splice || more.length > 0) return false;
  const replaces = (side: Span, other: Span): boolean =>
    side.start === splice.start && side.end === splice.end && file.source(other) === splice.text;
  return file.nodes.some(
    (node) =>
      node.type === "BinaryExpression" &&
      !/^[+*]/.test(node.operator) &&
      (replaces(node.left, node.right) || replaces(node.right, node.left)),
  );
}

/** Every edit of the top level and of these functions, the cheapest first. */
export function candidatesIn(functions: ReadonlySet<number>, evidence: Evidence): Candidate[] {
  const found = evidence.codes.flatMap((code) =>
    code.nodes
      .slice(1)
      .filter((node) =>
        [node, ...(isFunction(node) ? [code.parentOf(node)!] : [])]
          .map((own) => code.functionIdOf(own))
          .some((id) => id === undefined || functions.has(id)),
      )
      .flatMap((node) => FINDERS.flatMap((find) => find(node, { code, evidence })))
      .map((suspect): FileEdit => ({ ...suspect, file: code }))
      .filter((edit) => !cancelsOut(edit)),
  );
  const effectOf = ({ splices, file }: FileEdit): string =>
    splices.map(({ start, end, text }) => `${start} ${end} ${text}`).join() + file.name;
  const edits = firstOfEach(
    found.sort((a, b) => a.cost - b.cost),
    effectOf,
  );
  return [...edits.flatMap((edit) => joined([edit], edit.cost)), ...combinations(edits)].sort(
    (a, b) => a.cost - b.cost,
  );
}
