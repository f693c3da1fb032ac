// What the imports of a test file stand for: the framework, the submission, or a module of the teacher's.
import { isBuiltin } from "node:module";
import path from "node:path";
import { specifierOf } from "../../analysis/imports.ts";
import { type Node, visit } from "../../analysis/syntax.ts";
import { quote } from "../../value/show.ts";
import { Variable, access, isName, js } from "./code.ts";
import { frameworkMember, frameworkModule } from "./framework.ts";
import { Obstacle, REASONS } from "./obstacle.ts";
import type { Dialect, Reading } from "./reading.ts";
import type { Scope } from "./scope.ts";
import { Api, Live, Module } from "./values.ts";

const DOM_PACKAGES = /^(@testing-library\/|@vue\/test-utils|@angular\/|(jsdom|happy-dom|enzyme|react-dom)\b)/;
const RESERVED =
  /^(delete|new|in|for|if|do|case|catch|class|with|try|switch|throw|return|void|typeof|default)$/;

const stemOf = (file: string): string =>
  path.basename(file).replace(/(\.(test|spec))?(\.[cm]?[jt]sx?)?$/, "");
/** A path, or a project's alias for one. */
const isOwnFile = (specifier: string): boolean => /^(\.|[@~#]\/|src\/)/.test(specifier);

export function specifiersIn(tree: Node): string[] {
  const specifiers = new Set<string | undefined>();
  visit(tree, (node) => {
    if (!("importKind" in node && node.importKind === "type")) specifiers.add(specifierOf(node));
  });
  return [...specifiers].filter((specifier) => specifier !== undefined);
}

export function dialectOf(specifiers: string[], text: string): Dialect {
  if (specifiers.includes("node:test")) return "node";
  return specifiers.includes("vitest") || /\bvi\.\w+\(/.test(text) ? "vitest" : "jest";
}

function submissionModule(reading: Reading, node: Node, isRequired: boolean): Module {
  const member = (name: string, localName = "exported"): Live => {
    if (isName(name) && !RESERVED.test(name)) return reading.named(name, "submission");
    return reading.define(localName, { node, code: [`submission${access(name)}`], isPure: true });
  };
  return new Module(member, (localName) => {
    if (!isRequired || !localName) return reading.named("submission", "submission");
    const text = `a testplan finds what a module exports by its name, so students must call this ${localName}`;
    reading.warnings.push({ node, text });
    return reading.named(localName, "submission");
  });
}

function importedModule(reading: Reading, node: Node, specifier: string): Module {
  const imported = (hint: string, clause: (variable: Variable) => ReturnType<typeof js>): Live => {
    const variable = new Variable(hint);
    const code = js`import ${clause(variable)} from ${quote(specifier)};`;
    reading.emit({ node, code, declares: [variable], isPure: true, isStatement: true, replayOf: undefined });
    return new Live([{ of: variable }]);
  };
  return new Module(
    (name, localName = name === "default" ? "imported" : name) =>
      imported(localName, (variable) =>
        name === "default" ? js`${variable}` : js`{ ${isName(name) ? name : quote(name)} as ${variable} }`,
      ),
    (localName = "imported") => imported(localName, (variable) => js`* as ${variable}`),
  );
}

function nodeModule(reading: Reading, node: Node, specifier: string): Module {
  const required = (hint: string, path = ""): Live =>
    reading.define(hint, { node, code: [`require(${quote(specifier)})${path}`], isPure: true });
  return new Module(
    (name, localName = name) => required(localName, name === "default" ? "" : access(name)),
    (localName = "imported") => required(localName),
  );
}

/** The submission is the module that the test file is named after. Without one, it is each of its own files. */
export function moduleLoader(reading: Reading, file: string, specifiers: string[]): Reading["load"] {
  const own = specifiers.filter((specifier) => isOwnFile(specifier) && !specifier.endsWith(".json"));
  const namesakes = own.filter((specifier) => stemOf(specifier).toLowerCase() === stemOf(file).toLowerCase());
  const submitted = namesakes.length > 0 ? namesakes : own;
  return (specifier, node, isRequired) => {
    const framework = frameworkModule(specifier);
    if (framework) return framework;
    if (isBuiltin(specifier)) return nodeModule(reading, node, specifier);
    if (DOM_PACKAGES.test(specifier)) throw new Obstacle(node, REASONS.dom);
    if (specifier.endsWith(".json"))
      throw new Obstacle(node, `it takes data from ${specifier}. Put that data in the test file`);
    if (submitted.includes(specifier)) {
      if (stemOf(specifier) !== stemOf(submitted[0]!)) {
        const text = `the testplan looks for the names from ${specifier} in the submission, as for ${submitted[0]}`;
        reading.warnings.push({ node, text });
      }
      return submissionModule(reading, node, isRequired);
    }
    if (!isOwnFile(specifier)) return importedModule(reading, node, specifier);
    reading.warnings.push({
      node,
      text: `${specifier} is taken to be yours. Put it in the exercise's support/`,
    });
    return importedModule(reading, node, `./${stemOf(specifier)}`);
  };
}

export function bindImport(
  reading: Reading,
  node: Extract<Node, { type: "ImportDeclaration" }>,
  scope: Scope,
): void {
  if (node.importKind === "type") return;
  const loaded = reading.load(node.source.value, node, false) as Api | Module;
  for (const specifier of node.specifiers) {
    const localName = specifier.local.name;
    let value: unknown = loaded;
    if (specifier.type !== "ImportNamespaceSpecifier") {
      const { imported } = specifier.type === "ImportSpecifier" ? specifier : { imported: undefined };
      const name = !imported ? "default" : imported.type === "Identifier" ? imported.name : imported.value;
      value = loaded instanceof Api ? frameworkMember(loaded, name) : loaded.member(name, localName);
    } else if (loaded instanceof Module) loaded.localName = localName;
    reading.declare(scope, localName, value);
  }
}
