// Where jsdom would fetch, run a script or navigate, a tab of ours takes over. A suite's own JSDOM stays as it is.
import { implementation as DocumentImpl } from "jsdom/lib/jsdom/living/nodes/Document-impl.js";
import { implementation as AnchorImpl } from "jsdom/lib/jsdom/living/nodes/HTMLAnchorElement-impl.js";
import { implementation as FormImpl } from "jsdom/lib/jsdom/living/nodes/HTMLFormElement-impl.js";
import { implementation as ImageImpl } from "jsdom/lib/jsdom/living/nodes/HTMLImageElement-impl.js";
import { implementation as ScriptImpl } from "jsdom/lib/jsdom/living/nodes/HTMLScriptElement-impl.js";
import { pathOf } from "../../value/environment.ts";
import { guess } from "./guesses.ts";
import { type Impl, implOf, wrapperOf } from "./window.ts";

export interface Interceptor {
  script(element: HTMLScriptElement, offset: number | undefined, isParsed: boolean): void;
  /** False leaves the text to jsdom, which replaces the page with it. */
  write(html: string): boolean;
  /** Undefined for a file that is not there. */
  styleSheet(address: string): string | undefined;
  submit(form: HTMLFormElement, submitter: HTMLElement | null): void;
  navigate(address: string): void;
}

const IMAGE_FILE = /\.(a?png|jpe?g|jfif|gif|svg|webp|avif|bmp|ico)$/i;

const interceptors = new WeakMap<object, Interceptor>();

export function intercept(document: Document, interceptor: Interceptor): void {
  interceptors.set(implOf(document), interceptor);
}

/** The build makes jsdom call this where it would say that it cannot navigate. */
declare const PRIVATE: { navigate?: (document: object, address: string) => boolean };
PRIVATE.navigate = (document, address) => (
  interceptors.get(implOf(document))?.navigate(address),
  interceptors.has(implOf(document))
);

const { _eval: evaluate } = ScriptImpl.prototype;
ScriptImpl.prototype["_eval"] = function (this: Impl): void {
  const own = interceptors.get(this["_ownerDocument"]);
  if (!own) return evaluate.call(this);
  const element = wrapperOf<HTMLScriptElement>(this);
  if (this["_alreadyStarted"] || !this["_attached"] || (!element.hasAttribute("src") && element.text === ""))
    return;
  this["_alreadyStarted"] = true;
  own.script(element, this.sourceCodeLocation?.startTag?.endOffset, this["_parserInserted"]);
};

// Code can give a script its address after adding it.
const { _fetchExternalScript: fetchScript } = ScriptImpl.prototype;
ScriptImpl.prototype["_fetchExternalScript"] = function (this: Impl): void {
  if (!interceptors.has(this["_ownerDocument"])) fetchScript.call(this);
  else if (!this["_parserInserted"]) this["_eval"]();
};

// A download leaves the page as it is.
const { _activationBehavior: follow } = AnchorImpl.prototype;
AnchorImpl.prototype["_activationBehavior"] = function (this: Impl, event: unknown): void {
  if (!this.hasAttributeNS(null, "download") || pathOf(this.href) === undefined) follow.call(this, event);
};

const { write } = DocumentImpl.prototype;
DocumentImpl.prototype.write = function (this: Impl, ...texts: string[]): void {
  if (!interceptors.get(this)?.write(texts.join(""))) write.apply(this, texts);
};

// A handler in an attribute looks for a name in the form with `in`, which the fallback of `forms.ts` cannot answer.
const { _descendantAdded: added } = FormImpl.prototype;
FormImpl.prototype["_descendantAdded"] = function (this: Impl, parent: Impl, child: Impl): void {
  added.call(this, parent, child);
  if (!interceptors.has(this["_ownerDocument"]) || !child.localName) return;
  const [form, element] = [wrapperOf<HTMLFormElement>(this), wrapperOf<Element>(child)];
  for (const field of [element, ...(child.firstChild ? Array.from(element.getElementsByTagName("*")) : [])])
    for (const name of "form" in field ? [field.getAttribute("name"), field.id] : [])
      if (name && !(name in form))
        Object.defineProperty(form, name, {
          get: () => Reflect.get(Object.getPrototypeOf(form), name, form),
          set(value: unknown) {
            Object.defineProperty(form, name, { value, writable: true });
          },
          configurable: true,
        });
};

/** Images are not handed in, so the judge cannot know whether a file is there. */
function eventOfImage(address: string): string {
  if (/^(data:image\/|blob:)/i.test(address)) return "load";
  const path = pathOf(address);
  // Such as `undefined`, or the page itself for an empty address.
  const isNoImage = path !== undefined && !IMAGE_FILE.test(path);
  return isNoImage || address === "" ? "error" : guess("an image's file", "load", "error");
}

const { _attrModified: modified } = ImageImpl.prototype;
ImageImpl.prototype["_attrModified"] = function (
  this: Impl,
  name: string,
  value: unknown,
  old: unknown,
): void {
  modified.call(this, name, value, old);
  if (name !== "src" || value === null || !interceptors.has(this["_ownerDocument"])) return;
  const { Event } = this["_globalObject"];
  const image = wrapperOf<HTMLImageElement>(this);
  setImmediate(() => {
    const isHeard = ["load", "error"].some((type) => this["_eventListeners"][type]?.length);
    if (isHeard && this.getAttributeNS(null, "src") === value)
      image.dispatchEvent(new Event(eventOfImage(image.src)));
  });
};

const { submit, requestSubmit } = FormImpl.prototype;
FormImpl.prototype.submit = function (this: Impl): void {
  const own = interceptors.get(this["_ownerDocument"]);
  return own ? own.submit(wrapperOf(this), null) : submit.call(this);
};
FormImpl.prototype.requestSubmit = function (this: Impl, given: unknown = null): void {
  const own = interceptors.get(this["_ownerDocument"]);
  if (!own) return requestSubmit.call(this, given);
  const [form, submitter] = [
    wrapperOf<HTMLFormElement>(this),
    given ? wrapperOf<HTMLButtonElement>(given) : null,
  ];
  const { Element, HTMLFormElement, SubmitEvent } = this["_globalObject"];
  // A field can take the place of any of the form's own members.
  const isUnchecked = Element.prototype.hasAttribute.call(form, "novalidate") || submitter?.formNoValidate;
  if (!isUnchecked && !HTMLFormElement.prototype.reportValidity.call(form)) return;
  if (form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter })))
    own.submit(form, submitter);
};

/** A style sheet is there at once, as it is for the scripts that a browser holds back for it. */
export function loadStyleSheets(document: Document): void {
  const own = interceptors.get(implOf(document))!;
  const { Event } = document.defaultView!;
  implOf(document)["_resourceLoader"].fetch = (
    address: string,
    { element, onLoad }: { element: Impl; onLoad: (bytes: Buffer) => void },
  ): null => {
    const text = /^(link|style)$/.test(element.localName) ? own.styleSheet(address) : undefined;
    // The mark tells jsdom that this is UTF-8.
    if (text !== undefined) onLoad(Buffer.from(`\uFEFF${text}`));
    if (element.localName === "link")
      setImmediate(() =>
        wrapperOf<Element>(element).dispatchEvent(new Event(text === undefined ? "error" : "load")),
      );
    return null;
  };
}
