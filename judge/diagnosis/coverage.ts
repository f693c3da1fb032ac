// Which statements the failed cases run, in the unchanged submission.
import type { Node } from "../analysis/syntax.ts";
import { watchStatements } from "../instrument/statements.ts";
import type { EditableFile } from "./editable-file.ts";
import type { VisibleCase, VisibleContext } from "./input.ts";
import type { ContextRun, Variant } from "./runs.ts";

export class Coverage {
  /** The submission with a mark before every statement. */
  readonly variant: Variant[];
  private readonly statements: Node[] = [];
  /** A case that was stopped before its end has no entry. */
  private readonly ran = new Map<VisibleCase, Set<Node | undefined>>();
  private readonly earlier = new Map<VisibleCase, VisibleCase[]>();

  constructor(private readonly codes: EditableFile[]) {
    this.variant = codes.map(({ name, tree }) => ({
      module: name,
      splices: watchStatements(tree, this.statements),
    }));
  }

  read({ cases }: VisibleContext, run: ContextRun): void {
    for (const [index, own] of cases.entries()) {
      const [ids, ending] = [run.statements?.[index], run.cases[index]?.ending];
      this.earlier.set(own, cases.slice(0, index));
      if (ids && ending?.kind !== "endless" && ending?.kind !== "too-large")
        this.ran.set(own, new Set(ids.map((id) => this.statements[id])));
    }
  }

  /** By module. */
  unreachedIn({ statements = [] }: ContextRun): Map<string, Node[]> {
    const reached = new Set(statements.flat());
    const unreached = this.statements.filter((_, id) => !reached.has(id));
    return new Map(this.codes.map((code) => [code.name, unreached.filter((node) => code.parentOf(node))]));
  }

  /** Whether the case runs the innermost statement around a place. Undefined where that is not known. */
  runs(own: VisibleCase, code: EditableFile, { start }: Pick<Node, "start">): boolean | undefined {
    const statement = this.statements.findLast(
      (node) => node.start <= start && start < node.end && code.parentOf(node),
    );
    return statement && this.ran.get(own)?.has(statement);
  }

  /** The same for the case and those before it in its context, which made what it works on. */
  mayDependOn(own: VisibleCase, code: EditableFile, at: Pick<Node, "start">): boolean {
    return [...(this.earlier.get(own) ?? []), own].some((step) => this.runs(step, code, at) !== false);
  }
}
