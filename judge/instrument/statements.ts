// Makes code tell which of its statements run.
import { type Splice, insert } from "../analysis/splice.ts";
import { type Node, childNodes } from "../analysis/syntax.ts";

/** Another statement fits before one in a list. A body needs braces for that, and elsewhere none fits. */
export function positionOf(node: Node, parent: Node): "list" | "body" | undefined {
  const holders = ["body", "consequent", "alternate"].map((key): unknown => Reflect.get(parent, key));
  // A label must stay on its loop.
  if (holders.includes(node) && /^(If|For\w*|While|DoWhile)Statement$/.test(parent.type)) return "body";
  return holders.some((own) => Array.isArray(own) && own.includes(node)) ? "list" : undefined;
}

/** `statements` gets those of this tree. Before each comes a call of `$at`, with its place in that list. */
export function watchStatements(tree: Node, statements: Node[]): Splice[] {
  const splices: Splice[] = [];
  const mark = (node: Node, parent: Node): void => {
    const position = positionOf(node, parent);
    const isBody = position === "body";
    const isMarked =
      /(Statement|VariableDeclaration)$/.test(node.type) && !Reflect.get(node, "directive") && position;
    if (isMarked) splices.push(insert(node.start, `${isBody ? "{" : ";"}$at(${statements.push(node) - 1});`));
    for (const child of new Set(childNodes(node))) mark(child, node);
    if (isMarked && isBody) splices.push(insert(node.end, "}"));
  };
  for (const node of childNodes(tree)) mark(node, tree);
  return splices;
}
