import { isObject } from "../sandbox/child/host.ts";
import { MAX_EVENTS, type Recording, type SeenEvent } from "../sandbox/recording-protocol.ts";
import { glimpse, sizeOf } from "./glimpse.ts";

/** What the instrumented code of one context has done. */
export class RunNotes {
  steps = 0;
  private readonly functions = new Set<number>();
  private readonly statements = new Set<number>();
  private events: SeenEvent[] = [];
  private readonly identities = new Map<object, number>();

  enter(id: number): void {
    this.functions.add(id);
  }

  reach(statement: number): void {
    this.statements.add(statement);
  }

  see(place: number, value: unknown): void {
    if (this.events.length >= MAX_EVENTS) return;
    if (isObject(value) && !this.identities.has(value)) this.identities.set(value, this.identities.size);
    const identity = isObject(value) ? this.identities.get(value) : undefined;
    this.events.push([place, glimpse(value), sizeOf(value), identity]);
  }

  /** What is new since the last call, if anything is. */
  take(): Recording | undefined {
    const { steps, events } = this;
    if (steps === 0 && this.statements.size === 0 && events.length === 0) return undefined;
    const [functions, statements] = [[...this.functions], [...this.statements]];
    [this.steps, this.events] = [0, []];
    this.functions.clear();
    this.statements.clear();
    return { steps, functions, statements, events };
  }
}
