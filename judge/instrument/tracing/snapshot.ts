// A copy of what the variables lead to at one step. It holds only text and numbers, so no later change reaches it.
import { isObject } from "../../sandbox/child/host.ts";
import { type ObjectSnapshot, LEFT_OUT, type Slot } from "../../value/heap.ts";
import { TRACE_LIMITS } from "../../value/trace-limits.ts";
import type { Readers } from "./call-stack.ts";
import { partsOf, textOfOpaque, textOfPrimitive } from "./inspect.ts";

const ids = new WeakMap<object, number>();
let lastId = 0;

function idOf(object: object): number {
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object)!;
}

export class Snapshot {
  /** In the order in which they were met, so those nearest to a variable are the last to be left out. */
  private readonly met = new Set<object>();

  constructor(private readonly trustsProxies: boolean) {}

  slotOf(value: unknown): Slot {
    if (!isObject(value)) return textOfPrimitive(value);
    if (this.met.has(value)) return idOf(value);
    const text = textOfOpaque(value, this.trustsProxies);
    if (text !== undefined) return text;
    if (this.met.size >= TRACE_LIMITS.objects) return LEFT_OUT;
    this.met.add(value);
    return idOf(value);
  }

  /** Null for a variable whose declaration has not run yet. */
  slotsOf(readers: Readers): (Slot | null)[] {
    const all = readers();
    return Array.from({ length: all.length }, (_, index) => {
      try {
        return this.slotOf(all[index]!());
      } catch {
        return null;
      }
    });
  }

  /** All that the slots so far lead to. */
  objects(): ObjectSnapshot[] {
    const objects: ObjectSnapshot[] = [];
    let room: number = TRACE_LIMITS.items;
    for (const object of this.met) {
      const { kind, name, keys, items, isCut } = partsOf(object, Math.min(room, TRACE_LIMITS.itemsOfObject));
      room = Math.max(0, room - items.length);
      const slots = (parts: unknown[]): Slot[] => parts.map((part) => this.slotOf(part));
      objects.push({
        id: idOf(object),
        kind,
        name,
        keys: keys && slots(keys),
        items: slots(items),
        isCut: isCut || undefined,
      });
    }
    return objects;
  }
}
