// The steps of one context, until they are sent.
import type { RecordedFrame, TraceRecording } from "../../sandbox/trace-protocol.ts";
import type { ObjectSnapshot } from "../../value/heap.ts";
import { TRACE_LIMITS } from "../../value/trace-limits.ts";
import type { TraceStep } from "../../value/trace-step.ts";

/** The judge adds a name to each slot of a frame. */
const NAME_LENGTH = 12;

/** Keeps each item once. */
class Table<Item> {
  readonly fresh: Item[] = [];
  private readonly places = new Map<string, number>();

  constructor(private readonly onGrowth: (characters: number, item: Item) => void) {}

  placeOf(item: Item): number {
    const text = JSON.stringify(item);
    if (!this.places.has(text)) {
      this.places.set(text, this.places.size);
      this.fresh.push(item);
      this.onGrowth(text.length, item);
    }
    return this.places.get(text)!;
  }
}

export class StepLog {
  readonly objects = new Table<ObjectSnapshot>((characters) => (this.characters += characters));
  readonly frames = new Table<RecordedFrame>(
    (characters, [, , slots]) => (this.characters += characters + NAME_LENGTH * slots.length),
  );
  private readonly steps: TraceStep[] = [];
  private lines = 0;
  private characters = 0;

  /** Leaving a call is free, so that the limit counts what a student would. */
  hasRoomFor(event: TraceStep["event"]): boolean {
    const count = event === "line" ? this.lines + 1 : this.lines;
    return count <= TRACE_LIMITS.steps && this.characters < TRACE_LIMITS.characters;
  }

  add(step: TraceStep): void {
    this.steps.push(step);
    if (step.event === "line") this.lines++;
    this.characters += JSON.stringify(step).length;
  }

  renewRoom(): void {
    this.lines = this.characters = 0;
  }

  take(): Pick<TraceRecording, "steps" | "frames" | "objects"> {
    return {
      steps: this.steps.splice(0),
      frames: this.frames.fresh.splice(0),
      objects: this.objects.fresh.splice(0),
    };
  }
}
