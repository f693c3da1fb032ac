// Dialogs and popovers.
import { type PageWindow, define } from "./window.ts";

const openPopovers = new WeakSet<Element>();

export const isOpenPopover = (element: Element): boolean => openPopovers.has(element);

function addDialogs(window: PageWindow): void {
  const { HTMLDialogElement, Event, document } = window;
  const openers = new WeakMap<object, HTMLElement | null>();
  let modal: HTMLDialogElement[] = [];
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
      modal.push(this);
      this.show();
    },
    requestClose(value?: string) {
      if (this.open && this.dispatchEvent(new Event("cancel", { cancelable: true }))) this.close(value);
    },
    close(value?: string) {
      if (!this.open) return;
      this.open = false;
      modal = modal.filter((own) => own !== this);
      if (value !== undefined) this.returnValue = String(value);
      openers.get(this)?.focus();
      setImmediate(() => this.dispatchEvent(new Event("close")));
    },
  });
  window.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented) modal.at(-1)?.requestClose();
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
      return selector === ":popover-open"
        ? openPopovers.has(this)
        : Element.prototype.matches.call(this, selector);
    },
  });
  window.addEventListener("click", ({ target, defaultPrevented }) => {
    const button = target instanceof Element && !defaultPrevented && target.closest("[popovertarget]");
    if (!button) return;
    const action = button.getAttribute("popovertargetaction");
    const popover = document.getElementById(button.getAttribute("popovertarget")!);
    popover?.togglePopover(action === "show" ? true : action === "hide" ? false : undefined);
  });
}

/** `onChange` hears of what changes a style and no attribute. */
export function addTopLayer(window: PageWindow, onChange: () => void): void {
  addDialogs(window);
  addPopovers(window, onChange);
}
