// Makes code tell which of its statements run.
import { type Splice, insert } from "../analysis/splice.ts";
import { type Node, childNodes } from "../analysis/syntax.ts";

/** `statements` gets those of this tree. Before each comes a call of `$at`, with its place in that list. */
export function watchStatements(tree: Node, statements: Node[]): Splice[] {
  const splices: Splice[] = [];
  const mark = (node: Node, parent: Node): void => {
    const holders = ["body", "consequent", "alternate"].map((key): unknown => Reflect.get(parent, key));
    // A label must stay on its loop.
    const isBody = holders.includes(node) && /^(If|For\w*|While|DoWhile)Statement$/.test(parent.type);
    const isMarked =
      /(Statement|VariableDeclaration)$/.test(node.type) &&
      !Reflect.get(node, "directive") &&
      (isBody || holders.some((own) => Array.isArray(own) && own.includes(node)));
    if (isMarked) splices.push(insert(node.start, `${isBody ? "{" : ";"}$at(${statements.push(node) - 1});`));
    for (const child of new Set(childNodes(node))) mark(child, node);
    if (isMarked && isBody) splices.push(insert(node.end, "}"));
  };
  for (const node of childNodes(tree)) mark(node, tree);
  return splices;
}
