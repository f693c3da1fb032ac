// Lends pieces of the right solutions to a submission, and keeps them from it.
//
// The process that graded it, and the one whose values and errors are quoted, never get a piece. A version with one
// runs in a process of its own, which ends with the search, and only as `seal.ts` lets it: the code there can reach
// no file, and cannot read the piece. What that process reports is only scored, and never quoted. All that comes
// out is one line, with a question made of the student's own code and of how the unchanged submission ran. The
// code does see what a piece does to its variables, so it could steer that line. But a line is only named for a
// version that answers every invented call as the reference does, and those answers never go in.
import { spliced } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { firstOfEach } from "../../collections.ts";
import type { Candidate } from "../candidates.ts";
import type { EditableFile } from "../editable-file.ts";
import type { Evidence } from "../evidence.ts";
import type { DiagnosisInput } from "../input.ts";
import type { AnsweredCall } from "../reference.ts";
import type { Run } from "../several/closeness.ts";
import type { VariantRunner } from "../variant-runner.ts";
import { type BorrowedEdit, borrowedEdits, isBorrowed } from "./edits.ts";
import { piecesOf } from "./pieces.ts";
import { canBeSealed, sealed } from "./seal.ts";

const MAX_ALTERNATIVES = 10;
const MAX_PIECES = 80;
/** A longer function has more places than the search can try. */
const MAX_NODES = 800;

export class Lender {
  private runner: VariantRunner | undefined;

  constructor(
    private readonly solutions: Pick<DiagnosisInput, "reference" | "alternatives">,
    private readonly codes: EditableFile[],
    private readonly newRunner: () => VariantRunner,
  ) {}

  /** The cheapest first. `subject` is the function that the cases call, whose pieces go before the others. */
  async editsOf(subject: string, nodes: Node[], evidence: Evidence): Promise<BorrowedEdit[]> {
    const [code, second] = this.codes;
    if (!code || second || nodes.length > MAX_NODES || !canBeSealed(code)) return [];
    const { reference, alternatives } = this.solutions;
    const pieces = [];
    for (const load of [reference, ...alternatives.slice(0, MAX_ALTERNATIVES)]) {
      const program = await load();
      pieces.push(...(program ? piecesOf(program) : []));
    }
    const distinct = firstOfEach(pieces, (piece) => JSON.stringify(piece));
    distinct.sort((a, b) => Number(b.owner === subject) - Number(a.owner === subject));
    return borrowedEdits(distinct.slice(0, MAX_PIECES), nodes, { code, evidence });
  }

  /** For versions with a borrowed edit. One that cannot be sealed has no runs. */
  async run(versions: Candidate[], requests: AnsweredCall["request"][]): Promise<Run[][]> {
    if (versions.length === 0) return [];
    const code = this.codes[0]!;
    const names = new Set(
      code.nodes.flatMap((node) => (code.isDeclared(node) && "name" in node ? String(node.name) : [])),
    );
    const texts = versions.map(({ edits }) =>
      sealed(
        spliced(
          code.text,
          edits.flatMap(({ splices }) => splices),
        ),
        [...new Set(edits.filter(isBorrowed).flatMap(({ borrowed }) => borrowed.declarations))],
        names,
      ),
    );
    const sound = texts.filter((text) => text !== undefined);
    if (sound.length === 0) return texts.map(() => []);
    const runs = await (this.runner ??= this.newRunner()).run(
      sound.map((text) => [{ module: code.name, splices: [{ start: 0, end: code.text.length, text }] }]),
      requests,
    );
    let at = 0;
    return texts.map((text) => (text === undefined ? [] : runs[at++]!));
  }

  close(): void {
    this.runner?.close();
  }
}
