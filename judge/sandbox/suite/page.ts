// A suite's page. Tests and modules run in Node's realm with the window's names as globals, as they do under vitest.
import vm from "node:vm";
import { closestPaths } from "../../value/closest-path.ts";
import type { SuiteModule } from "../../value/suite-module.ts";
import { descriptorOf, host, process } from "../child/host.ts";
import type { PageForSuite } from "../page-protocol.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import { traceName } from "../protocol.ts";
import type { Registry } from "./registry.ts";
import type { Variable } from "./run-module.ts";

/** Node has these too, and the DOM takes only its own. */
const OF_WINDOW =
  /^(Event|EventTarget|CustomEvent|MessageEvent|FormData|Blob|File|DOMException|navigator|(local|session)Storage|fetch|XMLHttpRequest|prompt)$/;

/** The window gets Node's, so that a spy or a fake on either is on both. */
const TIMERS = ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] as const;

/**
 * Jest's page has no `MessageChannel`. React 17 looks for it as it loads, and without it uses `setTimeout`,
 * which fake timers can move on. It must be back for the tests, since `act` has no other way to wait here.
 */
function hideChannels(): () => void {
  const real = descriptorOf(host, "MessageChannel")!;
  Reflect.deleteProperty(host, "MessageChannel");
  return () => void ("MessageChannel" in host || Object.defineProperty(host, "MessageChannel", real));
}

export class SuitePage {
  /** The top-level names of the scripts that ran in the page's realm. */
  private readonly declared = new Set<string>();
  private readonly started = new Set<string>();
  private readonly window: Record<string, unknown>;
  private readonly bringBackChannels: (() => void) | undefined;
  private errorListeners = 0;
  private loadError: { error: unknown } | undefined;

  constructor(
    private readonly page: PageForSuite,
    private readonly suite: SuiteLoad,
  ) {
    const window = (this.window = page.tab.window);
    for (const name of TIMERS) window[name] = host[name];
    const inherited = ["addEventListener", "removeEventListener", "dispatchEvent"];
    for (const name of [...Object.getOwnPropertyNames(window), ...inherited]) {
      if (name.startsWith("_") || (name in host && !OF_WINDOW.test(name) && !TIMERS.includes(name as never)))
        continue;
      const get = (): unknown =>
        inherited.includes(name) ? (window[name] as Function).bind(window) : window[name];
      // A test may put a window of its own here.
      const set = (value: unknown): void => {
        if (name === "window" || !Reflect.set(window, name, value))
          Object.defineProperty(host, name, { value, writable: true });
      };
      Reflect.deleteProperty(host, name);
      Object.defineProperty(host, name, { get, set, configurable: true });
    }
    if (suite.framework === "jest") this.bringBackChannels = hideChannels();
  }

  /** Under Jest, an error in a listener fails the test, unless someone listens for errors. */
  passErrorsTo(hear: (error: unknown) => void): void {
    const { window } = this;
    (window.addEventListener as Function)(
      "error",
      ({ error }: { error: unknown }) => error && this.errorListeners === 0 && hear(error),
    );
    for (const [name, change] of [
      ["addEventListener", 1],
      ["removeEventListener", -1],
    ] as const) {
      const apply = (original: Function, _: unknown, values: unknown[]): unknown => {
        if (values[0] === "error") this.errorListeners += change;
        return Reflect.apply(original, window, values);
      };
      window[name] = new Proxy(window[name] as Function, { apply });
    }
  }

  /** Older projects get their `fetch` from a polyfill, so their tests mock only `XMLHttpRequest`. */
  fetchThroughMockedXhr(polyfill: () => Function): void {
    const { window } = this;
    const real = window.XMLHttpRequest;
    const apply = (original: Function, _: unknown, values: unknown[]): unknown =>
      Reflect.apply(window.XMLHttpRequest === real ? original : polyfill(), window, values);
    window.fetch = new Proxy(window.fetch as Function, { apply });
  }

  /** An entry that the page does not run, and that no test imports, follows when the page has loaded. */
  async load(registry: Registry): Promise<void> {
    const run = (name: string, isModule: boolean): Promise<void> | boolean => {
      const source = registry.sourceOf(name);
      if (!source) return false;
      this.started.add(name);
      return (
        (isModule || this.isImported(source)
          ? this.runModule(source, isModule, registry)
          : this.runScript(source)) ?? true
      );
    };
    await this.page.load(this.suite.readsPage ? () => true : run);
    this.loadError = this.page.tab.takeError();
    const { entry, loadsEntry } = this.suite;
    const source = registry.sourceOf(entry ?? "");
    if (source && loadsEntry && !this.started.has(source.name))
      await run(source.name, source.esm !== undefined || /\b(require\(|exports\b)/.test(source.code));
    // The test file loads next, in a promise callback.
    if (this.bringBackChannels) process.nextTick(this.bringBackChannels);
  }

  /** What a browser's console would show since the last call, or else since the page loaded. */
  takeError(): { error: unknown } | undefined {
    return this.page.tab.takeError() ?? this.loadError;
  }

  /** A name that a script of the page has declared. */
  variable(name: string): Variable | undefined {
    if (!this.declared.has(name)) return undefined;
    const { context } = this.page;
    try {
      return {
        value: vm.runInContext(name, context),
        write: vm.runInContext(`($value) => { ${name} = $value; }`, context),
      };
    } catch {
      // It was only a type, or the script ended before its declaration.
      return undefined;
    }
  }

  /** Such as an element's id, or what code has put on the window. */
  member(name: string): Pick<Variable, "value"> | undefined {
    return name in this.window ? { value: this.window[name] } : undefined;
  }

  textAt(file: string): string | undefined {
    const { files } = this.page;
    const [closest] = closestPaths(
      file,
      files.map(({ path }) => path),
    );
    return files.find(({ path }) => path === closest)?.text;
  }

  outline(): string {
    return this.page.tab.outline();
  }

  private isImported({ name }: SuiteModule): boolean {
    return this.suite.imported?.includes(name) === true;
  }

  private runScript(source: SuiteModule): undefined {
    for (const name of source.topLevel) this.declared.add(name);
    new vm.Script(source.code, { filename: traceName(source) }).runInContext(this.page.context);
  }

  /** It runs once, for the page and the tests. The page's handlers still find a script's functions. */
  private runModule(source: SuiteModule, isModule: boolean, registry: Registry): Promise<void> | undefined {
    const { names, pending } = registry.load(source);
    for (const [name, [get, set]] of isModule ? [] : names)
      Reflect.defineProperty(this.window, name, { get, set, configurable: true });
    return pending;
  }
}
