// An element's id is a global. jsdom does that with a proxy behind the window, and with one there,
// strict code can assign to a name that was never declared. So a tab's window gets plain members.
import jsdomsOwn from "jsdom/lib/jsdom/living/window-properties.js";
import { type Impl, type PageWindow, define } from "./window.ts";

const updaters = new WeakMap<object, (name: string) => void>();

for (const hook of ["elementAttached", "elementDetached", "elementAttributeModified"]) {
  const original = jsdomsOwn[hook];
  jsdomsOwn[hook] = (element: Impl, attribute?: string, value?: string, oldValue?: string): void => {
    original(element, attribute, value, oldValue);
    const update = updaters.get(element["_ownerDocument"]["_globalObject"]);
    if (!update || !element.getAttributeNS || (attribute && attribute !== "id" && attribute !== "name"))
      return;
    for (const name of [element.getAttributeNS(null, "id"), element.getAttributeNS(null, "name"), oldValue])
      if (name) update(name);
  };
}

export function addNamedElements(window: PageWindow): void {
  const { Window, EventTarget } = window;
  const proxy: object = Object.getPrototypeOf(Window.prototype);
  const named: object = Object.create(EventTarget.prototype);
  Object.setPrototypeOf(Window.prototype, named);
  updaters.set(window, (name) => {
    if (!Object.hasOwn(proxy, name)) Reflect.deleteProperty(named, name);
    else
      Object.defineProperty(named, name, {
        get: () => Reflect.get(proxy, name),
        set(value: unknown) {
          define(window, { [name]: value });
        },
        configurable: true,
      });
  });
}
