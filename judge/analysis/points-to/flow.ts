/** The work grows with the square of the code. An exercise takes a few thousand steps. */
const MAX_STEPS = 500_000;

/** A place that values can reach. It only ever gains values, so passing them on always ends. */
export class FlowCell<Value> {
  readonly values = new Set<Value>();
  private readonly listeners: ((value: Value) => void)[] = [];

  constructor(private readonly work: (() => void)[]) {}

  add(value: Value): this {
    if (this.values.has(value)) return this;
    this.values.add(value);
    for (const listener of this.listeners) this.work.push(() => listener(value));
    return this;
  }

  /** Calls the listener for every value that is here or will come. */
  each(listener: (value: Value) => void): void {
    this.listeners.push(listener);
    for (const value of this.values) this.work.push(() => listener(value));
  }

  takeFrom(...sources: FlowCell<Value>[]): this {
    for (const source of sources) source.each((value) => this.add(value));
    return this;
  }
}

/** Cells, and the work of passing values between them. */
export class Flow<Value> {
  private readonly work: (() => void)[] = [];
  private readonly named = new Map<unknown, Map<string, FlowCell<Value>>>();

  cell(...values: Value[]): FlowCell<Value> {
    return values.reduce((cell, value) => cell.add(value), new FlowCell<Value>(this.work));
  }

  /** The same cell for the same owner and role. `connect` runs once, when it is first asked for. */
  cellOf(owner: unknown, role: string, connect?: (cell: FlowCell<Value>) => void): FlowCell<Value> {
    if (!this.named.has(owner)) this.named.set(owner, new Map());
    const cells = this.named.get(owner)!;
    if (!cells.has(role)) {
      cells.set(role, this.cell());
      connect?.(cells.get(role)!);
    }
    return cells.get(role)!;
  }

  /** False when it gives up, which leaves the cells incomplete. */
  settle(): boolean {
    for (let steps = 0; this.work.length > 0; steps++) {
      if (steps + this.work.length > MAX_STEPS) return false;
      this.work.pop()!();
    }
    return true;
  }
}
