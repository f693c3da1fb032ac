/** `faro_shuffle` becomes `faroShuffle`. Constants such as `MAX_SIZE` and outer underscores stay. */
export function camelCase(name: string): string {
  if (name.length > 1 && name === name.toUpperCase()) return name;
  return name.replace(/(?<=[^_])_+([^_])/gu, (_, letter: string) => letter.toUpperCase());
}

/** The names under which a submission may declare what a testplan calls `name`. */
export function spellings(name: string): string[] {
  return [...new Set([name, camelCase(name)])];
}

/** How many letters must be added, dropped, changed or swapped with a neighbour to make one text of the other. */
export function editDistance(a: string, b: string): number {
  let beforePrevious: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = previous[j - 1]! + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(
        previous[j]! + 1,
        row[j - 1]! + 1,
        replaced,
        swapped ? beforePrevious[j - 2]! + 1 : Infinity,
      );
    }
    [beforePrevious, previous] = [previous, row];
  }
  return previous[b.length]!;
}

/** The candidate that `name` most looks like, if it is within `slack` edits per character. */
export function nearestName(name: string, candidates: readonly string[], slack = 1 / 3): string | undefined {
  const bare = (text: string): string => text.slice(0, 100).toLowerCase().replace(/[_-]/g, "");
  let nearest: string | undefined;
  let least = Math.floor(bare(name).length * slack) + 1;
  for (const candidate of candidates) {
    const distance = editDistance(bare(name), bare(candidate));
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest;
}

/**
 * Puts named arguments where the first parameter list that has all of their names wants them,
 * with gaps for skipped defaults. Without such a list they follow in written order.
 */
export function placeArguments<T>(
  positional: T[],
  named: [string, T][],
  parameterLists: string[][],
): (T | undefined)[] {
  for (const parameters of named.length > 0 ? parameterLists : []) {
    const places = named.map(([name]) => parameters.findIndex((own) => spellings(name).includes(own)));
    if (places.some((place) => place < positional.length)) continue;
    const placed: (T | undefined)[] = [...positional];
    places.forEach((place, index) => (placed[place] = named[index]![1]));
    return Array.from(placed);
  }
  return [...positional, ...named.map(([, value]) => value)];
}

/** What a submission's source says about its names; enough to call them and to show the call. */
export interface Outline {
  /** Names at the top level of the entry, and what it exports. */
  declared: string[];
  /** Classes, and functions that use `this`. */
  constructors: string[];
  /** Methods and properties, of any object. */
  members: string[];
  /** By function, class or method name; a method also as `Class.method`. */
  parameters: [name: string, parameters: string[]][];
  /** For each class that has any, also by inheritance, the fields that are `private` or `protected`. */
  privateFields: [name: string, fields: string[]][];
  superclasses: [name: string, superclass: string][];
}

export const EMPTY_OUTLINE: Outline = {
  declared: [],
  constructors: [],
  members: [],
  parameters: [],
  privateFields: [],
  superclasses: [],
};

export function parameterLists(outline: Outline, names: string[]): string[][] {
  return names.flatMap((name) => outline.parameters.filter(([own]) => own === name).map(([, list]) => list));
}

/** The static method that gives an instance's `#private` fields, as pairs. No code has such a name of its own. */
export const PRIVATE_FIELDS_READER = "\0privateFields";
