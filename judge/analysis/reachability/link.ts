// Notes on each part which other parts its code leads to.
import { firstOfEach } from "../../collections.ts";
import { BUILT_IN_MEMBERS } from "../built-in-members.ts";
import { isExportObject } from "../outline.ts";
import type { Receivers } from "../receivers.ts";
import { type NodePath, isReference, outsideName } from "../scopes.ts";
import { type Node, boundNames, childNodes, firstPartOf, isClass, keyName, unwrapped } from "../syntax.ts";
import type { Division } from "./division.ts";
import { noteEffects } from "./effects.ts";
import { Modules } from "./modules.ts";
import { COMPUTED, type Mention, type Part, type PartId } from "./part.ts";

const NAMES_TYPE = /^TS(TypeReference|TypeQuery|InterfaceHeritage|ClassImplements)$/;
const ITERATES = /^(ForOfStatement|SpreadElement|YieldExpression)$/;

class Linker {
  readonly modules: Modules;
  private readonly memberNames = new Set<string | undefined>();
  private readonly accessors = new Set<string | undefined>();

  constructor(
    private readonly division: Division,
    private readonly receivers: Receivers,
  ) {
    this.modules = new Modules(division);
    for (const [id, { member }] of division.parts.entries()) {
      const root = division.roots[id];
      if (member) this.memberNames.add(member.name);
      if (root && "kind" in root && /^[gs]et$/.test(root.kind)) this.accessors.add(member?.name);
    }
  }

  /** A class that is used as a value is there to be constructed. */
  withConstructors(parts: PartId[]): PartId[] {
    return parts.flatMap((id) => [id, this.division.constructors.get(id) ?? []].flat());
  }

  link(node: Node): void {
    const { division } = this;
    const part = division.parts[division.placeOf(node).part]!;
    const site = division.sites.get(node);
    if (NAMES_TYPE.test(node.type) || node.type === "TSImportType") this.linkType(node, part);
    if (!site) return;
    const isMember = node.type === "MemberExpression";
    const isImport = /^(Call|Import)Expression$/.test(node.type);
    if (isMember || isImport || (isReference(site) && !this.isDeclared(node))) this.linkValue(node, part);
    if (isMember || (node.type === "Property" && site.parent!.node.type === "ObjectPattern")) {
      const mention = this.mentionAt(site);
      if (mention) part.mentions.push(mention);
    }
    if (node.type === "ThisExpression" && ITERATES.test(division.around(node)?.type ?? ""))
      part.mentions.push({ name: COMPUTED, ...this.askedOfThis(node), isCertain: true });
  }

  private isDeclared(node: Node): boolean {
    const { parent } = this.division.placeOf(node);
    return parent !== undefined && "id" in parent && parent.id === node;
  }

  private linkType(node: Node, part: Part): void {
    const { division, modules } = this;
    const name = node.type === "TSImportType" ? node : childNodes(node)[0]!;
    const first = firstPartOf(name);
    if (node.type !== "TSTypeQuery" && this.isLocalType(boundNames(first)[0], node)) return;
    for (const id of [name, first].flatMap((own) => modules.meaningOf(own).parts)) {
      // `typeof f` takes the type of a function, and never runs it.
      (division.functionOf(id) ? part.mayNeed : part.needs).push(id);
    }
  }

  /** A type parameter, or a type that a function declares for itself. */
  private isLocalType(name: string | undefined, at: Node): boolean {
    const { parent } = this.division.placeOf(at);
    if (!parent || parent.type === "Program") return false;
    const generics = "typeParameters" in parent ? (parent.typeParameters?.params ?? []) : [];
    const statements = parent.type === "BlockStatement" ? parent.body : [];
    return (
      generics.some((own) => own.name.name === name) ||
      statements.some(
        (own) => /^TS(Interface|TypeAlias)/.test(own.type) && "id" in own && boundNames(own.id)[0] === name,
      ) ||
      this.isLocalType(name, parent)
    );
  }

