import type { Reach } from "../value/reach.ts";
import { type Node, keyName, visit } from "./syntax.ts";

const WAYS_TO_GLOBALS = ["globalThis", "global", "eval", "Function", "process"];
const WAYS_TO_REDEFINE = [
  "defineProperty",
  "defineProperties",
  "deleteProperty",
  "__defineGetter__",
  "__defineSetter__",
];
const WHOLE_IMPORT = /^(ImportNamespaceSpecifier|ImportExpression|ExportAllDeclaration)$/;

/** For code that is too long to parse for each grading. It claims more than the code reaches, never less. */
export function widestReach(code: string): Reach {
  const words = [...new Set(code.match(/[A-Za-z_$][\w$]*/g))];
  return { words, leadsAnywhere: true, redefines: true, takesWholeModules: false };
}

export function jointReach(reaches: Reach[]): Reach {
  return {
    words: [...new Set(reaches.flatMap(({ words }) => words))],
    leadsAnywhere: reaches.some(({ leadsAnywhere }) => leadsAnywhere),
    redefines: reaches.some(({ redefines }) => redefines),
    takesWholeModules: reaches.some(({ takesWholeModules }) => takesWholeModules),
  };
}

/** In sloppy code, `this` can be the global object. */
export function reachOf(trees: { tree: Node; strict: boolean }[]): Reach {
  const words = new Set<string>();
  let [leadsAnywhere, redefines, takesWholeModules] = [false, false, false];
  for (const { tree, strict } of trees) {
    visit(tree, (node) => {
      const word = node.type === "Identifier" ? node.name : keyName(node);
      if (word !== undefined) words.add(word);
      const takesConstructor = word === "constructor" && /^(MemberExpression|Property)$/.test(node.type);
      leadsAnywhere ||= takesConstructor || (node.type === "ThisExpression" && !strict);
      redefines ||= node.type === "UnaryExpression" && node.operator === "delete";
      takesWholeModules ||= WHOLE_IMPORT.test(node.type);
    });
  }
  return {
    words: [...words],
    leadsAnywhere: leadsAnywhere || WAYS_TO_GLOBALS.some((word) => words.has(word)),
    redefines: redefines || WAYS_TO_REDEFINE.some((word) => words.has(word)),
    takesWholeModules,
  };
}
