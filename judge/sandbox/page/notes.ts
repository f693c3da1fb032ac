// Notes what the page's code does that is often a mistake. The judge tells a student only if a case fails.
import type { PageNote } from "../page-protocol.ts";
import type { PageWindow } from "./window.ts";

const MAX_NOTES = 20;
const PLAIN_NAME = /^[a-z][\w-]*$/i;

export class Notes {
  private readonly notes: PageNote[] = [];
  /** The searches that found nothing while the page was being parsed. */
  private early: { note: PageNote; finds: () => boolean }[] = [];
  /** Where each element got a listener. */
  private readonly listeners = new WeakMap<EventTarget, string>();

  watch(window: PageWindow): void {
    const { Document, Element, EventTarget, HTMLElement, document } = window;
    const { querySelector } = Document.prototype;
    const has = (selector: string): boolean => {
      try {
        return querySelector.call(document, selector) !== null;
      } catch {
        return false;
      }
    };
    const after = (
      owner: object,
      name: string,
      look: (self: never, values: never[], result: never) => void,
    ): void => {
      const apply = (original: Function, self: never, values: never[]): unknown => {
        const result = Reflect.apply(original, self, values);
        look(self, values, result as never);
        return result;
      };
      Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
    };
    const missed = (
      subject: string,
      selector: string,
      code: PageNote["code"],
      others: [instead: string, selector: string][],
    ): void => {
      const instead = others.find(([, own]) => has(own))?.[0];
      const note = this.add(instead === undefined ? "no-element" : code, subject, instead);
      if (note && document.readyState === "loading") this.early.push({ note, finds: () => has(selector) });
    };
    const bySelector = (_: unknown, [given]: unknown[], found: { length?: number } | null): void => {
      const selector = String(given);
      if (found !== null && (found instanceof Element || found.length !== 0)) return;
      const bare = selector.replace(/^[#.]/, "");
      missed(
        selector,
        selector,
        "selector-sign",
        PLAIN_NAME.test(bare)
          ? [`#${bare}`, `.${bare}`].filter((own) => own !== selector).map((own) => [own, own])
          : [],
      );
    };
    for (const { prototype } of [Document, Element])
      for (const name of ["querySelector", "querySelectorAll"]) after(prototype, name, bySelector);
    after(Document.prototype, "getElementById", (_, [given], found) => {
      const id = String(given);
      if (found === null)
        missed(id, `[id=${JSON.stringify(id)}]`, "id-sign", id.startsWith("#") ? [[id.slice(1), id]] : []);
    });
    after(EventTarget.prototype, "addEventListener", (self: EventTarget | undefined, values: unknown[]) => {
      if (values.length > 1 && values[1] === undefined) this.add("handler-called", String(values[0]));
      if (self && values[1] && /^(submit|click)$/.test(String(values[0])))
        this.listeners.set(self, String(new Error().stack));
    });
    for (const name of ["onclick", "onsubmit", "oninput", "onchange"]) {
      const { get, set } = Object.getOwnPropertyDescriptor(HTMLElement.prototype, name)!;
      const apply = (
        original: (handler: unknown) => void,
        self: EventTarget,
        [handler]: unknown[],
      ): unknown => {
        if (handler === undefined) this.add("handler-called", name.slice(2));
        else this.listeners.set(self, String(new Error().stack));
        return original.call(self, handler);
      };
      Object.defineProperty(HTMLElement.prototype, name, { get, set: new Proxy(set!, { apply }) });
    }
  }

  endParsing(): void {
    for (const { note, finds } of this.early.splice(0)) if (finds()) note.code = "script-too-early";
  }

  /** A form that a script listens to was hardly meant to load a page. */
  submitted(form: HTMLFormElement): void {
    const stack = [form, ...form.elements].map((own) => this.listeners.get(own)).find(Boolean);
    if (stack) this.notes.unshift({ code: "form-reloads", subject: "submit", stack });
  }

  all(): PageNote[] {
    return this.notes.slice(0, MAX_NOTES);
  }

  /** Only what the student's own code did directly. Libraries search in vain all the time. */
  private add(code: PageNote["code"], subject: string, instead?: string): PageNote | undefined {
    if (
      this.notes.length >= MAX_NOTES ||
      this.notes.some((own) => own.subject === subject && own.code === code)
    )
      return undefined;
    const stack = String(new Error().stack);
    const caller = stack
      .split("\n")
      .slice(1)
      .find((line) => !line.includes("judge/jsdom"));
    if (!caller?.includes("/submission/")) return undefined;
    this.notes.push({ code, subject: subject.slice(0, 200), instead, stack });
    return this.notes.at(-1);
  }
}
