// What the language has in a browser, and not yet in the oldest Node that the judge runs on.
import type { PageWindow } from "./window.ts";

type Items = Iterable<unknown>;
type Visit = (item: unknown, index: number) => unknown;
type SetLike = Pick<Set<unknown>, "has" | "keys">;

function addMissing(owner: object, members: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(members))
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

function addSetMethods({ Set: PageSet }: PageWindow): void {
  const having = (items: Items, other: SetLike, isIn: boolean): unknown[] =>
    [...items].filter((item) => other.has(item) === isIn);
  const methods: Record<string, (own: Set<unknown>, other: SetLike) => unknown> = {
    union: (own, other) => new PageSet([...own, ...other.keys()]),
    intersection: (own, other) => new PageSet(having(own, other, true)),
    difference: (own, other) => new PageSet(having(own, other, false)),
    symmetricDifference: (own, other) =>
      new PageSet([...having(own, other, false), ...having(other.keys(), own, false)]),
    isSubsetOf: (own, other) => having(own, other, false).length === 0,
    isSupersetOf: (own, other) => having(other.keys(), own, false).length === 0,
    isDisjointFrom: (own, other) => having(own, other, true).length === 0,
  };
  for (const [name, method] of Object.entries(methods))
    addMissing(PageSet.prototype, {
      [name](this: Set<unknown>, other: SetLike): unknown {
        return method(this, other);
      },
    });
}

function* numbered(items: Items): Generator<[item: unknown, index: number]> {
  let index = 0;
  for (const item of items) yield [item, index++];
}

function firstWhere(items: Items, holds: Visit): [item: unknown] | undefined {
  for (const [item, index] of numbered(items)) if (holds(item, index)) return [item];
  return undefined;
}

const LAZY_HELPERS = {
  *map(this: Items, change: Visit): Items {
    for (const [item, index] of numbered(this)) yield change(item, index);
  },
  *filter(this: Items, holds: Visit): Items {
    for (const [item, index] of numbered(this)) if (holds(item, index)) yield item;
  },
  *flatMap(this: Items, change: Visit): Items {
    for (const [item, index] of numbered(this)) yield* change(item, index) as Items;
  },
  *drop(this: Items, count: number): Items {
    for (const [item, index] of numbered(this)) if (index >= count) yield item;
  },
  *take(this: Items, count: number): Items {
    for (const [item, index] of numbered(count >= 1 ? this : [])) {
      yield item;
      if (index + 2 > count) return;
    }
  },
};

function addIteratorHelpers(window: PageWindow): void {
  const prototype: object = Object.getPrototypeOf(Object.getPrototypeOf(new window.Array().values()));
  const inPage = (items: Items): object => {
    const iterator = items[Symbol.iterator]();
    const members = { next: () => iterator.next(), return: () => iterator.return?.() ?? { done: true } };
    return Object.setPrototypeOf(members, prototype);
  };
  for (const [name, helper] of Object.entries(LAZY_HELPERS))
    addMissing(prototype, {
      [name](this: Items, given: never): object {
        return inPage(Reflect.apply(helper, this, [given]));
      },
    });
  addMissing(prototype, {
    toArray(this: Items) {
      return window.Array.from(this);
    },
    reduce(this: Items, combine: Function, ...start: unknown[]) {
      const step = (sum: unknown, item: unknown, index: number): unknown => combine(sum, item, index);
      return Reflect.apply(window.Array.prototype.reduce, [...this], [step, ...start]);
    },
    forEach(this: Items, visit: Visit) {
      for (const [item, index] of numbered(this)) visit(item, index);
    },
    find(this: Items, holds: Visit) {
      return firstWhere(this, holds)?.[0];
    },
    some(this: Items, holds: Visit) {
      return firstWhere(this, holds) !== undefined;
    },
    every(this: Items, holds: Visit) {
      return firstWhere(this, (item, index) => !holds(item, index)) === undefined;
    },
  });
  addMissing(window, { Iterator: Object.assign(function Iterator() {}, { prototype, from: inPage }) });
}

export function addLanguageFeatures(window: PageWindow): void {
  const { Array: PageArray, Map: PageMap, Object: PageObject, Promise: PagePromise } = window;
  const groupBy = (items: Items, keyOf: Visit): Map<unknown, unknown[]> => {
    const groups = new PageMap<unknown, unknown[]>();
    for (const [item, index] of numbered(items)) {
      const key = keyOf(item, index);
      (groups.get(key) ?? groups.set(key, new PageArray()).get(key)!).push(item);
    }
    return groups;
  };
  const asKey = (key: unknown): PropertyKey => (typeof key === "symbol" ? key : String(key));
  addMissing(PageMap, { groupBy });
  addMissing(PageObject, {
    groupBy: (items: Items, keyOf: Visit) =>
      Object.setPrototypeOf(
        PageObject.fromEntries(groupBy(items, (item, index) => asKey(keyOf(item, index)))),
        null,
      ),
  });
  addMissing(PagePromise, {
    withResolvers() {
      const own = new PageObject();
      const promise = new PagePromise((resolve, reject) => Object.assign(own, { resolve, reject }));
      return Object.assign(own, { promise });
    },
    try: (work: Function, ...values: unknown[]) => new PagePromise((resolve) => resolve(work(...values))),
  });
  addMissing(PageArray, {
    async fromAsync(items: AsyncIterable<unknown> | ArrayLike<unknown>, change: Visit = (item) => item) {
      const all = new PageArray<unknown>();
      for await (const item of Symbol.asyncIterator in Object(items)
        ? (items as AsyncIterable<unknown>)
        : Array.from(items as ArrayLike<unknown>))
        all.push(await change(item, all.length));
      return all;
    },
  });
  addSetMethods(window);
  addIteratorHelpers(window);
}
