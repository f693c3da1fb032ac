// Which statements the failed cases run, in the unchanged submission.
import { type Splice, insert } from "../analysis/splice.ts";
import { type Node, childNodes } from "../analysis/syntax.ts";
import type { EditableFile } from "./editable-file.ts";
import type { VisibleCase, VisibleContext } from "./input.ts";
import { type ContextRun, MAX_EVENTS, type Variant } from "./lab/protocol.ts";
import { bodiesOf, siblingsOf } from "./nodes.ts";

export class Coverage {
  /** The submission with a mark before every statement. */
  readonly variant: Variant[];
  private readonly statements: Node[] = [];
  /** A case that ran too long to be followed has no entry. */
  private readonly ran = new Map<VisibleCase, Set<Node | undefined>>();
  private readonly earlier = new Map<VisibleCase, VisibleCase[]>();

  constructor(codes: EditableFile[]) {
    this.variant = codes.map((code) => {
      const splices: Splice[] = [];
      const mark = (node: Node): void => {
        const parent = code.parentOf(node)!;
        const isBody = bodiesOf(parent).includes(node) || Reflect.get(parent, "alternate") === node;
        const isMarked =
          /(Statement|VariableDeclaration)$/.test(node.type) &&
          !Reflect.get(node, "directive") &&
          (isBody || siblingsOf(node, code).length > 0);
        if (isMarked)
          splices.push(
            insert(node.start, `${isBody ? "{" : ";"}$see(${this.statements.push(node) - 1}, 0);`),
          );
        for (const child of new Set(childNodes(node))) mark(child);
        if (isMarked && isBody) splices.push(insert(node.end, "}"));
      };
      childNodes(code.tree).forEach(mark);
      return { module: code.name, splices };
    });
  }

  read({ cases }: VisibleContext, run: ContextRun): void {
    for (const [index, own] of cases.entries()) {
      const events = run.events?.[index];
      this.earlier.set(own, cases.slice(0, index));
      if (events && events.length < MAX_EVENTS)
        this.ran.set(own, new Set(events.map(([id]) => this.statements[id])));
    }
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
