// Nothing moves on the page, but code that waits for the end of a transition or an animation must go on.
import { styleOf } from "./computed-style.ts";
import { guess } from "./guesses.ts";
import type { PageWindow } from "./window.ts";

const SORTS = ["transition", "animation"] as const;

/** Undefined where it has none, or one that never ends. */
function millisecondsOf(element: Element, sort: (typeof SORTS)[number]): number | undefined {
  const style = styleOf(element);
  const declared = [sort, `${sort}-duration`, `${sort}-iteration-count`].map(style).join(" ");
  const [, amount, unit] = /([\d.]+)(m?s)\b/.exec(declared) ?? [];
  return Number(amount) > 0 && !declared.includes("infinite")
    ? Number(amount) * (unit === "s" ? 1000 : 1)
    : undefined;
}

/** Any change of an element's class or style is taken to start one. */
export function addTransitions(window: PageWindow): void {
  const { EventTarget, MutationObserver, TransitionEvent, AnimationEvent, document } = window;
  const awaited = new Set<unknown>();
  const apply = (original: EventTarget["addEventListener"], self: unknown, values: unknown[]): unknown => {
    if (values[0] === "transitionend" || values[0] === "animationend") awaited.add(values[0]);
    return Reflect.apply(original, self, values);
  };
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, { apply });
  new MutationObserver((records) => {
    for (const sort of SORTS.filter((own) => awaited.has(`${own}end`)))
      for (const element of new Set(records.map(({ target }) => target as Element))) {
        const time = element.isConnected ? millisecondsOf(element, sort) : undefined;
        if (time === undefined || !guess(`${sort}end`, true, false)) continue;
        const event = new (sort === "transition" ? TransitionEvent : AnimationEvent)(`${sort}end`, {
          bubbles: true,
        });
        window.setTimeout(() => element.dispatchEvent(event), time);
      }
  }).observe(document, { subtree: true, attributeFilter: ["class", "style"] });
}
