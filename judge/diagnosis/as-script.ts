// A module's imports and exports as CommonJS, since a function compiles many times quicker than a module.
import { type Splice, replace } from "../analysis/splice.ts";
import { type Node, type Parsed, declaredNames } from "../analysis/syntax.ts";
import type { Module } from "../compile/program.ts";

const nameOf = (node: Node): string =>
  "name" in node ? String(node.name) : String(Reflect.get(node, "value"));
const getters = (pairs: [name: string, code: string][]): string =>
  `{${pairs.map(([name, code]) => `get ${JSON.stringify(name)}() { return ${code}; }`)}}`;

function importText({ source, specifiers }: Node & { type: "ImportDeclaration" }): string {
  const loaded = `require(${source.raw})`;
  const parts = specifiers.map((own) => {
    if (own.type === "ImportSpecifier")
      return `${own.local.name} = ${loaded}[${JSON.stringify(nameOf(own.imported))}]`;
    return `${own.local.name} = ${own.type === "ImportDefaultSpecifier" ? `${loaded}.default ?? ` : ""}${loaded}`;
  });
  return parts.length > 0 ? `const ${parts.join(", ")};` : `${loaded};`;
}

export function asScript(module: Module, { body }: Parsed["tree"]): { splices: Splice[]; prologue: string } {
  const splices: Splice[] = [];
  const exported: [string, string][] = [];
  for (const node of body) {
    const upTo = (inner: Node, text: string): unknown =>
      splices.push(replace({ start: node.start, end: inner.start }, text));
    if (node.type === "ImportDeclaration") splices.push(replace(node, importText(node)));
    else if (node.type === "ExportAllDeclaration")
      splices.push(replace(node, `Object.assign(exports, require(${node.source.raw}));`));
    else if (node.type === "ExportDefaultDeclaration") {
      const [name] = declaredNames(node);
      upTo(node.declaration, name ? ";" : "exports.default = ");
      if (name) exported.push(["default", name]);
    } else if (node.type === "ExportNamedDeclaration" && node.declaration) {
      upTo(node.declaration, ";");
      exported.push(...declaredNames(node).map((name): [string, string] => [name, name]));
    } else if (node.type === "ExportNamedDeclaration") {
      const holder = node.source ? `require(${node.source.raw}).` : "";
      splices.push(replace(node, ";"));
      exported.push(
        ...node.specifiers.map((own): [string, string] => [nameOf(own.exported), holder + nameOf(own.local)]),
      );
    }
  }
  const declared = body.flatMap(declaredNames).map((name): [string, string] => [name, name]);
  return {
    splices,
    prologue: `${module.strict ? '"use strict";' : ""}$expose(${getters(declared)}, ${getters(exported)});`,
  };
}
