/** A part's index in the list of all parts. */
export type PartId = number;

/** Code that asks some object for a member. */
export interface Mention {
  /** Missing when it is worked out at run time, so that it may be any member. */
  name?: string;
  /** The classes or objects that it is asked of, where the code shows that. */
  on?: PartId[];
  /** It is asked of `this`, which may be of a subclass. */
  includesSubclasses?: boolean;
  isCertain: boolean;
}

/**
 * A piece of a submission that a case reaches or does not: a function, a method, a variable, a type, a
 * statement at the top of a file, or what is left of a class or an object without its methods.
 */
export interface Part {
  /** The parts that it calls or names. */
  needs: PartId[];
  mayNeed: PartId[];
  mentions: Mention[];
  /** The variables that it changes. */
  writes: PartId[];
  /** The names by which a case gets at it. */
  names: string[];
  /** Of a method: its class or object, and its name there. */
  member?: { owner: PartId; name: string };
  /** Of a class: the one that it extends. */
  base?: PartId;
  /** Of code that runs while its file loads: what it calls for the effect alone, as in `fillTable();`. */
  starts?: PartId[];
}

/** What a tab's cases name. */
export interface Asked {
  variables: string[];
  members: string[];
}

/** The part that every case reaches. It owns what the code adds to JavaScript's objects, as `Array.prototype.sum`. */
export const BUILT_INS: PartId = 0;
export const CONSTRUCTOR = "constructor";
/** Stands for every member with a computed key, such as `[Symbol.iterator]`. */
export const COMPUTED = "[]";
