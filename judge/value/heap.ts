// Values at one moment of a run, with the identity of each object, so that two names for one object show.
import { SHOWN_LENGTH, show } from "./show.ts";
import { type DictEntry, type Value, string } from "./value.ts";

/** The text of a value that has no parts to show, or the `id` of an object. */
export type Slot = string | number;

export interface ObjectSnapshot {
  /** The same at every moment. */
  id: number;
  kind: "list" | "set" | "map" | "object";
  /** Its class, unless that is the plain one of its kind. */
  name?: string;
  /** One for each item: a map's keys, or the names of an object's fields. */
  keys?: Slot[];
  items: Slot[];
  /** It has more items than these. */
  isCut?: boolean;
}

export type HeapSnapshot = ReadonlyMap<number, ObjectSnapshot>;

/** Stands for what was too much to record. */
export const LEFT_OUT = "…";

const opaque = (label: string): Value => ({ kind: "other", label });

/** As the feedback shows a value. */
export function showSlot(root: Slot, heap: HeapSnapshot): string {
  const ancestors = new Set<number>();
  // An object can be reached along very many paths, and each part takes at least a character.
  let partsLeft = SHOWN_LENGTH;

  function containerOf({ kind, name, keys = [], items, isCut }: ObjectSnapshot): Value {
    if (kind === "list" || kind === "set") {
      const value = { kind, items: [...items, ...(isCut ? [LEFT_OUT] : [])].map(valueOf) };
      return kind === "list" && name ? opaque(`${name} ${show(value)}`) : value;
    }
    const keyOf = (key: Slot = ""): Value => (kind === "map" ? valueOf(key) : string(String(key)));
    const entries = items.map((item, index): DictEntry => [keyOf(keys[index]), valueOf(item)]);
    if (isCut) entries.push([keyOf(LEFT_OUT), opaque(LEFT_OUT)]);
    return kind === "object" && name
      ? { kind: "other", label: name, fields: entries }
      : { kind: "dict", form: kind, entries };
  }

  function valueOf(slot: Slot): Value {
    partsLeft--;
    if (typeof slot === "string") return opaque(slot);
    if (ancestors.has(slot)) return opaque("[Circular]");
    const object = heap.get(slot);
    if (!object || partsLeft < 0) return opaque(LEFT_OUT);
    ancestors.add(slot);
    const value = containerOf(object);
    ancestors.delete(slot);
    return value;
  }

  return typeof root === "string" ? root : show(valueOf(root));
}
