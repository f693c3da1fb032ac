// Opens pages as a browser does: scripts run in its order, and a form or a link leads to the next page.
import { JSDOM, VirtualConsole } from "jsdom";
import { parseIntoDocument } from "jsdom/lib/jsdom/browser/parser/index.js";
import { PAGE_ORIGIN, type PageFiles, inlineName } from "../../value/environment.ts";
import type { PageHooks, PageNote, PageScript, Tab } from "../page-protocol.ts";
import { addComputedStyle } from "./computed-style.ts";
import { addElementFeatures } from "./elements.ts";
import { addFormFeatures } from "./forms.ts";
import { addLayoutGuesses, guesses } from "./guesses.ts";
import { intercept, loadStyleSheets } from "./interception.ts";
import { Notes } from "./notes.ts";
import { outlineOf } from "./outline.ts";
import { addWindowFeatures } from "./window-features.ts";
import { type PageWindow, implOf } from "./window.ts";

const BLANK = "<!doctype html><html><head></head><body></body></html>";
const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/i;
/** A page that reloads itself as it loads would never be done. */
const MAX_NAVIGATIONS = 10;
const STORES = ["localStorage", "sessionStorage"] as const;

const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

function pathOf(address: string): string | undefined {
  const { origin, pathname } = new URL(address);
  try {
    return origin === PAGE_ORIGIN ? decodeURIComponent(pathname.slice(1)) : undefined;
  } catch {
    return undefined;
  }
}

class BrowserTab implements Tab {
  private dom: ReturnType<typeof implOf>;
  private readonly noted = new Notes();
  private failure: { error: unknown } | undefined;
  private destination: string | undefined;
  /** The scripts that wait until the page is parsed. */
  private deferred: (() => Promise<void> | void)[] | undefined;

  constructor(
    private readonly page: PageFiles,
    private readonly hooks: PageHooks,
  ) {}

  get window(): PageWindow & Record<string, unknown> {
    return this.dom.window;
  }

  /** An empty window at this address. Storage and cookies stay, as they do in a tab. */
  async open(address: string): Promise<void> {
    const stored = STORES.map((name) => (this.dom ? Object.entries(this.window[name]) : []));
    const cookieJar = this.dom?.cookieJar;
    this.close();
    const virtualConsole = new VirtualConsole().forwardTo(console, { jsdomErrors: "none" });
    virtualConsole.on("jsdomError", ({ type, cause }: { type: string; cause: unknown }) => {
      if (type === "unhandled-exception") this.failure ??= { error: cause };
    });
    const options = {
      url: address,
      runScripts: "dangerously",
      pretendToBeVisual: true,
      includeNodeLocations: true,
    };
    this.dom = new JSDOM("", { ...options, virtualConsole, cookieJar });
    const { window } = this;
    // jsdom ends its empty document in a later turn, and the real one must not hear that.
    await new Promise((resolve) => window.addEventListener("load", resolve, { once: true }));
    for (const [index, name] of STORES.entries())
      for (const [key, value] of stored[index]!) window[name].setItem(key, value);
    intercept(window.document, {
      script: (element, offset, isParsed) => this.meet(element, offset, isParsed),
      styleSheet: (own) => this.fileAt(own)?.text,
      submit: (form, submitter) => this.submit(form, submitter),
      navigate: (own) => (this.destination = own),
    });
    loadStyleSheets(window.document);
    for (const add of [addElementFeatures, addLayoutGuesses, addFormFeatures, addComputedStyle]) add(window);
    addWindowFeatures(window, this.hooks);
    this.noted.watch(window);
    this.hooks.enter(this.dom.getInternalVMContext());
  }

  async load(): Promise<void> {
    const { window } = this;
    const { document, Event } = window;
    const deferred = (this.deferred = [] as NonNullable<typeof this.deferred>);
    const reach = (state: DocumentReadyState): void => void (implOf(document).readyState = state);
    document.replaceChildren();
    implOf(document)["_readyState"] = "loading";
    parseIntoDocument(this.fileAt(window.location.href)?.text ?? BLANK, implOf(document));
    this.deferred = undefined;
    this.noted.endParsing();
    reach("interactive");
    if (this.page.start === "") deferred.push(() => this.run({ source: "", isModule: true }));
    for (const run of deferred) await run();
    document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
    document.querySelector<HTMLElement>("[autofocus]")?.focus();
    await nextTurn();
    reach("complete");
    for (const type of ["load", "pageshow"]) window.dispatchEvent(new Event(type));
  }

