// Which lines of a repair to name, and with which case.
import { insert } from "../../analysis/splice.ts";
import type { Baseline } from "../baseline.ts";
import type { Candidate, FileEdit } from "../candidates.ts";
import { lineOf, linesOf } from "../choice.ts";
import { findingsOf } from "../explain.ts";
import type { Finding } from "../finding.ts";
import type { VisibleCase } from "../input.ts";
import type { Inquiry } from "../inquiry.ts";
import { NOT_THE_ONLY_FAULT } from "./questions.ts";
import { type VersionScorer, borrows } from "./scorer.ts";

/** Repairs that cost less than this more than the cheapest are as likely. */
const TIE = 0.5;

const isMove = ({ file, splices }: FileEdit): boolean =>
  splices.some(
    (from) =>
      from.start < from.end && splices.some((to) => to !== from && to.text.includes(file.source(from))),
  );

/** The question for a missing `return` says what the case does, and must hold before any other edit is made. */
function suits(
  { code, file, at, isPitfall }: FileEdit,
  own: VisibleCase,
  { coverage, runs }: Baseline,
): boolean {
  if (code !== "missing-return" || isPitfall) return true;
  const { cases, run } = runs.find((context) => context.cases.includes(own))!;
  const owner = file.functionOf(file.nodes.find((node) => node.start === at.start)!);
  const returns = file.nodes.filter(
    (node) => node.type === "ReturnStatement" && file.functionOf(node) === owner,
  );
  return (
    run.cases[cases.indexOf(own)]?.ending.kind === "returned" &&
    returns.every((node) => coverage.runs(own, file, node) === false)
  );
}

/** `repairs` all mend the function, at about the same cost. The cheapest comes first. */
export async function blame(
  repairs: Candidate[],
  { failed, runs }: Inquiry,
  baseline: Baseline,
  scorer: VersionScorer,
): Promise<Finding[]> {
  const startsOf = ({ edits }: Candidate): number => edits.reduce((sum, { at }) => sum + at.start, 0);
  // Of two lines that both mend it, the earlier made the wrong value, and the later only makes up for that.
  const tied = repairs
    .filter(({ cost }) => cost < repairs[0]!.cost + TIE)
    .sort((a, b) => startsOf(a) - startsOf(b));
  const [best] = tied as [Candidate];
  const votesFor = (edit: FileEdit): number =>
    repairs.filter((own) => linesOf(own).includes(lineOf(edit))).length;
  const isLent = borrows(best);
  const needs: { edit: FileEdit; needing: VisibleCase[]; votes: number }[] = [];
  for (const edit of best.edits) {
    const passed = await scorer.passedBy({ edits: best.edits.filter((own) => own !== edit), cost: 0 }, runs);
    const needing = failed.filter((own) => !passed.has(own));
    // An edit that only invented calls need may be for an input outside the exercise.
    if (needing.length > 0) needs.push({ edit, needing, votes: votesFor(edit) });
  }
  needs.sort((a, b) => b.votes - a.votes || b.needing.length - a.needing.length || a.edit.cost - b.edit.cost);
  const findings: Finding[] = [];
  for (const { edit, needing, votes } of needs) {
    // Where two statements stand in the wrong order, moving either mends it, and neither made a wrong value.
    if (isMove(edit) && tied.some((own) => !linesOf(own).includes(lineOf(edit)))) continue;
    if (findings.length > 0 && (isLent || votes < repairs.length)) break;
    // Nothing that a borrowing version did may choose the case, and nothing of its text goes on to the wording.
    const gained = new Set((isLent ? failed : needing).filter((own) => suits(edit, own, baseline)));
    const edits = [isLent ? { ...edit, splices: [insert(edit.at.start, "")] } : edit];
    for (const { fix, ...finding } of findingsOf({ edits, cost: best.cost, gained }, baseline.coverage))
      findings.push(best.edits.length === 1 && !isLent ? { ...finding, fix } : finding);
  }
  const last = findings.at(-1);
  if (last && findings.length < new Set(linesOf(best)).size)
    last.said = {
      en: `${last.said.en} ${NOT_THE_ONLY_FAULT.en}`,
      nl: `${last.said.nl} ${NOT_THE_ONLY_FAULT.nl}`,
    };
  return findings;
}
