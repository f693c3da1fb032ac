// Nothing moves on the page, but code that waits for the end of a transition or an animation must go on.
import { INHERITED_STYLES } from "../../value/style-properties.ts";
import { wasAnimated } from "./animations.ts";
import { elementsDeclaring, sheetsOf } from "./cascade.ts";
import { declaredNames, isRendered, styleOf } from "./element-style.ts";
import { guess } from "./guesses.ts";
import { SHORTHAND_FORMS } from "./shorthand-forms.ts";
import { itemsOf } from "./shorthands.ts";
import { type PageWindow, implOf } from "./window.ts";

type Sort = "transition" | "animation";

const MOTION = /^(transition|animation)/;
const ENDS = ["transitionend", "animationend"];
const USER_EVENTS = ["mouseover", "mouseout", "focusin", "focusout", "change"];
/** These jump from one value to the next. */
const NEVER_MOVES = /^(--|transition|animation|display|position|pointer-events|cursor|content)/;

/** Each transition by its property, or each animation by its name, with the milliseconds until its end. */
function timesOf(element: Element, sort: Sort): Map<string, number> {
  const style = styleOf(element);
  const { longhands, split } = SHORTHAND_FORMS.get(sort)!;
  const inShorthand = split(style(sort) || "none");
  const listOf = (part: string): string[] =>
    itemsOf(style(`${sort}-${part}`) || inShorthand[longhands.indexOf(`${sort}-${part}`)] || "1");
  const numberAt = (part: string, at: number): number => {
    const value = listOf(part)[at % listOf(part).length]!;
    return value === "infinite" ? Infinity : (parseFloat(value) || 0) * (/\ds$/.test(value) ? 1000 : 1);
  };
  const names = style(sort) || sort === "animation" || style("transition-property");
  return new Map(
    (names ? listOf(sort === "transition" ? "property" : "name") : ["all"]).flatMap((name, at) => {
      const time = numberAt("delay", at) + numberAt("duration", at) * numberAt("iteration-count", at);
      return name !== "none" && time > 0 ? [[name, time]] : [];
    }),
  );
}

function transitionTime(times: Map<string, number>, name: string): number | undefined {
  if (NEVER_MOVES.test(name)) return undefined;
  return [...times].findLast(([own]) => own === "all" || `${name}-`.startsWith(`${own}-`))?.[1];
}

/** The text of its `@keyframes`. */
function keyframesOf(document: Document, name: string): string | undefined {
  const rules = sheetsOf(document).flatMap(({ cssRules }) => Array.from(cssRules));
  return rules.map(({ cssText }) => cssText).findLast((text) => text.includes(`keyframes ${name} `));
}

/** The version of each document as it had loaded, until the user does something. */
const untouched = new WeakMap<Document, number>();

/** Whether a browser might give a value on the way, where the judge gives the one that is declared. */
export function mayBeMoving(element: Element, name: string): boolean {
  if (NEVER_MOVES.test(name)) return false;
  const { ownerDocument: document, parentElement: parent } = element;
  const hasChanged =
    document.readyState === "complete" && untouched.get(document) !== implOf(document)["_version"];
  const isOwn =
    declaredNames(element).some((own) => MOTION.test(own)) &&
    ((hasChanged && transitionTime(timesOf(element, "transition"), name) !== undefined) ||
      [...timesOf(element, "animation").keys()].some((own) =>
        keyframesOf(document, own)?.includes(name.split("-")[0]!),
      ));
  return (
    isOwn ||
    wasAnimated(element) ||
    (name in INHERITED_STYLES && parent !== null && mayBeMoving(parent, name))
  );
}

interface Look {
  values: Map<string, string>;
  animations: string[];
}

/** React listens for every event on its root, and keeps a component's handlers on the element. */
function listens(target: EventTarget): boolean {
  const keys = Object.keys(target);
  const props: object = Object(Reflect.get(target, keys.find((key) => key.startsWith("__reactProps")) ?? ""));
  const own = keys.some((key) => key.startsWith("_reactListening")) ? 2 : 0;
  return (
    "onTransitionEnd" in props ||
    "onAnimationEnd" in props ||
    ENDS.some((type) => implOf(target)["_eventListeners"][type]?.length > own)
  );
}

/** Working out styles takes time. So this looks only where something has happened, and some code would hear of an end. */
class Motions {
  private readonly looks = new WeakMap<Element, Look>();
  private readonly timers = new WeakMap<Element, Map<string, number>>();

  constructor(private readonly window: PageWindow) {}

