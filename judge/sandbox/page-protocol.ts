// What the child and the bundle with the DOM know of each other.
import type vm from "node:vm";
import type { HttpQuestion, NetworkReply, PageFiles } from "../value/environment.ts";

/** Something that the page's code did which is often a mistake. */
export interface PageNote {
  code: "script-too-early" | "selector-sign" | "id-sign" | "no-element" | "form-reloads" | "handler-called";
  /** The selector, or the event. */
  subject: string;
  /** What would have found the element. */
  instead?: string;
  /** As a stack trace, in which the child finds the student's line. */
  stack: string;
}

/** A script that a page wants to run. */
export interface PageScript {
  /** Its module's name, which for an inline one is the name that `inlineName` gives. */
  source: string;
  isModule: boolean;
  /** Of an inline script. */
  code?: string;
}

export interface PageHooks {
  /** Gives a promise for a module. It throws or rejects with the script's error. */
  run(script: PageScript): Promise<void> | void;
  /** What runs a module as a worker's script. Undefined if it cannot be one. */
  workerScript(name: string | undefined): ((scope: object) => void) | undefined;
  fetch: NetworkLibrary["fetch"];
  /** Makes what the page's realm has in place of `XMLHttpRequest`. */
  xhrFor(window: object): unknown;
  /** Called with each new window, before anything runs in it. */
  enter(context: vm.Context): void;
}

/** A browser's tab. A form or a link can load another page in it. */
export interface BrowserTab {
  readonly window: Record<string, unknown>;
  /** Parses the page and runs its scripts, in a browser's order. */
  load(): Promise<void>;
  /** Goes on to where a form or a link has led, if anywhere. `settle` lets each new page finish what it starts. */
  follow(settle?: () => Promise<void>): Promise<void>;
  /** The module that an address means, in the file at the path `from`. */
  moduleAt(address: string, from?: string): string | undefined;
  /** Does `work` as the browser itself would, so that promise callbacks run after each listener. */
  asTask<T>(work: () => T | Promise<T>): Promise<T>;
  /** A promise was rejected, and nothing handled that. */
  rejected(reason: unknown): void;
  /** The first error in a script or a listener since the last call. */
  takeError(): { error: unknown } | undefined;
  notes(): PageNote[];
  /** What was asked that only a real browser could tell. */
  guessed(): string[];
  /** The body as it is now, for a report. */
  outline(): string;
  close(): void;
}

export interface PageLibrary {
  /** A suite's tests were written for jsdom, so its events and `element.style` stay as they are there. */
  openTab(
    files: PageFiles,
    hooks: PageHooks,
    guessesOther: boolean,
    isForSuite?: boolean,
  ): Promise<BrowserTab>;
}

export interface TestingLibrary {
  /** `screen`, `within`, `waitFor` and `user`. */
  namesFor(tab: BrowserTab): Record<string, unknown>;
  shortenErrors(): void;
  dom: object;
  userEvent: object;
  matchers: object;
  xhrFetch: Function;
  react(): { cleanup(): void };
}

export interface AskedServer {
  /** The parts that the case wants. */
  parts: Record<string, unknown>;
  /** All of the response, for a report. */
  text: string;
}

export interface NetworkLibrary {
  /** What was asked through `fetch` or `XMLHttpRequest`. */
  requests: object[];
  /** For each context. */
  restart(replies: NetworkReply[] | undefined): void;
  fetch(input: unknown, options: unknown, base?: string): Promise<Response>;
  xhrFor(window: object): unknown;
  /** False if that is not allowed. */
  listen(server: object, values: unknown[]): boolean;
  /** Undefined unless this process listens there. */
  connect(values: unknown[]): object | undefined;
  hasServer(): boolean;
  /** Undefined if nothing listens, and none of these values is an app. */
  ask(question: HttpQuestion, exported: unknown[]): Promise<AskedServer | undefined>;
}

/** Runs a script of the page, by its module's name. False leaves it to the page. */
export type ScriptRunner = (name: string, isModule: boolean) => Promise<void> | boolean;

/** A page as a suite gets it: open, and not yet loaded. */
export interface PageForSuite {
  readonly tab: BrowserTab;
  readonly library: PageLibrary;
  readonly context: vm.Context;
  readonly files: PageFiles["files"];
  load(run: ScriptRunner): Promise<void>;
}
