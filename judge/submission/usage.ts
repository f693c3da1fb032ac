import type { Place } from "../files/input-error.ts";
import { positionsIn } from "../files/positions.ts";
import { isExportObject } from "./outline.ts";
import type { Sources } from "./program.ts";
import { findRecursion } from "./recursion.ts";
import { type Site, collectSites, isReference, outsideName } from "./scopes.ts";
import { specifierOf } from "./imports.ts";
import { type Node, keyName, parse, unwrapped } from "./syntax.ts";

/** One use of something that `forbid` and `require` can name. */
export interface Use extends Required<Place> {
  subject: string;
  /** A doubtful use satisfies `require` and does not break `forbid`. */
  isCertain: boolean;
}

const MAX_USES_PER_SUBJECT = 5;
const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;

/** The methods and properties that the submission gives its own objects. */
function ownMembers(sites: Iterable<Site>): Set<string | undefined> {
  const members = new Set<string | undefined>();
  for (const { node, parent } of sites) {
    if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
      if (!isExportObject(node.left.object)) members.add(keyName(node.left));
    } else if ("key" in node && parent?.node.type !== "ObjectPattern") {
      if (!isExportObject(parent!.node, parent!.parent?.node)) members.add(keyName(node));
    } else if (node.type === "TSParameterProperty" && node.parameter.type === "Identifier") {
      members.add(node.parameter.name);
    }
  }
  return members;
}

function subjectsAt(
  site: Site,
  sites: Map<Node, Site>,
  own: Set<string | undefined>,
): (string | undefined)[] {
  const { node, parent } = site;
  if (LOOP.test(node.type)) return ["loops"];
  const isRead = node.type === "MemberExpression" || isReference(site);
  const outside = isRead ? outsideName(node, sites) : undefined;
  const isMember =
    node.type === "MemberExpression" || (node.type === "Property" && parent?.node.type === "ObjectPattern");
  let member = isMember ? keyName(node) : undefined;
  if (node.type === "MemberExpression") {
    const receiver = unwrapped(node.object);
    if (isExportObject(receiver)) return [];
    if (own.has(member) && !/^(ArrayExpression|Literal|TemplateLiteral)$/.test(receiver.type))
      member = undefined;
  } else if (own.has(member) || isOwnImport(parent?.parent?.node)) member = undefined;
  // A variable called `loops` is no loop.
  return [outside, outside?.split(".").at(-1), member].filter(
    (name) => name !== "loops" && name !== "recursion",
  );
}

function isOwnImport(declarator: Node | undefined): boolean {
  return (
    declarator?.type === "VariableDeclarator" &&
    !!declarator.init &&
    !!specifierOf(declarator.init)?.startsWith(".")
  );
}

/** Reads the syntax tree of every file, so comments, strings and types never count. */
export function usageOf({ files }: Sources): Use[] {
  const sites = new Map<Node, Site>();
  for (const { name, text = "" } of files) collectSites(parse(name, text).tree, name, sites);
  const positions = new Map(files.map(({ name, text = "" }) => [name, positionsIn(text)]));
  const uses = new Map<string, Use[]>();
  const add = (subject: string, { file, node }: Site, isCertain: boolean): void => {
    const earlier = uses.get(subject) ?? [];
    const position = positions.get(file)!(node.start);
    const isRepeat = earlier.some((use) => use.file === file && use.line === position.line && use.isCertain);
    if (isRepeat || earlier.filter((use) => use.isCertain === isCertain).length >= MAX_USES_PER_SUBJECT)
      return;
    uses.set(subject, [...earlier, { subject, file, ...position, isCertain }]);
  };

  const own = ownMembers(sites.values());
  for (const site of sites.values()) {
    for (const subject of subjectsAt(site, sites, own)) if (subject) add(subject, site, true);
  }
  for (const { site, isCertain } of findRecursion(sites)) add("recursion", site, isCertain);
  return [...uses.values()].flat();
}
