// Follows the variables through a statement, to learn which steps test the student's code and what each needs.
import { type Node, boundNames } from "../../analysis/syntax.ts";
import { type Uses, argumentsOf, isBuiltIn, namesDeclaredBy, usesOf } from "../code.ts";
import { importIn, isDefinition, namesLeftToStudent, withoutExport } from "./declarations.ts";
import { isMarked } from "./outcome.ts";
import { type ExampleStatement, expectsSomething, expressionOf } from "./step.ts";

/** A step that can run. */
export interface RunnableExample extends ExampleStatement {
  node: Node;
  block: number;
  /** The student's names that it uses itself. */
  subjects: string[];
  /** The last steps that used its variables. */
  needs: RunnableExample[];
  /** Whether it stands there for what it does, and not as an example that is left out. */
  prepares: boolean;
}

interface Loss {
  step: ExampleStatement;
  reason: string;
}

interface Variable {
  /** Undefined when the variable's value is unknown from some line on. */
  last?: RunnableExample;
  lostAt?: number;
  /** It came from the student's code, or went through it. */
  isTested: boolean;
  isDefinition?: boolean;
}

const OUTSIDE_NAME =
  /^(prompt|process|require|fetch|document|window|alert|confirm|performance|crypto|set(Timeout|Interval))$/;
export const CHANCE = /\bMath\.random\b|\bDate\.now\b|\bnew Date\(\)/;
const BROWSER_NAME = /^(document|window|alert|confirm)$/;

const isMarkedIn = ({ written }: ExampleStatement): boolean =>
  written.some((line) => isMarked(line.split("//")[1]?.trim() ?? ""));

export class ExampleTracker {
  readonly links: RunnableExample[] = [];
  readonly losses: Loss[] = [];
  private readonly variables = new Map<string, Variable>();
  private readonly uses = new Map<ExampleStatement, Uses>();
  private readonly called = new Set<string>();
  /** What the statement shows to be the student's, even if Node has something of that name. */
  private readonly asked = new Set<string>();

  constructor(blocks: ExampleStatement[][]) {
    for (const step of blocks.flat()) {
      if (!step.node) continue;
      this.uses.set(step, usesOf(withoutExport(step.node)));
      for (const name of this.uses.get(step)!.called) this.called.add(name);
    }
    blocks.forEach((steps, block) => steps.forEach((step) => this.follow(step, block)));
  }

  private lose(step: ExampleStatement, names: Iterable<string>, isTested: boolean): void {
    for (const name of names) {
      const known = this.variables.get(name);
      if (known?.isDefinition) continue;
      this.variables.set(name, {
        lostAt: known?.lostAt ?? step.line,
        isTested: isTested || !!known?.isTested,
      });
    }
  }

