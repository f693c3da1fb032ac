import type { Place } from "../files/input-error.ts";
import { positionsIn } from "../files/positions.ts";
import { BUILT_IN_MEMBERS } from "./built-in-members.ts";
import { constructAt, isConstruct } from "./constructs.ts";
import { finderAmong, resolveImport, specifierOf } from "./imports.ts";
import { isExportObject } from "./outline.ts";
import { Division } from "./reachability/division.ts";
import { link } from "./reachability/link.ts";
import type { Part } from "./reachability/part.ts";
import { type Ownership, Receivers } from "./receivers.ts";
import { findRecursion } from "./recursion.ts";
import { type NodePath, collectPaths, isReference, lookUp, outsideName } from "./scopes.ts";
import { type Node, boundNames, keyName, unwrapped, visit } from "./syntax.ts";

/** A place with something that `forbid` and `require` can name. */
export interface Occurrence extends Required<Place> {
  subject: string;
  /** A doubtful one satisfies `require` and does not break `forbid`. */
  isCertain: boolean;
  /** The only doubt is whether the testplan passes in an object of the student's that has this member. */
  isOnArgument?: true;
}

/** What one part of the code uses: other parts, and things that a rule can name. */
export interface PartUsage extends Part {
  occurrences: Occurrence[];
}

export const MAX_PLACES_PER_SUBJECT = 5;

type Certainty = Pick<Occurrence, "isCertain" | "isOnArgument">;

const CERTAIN: Certainty = { isCertain: true };
const CERTAINTIES: Record<Ownership, Certainty | undefined> = {
  "built-in": CERTAIN,
  given: { isCertain: false, isOnArgument: true },
  unclear: { isCertain: false },
  own: undefined,
};

function isDefaultImport(site: NodePath): boolean {
  const binding = site.node.type === "Identifier" ? lookUp(site.node.name, site) : undefined;
  return binding?.origin?.type === "ImportDeclaration" && binding.keys.length === 0;
}

function namesAt(
  site: NodePath,
  sites: Map<Node, NodePath>,
  receivers: Receivers,
): [string | undefined, Certainty | undefined][] {
  const { node, parent } = site;
  if (node.type === "MemberExpression" && isExportObject(unwrapped(node.object))) return [];
  if (node.type === "ExportSpecifier" && outsideName(parent!.node, sites))
    return [[boundNames(node.local)[0], CERTAIN]];
  const isRead = node.type === "MemberExpression" || isReference(site);
  const outside = isRead ? outsideName(node, sites) : undefined;
  // A teacher's `map.ts` is not the method `map`.
  if (outside !== undefined && BUILT_IN_MEMBERS.has(outside)) return [[outside, { isCertain: false }]];
  if (outside !== undefined)
    return [
      [outside, CERTAIN],
      [outside.split(".").at(-1), CERTAIN],
      // A default export has no other name than the one that the student gives it.
      [isDefaultImport(site) ? boundNames(node)[0] : undefined, { isCertain: false }],
    ];
  const isMember =
    node.type === "MemberExpression" || (node.type === "Property" && parent?.node.type === "ObjectPattern");
  if (!isMember) return [];
  const declarator = parent?.parent?.node;
  const isFromOutside =
    node.type === "Property" &&
    declarator?.type === "VariableDeclarator" &&
    declarator.init &&
    outsideName(declarator.init, sites);
  return [[keyName(node), isFromOutside ? CERTAIN : CERTAINTIES[receivers.ownership(site)]]];
}

/** Reads the syntax tree of each of the student's files, so comments and strings never count. The entry is first. */
export function usageOf(files: { name: string; text: string; tree: Node }[]): PartUsage[] {
  const sites = new Map<Node, NodePath>();
  for (const { name, tree } of files) collectPaths(tree, name, sites);
  const find = finderAmong(files.map(({ name }) => name));
  const importedBy = (node: Node, file: string): string | undefined => {
    const specifier = specifierOf(node);
    const target = specifier?.startsWith(".") ? resolveImport(specifier, file, find) : undefined;
    return typeof target === "string" ? target : undefined;
  };
  for (const site of sites.values())
    if (specifierOf(site.node)?.startsWith(".")) site.importsTeachersFile = !importedBy(site.node, site.file);

  const receivers = new Receivers(sites);
  const division = new Division(files, sites, importedBy);
  link(division, receivers);
  const uses = division.parts.map((part): PartUsage => ({ ...part, occurrences: [] }));
  const positions = new Map(files.map(({ name, text }) => [name, positionsIn(text)]));
  const lines = new Map<string, number[]>();
  const add = (subject: string, node: Node, certainty: Certainty, offset = node.start): void => {
    const { part, file } = division.placeOf(node);
    const position = positions.get(file)!(offset);
    const key = [part, certainty.isCertain, certainty.isOnArgument, subject].join();
    const earlier = lines.get(key) ?? [];
    if (earlier.includes(position.line) || earlier.length >= MAX_PLACES_PER_SUBJECT) return;
    lines.set(key, [...earlier, position.line]);
    uses[part]!.occurrences.push({ subject, file, ...position, ...certainty });
  };

  for (const { tree } of files) {
    visit(tree, (node) => {
      // These wait without an `await` expression, and one of them is a loop too.
      if (
        (node.type === "ForOfStatement" && node.await) ||
        (node.type === "VariableDeclaration" && node.kind === "await using")
      )
        add("await", node.type === "ForOfStatement" ? node : node.declarations[0]!, CERTAIN, node.start);
      const [construct, offset] = constructAt(node, sites.has(node)) ?? [];
      if (!construct) return;
      // Each variable of one `var` may be a part of its own.
      const holders = node.type === "VariableDeclaration" ? node.declarations : [node];
      for (const holder of holders) add(construct, holder, CERTAIN, offset);
    });
  }
  for (const site of sites.values()) {
    for (const [name, certainty] of namesAt(site, sites, receivers)) {
      // A property called `any` is no type, and one called `loops` is no loop.
      if (name && certainty && !isConstruct(name)) add(name, site.node, certainty);
    }
  }
  for (const { site, isCertain } of findRecursion(sites, receivers))
    add("recursion", site.node, { isCertain });
  return uses;
}
