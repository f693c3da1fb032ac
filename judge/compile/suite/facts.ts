// What a test file's syntax tree tells, before it runs.
import type { Program as Tree } from "oxc-parser";
import { specifierOf } from "../../analysis/imports.ts";
import { type NodePath, collectPaths, lookUp } from "../../analysis/scopes.ts";
import { DECLARATION_FILE, type SourceFile, languageOf } from "../../analysis/source-file.ts";
import { type Node, keyName, namesWithTypes, parse, visit } from "../../analysis/syntax.ts";
import type { Position } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";
import { isJsx } from "../jsx.ts";
import type { Rejection } from "../program.ts";
import { isTypeScriptRule, syntaxRejections } from "../syntax-errors.ts";
import { type Passages, chainOf, passagesIn, wordsOf } from "./assertions.ts";
import { changedBuiltIns } from "./changes.ts";
import { nameIn } from "./es-module.ts";
import { isCallee } from "./roles.ts";
import { isFree, originOf } from "./test-code.ts";
import { type TypeTests, typeTestsIn } from "./type-assertions.ts";

const NAMES_MODULE =
  /^(jest|vi|vitest)\.((do|un|doUn|dont|set)?mock|(require|import)(Actual|Mock)|createMockFromModule|unstable_mockModule)$|^require\.resolve$/i;
const REGISTERS_TEST = /^[fx]?(it|test|specify)$/;
const CODE_PATH = /^[\w./-]*\w\.([cm]?[jt]s|json)$/;

export interface TestImport extends Position {
  specifier: string;
  /** The names that the file takes from it. */
  names: string[];
  isRequired: boolean;
  /** It must be there: the file does not only mock it, try it, or take types from it. */
  isNeeded: boolean;
}

export interface TestFileFacts {
  /** Its syntax errors. With any, the other facts are not to be trusted. */
  rejections: Rejection[];
  imports: TestImport[];
  /** The names that it uses and does not declare. */
  free: string[];
  /** Those of them that an `expect` calls first. */
  outermost: string[];
  /** What it declares at its top level, or puts on the global object. */
  declares: string[];
  /** Every variable and property that it names. */
  words: string[];
  /** The texts in it that look like the path of a file with code. */
  paths: string[];
  hasComputedImport: boolean;
  hasJsx: boolean;
  /** The names of the built-ins that it may replace. */
  changes: string[];
  registersTests: boolean;
  /** Where it asks for a snapshot file. */
  snapshot?: Position;
  passages: Passages;
  /** Set if all that it asserts is about types. */
  types?: TypeTests;
}

function isTried(path: NodePath | undefined): boolean {
  return (
    path !== undefined &&
    (/^(Try|If)Statement$|^(Conditional|Logical)Expression$/.test(path.node.type) || isTried(path.parent))
  );
}

function importsIn(tree: Tree, sites: Map<Node, NodePath>, text: string): TestImport[] {
  const positionOf = positionsIn(text);
  const imports: TestImport[] = [];
  visit(tree, (node) => {
    const [first] =
      node.type === "CallExpression" && NAMES_MODULE.test(wordsOf(chainOf(node)).join("."))
        ? node.arguments
        : [];
    const mocked = first?.type === "Literal" && typeof first.value === "string" ? first.value : undefined;
    const specifier = mocked ?? specifierOf(node);
    if (specifier === undefined) return;
    const isType = node.type === "TSImportType" || ("importKind" in node && node.importKind === "type");
    const listed = node.type === "ImportDeclaration" ? node.specifiers : [];
    imports.push({
      specifier,
      names: listed.flatMap((own) => (own.type === "ImportSpecifier" ? nameIn(own.imported) : [])),
      isRequired: node.type === "CallExpression",
      isNeeded: mocked === undefined && !isType && !isTried(sites.get(node)),
      ...positionOf(node.start),
    });
  });
  for (const path of sites.values()) {
    const { node, parent } = path;
    const binding = node.type === "Identifier" ? lookUp(node.name, path) : undefined;
    const [specifier, name] = (binding && originOf(binding, path)) ?? [];
    const member =
      parent?.node.type === "MemberExpression" && parent.node.object === node
        ? keyName(parent.node)
        : undefined;
    const names = imports.find((own) => own.specifier === specifier)?.names;
    const taken = name ?? member;
    if (taken && names && !names.includes(taken)) names.push(taken);
  }
  return imports;
}

