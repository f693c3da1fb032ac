// The animations that code starts. Each takes its time, and moves nothing.
import { eventWith } from "./transfers.ts";
import { type PageWindow, define } from "./window.ts";

const animated = new WeakSet<Element>();
const nothing = (): void => {};

export const wasAnimated = (element: Element): boolean => animated.has(element);

function animationOf(window: PageWindow, milliseconds: number): object {
  const { Event, EventTarget, Promise } = window;
  let [timer, resolve] = [0, nothing];
  const stop = (state: string, type?: string): void => {
    window.clearTimeout(timer);
    animation.playState = state;
    if (type) setImmediate(() => animation.dispatchEvent(new Event(type)));
  };
  const finish = (): void => (stop("finished", "finish"), resolve());
  const play = (): void => {
    stop("running");
    if (milliseconds < Infinity) timer = window.setTimeout(finish, milliseconds);
  };
  const animation = Object.assign(new EventTarget(), {
    ...{ playState: "", play, reverse: play, finish },
    ...{ pause: () => stop("paused"), cancel: () => stop("idle", "cancel") },
    ...{ commitStyles: nothing, persist: nothing, updatePlaybackRate: nothing, ready: Promise.resolve() },
    finished: new Promise((done) => (resolve = (): void => done(animation))) as unknown,
  });
  for (const type of ["finish", "cancel"])
    animation.addEventListener(type, (event) => Reflect.get(animation, `on${type}`)?.call(animation, event));
  play();
  return animation;
}

export function addAnimations(window: PageWindow): void {
  const { Document, Element, Event, Promise } = window;
  define(Element.prototype, {
    getAnimations: () => [],
    animate(_: unknown, options?: number | KeyframeAnimationOptions) {
      const {
        duration = 0,
        delay = 0,
        iterations = 1,
      } = typeof options === "object" ? options : { duration: options };
      animated.add(this);
      return animationOf(window, delay + (Number(duration) * iterations || 0));
    },
  });
  define(Document.prototype, {
    getAnimations: () => [],
    startViewTransition(update?: () => unknown) {
      const finished = Promise.resolve().then(update);
      return { finished, ready: finished, updateCallbackDone: finished, skipTransition: nothing };
    },
  });
  define(window, { AnimationEvent: eventWith(Event, { animationName: "", elapsedTime: 0 }) });
}
