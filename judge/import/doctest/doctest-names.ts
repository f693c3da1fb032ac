import { parseLiteral } from "../../python/constant.ts";
import { parseStatement } from "../../python/parse.ts";
import { PythonError } from "../../python/tokens.ts";
import { type Expression, type Statement, isBuiltIn, partsOf } from "../../value/expression.ts";
import type { Example } from "./examples.ts";

export const REPR_SHAPE = /^\p{Lu}[\p{L}\d_]*\([^]*\)$/u;

export function calledName(part: Expression): string | undefined {
  return part.kind === "call" && "name" in part.callee ? part.callee.name : undefined;
}

function sourceName(part: Expression): string | undefined {
  return "name" in part ? part.name : calledName(part);
}

/** The one thing that `print(x)` or `str(x)` shows. */
export function shownBy(part: Expression): Expression | undefined {
  const shows = part.kind === "call" && part.callee.kind === "name" && /^(print|str)$/.test(part.callee.name);
  return shows && part.positional.length === 1 && part.named.length === 0 ? part.positional[0] : undefined;
}

/** A text is the reason why it is not Python that a testplan can hold. */
function tryParse(source: string): Statement | string {
  try {
    return parseStatement(source);
  } catch (error) {
    if (error instanceof PythonError) return error.message;
    throw error;
  }
}

/** What the examples of a file, taken together, show about the names in it. */
export class DoctestNames {
  readonly statements = new Map<Example, Statement | string>();
  /** Called on literals for a literal. Nobody does that to Python's own `sum`, so these are the student's. */
  readonly underTest = new Set<string>();
  /** Classes whose repr is not their str. In TypeScript, one `toString` has to serve both. */
  readonly twoFaced = new Set<string>();
  /** Called on an instance somewhere, so the student's own also where the receiver is unknown. */
  readonly ownMethods = new Set<string>();
  private readonly plainMakers = new Set<string>();
  private readonly objectMakers = new Set<string>();
  /** By function, property or variable: whether an example shows it to give a number other than 1 or 0, or a boolean. */
  private readonly results = new Map<string | undefined, "number" | "boolean">();

  constructor(examples: Example[]) {
    const makers = new Map<string, string | undefined>();
    const faces = { repr: new Map<string, string>(), str: new Map<string, string>() };
    const makerOf = (part: Expression): string | undefined =>
      part.kind === "name" ? makers.get(part.name) : calledName(part);
    for (const example of examples) {
      const statement = tryParse(example.source);
      this.statements.set(example, statement);
      if (typeof statement === "string") continue;
      const { target, value } = statement;
      if (target?.kind === "name" && value.kind !== "binary") makers.set(target.name, makerOf(value));
      const receiver = value.kind === "call" ? value.callee : value;
      const owner =
        receiver.kind === "attribute" &&
        /^\p{Lu}/u.test(makerOf(receiver.owner) ?? "") &&
        makerOf(receiver.owner);
      if (owner) this.objectMakers.add(owner);
      for (const part of partsOf(value))
        if (part.kind === "attribute" && /^\p{Lu}/u.test(makerOf(part.owner) ?? ""))
          this.ownMethods.add(part.name);

      const text = example.output.trim();
      const shown = shownBy(value);
      const maker = makerOf(shown ?? value);
      if (!target) this.noteResult(shown ?? value, text);
      if (target || !text || !maker || text.startsWith("Traceback")) continue;
      const literal = example.directives.has("REPR") ? undefined : parseLiteral(text);
      const isRepr =
        !shown &&
        !literal &&
        (value.kind === "name" || example.directives.has("REPR") || REPR_SHAPE.test(text));
      if (isRepr) this.objectMakers.add(maker);
      if (literal && !shown) this.plainMakers.add(maker);
      if (
        literal &&
        value.kind === "call" &&
        value.callee.kind === "name" &&
        value.positional.every(isConstant)
      )
        this.underTest.add(value.callee.name);
      if (isRepr || shown)
        faces[shown ? "str" : "repr"].set(maker, literal?.kind === "string" ? literal.value : text);
    }
    // The values may differ between two examples, so only how the two texts begin is compared.
    const opening = (text: string, maker: string): string =>
      text.startsWith(maker) ? text.slice(0, maker.length + 1) : text[0]!.replace(/[\p{L}\d-]/u, "a");
    for (const [maker, repr] of faces.repr) {
      const str = faces.str.get(maker);
      if (str && opening(str, maker) !== opening(repr, maker)) this.twoFaced.add(maker);
    }
  }

  private noteResult(part: Expression, shown: string): void {
    const name = sourceName(part);
    if (name === undefined || /^[01]$/.test(shown)) return;
    if (/^-?\d[\d.e+-]*$/.test(shown)) this.results.set(name, "number");
    else if (/^(True|False)$/.test(shown) && !this.results.has(name)) this.results.set(name, "boolean");
  }

  /** What a 1 or a 0 from this expression stands for, where that is known. */
  resultOf(part: Expression): "number" | "boolean" | undefined {
    const name = sourceName(part);
    const operator = "operator" in part ? part.operator : "";
    if (part.kind === "compare" || operator === "not" || name === "isinstance") return "boolean";
    return /^[-+*/%]+$/.test(operator) || name === "len" || name === "round"
      ? "number"
      : this.results.get(name);
  }

  isCalled(name: string): boolean {
    return [...this.statements.values()].some(
      (own) => typeof own !== "string" && calledName(own.value) === name,
    );
  }

  /** Most capitalised names are plain functions, but only an example that shows a plain result proves it. */
  makesObject(name: string): boolean {
    return (
      !isBuiltIn(name) &&
      (this.objectMakers.has(name) || (/^\p{Lu}/u.test(name) && !this.plainMakers.has(name)))
    );
  }
}

function isConstant(part: Expression): boolean {
  return (
    part.kind === "literal" ||
    (calledName(part) === "set" && part.kind === "call" && part.positional.length === 0)
  );
}
