// The names that JavaScript and Node have, on any version that is supported.
import { isBuiltin } from "node:module";
import { BUILT_IN_MEMBERS } from "../analysis/built-in-members.ts";
import { PROMPT_PACKAGES } from "../value/provided.ts";
import table from "./built-in-names.json" with { type: "json" };

/** What a script or the sandbox adds, and what beginners bring along from a browser. */
const OTHER_GLOBALS = "arguments exports module require prompt alert confirm document window";
const PROMPT_MEMBERS =
  "question questionInt questionFloat questionEMail questionPath keyIn keyInYN keyInYNStrict keyInPause keyInSelect";

const holds = (list: string, name: string): boolean => ` ${list} `.includes(` ${name} `);
const listOf = (owner: string): string | undefined =>
  Object.hasOwn(table.owners, owner) ? table.owners[owner as keyof typeof table.owners] : undefined;

const isLanguageName = (name: string): boolean => holds(table.language, name);

/** Leaves out `eval` and `globalThis`, through which a case can reach the submission's own names. */
export function isGlobalValue(name: string): boolean {
  if (name === "prompt") return true;
  const isListed = holds(table.globals, name) || holds(table.nodeTypes, name);
  return Object.hasOwn(globalThis, name) && isListed && !/^(eval|global)$/.test(name);
}

export function isGlobalType(name: string): boolean {
  return /^\p{Lu}/u.test(name) && (isLanguageName(name) || holds(table.nodeTypes, name));
}

/** One that Node adds to JavaScript, such as `Event`, `File` or `Request`. */
export function isNodeClass(name: string): boolean {
  return /^\p{Lu}/u.test(name) && !isLanguageName(name);
}

/** Whether a dotted name can begin with this. */
export function isKnownOwner(name: string): boolean {
  return (
    holds(table.globals, name) ||
    holds(OTHER_GLOBALS, name) ||
    listOf(name) !== undefined ||
    PROMPT_PACKAGES.includes(name) ||
    isBuiltin(name) ||
    (name !== "undefined" && Object.hasOwn(globalThis, name))
  );
}

/** A function, a method or a property of anything. */
export function isKnownName(name: string): boolean {
  return (
    BUILT_IN_MEMBERS.has(name) ||
    holds(table.names, name) ||
    holds(PROMPT_MEMBERS, name) ||
    isKnownOwner(name)
  );
}

export function isKnownMember(owner: string, name: string): boolean {
  const list = listOf(owner);
  if (list !== undefined && holds(list, name)) return true;
  // The declarations leave out what is inherited or undocumented.
  const real: unknown =
    Reflect.get(globalThis, owner) ?? (isBuiltin(owner) ? process.getBuiltinModule(owner) : {});
  return name in Object(real) || (!list && isKnownName(name));
}

export function membersOf(owner: string): string[] {
  return listOf(owner)?.split(" ") ?? [];
}

export function knownOwners(): string[] {
  return [...table.globals.split(" "), ...Object.keys(table.owners)];
}

/** Those that a teacher is likeliest to mean come first. */
export function commonNames(): string[] {
  const statics = ["Math", "Object", "Array", "Number", "JSON", "Promise", "Iterator"].flatMap(membersOf);
  return [...BUILT_IN_MEMBERS, ...statics, ...knownOwners(), ...membersOf("fs"), "prompt"];
}
