// Data on the move: what is dragged or pasted, and the bytes of a blob.
import { type PageWindow, define, implOf } from "./window.ts";

export const bytesOf = (blob: Blob): Buffer<ArrayBuffer> => implOf(blob)["_buffer"];

/** A class of events that keeps these of its options. */
export function eventWith(
  Base: new (type: string, options: EventInit) => Event,
  defaults: Record<string, unknown>,
): unknown {
  return class extends Base {
    constructor(type: string, options: EventInit = {}) {
      super(type, options);
      for (const [name, value] of Object.entries(defaults))
        Reflect.set(this, name, Reflect.get(options, name) ?? value);
    }
  };
}

export function addTransfers(window: PageWindow): void {
  const { Blob, Event, MouseEvent, Promise, Uint8Array } = window;
  define(Blob.prototype, {
    text() {
      return Promise.resolve(bytesOf(this).toString());
    },
    arrayBuffer() {
      return Promise.resolve(new Uint8Array(bytesOf(this)).buffer);
    },
  });
  const typeOf = (format: string): string => (/^text$/i.test(format) ? "text/plain" : format.toLowerCase());
  class DataTransfer {
    dropEffect = "none";
    effectAllowed = "none";
    readonly files: File[] = [];
    readonly #data = new Map<string, string>();
    get items(): object[] {
      const texts = [...this.#data].map(([type, text]) => ({
        ...{ kind: "string", type, getAsFile: () => null },
        getAsString: (callback: (own: string) => void) => callback(text),
      }));
      const files = Array.from(this.files, (file) => ({
        kind: "file",
        type: file.type,
        getAsFile: () => file,
      }));
      const add = (data: File | string, type = ""): unknown =>
        typeof data === "string" ? this.setData(type, data) : this.files.push(data);
      return Object.assign([...texts, ...files], { add });
    }
    get types(): string[] {
      return [...this.#data.keys(), ...(this.files.length > 0 ? ["Files"] : [])];
    }
    setData = (format: string, data: unknown): void => void this.#data.set(typeOf(format), String(data));
    getData = (format: string): string => this.#data.get(typeOf(format)) ?? "";
    clearData = (format?: string): void =>
      void (format ? this.#data.delete(typeOf(format)) : this.#data.clear());
    setDragImage(): void {}
  }
  define(window, {
    DataTransfer,
    DragEvent: eventWith(MouseEvent, { dataTransfer: null }),
    ClipboardEvent: eventWith(Event, { clipboardData: null }),
  });
}
