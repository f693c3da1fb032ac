// A repair must mend the student's own solution. One that goes around it, or puts the teacher's in its place,
// shows no fault.
import { insert } from "../../analysis/splice.ts";
import { isBorrowed } from "../borrowing/edits.ts";
import type { Candidate, FileEdit } from "../candidates.ts";
import { isLoop } from "../editable-file.ts";
import { isWithin, siblingsOf } from "../nodes.ts";
import type { AnsweredCall } from "../reference.ts";
import type { OwnNode } from "./edits.ts";
import { type VersionScorer, borrows, isRight } from "./scorer.ts";

const MAX_BORROWED = 3;
const STATEMENT =
  /^(Expression|If|Return|Break|Throw|Switch|For\w*|While|DoWhile)Statement$|^VariableDeclaration$/;

function statementsAmong(parts: OwnNode[]): OwnNode[] {
  const all = parts.filter(({ node, code }) => {
    const parent = code.parentOf(node);
    return STATEMENT.test(node.type) && (!isLoop(parent) || parent.body === node);
  });
  // Beside functions, the top level only declares and exports.
  const inFunctions = all.filter(({ node, code }) => code.functionOf(node));
  return inFunctions.length > 0 ? inFunctions : all;
}

/** The repair, with something in front of one statement. */
function prefixed({ edits }: Candidate, { node, code }: OwnNode, prefix: string): Candidate {
  const adding = (at: number, text: string): FileEdit => ({
    at: node,
    file: code,
    splices: [insert(at, text)],
    cost: 0,
    code: "",
    say: (example) => example,
  });
  // In this order, the braces lie inside whatever an edit adds at either end of the statement.
  return { edits: [adding(node.end, "}}"), ...edits, adding(node.start, `{${prefix}{`)], cost: 0 };
}

export class RepairGuard {
  private readonly statements: OwnNode[];

  /** `parts` are those of the functions that ran, and `hasRun` tells whether a failed case came to a statement. */
  constructor(
    parts: OwnNode[],
    private readonly hasRun: (statement: OwnNode) => boolean,
    private readonly sample: AnsweredCall[],
    private readonly scorer: VersionScorer,
  ) {
    this.statements = statementsAmong(parts);
  }

  /** For a repair that is right on the sample. */
  async allows(repair: Candidate): Promise<boolean> {
    const kept = this.statements.filter(({ node, code }) =>
      repair.edits.every(({ file, splices }) => file !== code || !splices.some((own) => isWithin(node, own))),
    );
    // If the last statement of a block runs, then so do the others.
    const ends = kept.filter(
      (own) => (siblingsOf(own.node, own.code).at(-1) ?? own.node) === own.node && this.hasRun(own),
    );
    const reached = await this.missedWith("throw 0;", ends, repair);
    return reached.length === ends.length && (!borrows(repair) || this.needsOwnWork(repair, kept));
  }

  /** More than half of the student's statements must stay and be needed, with every loop among them. */
  private async needsOwnWork(repair: Candidate, kept: OwnNode[]): Promise<boolean> {
    const size = repair.edits.filter(isBorrowed).reduce((sum, { borrowed }) => sum + borrowed.size, 0);
    if (size > MAX_BORROWED) return false;
    const needed = await this.missedWith("if (0)", kept, repair);
    return (
      needed.length > Math.max(size, this.statements.length / 2) &&
      this.statements.every((own) => !isLoop(own.node) || needed.includes(own))
    );
  }

  /** The statements before which this text makes the repair go wrong. */
  private async missedWith(prefix: string, statements: OwnNode[], repair: Candidate): Promise<OwnNode[]> {
    const versions = statements.map((own) => prefixed(repair, own, prefix));
    const scored = await this.scorer.scored(versions, this.sample);
    return statements.filter((_, at) => scored[at]!.hasRun && !isRight(scored[at]!));
  }
}
