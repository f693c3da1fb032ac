// Finds the assertions in a test file about types.
import type { Comment, Program as Tree } from "oxc-parser";
import type { Span } from "../../analysis/splice.ts";
import { type Node, firstPartOf, namesWithTypes, visit } from "../../analysis/syntax.ts";
import { type Passages, chainOf, wordsOf } from "./assertions.ts";

const TYPE_ASSERTION = /^(Expect(True|False)?|Assert\w*|Is(True|False))$/;
const CALLED_ASSERTION = /^(expectTypeOf|assertType|typeAssert|expect(Not)?(Type|Assignable))$/;
const RUNNING_ASSERTION = /^(expect(Async)?|assert|should|chai|t)\b|\.should\b/;
const DIRECTIVE = /^[/*\s]*@ts-expect-error/;

/** A stretch of the file, with the names that it uses. */
export interface TypePassage extends Span {
  uses: string[];
}

export interface TypeAssertion extends TypePassage {
  /** The comment that asks for an error on this line. */
  directive?: Span;
  /** Where the two types of an `Equal<…>` or the like stand. */
  sides?: [Span, Span];
}

export interface TypeTests {
  assertions: TypeAssertion[];
  /** What stands at the top level, imports included. */
  declarations: (TypePassage & { declares: string[] })[];
  /** The names that it uses and declares nowhere. */
  free: string[];
}

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

function typeNameOf(node: Node): string {
  const name = node.type === "TSTypeReference" ? firstPartOf(node.typeName) : undefined;
  return name?.type === "Identifier" ? name.name : "";
}

function sidesOf(assertion: Node): TypeAssertion["sides"] {
  const [claim] = ("typeArguments" in assertion && assertion.typeArguments?.params) || [];
  const [a, b] =
    claim?.type === "TSTypeReference" && /^(Is(Type)?)?(Equal|Same|Alike)/.test(typeNameOf(claim))
      ? (claim.typeArguments?.params ?? [])
      : [];
  return a && b && !/False/.test(typeNameOf(assertion))
    ? [
        { start: a.start, end: a.end },
        { start: b.start, end: b.end },
      ]
    : undefined;
}

/** Undefined for a file whose tests have to run. */
export function typeTestsIn(
  tree: Tree,
  text: string,
  comments: Comment[],
  { assertions: all }: Passages,
  registersTests: boolean,
): TypeTests | undefined {
  // What is only declared cannot run.
  const ambient = tree.body.filter((node) => "declare" in node && node.declare).flatMap(namesWithTypes);
  const isChecked = (name = ""): boolean =>
    CALLED_ASSERTION.test(name) || (/^(expect|assert)$/.test(name) && ambient.includes(name));
  const runs = ({ start, end }: Span): boolean =>
    RUNNING_ASSERTION.test(text.slice(start, end)) && !isChecked(/^\w*/.exec(text.slice(start, end))![0]);
  const [found, names, declared]: [Node[], (Span & { name: string })[], Set<string>] = [[], [], new Set()];
  visit(tree, (node, parent) => {
    const isCalled = node.type === "CallExpression" && isChecked(wordsOf(chainOf(node))[0]);
    if ((isCalled || TYPE_ASSERTION.test(typeNameOf(node))) && !found.some((own) => holds(own, node)))
      found.push(node);
    if (node.type !== "Identifier" || !parent) return;
    const isMember =
      ("key" in parent && parent.key === node && !("computed" in parent && parent.computed)) ||
      (parent.type === "TSQualifiedName" && parent.right === node) ||
      (parent.type === "MemberExpression" && !parent.computed && parent.property === node);
    const isDeclared =
      ("id" in parent && parent.id === node) ||
      ("params" in parent && (parent.params as Node[]).includes(node)) ||
      /^(Import\w*Specifier|TSTypeParameter|TSNamedTupleMember|TSIndexSignature|RestElement)$/.test(
        parent.type,
      );
    if (isDeclared) declared.add(node.name);
    else if (!isMember) names.push({ name: node.name, start: node.start, end: node.start });
  });
  const directives = comments.filter(({ value }) => DIRECTIVE.test(value));
  const hasTypeAssertions = found.length + directives.length > 0;
  if (all.some(runs) || (registersTests && (!hasTypeAssertions || all.length > found.length)))
    return undefined;

  const passage = ({ start, end }: Span): TypePassage => ({
    start,
    end,
    uses: [...new Set(names.filter((own) => holds({ start, end }, own)).map(({ name }) => name))],
  });
  const refusals = directives.map(({ start, end }): TypeAssertion => {
    const [before, line] = /^(?:[^\S\n]*(?:\/\/.*)?\r?\n)*\s*(.*)/.exec(text.slice(end))!;
    const stop = end + before.length;
    const own = { start: stop - line!.length, end: stop };
    // An error on this line is no merit if the code around it uses a name that is lacking.
    const around = tree.body.find(
      (node) => holds(node, { start, end }) && node.type !== "TSTypeAliasDeclaration",
    );
    return { ...own, uses: passage(around ?? own).uses, directive: { start, end } };
  });
  const plain = found.filter((node) => !refusals.some((own) => own.start < node.end && node.start < own.end));
  // Without any assertion, the test is that the statements compile.
  const statements = hasTypeAssertions
    ? []
    : tree.body.filter(({ type }) => /^(ExpressionStatement|VariableDeclaration)$/.test(type));
  const assertions = [
    ...refusals,
    ...[...plain, ...statements].map((node) => ({ ...passage(node), sides: sidesOf(node) })),
  ];
  if (assertions.length === 0) return undefined;
  for (const name of tree.body.flatMap(namesWithTypes)) declared.add(name);
  return {
    assertions: assertions.sort((a, b) => a.start - b.start),
    declarations: tree.body.map((node) => ({ ...passage(node), declares: namesWithTypes(node) })),
    free: [...new Set(names.map(({ name }) => name))].filter((name) => !declared.has(name)),
  };
}