  /** `changed` has an element once for each change of an attribute. */
  update(parts: Set<Element>, changed: Node[]): void {
    const known = new Map<Node, boolean>();
    const isHeard = (node: Node | null): boolean => {
      if (!node) return listens(this.window);
      return known.get(node) ?? known.set(node, listens(node) || isHeard(node.parentNode)).get(node)!;
    };
    const all = [...parts].flatMap((own) => (own.isConnected ? [own, ...own.getElementsByTagName("*")] : []));
    const before = new Map(all.filter(isHeard).map((own) => [own, this.looks.get(own)]));
    for (const element of before.keys()) this.looks.delete(element);
    for (const element of elementsDeclaring([...before.keys()], MOTION).filter(isRendered)) {
      const [style, earlier] = [styleOf(element), before.get(element)];
      const [transitions, animations] = [timesOf(element, "transition"), timesOf(element, "animation")];
      const names = [...new Set([...declaredNames(element), ...(earlier?.values.keys() ?? [])])];
      const values = new Map(names.map((name) => [name, style(name)]));
      this.looks.set(element, { values, animations: [...animations.keys()] });
      const moving = names.filter((name) => transitionTime(transitions, name) !== undefined);
      // Without an earlier look, any change is taken to start one.
      const started = earlier
        ? moving.filter((name) => values.get(name) !== earlier.values.get(name))
        : changed.some((own) => own.contains(element))
          ? transitions.has("all")
            ? [moving.find((name) => /^(opacity|transform)$/.test(name)) ?? moving.at(-1) ?? []].flat()
            : [...transitions.keys()]
          : [];
      for (const name of started)
        this.endLater(element, "transition", name, transitionTime(transitions, name));
      // Taking a class off and putting it back is the way to start one again.
      const startsAgain = changed.indexOf(element) !== changed.lastIndexOf(element);
      for (const [name, time] of animations)
        if ((startsAgain || !earlier?.animations.includes(name)) && keyframesOf(element.ownerDocument, name))
          this.endLater(element, "animation", name, time);
    }
  }

  private endLater(element: Element, sort: Sort, name: string, time = Infinity): void {
    const { window } = this;
    if (time === Infinity || !guess(`${sort}end`, true, false)) return;
    const timers = this.timers.get(element) ?? new Map<string, number>();
    const options = { bubbles: true, propertyName: name, animationName: name, elapsedTime: time / 1000 };
    const event = new (sort === "transition" ? window.TransitionEvent : window.AnimationEvent)(
      `${sort}end`,
      options,
    );
    const end = (): unknown =>
      isRendered(element) && timesOf(element, sort).size > 0 && element.dispatchEvent(event);
    window.clearTimeout(timers.get(name));
    this.timers.set(element, timers.set(name, window.setTimeout(end, time)));
  }
}

export function addTransitions(window: PageWindow): void {
  const { Element, EventTarget, HTMLElement, MutationObserver, document } = window;
  const motions = new Motions(window);
  let [isAwaited, isDue] = [false, false];
  let [parts, changed] = [new Set<Element>(), [] as Node[]];
  const touch = (target: unknown): void => {
    const element = target instanceof Element ? target : document.documentElement;
    // Such as a switch beside its checkbox.
    for (const own of [element, element?.nextElementSibling]) if (own) parts.add(own);
  };
  const note = (records: MutationRecord[]): void => {
    for (const { type, target, addedNodes, attributeName } of records) {
      if (isAwaited) for (const node of addedNodes) if (node instanceof Element) parts.add(node);
      // React sets that with each key.
      if (type !== "attributes" || attributeName === "value") continue;
      changed.push(target);
      touch(target);
    }
  };
  const observer = new MutationObserver((records) => (note(records), update()));
  observer.observe(document, { subtree: true, attributes: true, childList: true });
  const update = (): void => {
    if (isDue) return;
    isDue = true;
    // A browser looks at styles once the script is done.
    process.nextTick(() => {
      note(observer.takeRecords());
      if (isAwaited && window.document) motions.update(parts, changed);
      [isDue, parts, changed] = [false, new Set(), []];
    });
  };
  window.addEventListener("pageshow", () => untouched.set(document, implOf(document)["_version"]));
  for (const type of USER_EVENTS)
    window.addEventListener(
      type,
      ({ target }) => (untouched.delete(document), touch(target), update()),
      true,
    );
  const apply = (original: EventTarget["addEventListener"], self: unknown, values: unknown[]): unknown => {
    if (ENDS.includes(values[0] as string)) {
      isAwaited = true;
      touch(self);
      update();
    }
    return Reflect.apply(original, self, values);
  };
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, { apply });
  for (const type of ENDS) {
    const handlers = new WeakMap<object, Function | null>();
    Object.defineProperty(HTMLElement.prototype, `on${type}`, {
      get() {
        return handlers.get(this) ?? null;
      },
      set(this: HTMLElement, handler: Function | null) {
        if (!handlers.has(this))
          this.addEventListener(type, (event) => handlers.get(this)?.call(this, event));
        handlers.set(this, handler);
      },
      configurable: true,
    });
  }
}
