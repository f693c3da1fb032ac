// The entry of the bundle with Testing Library.
import * as dom from "@testing-library/dom";
import * as jestDom from "@testing-library/jest-dom/matchers";
import { userEvent } from "@testing-library/user-event";
import { computeAccessibleName } from "dom-accessibility-api";
import type { BrowserTab } from "../page-protocol.ts";
import { userOf } from "./user.ts";

export { dom, userEvent };
export { fetch as xhrFetch } from "whatwg-fetch";

/** Tests were written for a jsdom that gives a style back as it was set: `red`, and not `rgb(255, 0, 0)`. */
function toHaveStyle(this: object, element: HTMLElement, css: never): unknown {
  const match = (): { pass: boolean } => Reflect.apply(jestDom.toHaveStyle, this, [element, css]);
  const computed = match();
  if (computed.pass) return computed;
  const window = element.ownerDocument.defaultView!;
  const { getComputedStyle } = window;
  window.getComputedStyle = (own) => (own as HTMLElement).style;
  try {
    return [match()].find(({ pass }) => pass) ?? computed;
  } finally {
    window.getComputedStyle = getComputedStyle;
  }
}

export const matchers = {
  ...Object.fromEntries(Object.entries(jestDom).filter(([name]) => name !== "default")),
  toHaveStyle,
};

/** It is only loaded where the exercise has React. */
export const react = (): unknown => require("@testing-library/react/pure");

const MAX_LISTED = 10;
const SELECTORS: [RegExp, string, string?][] = [
  [/label with the text/, "label"],
  [/placeholder text/, "[placeholder]", "placeholder"],
  [/alt text/, "[alt]", "alt"],
  [/data-testid/, "[data-testid]", "data-testid"],
];

/** What the page has of the sort that was asked for. */
function alternatives(message: string, container: HTMLElement): string[] | undefined {
  const role = /\brole "([\w-]+)"/.exec(message)?.[1];
  if (role) return dom.queryAllByRole(container, role).map((own) => computeAccessibleName(own));
  const [, selector, attribute] = SELECTORS.find(([pattern]) => pattern.test(message)) ?? [];
  return selector
    ? [...container.querySelectorAll(selector)].map((own) =>
        attribute ? own.getAttribute(attribute)! : own.textContent.trim(),
      )
    : undefined;
}

/** The library's own error has the whole page in it, in colours. A report shows the page by itself. */
export function shortenErrors(): void {
  dom.configure({
    getElementError(message, container) {
      const [first = ""] = (message ?? "").split("\n");
      const present = first.startsWith("Unable to find")
        ? alternatives(first, container as HTMLElement)?.slice(0, MAX_LISTED)
        : undefined;
      return Object.assign(new Error(first), { name: "TestingLibraryElementError", present });
    },
  });
}

export function namesFor({ window, asTask }: BrowserTab): Record<string, unknown> {
  const document = window.document as Document;
  shortenErrors();
  const onBody = (_: object, key: string): unknown => Reflect.get(dom.within(document.body), key);
  return {
    screen: new Proxy({}, { get: onBody }),
    within: dom.within,
    waitFor: (check: () => unknown, options: object) =>
      dom.waitFor(check, { container: document.body, ...options }),
    user: userOf(document, asTask),
  };
}
