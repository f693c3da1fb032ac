// Dialogs and popovers.
import { type PageWindow, define } from "./window.ts";

const openPopovers = new WeakSet<Element>();

export const isOpenPopover = (element: Element): boolean => openPopovers.has(element);

/** The open modal dialogs of each document, the topmost last. */
const modals = new WeakMap<Document, HTMLDialogElement[]>();
const modalsOf = (document: Document): HTMLDialogElement[] =>
  (modals.get(document) ?? []).filter(({ open, isConnected }) => open && isConnected);

export const isModal = (element: Element): boolean =>
  modalsOf(element.ownerDocument).includes(element as HTMLDialogElement);

/** Whether it is out of the user's reach. */
export const isInert = (element: Element): boolean =>
  element.closest("[inert]") !== null ||
  (element.getRootNode() === element.ownerDocument &&
    modalsOf(element.ownerDocument).at(-1)?.contains(element) === false);

function addDialogs(window: PageWindow): void {
  const { HTMLDialogElement, Event, document } = window;
  const openers = new WeakMap<object, HTMLElement | null>();
  define(HTMLDialogElement.prototype, {
    returnValue: "",
    show() {
      if (this.open) return;
      openers.set(this, document.activeElement as HTMLElement | null);
      this.open = true;
      const first = this.querySelector<HTMLElement>("input, select, textarea, button, a[href]");
      (this.querySelector<HTMLElement>("[autofocus]") ?? first)?.focus();
    },
    showModal() {
      modals.set(document, [...modalsOf(document), this]);
      this.show();
    },
    requestClose(value?: string) {
      if (this.open && this.dispatchEvent(new Event("cancel", { cancelable: true }))) this.close(value);
    },
    close(value?: string) {
      if (!this.open) return;
      this.open = false;
      modals.set(document, modalsOf(document));
      if (value !== undefined) this.returnValue = String(value);
      openers.get(this)?.focus();
      setImmediate(() => this.dispatchEvent(new Event("close")));
    },
  });
  window.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented) modalsOf(document).at(-1)?.requestClose();
  });
}

function addPopovers(window: PageWindow, onChange: () => void): void {
  const { Element, HTMLElement, Event, document } = window;
  define(HTMLElement.prototype, {
    togglePopover(force?: boolean): boolean {
      const opens = force ?? !openPopovers.has(this);
      if (opens === openPopovers.has(this)) return opens;
      openPopovers[opens ? "add" : "delete"](this);
      onChange();
      const [oldState, newState] = opens ? ["closed", "open"] : ["open", "closed"];
      setImmediate(() => this.dispatchEvent(Object.assign(new Event("toggle"), { oldState, newState })));
      return opens;
    },
    showPopover() {
      this.togglePopover(true);
    },
    hidePopover() {
      this.togglePopover(false);
    },
    matches(selector: string): boolean {
      if (selector === ":modal") return isModal(this);
      return selector === ":popover-open"
        ? openPopovers.has(this)
        : Element.prototype.matches.call(this, selector);
    },
  });
  /** All but the manual ones, and those that hold `target` or that it is the button of. */
  const dismiss = (target?: Element): void => {
    for (const own of document.querySelectorAll<HTMLElement>("[popover]:not([popover=manual])"))
      if (!target || !(own.contains(target) || commandOf(target)?.element === own)) own.hidePopover();
  };
  window.addEventListener("pointerup", ({ target }) => target instanceof Element && dismiss(target), true);
  window.addEventListener(
    "keydown",
    ({ key, defaultPrevented }) => key === "Escape" && !defaultPrevented && dismiss(),
  );
}

/** The method that each command of a button calls. */
const COMMANDS: Record<string, string> = {
  ...{ "show-modal": "showModal", close: "close", "request-close": "requestClose" },
  ...{ "show-popover": "showPopover", "hide-popover": "hidePopover", "toggle-popover": "togglePopover" },
};

function commandOf(target: Element): { element: Element | null; method: string | undefined } | undefined {
  const button = target.closest("[popovertarget], [commandfor]");
  if (!button) return undefined;
  const command =
    button.getAttribute("command") ?? `${button.getAttribute("popovertargetaction") ?? "toggle"}-popover`;
  const id = button.getAttribute("commandfor") ?? button.getAttribute("popovertarget")!;
  return { element: target.ownerDocument.getElementById(id), method: COMMANDS[command] };
}

/** `onChange` hears of what changes a style and no attribute. */
export function addTopLayer(window: PageWindow, onChange: () => void): void {
  addDialogs(window);
  addPopovers(window, onChange);
  const keepOut = (event: Event): void => {
    if (!event.isTrusted || !(event.target instanceof window.Element) || !isInert(event.target)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  for (const type of ["mousedown", "click", "dblclick"]) window.addEventListener(type, keepOut, true);
  window.addEventListener("click", ({ target, defaultPrevented }) => {
    const { element, method } =
      (target instanceof window.Element && !defaultPrevented && commandOf(target)) || {};
    if (element && method) (Reflect.get(element, method) as Function | undefined)?.call(element);
  });
}
