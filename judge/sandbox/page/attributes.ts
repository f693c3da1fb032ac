// The properties that stand for an attribute, and that jsdom lacks.
import { implementation as DetailsImpl } from "jsdom/lib/jsdom/living/nodes/HTMLDetailsElement-impl.js";
import { type Impl, type PageWindow, wrapperOf } from "./window.ts";

// Of the details that share a name, only one is open.
const { _attrModified: modified } = DetailsImpl.prototype;
DetailsImpl.prototype["_attrModified"] = function (
  this: Impl,
  name: string,
  value: unknown,
  old: unknown,
): void {
  modified.call(this, name, value, old);
  const group = name === "open" && value !== null && this["_attached"] && this.getAttributeNS(null, "name");
  if (!group) return;
  const details = wrapperOf<HTMLDetailsElement>(this);
  for (const other of details.ownerDocument.querySelectorAll("details"))
    if (other !== details && other.getAttribute("name") === group) other.open = false;
};

export function addAttributes({ HTMLDetailsElement, HTMLElement, HTMLImageElement }: PageWindow): void {
  /** `write` gives null to take the attribute away. */
  const reflect = (
    { prototype }: { prototype: object },
    name: string,
    read: (text: string | null) => unknown,
    write: (value: unknown) => string | null = String,
  ): void => {
    Object.defineProperty(prototype, name, {
      get(this: Element): unknown {
        return read(this.getAttribute(name));
      },
      set(this: Element, value: unknown) {
        const text = write(value);
        if (text === null) this.removeAttribute(name);
        else this.setAttribute(name, text);
      },
      enumerable: true,
      configurable: true,
    });
  };
  const asFlag = (value: unknown): string | null => (value ? "" : null);
  for (const name of ["inert", "autofocus"]) reflect(HTMLElement, name, (text) => text !== null, asFlag);
  for (const name of ["inputMode", "enterKeyHint", "autocapitalize"])
    reflect(HTMLElement, name, (text) => text ?? "");
  reflect(
    HTMLElement,
    "spellcheck",
    (text) => text !== "false",
    (value) => String(Boolean(value)),
  );
  reflect(HTMLElement, "contentEditable", (text) => (text === "" ? "true" : (text ?? "inherit")));
  reflect(
    HTMLElement,
    "popover",
    (text) => (text === "" ? "auto" : text),
    (value) => (value === null ? null : String(value)),
  );
  reflect(
    HTMLElement,
    "hidden",
    (text) => (text === "until-found" ? text : text !== null),
    (value) => (value === "until-found" ? value : asFlag(value)),
  );
  reflect(HTMLDetailsElement, "name", (text) => text ?? "");
  reflect(HTMLImageElement, "loading", (text) => text ?? "auto");
}
