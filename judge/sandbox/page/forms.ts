// `form.task` for a field called task, and `document.login` for a form of that name.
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
];

export function addFormFeatures({ HTMLFormElement, Document }: PageWindow): void {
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
