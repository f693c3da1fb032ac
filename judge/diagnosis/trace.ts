// What each expression of the student's gave, when the unchanged submission ran.
import type { Node } from "../analysis/syntax.ts";
import { watchValues } from "../instrument/values.ts";
import type { SeenEvent } from "../sandbox/recording-protocol.ts";
import type { Value } from "../value/value.ts";
import { fromWire } from "../value/wire.ts";
import type { EditableFile } from "./editable-file.ts";
import type { Ending, Variant } from "./runs.ts";

/** An expression is seen when it is done, so after its own parts. */
export interface Seen {
  node: Node;
  code: EditableFile;
  /** Cut to 12 items, 120 characters and three levels. A function is `[Function]`, and a promise `[Promise]`. */
  value: Value;
  /** The true length or size of a text, an array, a `Set` or a `Map`. */
  size?: number;
  /** The same for the same object, within a context. */
  identity?: number;
}

/** One visible case. The events stop after the first 4,000. */
export interface Trace {
  stdout: string;
  hasFailed: boolean;
  /** The right answer itself has something like `undefined` in it. */
  expectsBadValue: boolean;
  /** `endless` means that it used up its steps. */
  ending: Ending;
  /** Those of the earlier cases of its context. */
  earlier: Seen[];
  events: Seen[];
}

export class Tracing {
  /** The submission with every expression watched. */
  readonly variant: Variant[];
  private readonly watched: Pick<Seen, "node" | "code">[] = [];

  constructor(codes: EditableFile[]) {
    this.variant = codes.map((code) => ({
      module: code.name,
      splices: watchValues(code, (node) => this.watched.push({ node, code }) - 1),
    }));
  }

  read(events: SeenEvent[] = []): Seen[] {
    return events.flatMap(([id, wire, size, identity]) => {
      const place = typeof id === "number" ? this.watched[id] : undefined;
      const value = fromWire(wire);
      const whole = (number: unknown): number | undefined =>
        typeof number === "number" ? number : undefined;
      return place && value ? [{ ...place, value, size: whole(size), identity: whole(identity) }] : [];
    });
  }
}
