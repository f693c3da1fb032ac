// The second opinion on two types that `Same` finds alike. A conditional type sees only the last overload, and
// nothing of `this` or of a type parameter, so an `any` in those places gets past it.
import type { TypeResponse } from "typescript/proto";
import { TYPE_FLAGS, type TypeParts, type TypeReader, isTypeReference } from "./type-parts.ts";

type Pair = [TypeResponse, TypeResponse];

/** A type can grow without end. Past these bounds, the verdict of `Same` stands. */
const MAX_PAIRS = 3000;
const MAX_DEPTH = 100;
const MAX_REPEATS = 2;

const STRUCTURED = TYPE_FLAGS.object | TYPE_FLAGS.intersection;
const isAny = ({ flags }: TypeResponse): boolean => (flags & TYPE_FLAGS.any) !== 0;
/** It depends on a type parameter. */
const isOpen = ({ flags }: TypeResponse): boolean =>
  !(flags & (TYPE_FLAGS.plain | TYPE_FLAGS.union | STRUCTURED));

async function every<T>(items: Iterable<T>, test: (item: T) => Promise<boolean>): Promise<boolean> {
  for (const item of items) if (!(await test(item))) return false;
  return true;
}

/** Whether each item of either list has its like in the other, in any order. */
async function pairOff<T>(left: T[], right: T[], same: (a: T, b: T) => Promise<boolean>): Promise<boolean> {
  const paired = new Set<T>();
  async function hasLike(item: T, others: T[]): Promise<boolean> {
    const freeFirst = others.toSorted((a, b) => Number(paired.has(a)) - Number(paired.has(b)));
    for (const other of freeFirst) {
      if (!(await same(item, other))) continue;
      paired.add(other);
      return true;
    }
    return false;
  }
  return (
    (await every(left, (item) => hasLike(item, right))) &&
    every(right, async (item) => paired.has(item) || hasLike(item, left))
  );
}

/** `Box<T>` with a `map<U>(): Box<U>` makes a new type at each step. The checker numbers types as it makes them. */
function keepsGrowing([a, b]: Pair, outer: Pair[]): boolean {
  const repeats = outer.filter(
    ([c, d]) => a.symbol && c.symbol?.id === a.symbol.id && d.symbol?.id === b.symbol?.id && c.id < a.id,
  );
  return repeats.length >= MAX_REPEATS;
}

export function haveSameParts(
  given: TypeResponse,
  wanted: TypeResponse,
  reader: TypeReader,
): Promise<boolean> {
  const verdicts = new Map<string, boolean>();

  async function same(a: TypeResponse, b: TypeResponse, outer: Pair[]): Promise<boolean> {
    if (a.id === b.id) return true;
    if (isAny(a) || isAny(b)) return isAny(a) && isAny(b);
    const flags = a.flags | b.flags;
    if (flags & TYPE_FLAGS.plain && !(flags & TYPE_FLAGS.union))
      return isOpen(a) || isOpen(b) || (a.flags === b.flags && a.value === b.value);
    const key = `${a.id} ${b.id}`;
    if (!verdicts.has(key) && verdicts.size < MAX_PAIRS && outer.length < MAX_DEPTH) {
      // A type that holds itself is taken to be the same there.
      verdicts.set(key, true);
      verdicts.set(key, await sameInside([a, b], outer));
    }
    return verdicts.get(key) ?? true;
  }

  async function sameInside([a, b]: Pair, outer: Pair[]): Promise<boolean> {
    const inner = (c: TypeResponse, d: TypeResponse): Promise<boolean> => same(c, d, [...outer, [a, b]]);
    const inOrder = async (left: TypeResponse[], right: TypeResponse[]): Promise<boolean> =>
      left.length === right.length && every(left.entries(), ([index, type]) => inner(type, right[index]!));
    // Leaving out `this` says as much as `this: any`.
    const sameRoles = (left: TypeParts, right: TypeParts): Promise<boolean> =>
      every(new Set([...left.keys(), ...right.keys()]), async (role) => {
        const [c, d] = [left.get(role), right.get(role)];
        return c && d ? inner(c, d) : role === "this" || !isAny((c ?? d)!);
      });

    if ((a.flags | b.flags) & TYPE_FLAGS.union) {
      const [left, right] = [await reader.alternatives(a), await reader.alternatives(b)];
      const leftIds = new Set(left.map(({ id }) => id));
      const sharedIds = new Set(right.map(({ id }) => id).filter((id) => leftIds.has(id)));
      const isOwn = ({ id }: TypeResponse): boolean => !sharedIds.has(id);
      return (await pairOff(left.filter(isOwn), right.filter(isOwn), inner)) || pairOff(left, right, inner);
    }
    const isOneGeneric = a.target === b.target || (a.isTupleType && b.isTupleType);
    if (isOneGeneric && isTypeReference(a) && isTypeReference(b))
      return inOrder(await reader.typeArguments(a), await reader.typeArguments(b));
    if (keepsGrowing([a, b], outer)) return true;
    const [ofA, ofB] = [await reader.operands(a), await reader.operands(b)];
    if (ofA.length === ofB.length && !(await inOrder(ofA, ofB))) return false;
    if (isOpen(a) || isOpen(b)) return true;

    const [left, right] = [await reader.structure(a), await reader.structure(b)];
    return (
      left.members.size === right.members.size &&
      [...left.members.keys()].every((role) => right.members.has(role)) &&
      (await sameRoles(left.members, right.members)) &&
      every(left.overloads.entries(), ([kind, own]) => pairOff(own, right.overloads[kind]!, sameRoles))
    );
  }

  return same(given, wanted, []);
}
