import { assignedNames } from "../../python/resolve.ts";
import { type Expression, type Statement, partsOf } from "../../value/expression.ts";
import { calledName } from "./doctest-names.ts";
import type { Example } from "./examples.ts";
import { STANDARD_MODULES } from "./python-names.ts";

/** Calls that only look at their arguments. */
const PURE =
  /^(print|str|repr|len|sorted|round|isinstance|float|int|abs|min|max|sum|type|id|hash|bool|format)$/;
const IDENTIFIER = /[\p{L}_][\p{L}\d_]*/gu;

export function namesIn(part: Expression | undefined): string[] {
  return part ? partsOf(part).flatMap((own) => (own.kind === "name" ? [own.name] : [])) : [];
}

const identifiersIn = (source: string): string[] =>
  source.replace(/'[^'\n]*'|"[^"\n]*"/g, "").match(IDENTIFIER) ?? [];

/** The names that an import or a definition brings in. An import of the student's own module brings nothing new. */
function definedBy(source: string): string[] {
  const [, module, imported] = /^from\s+(\w+)\S*\s+import\b([^]*)/.exec(source) ?? [];
  if (module) return STANDARD_MODULES.has(module) ? identifiersIn(imported!) : [];
  return identifiersIn(
    /^(?:import\b([^]*)|(?:def|class)\s+(\S+?)\s*[(:])/.exec(source)?.slice(1).join(" ") ?? "",
  );
}

/** Follows what the examples that were left out would have done, to find the ones that depend on them. */
export class Losses {
  /** By name: the line of the example that would have set or changed it. */
  private readonly lost = new Map<string, number>();
  private readonly pythonOnly = new Set<string>();
  private readonly lostFiles = new Map<string, number>();
  /** A call such as `random.seed(1)` sets the stage for all that follows. */
  private lostStage: number | undefined;

  newContext(): void {
    this.lostStage = undefined;
  }

  /** The line of a left-out example that this one needs. */
  neededBy({ source }: Example, { target, value }: Statement): number | undefined {
    const overwritten = assignedNames(target);
    const names = [...namesIn(value), ...namesIn(target).filter((name) => !overwritten.includes(name))];
    const file = [...this.lostFiles.keys()].find(
      (name) => source.includes(`'${name}'`) || source.includes(`"${name}"`),
    );
    return (
      names.map((name) => this.lost.get(name)).find(Boolean) ??
      this.lostFiles.get(file ?? "") ??
      this.lostStage
    );
  }

  keep({ target }: Statement): void {
    for (const name of assignedNames(target)) this.lost.delete(name);
  }

  /** `+NOEXEC` changes nothing, but a variable that only it would have made does not exist. */
  skip({ line }: Example, statement: Statement | string, variables: ReadonlyMap<string, unknown>): void {
    for (const name of typeof statement === "string" ? [] : assignedNames(statement.target))
      if (!variables.has(name)) this.lost.set(name, line);
  }

  lose(
    { source, line, output }: Example,
    statement: Statement | string,
    variables: ReadonlyMap<string, unknown>,
  ): void {
    const isVariable = (name: string): boolean => variables.has(name);
    const definitions = definedBy(source);
    let touched: string[];
    if (typeof statement === "string") {
      // Long runs of white space would make the search quadratic.
      const compact = source.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
      const bound = [...compact.matchAll(/^\s*([\p{L}\d_, ()]+?)\s*[-+*/]?=(?!=)|\bas\s+(\w+)/gmu)].flatMap(
        ([, left, alias]) =>
          left?.includes("(") && !left.startsWith("(") ? [] : identifiersIn(left ?? alias!),
      );
      touched = [...bound, ...identifiersIn(source).filter(isVariable)];
    } else {
      const calls = partsOf(statement.value).filter(
        (part) => part.kind === "call" && !PURE.test(calledName(part) ?? ""),
      );
      const { target } = statement;
      touched = [...assignedNames(target), ...[target, ...calls].flatMap(namesIn).filter(isVariable)];
    }
    for (const name of definitions) this.pythonOnly.add(name);
    for (const name of [...touched, ...definitions]) if (!this.lost.has(name)) this.lost.set(name, line);

    const written = /\bopen\(\s*['"]([^'"]+)['"]\s*,\s*(?:mode\s*=\s*)?['"][wax]/.exec(source)?.[1];
    if (written) this.lostFiles.set(written, line);
    const [first = ""] = identifiersIn(source);
    const isPythons = this.pythonOnly.has(first) || (STANDARD_MODULES.has(first) && !isVariable(first));
    if (isPythons && !output && definitions.length === 0 && !touched.includes(first)) this.lostStage ??= line;
  }
}
