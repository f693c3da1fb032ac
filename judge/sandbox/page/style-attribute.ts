// Chromium makes the attribute for `element.style` only when it is first read. So it stands after those set until then.
import { implementation as ElementImpl } from "jsdom/lib/jsdom/living/nodes/Element-impl.js";
import { type Impl, type PageWindow, implOf } from "./window.ts";

const windows = new WeakSet<object>();
/** When each element got its style, and when each was last read with all that it holds. */
const [styledAt, readAt] = [new WeakMap<object, number>(), new WeakMap<object, number>()];
let time = 0;

function isUnread(element: Impl): boolean {
  const since = styledAt.get(element);
  if (since === undefined) return false;
  for (let own = element; own; own = own.parentNode) if ((readAt.get(own) ?? 0) > since) return false;
  return true;
}

const { _attrModified: modified } = ElementImpl.prototype;
ElementImpl.prototype["_attrModified"] = function (
  this: Impl,
  name: string,
  value: unknown,
  old: unknown,
): void {
  if (name === "style") {
    if (!this["_settingCssText"]) styledAt.delete(this);
    else if (old === null && windows.has(this["_globalObject"])) styledAt.set(this, ++time);
  } else if (old === null && isUnread(this)) {
    const list: Impl[] = this["_attributeList"];
    list.push(
      ...list.splice(
        list.findIndex((own) => own.localName === "style"),
        1,
      ),
    );
  }
  modified.call(this, name, value, old);
};

export function addStyleAttribute(window: PageWindow): void {
  const { Element, Node } = window;
  windows.add(window);
  const noting = (read: Function, note: (element: Impl, values: unknown[]) => unknown): never =>
    new Proxy(read, {
      apply(_, self, values) {
        const result = Reflect.apply(read, self, values);
        note(implOf(self), values);
        return result;
      },
    }) as never;
  const readAll = (element: Impl): unknown => readAt.set(element, ++time);
  for (const name of ["innerHTML", "outerHTML"]) {
    const { get } = Object.getOwnPropertyDescriptor(Element.prototype, name)!;
    Object.defineProperty(Element.prototype, name, { get: noting(get!, readAll) });
  }
  Node.prototype.cloneNode = noting(Node.prototype.cloneNode, readAll);
  Element.prototype.getAttribute = noting(
    Element.prototype.getAttribute,
    (element, [name]) => name === "style" && styledAt.delete(element),
  );
}
