// What lies outside the page. No other host answers, and that the user grants no permission is a guess.
import { guess } from "./guesses.ts";
import { addSound } from "./sound.ts";
import { standIn, standInClass } from "./stand-ins.ts";
import { type PageWindow, define } from "./window.ts";

const nothing = (): void => {};

function addPermissions(window: PageWindow): void {
  const { DOMException, EventTarget, Promise, navigator } = window;
  const codes = { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 };
  const state = (): string => guess("a permission", "denied", "granted");
  const coords = { latitude: 51, longitude: 4, accuracy: 10 };
  const findPosition = (succeed: Function, fail?: Function): number =>
    window.setTimeout(() =>
      state() === "granted"
        ? succeed({ coords, timestamp: Date.now() })
        : fail?.({ ...codes, code: 1, message: "User denied Geolocation" }),
    );
  const record = (): Promise<object> =>
    state() === "granted"
      ? Promise.resolve(standIn("a permission"))
      : Promise.reject(new DOMException("Permission denied", "NotAllowedError"));
  let clipboard = "";
  define(navigator, {
    geolocation: {
      getCurrentPosition: findPosition,
      watchPosition: findPosition,
      clearWatch: (id: number) => window.clearTimeout(id),
    },
    mediaDevices: {
      getUserMedia: record,
      getDisplayMedia: record,
      enumerateDevices: () => Promise.resolve([]),
    },
    permissions: { query: () => Promise.resolve(Object.assign(new EventTarget(), { state: state() })) },
    clipboard: {
      writeText: (text: string) => Promise.resolve(void (clipboard = String(text))),
      readText: () => Promise.resolve(clipboard),
    },
    serviceWorker: standIn("serviceWorker", { register: () => Promise.resolve(standIn("serviceWorker")) }),
    vibrate: () => true,
    sendBeacon: () => true,
  });
  const Notification = standInClass("Notification", (title: string) => ({ title }));
  define(Notification, {
    get permission() {
      return state();
    },
    requestPermission: (callback?: Function) => Promise.resolve((callback?.(state()), state())),
  });
  define(window, { Notification });
}

/** jsdom's own would try to connect. */
function addSockets(window: PageWindow): void {
  const { Event, EventTarget } = window;
  const failing = (states: Record<string, number>, events: string[]): unknown => {
    class Connection extends EventTarget {
      readyState = 0;
      constructor(readonly url: string) {
        super();
        window.setTimeout(() => {
          this.readyState = states.CLOSED!;
          for (const event of events.map((type) => new Event(type))) {
            this.dispatchEvent(event);
            (Reflect.get(this, `on${event.type}`) as Function | undefined)?.call(this, event);
          }
        });
      }
    }
    Object.assign(Connection.prototype, states, { send: nothing, close: nothing });
    return Object.assign(Connection, states);
  };
  define(window, {
    WebSocket: failing({ CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 }, ["error", "close"]),
    EventSource: failing({ CONNECTING: 0, OPEN: 1, CLOSED: 2 }, ["error"]),
  });
}

function addScreen(window: PageWindow): void {
  const { Document, Element, EventTarget, Promise, screen } = window;
  const done = (): Promise<void> => Promise.resolve();
  const target = (members: object): object => Object.assign(new EventTarget(), members);
  define(Element.prototype, { requestFullscreen: done, requestPointerLock: done });
  define(Document.prototype, {
    ...{ exitFullscreen: done, exitPointerLock: nothing, pointerLockElement: null },
    get fullscreenElement() {
      return guess("fullscreenElement", null, (this as unknown as Document).body);
    },
  });
  define(screen, {
    ...{ width: 1024, height: 768, availWidth: 1024, availHeight: 768 },
    orientation: target({ type: "landscape-primary", angle: 0 }),
  });
  define(window, { visualViewport: target({ width: 1024, height: 768, scale: 1 }) });
}

export function addDevices(window: PageWindow): void {
  for (const add of [addSound, addPermissions, addSockets, addScreen]) add(window);
}
