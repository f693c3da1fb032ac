// Opens pages as a browser does: scripts run in its order, and a form or a link leads to the next page.
import { JSDOM, VirtualConsole } from "jsdom";
import reportException from "jsdom/lib/jsdom/living/helpers/runtime-script-errors.js";
import { CLASSIC_TYPE, type PageFiles, addressOf, inlineName, pathOf } from "../../value/environment.ts";
import type { PageHooks, PageNote, PageScript, BrowserTab } from "../page-protocol.ts";
import { addAnimations } from "./animations.ts";
import { addAttributes } from "./attributes.ts";
import { addCanvas } from "./canvas.ts";
import { addComputedStyle } from "./computed-style.ts";
import { type Databases, addDatabases } from "./database.ts";
import { addDevices } from "./devices.ts";
import { forgetStyles } from "./element-style.ts";
import { addElementFeatures } from "./elements.ts";
import { addFormFeatures } from "./forms.ts";
import { addLayoutGuesses, guesses } from "./guesses.ts";
import { Visits } from "./history.ts";
import { keepInlineStyles } from "./inline-style.ts";
import { intercept, loadStyleSheets } from "./interception.ts";
import { addLanguageFeatures } from "./language.ts";
import { deferElementClasses } from "./lazy-classes.ts";
import { addNamedElements } from "./named-elements.ts";
import { Notes } from "./notes.ts";
import { outlineOf } from "./outline.ts";
import { PageParser, afterCallbacks } from "./parsing.ts";
import { joinRealms } from "./realms.ts";
import { addStyleAttribute } from "./style-attribute.ts";
import { asTask } from "./tasks.ts";
import { addTopLayer } from "./top-layer.ts";
import { addTransfers } from "./transfers.ts";
import { addTransitions } from "./transitions.ts";
import { addTyping } from "./typing.ts";
import { addWindowFeatures } from "./window-features.ts";
import { type Impl, type PageWindow, implOf } from "./window.ts";
import { addWorkers } from "./workers.ts";

