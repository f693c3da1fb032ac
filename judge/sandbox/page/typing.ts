// What a browser does as the user types, and Testing Library's user leaves out.
import { implementation as ValidityImpl } from "jsdom/lib/jsdom/living/constraint-validation/ValidityState-impl.js";
import { implementation as InputImpl } from "jsdom/lib/jsdom/living/nodes/HTMLInputElement-impl.js";
import { implementation as TextAreaImpl } from "jsdom/lib/jsdom/living/nodes/HTMLTextAreaElement-impl.js";
import { type Impl, type PageWindow, wrapperOf } from "./window.ts";

const KEY_CODES: Record<string, number> = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, CapsLock: 20, Escape: 27, " ": 32 },
  ...{
    PageUp: 33,
    PageDown: 34,
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
  },
  ...{ Delete: 46, Meta: 91, ";": 186, "=": 187, "+": 187, ",": 188, "-": 189, ".": 190, "/": 191 },
};

/** The user keeps what it typed, and what stood there before, under symbols on the field. */
const [TYPED, BEFORE] = ["Displayed value in UI", "Initial value to compare on blur"];

const keyOf = (field: object, note: string): symbol | undefined =>
  Object.getOwnPropertySymbols(field).find(({ description }) => description === note);

function noted(field: object, note: string): string | undefined {
  const key = keyOf(field, note);
  return key && Reflect.get(field, key);
}

function forget(field: object, note: string): void {
  const key = keyOf(field, note);
  if (key) Reflect.set(field, key, undefined);
}

for (const { prototype } of [InputImpl, TextAreaImpl]) {
  const { _formReset: reset } = prototype;
  prototype["_formReset"] = function (this: Impl): void {
    reset.call(this);
    for (const note of [TYPED, BEFORE]) forget(wrapperOf(this), note);
  };
}

/** Only what the user typed can be too short. */
Object.defineProperty(ValidityImpl.prototype, "tooShort", {
  get(this: Impl): boolean {
    const field = wrapperOf<HTMLInputElement>(this["_element"]);
    const isTyped = field.ownerDocument.defaultView !== null && noted(field, TYPED) !== undefined;
    return isTyped && field.value !== "" && field.value.length < field.minLength;
  },
});

function keyCodeOf({ type, key, charCode }: KeyboardEvent): number {
  if (type === "keypress") return charCode;
  return KEY_CODES[key] ?? (/^[a-z\d]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0);
}

export function addTyping(window: PageWindow): void {
  const { Event, HTMLInputElement, KeyboardEvent, MouseEvent, UIEvent } = window;
  const { get: givenCode } = Object.getOwnPropertyDescriptor(KeyboardEvent.prototype, "keyCode")!;
  const { get: givenWhich } = Object.getOwnPropertyDescriptor(UIEvent.prototype, "which")!;
  for (const [name, given] of [["keyCode", givenCode] as const, ["which", givenWhich] as const])
    Object.defineProperty(KeyboardEvent.prototype, name, {
      get(this: KeyboardEvent): number {
        return given!.call(this) || keyCodeOf(this);
      },
      configurable: true,
    });
  Object.defineProperty(MouseEvent.prototype, "which", {
    get(this: MouseEvent): number {
      return this.button + 1;
    },
    configurable: true,
  });
  const commit = ({ key, target }: KeyboardEvent): void => {
    if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
    const before = noted(target, BEFORE);
    forget(target, BEFORE);
    if (before !== undefined && before !== target.value)
      target.dispatchEvent(new Event("change", { bubbles: true }));
  };
  window.addEventListener("keypress", (event) => event.defaultPrevented || commit(event));
}
