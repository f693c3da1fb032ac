// Which parts of a submission a tab's cases reach: those that they surely can, and those that they perhaps can.
import { addTo } from "../../collections.ts";
import {
  type Asked,
  BUILT_INS,
  COMPUTED,
  CONSTRUCTOR,
  type Mention,
  type Part,
  type PartId,
} from "./part.ts";

/** JavaScript calls these by itself. */
const IMPLICIT = [COMPUTED, "toString", "valueOf", "toJSON", "then", "next", "return"];

/** Past these sizes a hierarchy of classes counts as doubt, which keeps the work in step with the code. */
const MAX_ANCESTORS = 20;
const MAX_RECEIVERS = 100;

interface Reached {
  surely: Set<PartId>;
  perhaps: Set<PartId>;
}

export class PartGraph {
  private readonly named: (name: string) => PartId[];
  private readonly membersOf: (owner: PartId) => PartId[];
  private readonly memberOf: (ownerAndName: string) => PartId[];
  private readonly membersCalled: (name: string | undefined) => PartId[];
  private readonly subclassesOf: (base: PartId) => PartId[];
  private readonly writersOf: (variable: PartId) => PartId[];
  private readonly usersOf: (part: PartId) => PartId[];

  constructor(private readonly parts: Part[]) {
    const by = <Key>(keysOf: (part: Part) => Key[]): ((key: Key) => PartId[]) => {
      const index = new Map<Key, PartId[]>();
      for (const [id, part] of parts.entries()) for (const key of keysOf(part)) addTo(index, key, id);
      return (key) => index.get(key) ?? [];
    };
    this.named = by(({ names }) => names);
    this.membersOf = by(({ member }) => (member && member.name !== CONSTRUCTOR ? [member.owner] : []));
    this.memberOf = by(({ member }) => (member ? [`${member.owner} ${member.name}`] : []));
    this.membersCalled = by(({ member }) =>
      member && member.name !== CONSTRUCTOR ? [member.name, undefined] : [],
    );
    this.subclassesOf = by(({ base }) => (base === undefined ? [] : [base]));
    this.writersOf = by(({ writes }) => writes);
    this.usersOf = by(({ needs }) => needs);
  }

  reachedBy({ variables, members }: Asked): Reached {
    const named = new Set(variables.flatMap(this.named));
    const asked = members.map((name): Mention => ({ name, isCertain: true }));
    const implicit = IMPLICIT.map((name): Mention => ({ name, isCertain: false }));
    const perhaps = this.closure(named, [...asked, ...implicit], false, (own) => this.possibleMembers(own));
    const surely = this.closure(named, asked, true, (own) =>
      own.isCertain ? this.sureMembers(own, named, perhaps, asked.includes(own)) : [],
    );
    return { surely, perhaps };
  }

  /** A class and those that it extends, nearest first. */
  private lineage(owner: PartId): PartId[] {
    const line = new Set([owner]);
    for (const own of line) if (line.size <= MAX_ANCESTORS) line.add(this.parts[own]!.base ?? own);
    return [...line];
  }

  /** The classes and objects that may be asked. Undefined when there are too many. */
  private receiversOf({ name, on, includesSubclasses }: Mention): PartId[] | undefined {
    const receivers = new Set(on ?? this.membersCalled(name).map((id) => this.parts[id]!.member!.owner));
    for (const own of receivers) {
      const subclasses = includesSubclasses || !on ? this.subclassesOf(own) : [];
      if (receivers.size + subclasses.length > MAX_RECEIVERS) return undefined;
      for (const subclass of subclasses) receivers.add(subclass);
    }
    return [...receivers];
  }

  /** The member that an object has under a name, be it inherited. A getter and its setter are two parts. */
  private lookUp(receiver: PartId, name: string | undefined): PartId[] {
    const inEach = this.lineage(receiver).map((owner) =>
      name === undefined ? this.membersOf(owner) : this.memberOf(`${owner} ${name}`),
    );
    return inEach.find((found) => found.length > 0) ?? [];
  }

  private possibleMembers(mention: Mention): PartId[] {
    const receivers = mention.on && this.receiversOf(mention);
    return receivers?.flatMap((own) => this.lookUp(own, mention.name)) ?? this.membersCalled(mention.name);
  }

  /** Where the name fits methods of several classes, it means those of the classes that the cases name. */
  private sureMembers(
    mention: Mention,
    named: Set<PartId>,
    perhaps: Set<PartId>,
    isInCase: boolean,
  ): PartId[] {
    const all = (this.receiversOf(mention) ?? []).filter((id) => perhaps.has(id));
    const extended = new Set(all.flatMap((id) => this.lineage(id).slice(1)));
    const receivers = all.filter((id) => named.has(id) || !extended.has(id));
    const membersOf = (owners: PartId[]): PartId[] => owners.flatMap((id) => this.lookUp(id, mention.name));
    const members = membersOf(receivers);
    if (mention.on || new Set(members.map((id) => this.parts[id]!.member!.owner)).size === 1) return members;
    const meant = receivers.filter((id) => named.has(id));
    return isInCase || meant.length === receivers.length ? membersOf(meant) : [];
  }

  /** All parts that the code leads to from `start` and from these mentions. */
  private closure(
    start: Set<PartId>,
    mentions: Mention[],
    isSure: boolean,
    membersFor: (mention: Mention) => PartId[],
  ): Set<PartId> {
    const reached = new Set([BUILT_INS, ...start]);
    const heard = new Set<string>();
    // Many mentions lead to the very same list, and going through it each time would take quadratic time.
    const listsTaken = new Set<PartId[]>();
    /** A method is reached once it is asked for and its class is reached, in either order. */
    const wanted = new Set<PartId>();
    const hear = (mention: Mention): void => {
      const key = JSON.stringify(mention);
      if (heard.has(key)) return;
      heard.add(key);
      const members = membersFor(mention);
      if (listsTaken.has(members)) return;
      listsTaken.add(members);
      for (const id of members) {
        wanted.add(id);
        if (reached.has(this.parts[id]!.member!.owner)) reached.add(id);
      }
    };
    const follow = (id: PartId): void => {
      const { needs, mayNeed, mentions: own } = this.parts[id]!;
      const members = this.membersOf(id).filter((member) => wanted.has(member));
      for (const next of [...needs, ...(isSure ? [] : mayNeed), ...members]) reached.add(next);
      own.forEach(hear);
    };
    mentions.forEach(hear);
    for (const id of reached) follow(id);

    // Code at the top of a file is reached if it fills a variable that is reached. Calling a function that the
    // cases call too does not count as filling: there, the student is only trying that function out.
    const passed = new Set(reached);
    const followed = new Set(reached);
    for (const id of reached) {
      if (!followed.has(id)) follow(id);
      for (const filler of this.fillersOf(id, passed, isSure)) reached.add(filler);
    }
    return reached;
  }

  /** The code at the top of a file that changes a variable, itself or through functions that are not in `passed`. */
  private fillersOf(variable: PartId, passed: Set<PartId>, isSure: boolean): PartId[] {
    const runsOnLoad = (id: PartId): boolean => this.parts[id]!.starts !== undefined;
    const fillers = this.writersOf(variable).filter(runsOnLoad);
    const writers = this.writersOf(variable).filter((id) => !runsOnLoad(id));
    for (const writer of writers) {
      if (passed.has(writer)) continue;
      passed.add(writer);
      for (const user of this.usersOf(writer)) {
        if (!runsOnLoad(user)) writers.push(user);
        else if (!isSure || this.parts[user]!.starts!.includes(writer)) fillers.push(user);
      }
    }
    return fillers;
  }
}