const BLANK = "<!doctype html><html><head></head><body></body></html>";
/** A page that reloads itself as it loads would never be done. */
const MAX_NAVIGATIONS = 10;
const FEATURES = [
  joinRealms,
  addLanguageFeatures,
  addNamedElements,
  addAttributes,
  addElementFeatures,
  addAnimations,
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

deferElementClasses();

class JsdomTab implements BrowserTab {
  private dom: Impl;
  private readonly noted = new Notes();
  private readonly visits = new Visits();
  private readonly databases: Databases = new Map();
  private failure: { error: unknown } | undefined;
  private destination: string | undefined;
  /** The scripts that wait until the page is parsed. */
  private deferred: (() => Promise<void> | void)[] | undefined;
  /** The scripts that code has added since, which hold up `load`. */
  private added: Promise<unknown>[] = [];
  private closeWindow: (() => void) | undefined;
  /** A script may have an `Event` of its own. */
  private Event!: typeof Event;
  private parser: PageParser | undefined;
  /** Whether the script that runs now holds up the parser. */
  private isBlocking: boolean | undefined;

  constructor(
    private readonly page: PageFiles,
    private readonly hooks: PageHooks,
    private readonly isForSuite: boolean,
  ) {}

  readonly asTask: BrowserTab["asTask"] = async (work) => (this.isForSuite ? work() : asTask(work));

  get window(): PageWindow & Record<string, unknown> {
    return this.dom.window;
  }

  /** An empty window at this address. Storage and cookies stay, as they do in a tab. */
  async open(address: string): Promise<void> {
    const stored = STORES.map((name) => (this.dom ? Object.entries(this.window[name]) : []));
    const cookieJar = this.dom?.cookieJar;
    const left = this.dom ? this.window.location.href : undefined;
    this.close();
    const virtualConsole = new VirtualConsole().forwardTo(console, { jsdomErrors: "none" });
    virtualConsole.on("jsdomError", ({ type, cause }: { type: string; cause: unknown }) => {
      if (type === "unhandled-exception") this.failure ??= { error: cause };
    });
    const options = {
      url: address,
      referrer: left?.split("#")[0],
      runScripts: "dangerously",
      pretendToBeVisual: true,
      includeNodeLocations: true,
    };
    this.dom = new JSDOM("", { ...options, virtualConsole, cookieJar });
    const { window } = this;
    this.Event = window.Event;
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
    keepInlineStyles(!this.isForSuite);
    if (!this.isForSuite) addStyleAttribute(window);
    addTopLayer(window, forgetStyles);
    addWindowFeatures(window, this.hooks, (own) => this.fileAt(own));
    addDatabases(window, this.databases);
    addWorkers(window, (address) =>
      this.hooks.workerScript(this.moduleAt(address, pathOf(window.document.baseURI))),
    );
    this.visits.enter(window, left, (own) => (this.destination = own));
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
    await this.asTask(() => document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true })));
    document.querySelector<HTMLElement>("[autofocus]")?.focus();
    await nextTurn();
    while (this.added.length > 0) await this.added.shift();
    reach("complete");
    // The flag makes the document their target.
    for (const type of ["load", "pageshow"])
      await this.asTask(() => implOf(window)["_dispatch"](implOf(new Event(type)), true));
  }

  async follow(settle?: () => Promise<void>): Promise<void> {
    for (let count = 0; this.destination !== undefined && count < MAX_NAVIGATIONS; count++) {
      const address = this.destination;
      this.destination = undefined;
      // Only a page of the web takes the place of this one.
      if (!/^https?:/.test(address)) return;
      for (const type of ["beforeunload", "pagehide", "unload"])
        await this.asTask(() =>
          implOf(this.window).dispatchEvent(implOf(new this.Event(type, { cancelable: true }))),
        );
      await this.open(address);
      await this.load();
      await settle?.();
    }
  }

  moduleAt(address: string, from?: string): string | undefined {
    const path = pathOf(address, from);
    const [found] = this.spellingsOf(path).flatMap((own) =>
      this.page.scripts.filter(([other]) => other === own),
    );
    return found?.[1];
  }

  rejected(reason: unknown): void {
    const event = Object.assign(new this.Event("unhandledrejection", { cancelable: true }), {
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

  /** A path from the root means the project's root, which is where the page lies. */
  private spellingsOf(path: string | undefined): string[] {
    return path === undefined ? [] : [path, this.page.start.replace(/[^/]*$/, "") + path];
  }

  private fileAt(address: string): PageFiles["files"][number] | undefined {
    const { files, start } = this.page;
    return this.spellingsOf(pathOf(address)?.replace(/(?<=^|\/)$/, start === "" ? "" : "index.html"))
      .map((own) => files.find((file) => file.path.toLowerCase() === own.toLowerCase()))
      .find(Boolean);
  }

  private meet(element: HTMLScriptElement, offset: number | undefined, isParsed: boolean): void {
    const type = element.type.trim().toLowerCase();
    const isModule = type === "module";
    if (!isModule && (!CLASSIC_TYPE.test(type) || element.hasAttribute("nomodule"))) return;
    const isExternal = element.hasAttribute("src");
    const name = this.fileAt(this.window.location.href)?.name ?? "";
    const source = isExternal
      ? this.moduleAt(element.src)
      : inlineName(name, (offset && this.parser?.offsetInFile(offset)) ?? 0, isModule);
    const waits = isModule || (isExternal && (element.defer || element.hasAttribute("async") || !isParsed));
    const run = (): Promise<void> | void =>
      typeof source === "string"
        ? this.run({ source, isModule, code: isExternal ? undefined : element.text }, element, !waits)
        : void element.dispatchEvent(new this.Event("error"));
    if (!waits) return isParsed && this.parser ? this.parser.runNext(run) : void run();
    if (this.deferred && isParsed) return void this.deferred.push(run);
    const { document } = this.window;
    // A module that awaits something holds up no other script.
    const hasRun = nextTurn().then(() => void (this.window.document === document && run()));
    if (document.readyState !== "complete") this.added.push(hasRun);
  }

  private run(script: PageScript, element?: HTMLScriptElement, isBlocking = false): Promise<void> | void {
    const { window, isBlocking: wasBlocking } = this;
    const fail = (error: unknown): void => reportException(window, error);
    const document = implOf(window.document);
    const outer = document["_currentScript"];
    document["_currentScript"] = script.isModule ? null : implOf(element);
    this.isBlocking = isBlocking;
    const loaded = (): void => void (element?.src && element.dispatchEvent(new this.Event("load")));
    let running: Promise<void> | undefined;
    try {
      running = this.hooks.run(script)?.catch(fail);
    } catch (error) {
      fail(error);
    }
    [document["_currentScript"], this.isBlocking] = [outer, wasBlocking];
    // A module is linked first, and so has not run yet.
    return running ? running.then(loaded) : loaded();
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

export async function openTab(
  page: PageFiles,
  hooks: PageHooks,
  guessesOther: boolean,
  isForSuite = false,
): Promise<BrowserTab> {
  Object.assign(guesses, { asked: new Set(), areOther: guessesOther });
  const tab = new JsdomTab(page, hooks, isForSuite);
  await tab.open(addressOf(page.start));
  return tab;
}
