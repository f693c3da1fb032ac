// What an object's prototypes say about it, read without running a getter or a proxy's trap.
import { types } from "node:util";
import { descriptorOf, isObject } from "../../sandbox/child/host.ts";
import { PRIVATE_FIELDS_READER } from "../../value/names.ts";

export const MAX_NAME_LENGTH = 200;
/** The fields of these are Node's and React's own business. */
const MACHINERY = /^(EventEmitter|Timeout|Immediate|FiberNode|ReactDOMRoot|SyntheticBaseEvent)$/;

export interface ClassFacts {
  name: string;
  /** Its `Symbol.toStringTag`. */
  tag?: string;
  isMachinery: boolean;
  /** It is a class with marked code, or extends one. */
  isStudents: boolean;
  hasProxy: boolean;
}

const PLAIN: ClassFacts = { name: "Object", isMachinery: false, isStudents: false, hasProxy: false };
const { toString: sourceOf } = Function.prototype;
const known = new WeakMap<object, ClassFacts>();

function ownValue(object: unknown, key: PropertyKey): unknown {
  return isObject(object) && !types.isProxy(object) ? descriptorOf(object, key)?.value : undefined;
}

export function ownText(object: unknown, key: PropertyKey, length = MAX_NAME_LENGTH): string | undefined {
  const text = ownValue(object, key);
  return typeof text === "string" ? text.slice(0, length) : undefined;
}

function factsOf(prototype: object): ClassFacts {
  if (types.isProxy(prototype)) return { ...PLAIN, hasProxy: true };
  const [type, parent] = [ownValue(prototype, "constructor"), classOf(prototype)];
  const name = ownText(type, "name") || parent.name;
  const isMarked =
    typeof type === "function" &&
    (sourceOf.call(type).includes("$$trace") || ownValue(type, PRIVATE_FIELDS_READER) !== undefined);
  return {
    name,
    tag: ownText(prototype, Symbol.toStringTag) ?? parent.tag,
    isMachinery: parent.isMachinery || MACHINERY.test(name),
    isStudents: parent.isStudents || isMarked,
    hasProxy: parent.hasProxy || types.isProxy(type),
  };
}

export function classOf(value: object): ClassFacts {
  const prototype: object | null = Object.getPrototypeOf(value);
  if (!prototype) return PLAIN;
  if (!known.has(prototype)) known.set(prototype, factsOf(prototype));
  return known.get(prototype)!;
}
