// When a browser fires an event itself, promise callbacks run after each listener. After a script's `click()` they wait.
import { implementation as TargetImpl } from "jsdom/lib/jsdom/living/events/EventTarget-impl.js";
import type { Impl } from "./window.ts";

const { nextTick } = process;
/** Node's only way to run them at once. It does nothing inside a promise callback, so a task starts from a tick. */
const runCallbacks: () => void = Reflect.get(process, "_tickCallback");

/** Whether a task is running, and none of the page's code. */
let isBrowsersTurn = false;
let latest: Promise<void> = Promise.resolve();

/** Does `work` as the browser itself would, after the tasks that were asked for earlier. */
export function asTask<T>(work: () => T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const run = (done: () => void): void => {
      isBrowsersTurn = true;
      try {
        resolve(work());
      } catch (error) {
        reject(error);
      }
      isBrowsersTurn = false;
      done();
    };
    latest = latest.then(() => new Promise((done) => nextTick(run, done)));
  });
}

const { addEventListener } = TargetImpl.prototype;
TargetImpl.prototype.addEventListener = function (type: string, callback: Impl, options: unknown): void {
  // What a task itself listens with is no code of the page's. The user fires `change` from such a listener.
  if (isBrowsersTurn) return addEventListener.call(this, type, callback, options);
  function listener(this: unknown, event: Impl): unknown {
    if (!isBrowsersTurn) return callback.call(this, event);
    [isBrowsersTurn, event.isTrusted] = [false, true];
    try {
      return callback.call(this, event);
    } finally {
      runCallbacks();
      isBrowsersTurn = true;
    }
  }
  // jsdom tells listeners apart by this member.
  const own = callback && Object.assign(listener, { objectReference: callback.objectReference });
  addEventListener.call(this, type, own, options);
};
