import type { Wire } from "../../value/wire.ts";
import { describe } from "./describe.ts";
import { stateOf } from "./object-state.ts";

/** The order within a set or a dict is no part of its value. */
function canonical(wire: Wire): string {
  if (!Array.isArray(wire)) return JSON.stringify(wire);
  const [tag, ...rest] = wire;
  let parts = rest.map(canonical);
  if (tag === "map" || tag === "object")
    parts = parts.flatMap((key, index) => (index % 2 ? [] : [`${key}:${parts[index + 1]}`]));
  return `${tag}(${/^(set|map|object)$/.test(tag) ? parts.sort() : parts})`;
}

/** Finds the first argument that a call of the submission changed. */
export class ArgumentWatch {
  changed: { position: number; before: Wire; after: Wire } | undefined;

  /** Call the result once the call has finished. */
  remember(values: unknown[]): () => void {
    const earlier = values.map((value) => describe(value, stateOf));
    return () =>
      earlier.forEach((before, position) => {
        const after = describe(values[position], stateOf);
        if (canonical(before) !== canonical(after)) this.changed ??= { position, before, after };
      });
  }
}
