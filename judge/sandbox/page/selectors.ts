// The selectors of a style sheet: how specific each is, and whether it fits an element.
import { parse } from "css-tree";
import { isModal, isOpenPopover } from "./top-layer.ts";
import { type PageWindow, implOf } from "./window.ts";

interface SelectorNode {
  type: string;
  name?: string;
  children?: Iterable<SelectorNode> | null;
  loc?: { start: { offset: number }; end: { offset: number } };
}

export interface Selector {
  text: string;
  specificity: number;
}

const PSEUDO_ELEMENT = /(?:::([\w-]+)(?:\(.*\))?|:(before|after|first-line|first-letter))$/i;
const PSEUDO_CLASS = new RegExp(
  `^(${[
    "is|not|has|where|root|scope|empty|target|lang|dir|host|defined|open|modal|fullscreen|popover-open",
    "(any-)?link|visited|hover|active|focus(-within|-visible)?|before|after|first-line|first-letter",
    "(first|last|only|nth|nth-last)-(child|of-type)|(en|dis)abled|checked|indeterminate|default|required|optional",
    "(user-)?(in)?valid|in-range|out-of-range|read-only|read-write|placeholder-shown|(-webkit-)?autofill|-webkit-.*",
  ].join("|")})$`,
  "i",
);

/** It throws for a pseudo-class that a browser does not know. */
function specificityOf({ type, name = "", children }: SelectorNode): number {
  const parts = [...(children ?? [])].map(specificityOf);
  if (type === "SelectorList") return Math.max(0, ...parts);
  if (type === "Selector") return parts.reduce((sum, own) => sum + own, 0);
  if (type === "PseudoClassSelector") {
    if (!PSEUDO_CLASS.test(name)) throw new SyntaxError(name);
    return name === "where" ? 0 : /^(is|not|has)$/.test(name) ? Math.max(0, ...parts) : 1e3;
  }
  if (type === "IdSelector") return 1e6;
  return /^(Class|Attribute)Selector$/.test(type) ? 1e3 : Number(type === "TypeSelector" && name !== "*");
}

const parsed = new Map<string, Selector[]>();

/** None, if one of the list is wrong. */
export function selectorsIn(list: string): Selector[] {
  if (!parsed.has(list)) {
    try {
      const { children }: SelectorNode = parse(list, { context: "selectorList", positions: true });
      parsed.set(
        list,
        [...children!].map((own) => ({
          text: list.slice(own.loc!.start.offset, own.loc!.end.offset).trim(),
          specificity: specificityOf(own),
        })),
      );
    } catch {
      parsed.set(list, []);
    }
  }
  return parsed.get(list)!;
}

const hovered = new WeakMap<Document, Element>();
/** The fields that the user has changed and left, or has tried to send. */
const tried = new WeakSet<EventTarget>();

export function watchUser(window: PageWindow): void {
  const { document } = window;
  window.addEventListener("mouseover", ({ target }) => hovered.set(document, target as Element), true);
  for (const type of ["change", "invalid"])
    window.addEventListener(type, ({ target, isTrusted }) => isTrusted && tried.add(target!), true);
  window.addEventListener("mouseout", () => hovered.delete(document), true);
}

const lineOf = (element: Element | null | undefined): Element[] =>
  element?.isConnected ? [...lineOf(element.parentElement), element] : [];

/** A selector for just these elements, since jsdom does not know the state that they are in. */
function oneOf(elements: Element[]): string {
  const stepTo = (own: Element): string =>
    own.parentElement ? `:nth-child(${[...own.parentElement.children].indexOf(own) + 1})` : ":root";
  const paths = elements.map((own) => lineOf(own).map(stepTo).join(" > "));
  return paths.length > 0 ? `:is(${paths.join()})` : ":not(*)";
}

/** To find these, jsdom would fire `invalid` at each field. */
function withValidity(document: Document, isValid: boolean): Element[] {
  const fields = [...document.querySelectorAll<HTMLInputElement>("input, select, textarea")].filter(
    (own) => own.willValidate,
  );
  const invalid = fields.filter((own) => !own.validity.valid);
  return [...fields, ...document.querySelectorAll("form, fieldset")].filter(
    (own) => invalid.some((field) => own.contains(field)) !== isValid,
  );
}

/** `pseudo` names the element's `::before` or the like, if that is meant. */
export function matches(element: Element, selector: string, pseudo = ""): boolean {
  const [ending = "", modern, old] = PSEUDO_ELEMENT.exec(selector) ?? [];
  if ((modern ?? old ?? "").toLowerCase() !== pseudo) return false;
  const { ownerDocument: document } = element;
  const plain = selector
    .slice(0, selector.length - ending.length)
    .replace(/(?<=^|[\s>+~])$/, "*")
    .replace(/:hover\b/g, () => oneOf(lineOf(hovered.get(document))))
    .replace(/:focus-within\b/g, () =>
      oneOf(document.activeElement === document.body ? [] : lineOf(document.activeElement)),
    )
    .replace(/:popover-open\b/g, () =>
      oneOf([...document.querySelectorAll("[popover]")].filter(isOpenPopover)),
    )
    .replace(/:modal\b/g, () => oneOf([...document.querySelectorAll("dialog")].filter(isModal)))
    .replace(/:(user-)?(in)?valid\b/g, (_, user, not) =>
      oneOf(withValidity(document, !not).filter((own) => !user || tried.has(own))),
    )
    .replace(/:(visited|active)\b/g, ":not(*)");
  try {
    return implOf(element).matches(plain);
  } catch {
    return false;
  }
}