  private linkValue(node: Node, part: Part): void {
    const { division, modules } = this;
    const { parts, file } = modules.meaningOf(node);
    const around = division.around(node);
    if (!around || (parts.length === 0 && file === undefined)) return;
    const isOwner = around.type === "MemberExpression" && unwrapped(around.object) === node;
    if (isClass(around) && around.superClass && unwrapped(around.superClass) === node) {
      part.base = parts.find((id) => division.constructors.has(id)) ?? parts[0];
      const constructor = division.constructors.get(division.placeOf(around).part)!;
      division.parts[constructor]!.needs.push(...this.withConstructors(parts));
      part.needs.push(...parts);
      return;
    }
    // In `tools.sum`, the whole expression leads to its part.
    if (isOwner && file !== undefined && modules.meaningOf(around).parts.length > 0) return;
    const isTested = around.type === "BinaryExpression" && around.operator === "instanceof";
    part.needs.push(...(isOwner || isTested ? parts : this.withConstructors(parts)));
    if (isOwner && keyName(around) !== undefined) return;
    if (file !== undefined && around.type !== "VariableDeclarator" && around.type !== "AwaitExpression") {
      const all = modules.namesIn(file).flatMap((name) => modules.exported(file, name).parts);
      part.mayNeed.push(...this.withConstructors(all));
    }
    // `operations[name]` and `Object.values(operations)` lead to every function in the object.
    const callee = "callee" in around ? outsideName(around.callee, division.sites) : undefined;
    const objects = parts.filter((id) => !division.constructors.has(id) && !division.functionOf(id));
    if (objects.length > 0 && (isOwner || (callee && !/^(console\.|Object\.(keys|freeze)$)/.test(callee))))
      part.mentions.push({ on: objects, isCertain: true });
  }

  private askedOfThis(node: Node): Pick<Mention, "on" | "includesSubclasses"> {
    const { parts, constructors } = this.division;
    const { part } = this.division.placeOf(node);
    const owner = constructors.has(part) ? part : parts[part]!.member?.owner;
    return owner === undefined ? {} : { on: [owner], includesSubclasses: true };
  }

  private mentionAt(site: NodePath): Mention | undefined {
    const { division, receivers } = this;
    const { node } = site;
    const name = keyName(node);
    if (name === undefined) return { isCertain: false };
    if (!this.memberNames.has(name) || outsideName(node, division.sites)) return undefined;
    const receiver = node.type === "MemberExpression" ? unwrapped(node.object) : undefined;
    if (receiver && isExportObject(receiver)) return undefined;
    if (receiver?.type === "ThisExpression") return { name, ...this.askedOfThis(receiver), isCertain: true };
    if (receiver?.type === "Super") {
      const base = division.parts[this.askedOfThis(receiver).on?.[0] ?? -1]?.base;
      return base === undefined ? undefined : { name, on: [base], isCertain: true };
    }
    const ownership = BUILT_IN_MEMBERS.has(name) ? receivers.ownership(site) : "own";
    if (ownership === "built-in") return undefined;
    const members = receivers
      .ownMethods(site)
      ?.map((own) => division.parts[division.placeOf(own).part]!.member);
    if (members?.every((member) => member?.name === name))
      return { name, on: members.map((member) => member!.owner), isCertain: true };
    const around = division.around(node);
    const isCalled = around?.type === "CallExpression" && unwrapped(around.callee) === node;
    const isUsed = isCalled || members !== undefined || this.accessors.has(name) || !receiver;
    return { name, isCertain: ownership === "own" && isUsed };
  }
}

export function link(division: Division, receivers: Receivers): void {
  const linker = new Linker(division, receivers);
  const { modules } = linker;
  for (const node of division.positions.keys()) linker.link(node);
  noteEffects(division, modules);

  const { name: entry, tree } = division.files[0]!;
  const imported = division.sites.get(tree)!.bindings!.keys();
  for (const name of new Set([...modules.namesIn(entry), ...imported])) {
    const parts = [...modules.exported(entry, name).parts, ...modules.named(name, tree).parts];
    for (const id of linker.withConstructors([...new Set(parts)])) division.parts[id]!.names.push(name);
  }
  for (const part of division.parts) {
    part.needs = [...new Set(part.needs)];
    part.mayNeed = [...new Set(part.mayNeed)];
    part.writes = [...new Set(part.writes)];
    part.mentions = firstOfEach(part.mentions, (own) => JSON.stringify(own));
  }
}
