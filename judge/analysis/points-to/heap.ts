import type { Node } from "../syntax.ts";
import { type FlowCell, Flow } from "./flow.ts";

/** Stands for all objects that one place in the code makes, or for one sort of value from elsewhere. */
export interface HeapObject {
  kind: "object" | "instance" | "function" | "module" | "built-in" | "given" | "element" | "method";
  /** Of a function or a class, its code. Of a method, where it was read without being called. */
  node?: Node;
  /** The names that the submission gives it. */
  members: Set<string>;
}

export type HeapObjects = FlowCell<HeapObject>;

export const heapObject = (kind: HeapObject["kind"], node?: Node): HeapObject => ({
  kind,
  node,
  members: new Set(),
});

export const isOwn = ({ kind }: HeapObject): boolean => /^(object|instance|function|module)$/.test(kind);

/** What the properties and collections of a submission can hold. */
export class Heap {
  readonly flow = new Flow<HeapObject>();
  /** An array, a string, a Map or another object of JavaScript's own. */
  readonly builtIn = heapObject("built-in");
  /** An argument that the testplan may pass. */
  readonly given = heapObject("given");
  /** Something that came out of a collection. */
  readonly element = heapObject("element");
  /** Any of the submission's own modules or namespaces. */
  readonly module = heapObject("module");
  /** The contents of all collections together. */
  readonly stored = this.flow.cell(this.element);
  /** Everything of the submission's that has a member. */
  readonly owners = new Set<HeapObject>();

  field(owner: HeapObject, name: string): HeapObjects {
    return this.flow.cellOf(owner, `.${name}`, (cell) => {
      if (name === "prototype" && owner.kind === "function") cell.add(heapObject("instance"));
    });
  }

  store(values: HeapObjects): void {
    values.each((value) => (isOwn(value) || value.kind === "method") && this.stored.add(value));
  }

  define(owner: HeapObject, name: string, values: HeapObjects): void {
    this.owners.add(owner);
    owner.members.add(name);
    this.field(owner, name).takeFrom(values);
    if (owner.kind === "instance" || owner.kind === "object")
      this.flow.cellOf(this.owners, name).takeFrom(values);
  }

  write(owners: HeapObjects, name: string | undefined, values: HeapObjects): void {
    if (name === undefined) return this.store(values);
    owners.each((owner) => {
      if (isOwn(owner)) this.define(owner, name, values);
      else this.field(this.given, name).takeFrom(values);
    });
  }

  /** Without a name, it is an item or a key that is worked out at run time. */
  read(owners: HeapObjects, name: string | undefined): HeapObjects {
    if (name === undefined) return this.stored;
    const result = this.flow.cell().takeFrom(this.field(this.given, name));
    owners.each((owner) => {
      if (isOwn(owner)) result.takeFrom(this.field(owner, name));
      else if (owner !== this.builtIn)
        result
          .add(owner.kind === "method" ? this.element : owner)
          .takeFrom(this.flow.cellOf(this.owners, name));
      else if (name === "value") result.takeFrom(this.stored);
      else result.add(this.element);
    });
    return result;
  }

  instancesOf(types: HeapObjects): HeapObjects {
    const result = this.flow.cell();
    types.each((type) =>
      type.kind === "function" ? result.takeFrom(this.field(type, "prototype")) : result.add(type),
    );
    return result;
  }
}
