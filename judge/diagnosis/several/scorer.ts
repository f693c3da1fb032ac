// Runs edited versions of one function on many calls, and holds each against the reference.
import { isBorrowed } from "../borrowing/edits.ts";
import type { Lender } from "../borrowing/lender.ts";
import { type Candidate, variantOf } from "../candidates.ts";
import type { VisibleCase } from "../input.ts";
import type { BaselineRun } from "../baseline.ts";
import type { AnsweredCall } from "../reference.ts";
import type { RepairContext } from "../repairs.ts";
import { type Run, closeness } from "./closeness.ts";

export interface Scored extends Candidate {
  /** Its closeness on each call. */
  scores: number[];
  /** It gives one answer to all of them. */
  isConstant: boolean;
  /** It was sound code, and the search could still afford it. */
  hasRun: boolean;
}

export const UNCHANGED: Candidate = { edits: [], cost: 0 };
export const borrows = ({ edits }: Candidate): boolean => edits.some(isBorrowed);
export const isRight = ({ scores }: Scored): boolean => scores.every((own) => own === 1);

export class VersionScorer {
  constructor(
    private readonly context: RepairContext,
    private readonly lender: Lender,
  ) {}

  async scored(versions: Candidate[], calls: AnsweredCall[]): Promise<Scored[]> {
    const all = await this.run(versions, calls);
    return versions.map(({ edits, cost }, at) => ({
      edits,
      cost,
      scores: calls.map((call, index) => closeness(call, all[at]![index])),
      hasRun: all[at]!.length > 0,
      isConstant: calls.length > 2 && new Set(all[at]!.map((run) => JSON.stringify(run))).size === 1,
    }));
  }

  /** The visible cases that pass, by the plan's own verdict. */
  async passedBy(version: Candidate, contexts: BaselineRun[]): Promise<Set<VisibleCase>> {
    const [runs] = await this.run([version], contexts);
    return this.context.judge.passedIn(contexts, runs!);
  }

  /** A version that borrows runs apart from all others. */
  private async run(versions: Candidate[], calls: Pick<AnsweredCall, "request">[]): Promise<Run[][]> {
    const requests = calls.map(({ request }) => request);
    const [own, lent] = [versions.filter((version) => !borrows(version)), versions.filter(borrows)];
    const runs = [
      ...(await this.context.runner.run(own.map(variantOf), requests)),
      ...(await this.lender.run(lent, requests)),
    ];
    const byVersion = new Map([...own, ...lent].map((version, at) => [version, runs[at]!]));
    return versions.map((version) => byVersion.get(version)!);
  }
}
