// `form.task` for a field called task, and `document.login` for a form of that name.
import { guess } from "./guesses.ts";
import { type PageWindow, implOf } from "./window.ts";

/** Asked for what nothing else on the way up has. */
function addFallback(prototype: object, find: (self: never, name: string) => unknown): void {
  const get = (target: object, key: PropertyKey, self: never): unknown =>
    key in target || typeof key !== "string" || !implOf(self)
      ? Reflect.get(target, key, self)
      : (find(self, key) ?? undefined);
  Object.setPrototypeOf(prototype, new Proxy(Object.create(Object.getPrototypeOf(prototype)), { get }));
}

/** A field goes before the form's own property, so that `form.name` and `form.title` are the fields that beginners mean. */
const OVERRIDDEN = [
  "name",
  "title",
  "id",
  "action",
  "method",
  "target",
  "submit",
  "reset",
  "length",
  "role",
  "lang",
  "dir",
  "style",
  "hidden",
  "remove",
  "children",
  "className",
  "translate",
  "prefix",
  "slot",
  "part",
  "before",
  "after",
];

/** jsdom has no words for what is wrong, and each browser has its own. */
function addValidation({
  HTMLFormElement,
  HTMLInputElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
}: PageWindow): void {
  for (const { prototype } of [HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement])
    Object.defineProperty(prototype, "validationMessage", {
      get(this: HTMLInputElement): string {
        if (!this.willValidate || this.validity.valid) return "";
        return this.validity.customError
          ? implOf(this).validationMessage
          : guess("validationMessage", "Please enter a valid value.", "Not valid.");
      },
    });
  const { checkValidity } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.reportValidity = function (): boolean {
    if (checkValidity.call(this)) return true;
    const fields = [...this.elements] as HTMLInputElement[];
    fields.find(({ willValidate, validity }) => willValidate && !validity.valid)?.focus();
    return false;
  };
}

/** A slider stands only on its steps. */
function addSliderSteps({ HTMLInputElement: { prototype } }: PageWindow): void {
  const { get } = Object.getOwnPropertyDescriptor(prototype, "value")!;
  Object.defineProperty(prototype, "value", {
    get(this: HTMLInputElement): string {
      const value: string = get!.call(this);
      if (this.type !== "range" || this.step === "any") return value;
      const [start, step] = [Number(this.min || this.defaultValue) || 0, Number(this.step) || 1];
      const nearest = start + step * Math.round((Number(value) - start) / step);
      return String(Number((nearest > Number(this.max || 100) ? nearest - step : nearest).toPrecision(12)));
    },
  });
}

function addFormDataEvent(window: PageWindow): void {
  window.FormData = new Proxy(window.FormData, {
    construct(type, [form, ...rest], subclass): FormData {
      const formData: FormData = Reflect.construct(type, [form, ...rest], subclass);
      form?.dispatchEvent(Object.assign(new window.Event("formdata", { bubbles: true }), { formData }));
      return formData;
    },
  });
  window.FormData.prototype.constructor = window.FormData;
}

export function addFormFeatures(window: PageWindow): void {
  const { HTMLFormElement, Document } = window;
  addValidation(window);
  addSliderSteps(window);
  addFormDataEvent(window);
  const { prototype } = HTMLFormElement;
  const { get: elementsOf } = Object.getOwnPropertyDescriptor(prototype, "elements")!;
  const fieldOf = (form: HTMLFormElement, name: string): unknown => {
    const elements: HTMLFormControlsCollection = elementsOf!.call(form);
    return /^\d+$/.test(name) ? elements.item(Number(name)) : elements.namedItem(name);
  };
  for (const name of OVERRIDDEN) {
    let owner: object = prototype;
    while (owner && !Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
    const { get, set, value } = (owner && Object.getOwnPropertyDescriptor(owner, name)) ?? {};
    Object.defineProperty(prototype, name, {
      get() {
        return (implOf(this) && fieldOf(this, name)) ?? get?.call(this) ?? value;
      },
      set(given) {
        if (set) set.call(this, given);
        else Object.defineProperty(this, name, { value: given, writable: true, configurable: true });
      },
      configurable: true,
    });
  }
  addFallback(prototype, fieldOf);
  addFallback(Document.prototype, (document: Document, name) =>
    /^[\w-]+$/.test(name)
      ? [...document.forms, ...document.images].find((own) => own.getAttribute("name") === name)
      : undefined,
  );
}