  async follow(): Promise<void> {
    for (let count = 0; this.destination !== undefined && count < MAX_NAVIGATIONS; count++) {
      const address = this.destination;
      this.destination = undefined;
      // Only a page of the web takes the place of this one.
      if (!/^https?:/.test(address)) return;
      await this.open(address);
      await this.load();
    }
  }

  takeError(): { error: unknown } | undefined {
    const { failure } = this;
    this.failure = undefined;
    return failure;
  }

  notes(): PageNote[] {
    return this.noted.all();
  }

  guessed(): string[] {
    return [...guesses.asked].slice(0, 10);
  }

  outline(): string {
    return outlineOf(this.window.document);
  }

  close(): void {
    this.dom?.window.close();
  }

  private fileAt(address: string): PageFiles["files"][number] | undefined {
    const path = pathOf(address)
      ?.replace(/(?<=^|\/)$/, this.page.start === "" ? "" : "index.html")
      .toLowerCase();
    const { files, start } = this.page;
    const folder = start.toLowerCase().replace(/[^/]*$/, "");
    // A path from the root means the project's root, which is where the page lies.
    return [path, folder + path]
      .map((own) => files.find((file) => file.path.toLowerCase() === own))
      .find(Boolean);
  }

  private meet(element: HTMLScriptElement, offset: number | undefined, isParsed: boolean): void {
    const type = element.type.trim().toLowerCase();
    const isModule = type === "module";
    if (!isModule && (!CLASSIC_TYPE.test(type) || element.hasAttribute("nomodule"))) return;
    const isExternal = element.hasAttribute("src");
    const name = this.fileAt(this.window.location.href)?.name ?? "";
    const source = isExternal
      ? URL.canParse(element.src) && pathOf(element.src)
      : inlineName(name, offset ?? 0, isModule);
    if (typeof source !== "string") return;
    const run = (): Promise<void> | void =>
      this.run({ source, isModule, code: isExternal ? undefined : element.text }, element);
    const waits = isModule || (isExternal && (element.defer || element.hasAttribute("async") || !isParsed));
    if (!waits) return void run();
    if (this.deferred) this.deferred.push(run);
    else void nextTurn().then(run);
  }

  private run(script: PageScript, element?: HTMLScriptElement): Promise<void> | void {
    const fail = (error: unknown): void => void (this.failure ??= { error });
    const document = implOf(this.window.document);
    // These tell `document.currentScript` and `document.write` where the script stands.
    document["_currentScript"] = document["_writeAfterElement"] = script.isModule ? null : implOf(element);
    try {
      return this.hooks.run(script)?.catch(fail);
    } catch (error) {
      fail(error);
    } finally {
      document["_currentScript"] = document["_writeAfterElement"] = null;
      if (element?.src) element.dispatchEvent(new this.window.Event("load"));
    }
  }

  private submit(form: HTMLFormElement, submitter: HTMLElement | null): void {
    const { Element, FormData, location } = this.window;
    const setting = (name: string): string | null =>
      submitter?.getAttribute(`form${name}`) ?? Element.prototype.getAttribute.call(form, name);
    const method = setting("method")?.toLowerCase();
    if (method === "dialog")
      return form.closest("dialog")?.close((submitter as HTMLButtonElement | null)?.value);
    const url = new URL(setting("action") || location.href, location.href);
    if (method !== "post")
      url.search = String(
        new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)])),
      );
    // With `action="#"` and no other fields than last time, a browser only scrolls.
    if (method !== "post" && url.href.includes("#") && url.href.split("#")[0] === location.href.split("#")[0])
      return;
    this.noted.submitted(form);
    this.destination = url.href;
  }
}

export async function openTab(page: PageFiles, hooks: PageHooks, guessesOther: boolean): Promise<Tab> {
  Object.assign(guesses, { asked: new Set(), areOther: guessesOther });
  const tab = new BrowserTab(page, hooks);
  await tab.open(`${PAGE_ORIGIN}/${page.start.split("/").map(encodeURIComponent).join("/")}`);
  return tab;
}
