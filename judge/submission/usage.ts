import type { Place } from "../files/input-error.ts";
import { positionsIn } from "../files/positions.ts";
import { isExportObject } from "./outline.ts";
import { type Ownership, Receivers } from "./receivers.ts";
import { findRecursion } from "./recursion.ts";
import { type Site, collectSites, isReference, outsideName } from "./scopes.ts";
import { type Node, keyName, unwrapped } from "./syntax.ts";

/** One use of something that `forbid` and `require` can name. */
export interface Use extends Required<Place> {
  subject: string;
  /** A doubtful use satisfies `require` and does not break `forbid`. */
  isCertain: boolean;
  /** The only doubt is whether the testplan passes in an object of the student's that has this member. */
  isOnArgument?: true;
}

const MAX_USES_PER_SUBJECT = 5;
const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;

type Certainty = Pick<Use, "isCertain" | "isOnArgument">;

const CERTAIN: Certainty = { isCertain: true };
const CERTAINTIES: Record<Ownership, Certainty | undefined> = {
  "built-in": CERTAIN,
  given: { isCertain: false, isOnArgument: true },
  unclear: { isCertain: false },
  own: undefined,
};

function namesAt(
  site: Site,
  sites: Map<Node, Site>,
  receivers: Receivers,
): [string | undefined, Certainty | undefined][] {
  const { node, parent } = site;
  if (node.type === "MemberExpression" && isExportObject(unwrapped(node.object))) return [];
  const isRead = node.type === "MemberExpression" || isReference(site);
  const outside = isRead ? outsideName(node, sites) : undefined;
  if (outside !== undefined)
    return [
      [outside, CERTAIN],
      [outside.split(".").at(-1), CERTAIN],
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

/** Reads the syntax tree of every file, so comments, strings and types never count. */
export function usageOf(files: { name: string; text: string; tree: Node }[]): Use[] {
  const sites = new Map<Node, Site>();
  for (const { name, tree } of files) collectSites(tree, name, sites);
  const positions = new Map(files.map(({ name, text }) => [name, positionsIn(text)]));
  const uses = new Map<string, Use[]>();
  const add = (subject: string, { file, node }: Site, certainty: Certainty): void => {
    const earlier = uses.get(subject) ?? [];
    const position = positions.get(file)!(node.start);
    const alike = earlier.filter(
      ({ isCertain, isOnArgument }) =>
        isCertain === certainty.isCertain && isOnArgument === certainty.isOnArgument,
    );
    const isRepeat = alike.some((use) => use.file === file && use.line === position.line);
    if (isRepeat || alike.length >= MAX_USES_PER_SUBJECT) return;
    uses.set(subject, [...earlier, { subject, file, ...position, ...certainty }]);
  };

  const receivers = new Receivers(sites);
  for (const site of sites.values()) {
    if (LOOP.test(site.node.type)) add("loops", site, CERTAIN);
    for (const [name, certainty] of namesAt(site, sites, receivers)) {
      // A variable called `loops` is no loop.
      if (name && certainty && name !== "loops" && name !== "recursion") add(name, site, certainty);
    }
  }
  for (const { site, isCertain } of findRecursion(sites, receivers)) add("recursion", site, { isCertain });
  return [...uses.values()].flat();
}
