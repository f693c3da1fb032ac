// `getComputedStyle`. What only a browser could tell is a guess.
import { INITIAL_STYLES } from "../../value/style-properties.ts";
import { sheetsOf } from "./cascade.ts";
import { countRuleChanges, isValid } from "./declarations.ts";
import { forgetStyles, styleOf } from "./element-style.ts";
import { guess } from "./guesses.ts";
import { watchUser } from "./selectors.ts";
import { mayBeMoving } from "./transitions.ts";
import type { PageWindow } from "./window.ts";

const SHORTHAND =
  /^(margin|padding|gap|overflow|text-decoration|border(-(width|style|color|radius|top|right|bottom|left))?)$/;
const LAID_OUT = /^(margin|padding)|^(width|height|top|left|right|bottom)$/;
/** A length that was not worked out, as it needs a font or a layout. */
const UNRESOLVED = /\b(calc|min|max|clamp)\(|\d(ch|ex|lh|cq\w+)\b/;

let latestSheets = "";

/** A browser gives a size as it came out on the screen, and has its own way to write the properties that we do not know. */
function resolved(element: Element, pseudo: string, name: string): string {
  if (!isValid(name, "inherit")) return "";
  // A script can turn a sheet off or add a rule, which changes no node.
  const sheets = sheetsOf(element.ownerDocument)
    .map(({ cssRules }) => cssRules.length)
    .concat(countRuleChanges())
    .join();
  if (sheets !== latestSheets) forgetStyles();
  latestSheets = sheets;
  const value = styleOf(element, pseudo)(name);
  if (mayBeMoving(element, name)) return guess(`${name} in a transition or an animation`, value, "9973px");
  const isKnown = name.startsWith("--") || name in INITIAL_STYLES || SHORTHAND.test(name);
  const needsLayout = UNRESOLVED.test(value) || (LAID_OUT.test(name) && !/^(-?[\d.]+px ?)+$/.test(value));
  return isKnown && !needsLayout ? value : guess(name, value, "9973px");
}

/** The way to change between two themes. */
function addSheetSwitches({ HTMLLinkElement, HTMLStyleElement }: PageWindow): void {
  Object.defineProperty(HTMLLinkElement.prototype, "disabled", {
    get(this: Element): boolean {
      return this.hasAttribute("disabled");
    },
    set(this: Element, isOff: unknown) {
      this.toggleAttribute("disabled", Boolean(isOff));
    },
  });
  Object.defineProperty(HTMLStyleElement.prototype, "disabled", {
    get(this: HTMLStyleElement): boolean {
      return this.sheet?.disabled === true;
    },
    set(this: HTMLStyleElement, isOff: unknown) {
      if (this.sheet) this.sheet.disabled = Boolean(isOff);
      forgetStyles();
    },
  });
}

export function addComputedStyle(window: PageWindow): void {
  watchUser(window);
  for (const type of ["focusin", "focusout", "input", "change", "click", "mouseover", "mouseout"])
    window.addEventListener(type, forgetStyles, true);
  for (const name of ["checked", "value"]) {
    const { prototype } = window.HTMLInputElement;
    const { set } = Object.getOwnPropertyDescriptor(prototype, name)!;
    Object.defineProperty(prototype, name, {
      set(value: unknown) {
        forgetStyles();
        set!.call(this, value);
      },
    });
  }
  addSheetSwitches(window);
  for (const { prototype } of [window.Document, window.ShadowRoot])
    Object.defineProperty(prototype, "adoptedStyleSheets", {
      get(this: Document) {
        return (this.adoptedStyleSheets = new window.Array());
      },
      set(value: unknown) {
        Object.defineProperty(this, "adoptedStyleSheets", { value, writable: true, configurable: true });
      },
    });
  window.getComputedStyle = (element, pseudo) => {
    if (!(element instanceof window.Element))
      throw new window.TypeError(
        "Failed to execute 'getComputedStyle' on 'Window': parameter 1 is not of type 'Element'.",
      );
    const getPropertyValue = (name: string): string =>
      element.isConnected ? resolved(element, String(pseudo ?? "").replace(/^:+/, ""), String(name)) : "";
    const members: Record<PropertyKey, unknown> = {
      getPropertyValue,
      getPropertyPriority: () => "",
      length: 0,
      cssText: "",
      [Symbol.toStringTag]: "CSSStyleDeclaration",
    };
    const get = (_: object, key: PropertyKey): unknown => {
      if (key in members || typeof key !== "string") return members[key];
      const name =
        key === "cssFloat" ? "float" : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      return isValid(name, "inherit") ? getPropertyValue(name) : undefined;
    };
    return new Proxy(members, { get }) as unknown as CSSStyleDeclaration;
  };
}
