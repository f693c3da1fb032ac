// Nothing is read or heard, but code that waits for a sound or a speech must go on. When that is, is a guess.
import { guess } from "./guesses.ts";
import { standIn, standInClass } from "./stand-ins.ts";
import { type PageWindow, define, implOf } from "./window.ts";

const FILE = "a sound's or a video's file";
const LOADING = ["loadedmetadata", "loadeddata", "canplay", "canplaythrough"];

function addMedia(window: PageWindow): void {
  const { Event, EventTarget, HTMLMediaElement, HTMLVideoElement, Promise } = window;
  const [playing, loading] = [new WeakSet<object>(), new WeakSet<object>()];
  const fire = (element: EventTarget, types: string[]): void => {
    for (const type of types) element.dispatchEvent(new Event(type));
  };
  const loadLater = (element: EventTarget): void => {
    if (loading.has(element)) return;
    loading.add(element);
    setImmediate(() => {
      const isHeard = [...LOADING, "error"].some((type) => implOf(element)["_eventListeners"][type]?.length);
      if (isHeard) fire(element, guess(FILE, LOADING, ["error"]));
      loading.delete(element);
    });
  };
  define(HTMLMediaElement.prototype, {
    get paused() {
      return !playing.has(this);
    },
    get duration() {
      return guess(FILE, NaN, 1);
    },
    play() {
      playing.add(this);
      fire(this, ["play", "playing"]);
      // A sound can be over at any time.
      if (guess(FILE, false, true)) setImmediate(() => (this.pause(), fire(this, ["timeupdate", "ended"])));
      return Promise.resolve();
    },
    pause() {
      if (playing.delete(this)) fire(this, ["pause"]);
    },
    load() {
      loadLater(this);
    },
    addEventListener(...values: Parameters<EventTarget["addEventListener"]>) {
      if (LOADING.includes(values[0])) loadLater(this);
      EventTarget.prototype.addEventListener.apply(this, values);
    },
  });
  for (const name of LOADING.map((type) => `on${type}`)) {
    const { get, set } = Object.getOwnPropertyDescriptor(window.HTMLElement.prototype, name)!;
    Object.defineProperty(HTMLMediaElement.prototype, name, {
      get,
      set(handler: unknown) {
        loadLater(this);
        set!.call(this, handler);
      },
      configurable: true,
    });
  }
  define(HTMLVideoElement.prototype, { requestPictureInPicture: () => Promise.resolve() });
}

function addSpeech(window: PageWindow): void {
  const { Event, EventTarget } = window;
  class SpeechSynthesisUtterance extends EventTarget {
    constructor(public text = "") {
      super();
      for (const type of ["start", "end"])
        this.addEventListener(type, (event) =>
          (Reflect.get(this, `on${type}`) as Function | undefined)?.call(this, event),
        );
    }
  }
  const speak = (utterance: SpeechSynthesisUtterance): void =>
    void window.setTimeout(() => {
      for (const type of guess("speechSynthesis", ["start", "end"], []))
        utterance.dispatchEvent(new Event(type));
    });
  const Recognition = standInClass("SpeechRecognition");
  define(window, {
    SpeechSynthesisUtterance,
    speechSynthesis: standIn("speechSynthesis", {
      speak,
      getVoices: () => guess("speechSynthesis", [], [standIn("speechSynthesis")]),
      get speaking() {
        return guess("speechSynthesis", false, true);
      },
      paused: false,
    }),
    SpeechRecognition: Recognition,
    webkitSpeechRecognition: Recognition,
  });
}

export function addSound(window: PageWindow): void {
  const done = (): Promise<void> => window.Promise.resolve();
  addMedia(window);
  addSpeech(window);
  define(window, {
    AudioContext: standInClass("AudioContext", () => ({
      ...{ state: "running", sampleRate: 44_100, resume: done, suspend: done, close: done },
      decodeAudioData: () => window.Promise.resolve(standIn("AudioContext")),
    })),
  });
}
