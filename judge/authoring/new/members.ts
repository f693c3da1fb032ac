// What the examples show of the things that a student has to declare.
import { type Sighting, typeOf } from "./types.ts";

/** A function, a class, a method or a property. Its sightings are read only at the end, when all are known. */
export interface StarterMember {
  name: string;
  parameters: { name?: string; isNamed?: boolean; seen: Source[] }[];
  calls: number;
  results: Sighting[];
  members: Map<string, StarterMember>;
  isConstructed?: boolean;
  isAsync?: boolean;
  isStatic?: boolean;
  /** Some case calls it and ignores the result. */
  isUsedForEffect?: boolean;
}

/** Where a value comes from: a sighting, or whatever a member gives. */
export type Source = Sighting | StarterMember;

export const isMember = (source: Source | undefined): source is StarterMember =>
  typeof source === "object" && "calls" in source;

/** A plain function that gives an object makes one too, but a class is the simplest thing to start from. */
export const isClass = (member: StarterMember): boolean =>
  member.isConstructed ?? (member.members.size > 0 && member.calls > 0 && /^\p{Lu}/u.test(member.name));

export function typeOfSources(sources: Source[]): string {
  return typeOf(
    sources.flatMap((source) =>
      !isMember(source) ? [source] : isClass(source) ? [source.name] : source.results,
    ),
  );
}

export function memberOf(members: Map<string, StarterMember>, name: string): StarterMember {
  if (!members.has(name))
    members.set(name, { name, parameters: [], calls: 0, results: [], members: new Map() });
  return members.get(name)!;
}
