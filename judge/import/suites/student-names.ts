// What the tests take from the student's code.
import { specifierOf } from "../../analysis/imports.ts";
import { type Node, keyName, visit } from "../../analysis/syntax.ts";
import { nameIn } from "../../compile/suite/es-module.ts";
import { FRAMEWORKS, globalsOf } from "../../value/frameworks.ts";
import { isBuiltIn } from "../code.ts";
import type { StudentName } from "../draft.ts";
import type { Links } from "./links.ts";
import type { CodeFile } from "./parse.ts";

const FRAMEWORK_NAMES = new Set(FRAMEWORKS.flatMap(globalsOf));
const BUILT_IN_TYPE =
  /^(Partial|Required|Readonly\w*|Record|Pick|Omit|Exclude|Extract|NonNullable|(Constructor)?Parameters|(Return|Instance|This)Type|Awaited|(Upper|Lower)case|(Unc|C)apitalize|PropertyKey|(Array|Promise)Like|(Async)?(Iterable|Generator)\w*|const)$/;

interface ImportBinding {
  specifier: string;
  names: StudentName[];
}

/** What an `import`, or a variable that is set to a `require`, binds. */
export function bindingOf(node: Node): ImportBinding | undefined {
  if (node.type === "ImportDeclaration") {
    const names = node.specifiers.map((own) => ({
      local: own.local.name,
      exported:
        "imported" in own ? nameIn(own.imported) : own.type === "ImportDefaultSpecifier" ? "default" : "*",
    }));
    return { specifier: node.source.value, names };
  }
  if (node.type !== "VariableDeclarator" || !node.init) return undefined;
  const { id, init } = node;
  const [call, key] = init.type === "MemberExpression" ? [init.object, keyName(init)] : [init, "*"];
  const specifier = call.type === "CallExpression" ? specifierOf(call) : undefined;
  if (specifier === undefined || key === undefined) return undefined;
  if (id.type === "Identifier") return { specifier, names: [{ local: id.name, exported: key }] };
  if (id.type !== "ObjectPattern" || key !== "*") return undefined;
  const names = id.properties.flatMap((own) =>
    own.type === "Property" && own.value.type === "Identifier" && !own.computed
      ? { local: own.value.name, exported: keyName(own)! }
      : [],
  );
  return names.length === id.properties.length ? { specifier, names } : undefined;
}

/** The names that the files use, and that nothing but the submission can declare. */
export function freeNames({ test, helpers }: Pick<Links, "test" | "helpers">): string[] {
  const files = [test, ...helpers.values()].flatMap((code) => code?.facts ?? []);
  const declared = new Set(files.flatMap(({ declares }) => declares));
  const ofTypes = (test.facts.types?.free ?? []).filter((name) => !BUILT_IN_TYPE.test(name));
  return [...new Set([...files.flatMap(({ free }) => free), ...ofTypes])].filter(
    (name) => !declared.has(name) && !FRAMEWORK_NAMES.has(name) && !isBuiltIn(name) && name !== "undefined",
  );
}

/** `isOpaque` says that a module is loaded in a way that names nothing. */
function importedNames(
  { tree }: CodeFile,
  specifiers: string[],
): { names: StudentName[]; isOpaque: boolean } {
  const names: StudentName[] = [];
  const mentioned = new Set<string>();
  let isOpaque = false;
  visit(tree, (node) => {
    const binding = bindingOf(node);
    if (binding?.names.length && specifiers.includes(binding.specifier)) {
      names.push(...binding.names);
      return false;
    }
    isOpaque ||= specifiers.includes(specifierOf(node) ?? "");
    if ("name" in node && typeof node.name === "string") mentioned.add(node.name);
    return true;
  });
  return { names: names.filter(({ local }) => mentioned.has(local)), isOpaque };
}

/** Undefined if the tests use nothing of the student's. */
export function studentNames(links: Links): StudentName[] | undefined {
  const files = [links.test, ...links.helpers.values()].flatMap((code) => code ?? []);
  const specifiers = links.modules.flatMap((module) => module.specifiers);
  const imported = files.map((code) => importedNames(code, specifiers));
  const names = [
    ...imported.flatMap((own) => own.names),
    ...freeNames(links).map((name) => ({ local: name, exported: name })),
  ];
  const readsFiles = files.some(
    ({ facts }) =>
      facts.hasComputedImport || facts.imports.some(({ specifier }) => /^(node:)?fs\b/.test(specifier)),
  );
  return names.length > 0 || readsFiles || imported.some(({ isOpaque }) => isOpaque) ? names : undefined;
}