/** `f` in `expect(f(1)).toBe(2)` and in `expect(new f().size).toBe(0)`. */
function isOutermost({ parent }: NodePath): boolean {
  let call = parent!;
  while (call.parent && chainOf(call.parent.node).includes(call.node)) call = call.parent;
  const owner = call.parent?.node;
  return (
    owner?.type === "CallExpression" &&
    owner.arguments[0] === call.node &&
    /^(expect|assert)/.test(wordsOf(chainOf(owner))[0] ?? "")
  );
}

function globalsSetIn({ node }: NodePath): string[] {
  if (node.type !== "AssignmentExpression") return [];
  const words = wordsOf(chainOf(node.left));
  return words.length === 2 && /^(global|globalThis)$/.test(words[0]!) ? [words[1]!] : [];
}

function factsOf({ name, text = "" }: SourceFile): TestFileFacts {
  const { tree, errors, comments } = parse(name, text, DECLARATION_FILE.test(name));
  const sites = new Map<Node, NodePath>();
  collectPaths(tree, name, sites);
  const paths = [...sites.values()];
  const nodes = [...sites.keys()];
  const distinct = (names: string[]): string[] => [...new Set(names)];
  const free = paths.filter(isFree);
  const passages = passagesIn(tree, text);
  const snapshot = nodes.find((node) =>
    /^(toMatch|toThrowErrorMatching)(File)?Snapshot$/.test(keyName(node) ?? ""),
  );
  const registersTests = nodes.some(
    (node) =>
      node.type === "CallExpression" &&
      node.arguments.length > 1 &&
      REGISTERS_TEST.test(wordsOf(chainOf(node))[0] ?? ""),
  );
  const jsx = nodes.find(isJsx);
  const grave = errors.filter((error) => languageOf(name) === "javascript" || !isTypeScriptRule(error));
  return {
    rejections: syntaxRejections(grave, name, text),
    imports: [
      ...importsIn(tree, sites, text),
      ...(jsx
        ? [
            {
              specifier: "react",
              names: [],
              isRequired: true,
              isNeeded: true,
              ...positionsIn(text)(jsx.start),
            },
          ]
        : []),
    ],
    hasJsx: jsx !== undefined,
    free: distinct(free.map(({ node }) => nameIn(node))),
    outermost: distinct(
      free.filter((path) => isCallee(path) && isOutermost(path)).map(({ node }) => nameIn(node)),
    ),
    declares: distinct([...tree.body.flatMap(namesWithTypes), ...paths.flatMap(globalsSetIn)]),
    words: distinct(nodes.flatMap((node) => (node.type === "Identifier" ? node.name : []))),
    paths: distinct(
      nodes.flatMap((node) =>
        node.type === "Literal" && CODE_PATH.test(String(node.value)) ? String(node.value) : [],
      ),
    ),
    hasComputedImport: nodes.some(
      (node) =>
        (node.type === "ImportExpression" ||
          (node.type === "CallExpression" &&
            wordsOf(chainOf(node)).join() === "require" &&
            node.callee.type === "Identifier")) &&
        specifierOf(node) === undefined,
    ),
    changes: changedBuiltIns(nodes),
    registersTests,
    snapshot: snapshot && positionsIn(text)(snapshot.start),
    passages,
    types:
      languageOf(name) === "typescript"
        ? typeTestsIn(tree, text, comments(), passages, registersTests)
        : undefined,
  };
}

export function readTestFiles(files: SourceFile[]): TestFileFacts[] {
  return files.map(factsOf);
}
