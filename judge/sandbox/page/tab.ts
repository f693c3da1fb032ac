// Opens pages as a browser does: scripts run in its order, and a form or a link leads to the next page.
import { JSDOM, VirtualConsole } from "jsdom";
import reportException from "jsdom/lib/jsdom/living/helpers/runtime-script-errors.js";
import { PAGE_ORIGIN, type PageFiles, inlineName } from "../../value/environment.ts";
import type { PageHooks, PageNote, PageScript, BrowserTab } from "../page-protocol.ts";
import { addCanvas } from "./canvas.ts";
import { addComputedStyle, forgetStyles } from "./computed-style.ts";
import { addDevices } from "./devices.ts";
import { addElementFeatures } from "./elements.ts";
import { addFormFeatures } from "./forms.ts";
import { addLayoutGuesses, guesses } from "./guesses.ts";
import { intercept, loadStyleSheets } from "./interception.ts";
import { addNamedElements } from "./named-elements.ts";
import { Notes } from "./notes.ts";
import { outlineOf } from "./outline.ts";
import { PageParser, afterCallbacks } from "./parsing.ts";
import { joinRealms } from "./realms.ts";
import { addTopLayer } from "./top-layer.ts";
import { addTransfers } from "./transfers.ts";
import { addTransitions } from "./transitions.ts";
import { addTyping } from "./typing.ts";
import { addWindowFeatures } from "./window-features.ts";
import { type Impl, type PageWindow, implOf } from "./window.ts";

const BLANK = "<!doctype html><html><head></head><body></body></html>";
const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/i;
/** A page that reloads itself as it loads would never be done. */
const MAX_NAVIGATIONS = 10;
const FEATURES = [
  joinRealms,
  addNamedElements,
  addElementFeatures,
  addCanvas,
  addDevices,
  addTransfers,
  addTyping,
  addLayoutGuesses,
  addFormFeatures,
  addComputedStyle,
  addTransitions,
];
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

class JsdomTab implements BrowserTab {
  private dom: Impl;
  private readonly noted = new Notes();
  private failure: { error: unknown } | undefined;
  private destination: string | undefined;
  /** The scripts that wait until the page is parsed. */
  private deferred: (() => Promise<void> | void)[] | undefined;
  private closeWindow: (() => void) | undefined;
  private parser: PageParser | undefined;
  /** Whether the script that runs now holds up the parser. */
  private isBlocking: boolean | undefined;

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
    // A script may have a `close` or a `length` of its own.
    const [{ close }, length] = [window, Object.getOwnPropertyDescriptor(window, "length")!];
    this.closeWindow = () => {
      if (!Reflect.defineProperty(window, "length", length)) Reflect.set(window, "length", 0);
      close.call(window);
    };
    // jsdom ends its empty document in a later turn, and the real one must not hear that.
    await new Promise((resolve) => window.addEventListener("load", resolve, { once: true }));
    for (const [index, name] of STORES.entries())
      for (const [key, value] of stored[index]!) window[name].setItem(key, value);
    intercept(window.document, {
      script: (element, offset, isParsed) => this.meet(element, offset, isParsed),
      write: (html) => {
        if (this.isBlocking) this.parser?.write(html);
        // A script that ran later than its place in the page is not heard.
        return this.isBlocking !== undefined || this.parser !== undefined;
      },
      styleSheet: (own) => this.fileAt(own)?.text,
      submit: (form, submitter) => this.submit(form, submitter),
      navigate: (own) => (this.destination = own),
    });
    loadStyleSheets(window.document);
    for (const add of FEATURES) add(window);
    addTopLayer(window, forgetStyles);
    addWindowFeatures(window, this.hooks, (own) => this.fileAt(own));
    this.noted.watch(window);
    this.hooks.enter(this.dom.getInternalVMContext());
  }

  async load(): Promise<void> {
    const { window } = this;
    const { document, Event } = window;
    const deferred = (this.deferred = [] as NonNullable<typeof this.deferred>);
    const reach = (state: DocumentReadyState): void => void (implOf(document).readyState = state);
    document.replaceChildren();
    implOf(document)["_currentDocumentReadiness"] = "loading";
    this.parser = new PageParser(document);
    await this.parser.parse(this.fileAt(window.location.href)?.text ?? BLANK);
    this.parser = undefined;
    this.deferred = undefined;
    this.noted.endParsing();
    reach("interactive");
    if (this.page.start === "") await this.run({ source: "", isModule: true });
    for (const run of deferred) {
      // A module that awaits something holds up no other script.
      await Promise.race([run(), nextTurn()]);
      await afterCallbacks();
    }
    document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
    document.querySelector<HTMLElement>("[autofocus]")?.focus();
    await nextTurn();
    reach("complete");
    // The flag makes the document their target.
    for (const type of ["load", "pageshow"]) implOf(window)["_dispatch"](implOf(new Event(type)), true);
  }

  async follow(settle?: () => Promise<void>): Promise<void> {
    for (let count = 0; this.destination !== undefined && count < MAX_NAVIGATIONS; count++) {
      const address = this.destination;
      this.destination = undefined;
      // Only a page of the web takes the place of this one.
      if (!/^https?:/.test(address)) return;
      await this.open(address);
      await this.load();
      await settle?.();
    }
  }

  rejected(reason: unknown): void {
    const event = Object.assign(new this.window.Event("unhandledrejection", { cancelable: true }), {
      reason,
    });
    if (this.window.dispatchEvent(event)) this.failure ??= { error: reason };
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
    this.closeWindow?.();
    this.closeWindow = undefined;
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
      : inlineName(name, (offset && this.parser?.offsetInFile(offset)) ?? 0, isModule);
    const waits = isModule || (isExternal && (element.defer || element.hasAttribute("async") || !isParsed));
    const run = (): Promise<void> | void =>
      typeof source === "string"
        ? this.run({ source, isModule, code: isExternal ? undefined : element.text }, element, !waits)
        : void element.dispatchEvent(new this.window.Event("error"));
    if (!waits) return isParsed && this.parser ? this.parser.runNext(run) : void run();
    if (this.deferred) this.deferred.push(run);
    else void nextTurn().then(run);
  }

  private run(script: PageScript, element?: HTMLScriptElement, isBlocking = false): Promise<void> | void {
    const { window, isBlocking: wasBlocking } = this;
    const fail = (error: unknown): void => reportException(window, error);
    const document = implOf(window.document);
    const outer = document["_currentScript"];
    document["_currentScript"] = script.isModule ? null : implOf(element);
    this.isBlocking = isBlocking;
    try {
      return this.hooks.run(script)?.catch(fail);
    } catch (error) {
      fail(error);
    } finally {
      [document["_currentScript"], this.isBlocking] = [outer, wasBlocking];
      if (element?.src) element.dispatchEvent(new window.Event("load"));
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

export async function openTab(page: PageFiles, hooks: PageHooks, guessesOther: boolean): Promise<BrowserTab> {
  Object.assign(guesses, { asked: new Set(), areOther: guessesOther });
  const tab = new JsdomTab(page, hooks);
  await tab.open(`${PAGE_ORIGIN}/${page.start.split("/").map(encodeURIComponent).join("/")}`);
  return tab;
}
