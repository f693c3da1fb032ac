/**
 * Types that the checker works out for a case that compares two. TypeScript's own identity tells
 * `A & B` from one object with the same members, so both sides are first written out member by member.
 * That stops at some depth and skips some places, so `same-parts.ts` has the last word on what is "alike".
 */
export const SAME_TYPE = `
type Identical<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Primitive = string | number | bigint | boolean | symbol | null | undefined | void;
type Members<T, Depth extends 0[]> = { [Key in keyof T]: Flat<T[Key], Depth> };
type Flat<T, Depth extends 0[]> = 0 extends 1 & T
  ? { $any: 0 }
  : Depth["length"] extends 8
    ? { $deeper: 0 }
    : T extends Primitive | Date | RegExp
      ? T
      : T extends Promise<infer Result>
        ? { $promise: Flat<Result, [0, ...Depth]> }
        : T extends ReadonlyMap<infer Key, infer Item>
          ? { $map: Flat<[Key, Item], [0, ...Depth]> }
          : T extends ReadonlySet<infer Item>
            ? { $set: Flat<Item, [0, ...Depth]> }
            : T extends (...given: infer Given) => infer Result
              ? { $call: Flat<[Given, Result], [0, ...Depth]>; $members: Members<T, [0, ...Depth]> }
              : T extends abstract new (...given: infer Given) => infer Made
                ? { $new: Flat<[Given, Made], [0, ...Depth]> }
                : T extends object
                  ? Members<T, [0, ...Depth]>
                  : T;
// Outside a tuple, a type that has an error in it would be identical to any other.
export type Same<A, B> = Identical<[A], [B]> extends true
  ? "identical"
  : [A, B] extends [B, A]
    ? Identical<[Flat<A, []>], [Flat<B, []>]> extends true ? "alike" : "other"
    : "other";
export type Shown<T> = T extends Primitive | Function | Date | RegExp | readonly unknown[] | Promise<unknown> | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown>
  ? T
  : [keyof T] extends [never] ? T : { [Key in keyof T]: T[Key] };
`;
