// What lies outside the page. There is no sound, no other host answers, and the user grants no permission.
import { guess } from "./guesses.ts";
import { standIn, standInClass } from "./stand-ins.ts";
import { type PageWindow, define } from "./window.ts";

const nothing = (): void => {};

function addSound(window: PageWindow): void {
  const { Event, HTMLMediaElement, HTMLVideoElement, Promise } = window;
  const playing = new WeakSet<object>();
  const done = (): Promise<void> => Promise.resolve();
  define(HTMLMediaElement.prototype, {
    get paused() {
      return !playing.has(this);
    },
    play() {
      playing.add(this);
      this.dispatchEvent(new Event("play"));
      return done();
    },
    pause() {
      if (playing.delete(this)) this.dispatchEvent(new Event("pause"));
    },
    load: nothing,
  });
  define(HTMLVideoElement.prototype, { requestPictureInPicture: done });
  const Recognition = standInClass("SpeechRecognition");
  define(window, {
    AudioContext: standInClass("AudioContext", () => ({
      ...{ state: "running", sampleRate: 44_100, resume: done, suspend: done, close: done },
      decodeAudioData: () => Promise.resolve(standIn("AudioContext")),
    })),
    SpeechSynthesisUtterance: standInClass("speechSynthesis", (text: string = "") => ({ text })),
    speechSynthesis: standIn("speechSynthesis", { getVoices: () => [], speaking: false, paused: false }),
    SpeechRecognition: Recognition,
    webkitSpeechRecognition: Recognition,
  });
}

function addPermissions(window: PageWindow): void {
  const { DOMException, EventTarget, Promise, navigator } = window;
  const codes = { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 };
  const refusePosition = (_: unknown, fail?: Function): number =>
    window.setTimeout(() => fail?.({ ...codes, code: 1, message: "User denied Geolocation" }));
  const refuse = (): Promise<never> =>
    Promise.reject(new DOMException("Permission denied", "NotAllowedError"));
  let clipboard = "";
  define(navigator, {
    geolocation: {
      getCurrentPosition: refusePosition,
      watchPosition: refusePosition,
      clearWatch: (id: number) => window.clearTimeout(id),
    },
    mediaDevices: {
      getUserMedia: refuse,
      getDisplayMedia: refuse,
      enumerateDevices: () => Promise.resolve([]),
    },
    permissions: { query: () => Promise.resolve(Object.assign(new EventTarget(), { state: "denied" })) },
    clipboard: {
      writeText: (text: string) => Promise.resolve(void (clipboard = String(text))),
      readText: () => Promise.resolve(clipboard),
    },
    vibrate: () => true,
    sendBeacon: () => true,
  });
  define(window, {
    Notification: Object.assign(
      standInClass("Notification", (title: string) => ({ title })),
      {
        permission: "denied",
        requestPermission: (callback?: Function) => Promise.resolve((callback?.("denied"), "denied")),
      },
    ),
  });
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
