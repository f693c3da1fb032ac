// A worker's script runs in the page's realm, with a scope of its own in place of the window.
import { standInClass } from "./stand-ins.ts";
import { type PageWindow, define, lazily } from "./window.ts";

/** Gives what runs the classic script at an address, if there is one. */
export type WorkerLoader = (address: string) => ((scope: object) => void) | undefined;

export function addWorkers(window: PageWindow, load: WorkerLoader): void {
  class Port extends window.EventTarget {
    onmessage: EventListener | null = null;
    onerror: EventListener | null = null;
    constructor() {
      super();
      this.addEventListener("message", (event) => this.onmessage?.(event));
    }
  }

  class Worker extends Port {
    constructor(address: unknown) {
      super();
      const run = load(String(address));
      if (!run) return Reflect.construct(standInClass("Worker") as Function, []);
      const scope = new Port();
      let isOpen = true;
      const later = (work: () => void): void =>
        void setImmediate(() => {
          try {
            if (isOpen) work();
          } catch (error) {
            window.reportError(error);
          }
        });
      const postTo = (port: Port) => (message: unknown) => {
        const data: unknown = window.structuredClone(message);
        later(() => port.dispatchEvent(new window.MessageEvent("message", { data })));
      };
      define(this, { postMessage: postTo(scope), terminate: () => void (isOpen = false) });
      define(scope, {
        ...{ self: scope, window: undefined, document: undefined },
        postMessage: postTo(this),
        addEventListener: scope.addEventListener.bind(scope),
        removeEventListener: scope.removeEventListener.bind(scope),
        // What it has sent still arrives.
        close: () => later(() => (isOpen = false)),
      });
      later(() => run(scope));
    }
  }
  lazily(window, "Worker", () => Worker);
}
