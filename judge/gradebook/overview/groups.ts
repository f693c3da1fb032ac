// Gathers the students who made the same mistake.
import { firstOfEach } from "../../collections.ts";
import { callKey, keyOf } from "./likeness.ts";
import type { MistakeDetails, Mistake } from "./mistakes.ts";

/** Keeps memory flat in a class where every wrong answer is new. Rare groups make way. */
const MAX_GROUPS = 2000;
/** A repair stands for a group if this share of its students needs it. */
const TYPICAL = 1 / 3;

export interface LinkedStudent {
  name: string;
  /** The address of their feedback, ready to stand in a link. */
  href: string;
}

export interface StudentInGroup extends Pick<Mistake, "status" | "code" | "name" | "cause" | "clue"> {
  student: LinkedStudent;
  /** Names their mistake. It stays the same when others come or go. */
  mistake: string;
}

/** Students who went wrong in the same way. Its evidence is true of each of them. */
export interface Group {
  /** No other group of the class has it. */
  id: string;
  members: StudentInGroup[];
  evidence: MistakeDetails;
}

interface Gathering {
  keys: string[];
  members: StudentInGroup[];
  evidence: MistakeDetails[];
  /** How many of the members have each. */
  overlaps: Map<string, number>;
  /** The members who may have another group's mistake too. */
  parts: [key: string, member: StudentInGroup][];
}

function isSameCall({ call: a }: MistakeDetails, { call: b }: MistakeDetails): boolean {
  return !!a && !!b && a.id === b.id && callKey(a.testCase) === callKey(b.testCase);
}

function shared(a: MistakeDetails, b: MistakeDetails): MistakeDetails {
  const ifSame = <Part>(ours: Part, theirs: Part): Part | undefined => (ours === theirs ? ours : undefined);
  const call = isSameCall(a, b) ? a.call : undefined;
  return {
    tab: ifSame(a.tab, b.tab),
    feedback: ifSame(a.feedback, b.feedback),
    line: ifSame(a.line, b.line),
    error: ifSame(a.error, b.error),
    call,
    answer: call && b.answer && call.answer === b.call!.answer ? a.answer : undefined,
  };
}

/** The cases that both fail, or without any what their first failures have in common. */
function sharedEvidence(ours: MistakeDetails[], theirs: MistakeDetails[]): MistakeDetails[] {
  const both: MistakeDetails[] = [];
  for (const a of ours) for (const b of theirs) if (isSameCall(a, b)) both.push(shared(a, b));
  return both.length > 0 ? both : [shared(ours[0]!, theirs[0]!)];
}

const bySize = (a: { members: unknown[] }, b: { members: unknown[] }): number =>
  b.members.length - a.members.length;

function typicalOverlaps({ overlaps, members }: Gathering): string[] {
  return [...overlaps].flatMap(([key, count]) => (count >= TYPICAL * members.length ? key : []));
}

export class Groups {
  private readonly gatherings = new Set<Gathering>();
  private readonly byKey = new Map<string, Gathering>();

  join(student: LinkedStudent, { likeness, evidence, status, code, name, cause, clue }: Mistake): void {
    const { keys, overlaps, parts } = likeness ?? { keys: [keyOf(student)], overlaps: [], parts: [] };
    const member = { student, mistake: keys[0]!, status, code, name, cause, clue };
    this.makeRoom();
    const fresh: Gathering = {
      keys: keys.filter((key) => !this.byKey.has(key)),
      members: [member],
      evidence,
      overlaps: new Map(overlaps.map((key) => [key, 1])),
      parts: parts.map((key) => [key, member]),
    };
    const alike = [...new Set(keys.flatMap((key) => this.byKey.get(key) ?? []))].sort(bySize);
    const largest = alike[0] ?? fresh;
    this.gatherings.add(largest);
    for (const other of [...alike, fresh]) {
      if (other !== largest) this.merge(other, largest);
      if (other !== alike[0]) for (const key of other.keys) this.byKey.set(key, largest);
    }
  }

  /**
   * Who has a group's mistake and more is added to it only now, and in one direction. Otherwise a student with
   * two mistakes would make one group of two.
   */
  largestFirst(): Group[] {
    const groups = new Map<Gathering, Pick<Gathering, "members" | "evidence">>();
    const homes = new Map<Gathering, Gathering[]>();
    const byOverlap = new Map<string, Gathering>();
    for (const own of [...this.gatherings].sort(
      (a, b) => bySize(a, b) || a.overlaps.size - b.overlaps.size,
    )) {
      const overlaps = typicalOverlaps(own);
      const links = firstOfEach(
        overlaps.filter((key) => byOverlap.has(key)),
        (key) => byOverlap.get(key),
      );
      homes.set(own, links.length > 0 ? links.map((key) => byOverlap.get(key)!) : [own]);
      if (links.length === 0) {
        groups.set(own, { members: [...own.members], evidence: own.evidence });
        for (const key of overlaps) byOverlap.set(key, own);
      }
      for (const key of links) {
        const host = groups.get(byOverlap.get(key)!)!;
        host.evidence = sharedEvidence(host.evidence, own.evidence);
        // In two groups, they have two mistakes.
        for (const member of own.members)
          host.members.push(links.length > 1 ? { ...member, mistake: keyOf(member.mistake, key) } : member);
      }
    }
    for (const { parts } of this.gatherings)
      for (const [key, { student, name }] of parts)
        for (const home of homes.get(this.byKey.get(key)!) ?? []) {
          const { members } = groups.get(home)!;
          // They gave the same answers as that group, and what they were told is about their other mistake.
          members.push({ student, name, status: members[0]!.status, code: members[0]!.code, mistake: key });
        }
    return [...groups]
      .map(([{ keys }, { members, evidence }]) => ({
        id: keyOf(keys[0]),
        members: firstOfEach(members, ({ student }) => student),
        evidence: evidence.find(({ answer }) => answer) ?? evidence[0]!,
      }))
      .sort(bySize);
  }

  private merge(from: Gathering, into: Gathering): void {
    this.gatherings.delete(from);
    into.evidence = sharedEvidence(into.evidence, from.evidence);
    for (const key of from.keys) into.keys.push(key);
    for (const member of from.members) into.members.push(member);
    for (const part of from.parts) into.parts.push(part);
    for (const [key, count] of from.overlaps) into.overlaps.set(key, (into.overlaps.get(key) ?? 0) + count);
  }

  private makeRoom(): void {
    if (this.gatherings.size < MAX_GROUPS) return;
    for (const rare of [...this.gatherings].sort(bySize).slice(MAX_GROUPS / 2)) {
      this.gatherings.delete(rare);
      for (const key of rare.keys) this.byKey.delete(key);
    }
  }
}