  /** Code that cannot be read may have changed any variable that it names, and `...` any at all. */
  private followUnreadable(step: ExampleStatement, block: number): void {
    const words = [...new Set(step.source.match(/[\p{L}\d_$]+/gu))].filter((word) =>
      this.variables.has(word),
    );
    const [, kind, declared] =
      /^\s*(?:export )?(const|let|var|function|class) ([\w$]+)/.exec(step.source) ?? [];
    const isGap = /^\s*(\.\.\.|…)\s*$/.test(step.source);
    const inBlock = isGap
      ? [...this.variables].filter(([, { last }]) => last?.block === block).map(([name]) => name)
      : [];
    if (isGap || /[(=]/.test(step.source)) this.lose(step, [...words, ...inBlock], false);
    if (declared && (/^(function|class)$/.test(kind!) || step.source.includes("=>")))
      this.leaveToStudent([declared]);
    else if (declared) this.lose(step, [declared], false);
    if (step.outcome?.obstacle) this.losses.push({ step, reason: step.outcome.obstacle });
  }

  private leaveToStudent(names: string[]): void {
    for (const name of names) {
      this.variables.delete(name);
      this.asked.add(name);
    }
  }

  private isStudents(name: string): boolean {
    if (this.variables.has(name)) return false;
    if (this.asked.has(name)) return true;
    if (isBuiltIn(name) || BROWSER_NAME.test(name)) return false;
    return this.called.has(name) || /^\p{Lu}./u.test(name);
  }

  /** Why a step cannot run as it stands. */
  private hindrance(step: ExampleStatement, node: Node, names: string[]): string | undefined {
    for (const name of names) {
      const variable = this.variables.get(name);
      if (variable?.lostAt)
        return `it needs ${name}, which depends on line ${variable.lostAt}, and that cannot be carried over`;
      if (variable || this.asked.has(name)) continue;
      if (OUTSIDE_NAME.test(name)) return `its result depends on ${name}`;
      if (!this.isStudents(name) && !isBuiltIn(name)) return `the statement does not say what ${name} is`;
    }
    const isByChance = CHANCE.test(step.source.slice(node.start, node.end));
    return isByChance ? "its result depends on chance or on the clock" : undefined;
  }

  private follow(step: ExampleStatement, block: number): void {
    if (!step.node) return this.followUnreadable(step, block);
    const node = withoutExport(step.node);
    const imported = importIn(node);
    if (imported) {
      const isOwn = imported.from.startsWith(".") && !imported.areRenamed;
      return isOwn
        ? this.leaveToStudent(imported.names)
        : this.lose(step, imported.names, imported.from.startsWith("."));
    }
    const outlined = namesLeftToStudent(node, step.source);
    if (outlined || node.type.startsWith("Export")) return this.leaveToStudent(outlined ?? []);

    const uses = this.uses.get(step)!;
    const expression = expressionOf(node);
    // Behind a prompt, a lone word may be what the user of a program types.
    const word = expression?.type === "Identifier" ? expression.name : "";
    if (/\p{Ll}/u.test(word) && !this.variables.has(word) && !this.asked.has(word)) return;
    const assigned =
      expression?.type === "AssignmentExpression" && expression.operator === "="
        ? boundNames(expression.left)
        : [];
    const declared = [...namesDeclaredBy(node), ...assigned.filter((name) => !this.variables.has(name))];
    const names = [...uses.names].filter((name) => !declared.includes(name));
    const used = [...names, ...uses.types].filter((name) => this.variables.has(name));
    const subjects = names.filter((name) => this.isStudents(name));
    const isTested = subjects.length > 0 || used.some((name) => this.variables.get(name)!.isTested);
    const hindrance = this.hindrance(step, node, names);
    const { outcome } = step;
    const isExample = expectsSomething(outcome) || outcome?.obstacle !== undefined;
    const shown = isTested ? undefined : used.find((name) => this.variables.get(name)!.isDefinition);
    const reason = shown
      ? `it tests ${shown}, which the statement itself defines`
      : (hindrance ?? outcome?.obstacle);
    if (isExample && reason && (isTested || shown || (hindrance && isMarkedIn(step))))
      this.losses.push({ step, reason });

    for (const name of declared) this.variables.delete(name);
    const mayThrow = outcome?.exception !== undefined || /error|thrown/.test(outcome?.obstacle ?? "");
    if (hindrance || (mayThrow && (outcome?.obstacle || !isTested)))
      return this.lose(step, [...declared, ...used], isTested);
    const needs = used.map((name) => this.variables.get(name)!.last!);
    const link = {
      ...step,
      node,
      block,
      subjects,
      needs,
      prepares: !outcome && !argumentsOf(expression, "console", "log"),
      outcome: isTested && !reason ? outcome : undefined,
    };
    this.links.push(link);
    for (const name of used) {
      const variable = this.variables.get(name)!;
      Object.assign(variable, {
        last: link,
        isTested: variable.isTested || (isTested && !variable.isDefinition),
      });
    }
    for (const name of declared)
      this.variables.set(name, { last: link, isTested, isDefinition: isDefinition(node) });
  }
}
