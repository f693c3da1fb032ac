// Runs a submission in a page: its scripts in the window's realm, and its modules through the child's own loader.
import vm from "node:vm";
import { type PageFiles, TESTING_NAMES, fileOfModule } from "../../value/environment.ts";
import type {
  PageForSuite,
  PageHooks,
  PageLibrary,
  PageScript,
  ScriptRunner,
  BrowserTab,
  TestingLibrary,
} from "../page-protocol.ts";
import { PACKAGE_PREFIX, isGiven } from "../../value/given.ts";
import { clientOf } from "../../value/react-client.ts";
import {
  type Result,
  type Runnable,
  type RunnableModule,
  type WorldSettings,
  traceName,
} from "../protocol.ts";
import { loadBundle } from "./bundles.ts";
import type { ChildEnvironment } from "./environment.ts";
import { settle } from "./event-loop.ts";
import { loadForJudge, network } from "./guards.ts";
import { host, plainPrototypes, process } from "./host.ts";
import { type Instance, Loader } from "./loader.ts";
import { networkNames } from "./network.ts";
import { realm } from "./realm.ts";
import { describeThrown } from "./thrown.ts";

const WORKDIR = process.cwd();
const BLANK: PageFiles = { start: "", files: [], scripts: [] };

const classicScripts = new Map<RunnableModule, vm.Script>();

const pageLibrary = (): PageLibrary => loadBundle("jsdom", loadForJudge);
export const testingLibrary = (): TestingLibrary => loadBundle("testing", loadForJudge);

export class InPage implements ChildEnvironment {
  loader!: Loader;
  readonly caseNames: Map<string, () => unknown>;
  tab!: BrowserTab;
  private runInstead: ScriptRunner | undefined;
  private loaded: Instance[] = [];
  private standardNames = new Set<PropertyKey>();
  private testing: Record<string, unknown> | undefined;

  private constructor(
    private readonly program: Runnable,
    private readonly world: WorldSettings,
  ) {
    const testing = (name: string) => (): unknown =>
      (this.testing ??= testingLibrary().namesFor(this.tab))[name];
    this.caseNames = new Map([
      ...networkNames(world),
      ...TESTING_NAMES.map((name) => [name, testing(name)] as const),
      ["texts", () => (selector: string) => this.texts(selector)],
    ]);
    if (program.modules.some(({ name }) => name === `${PACKAGE_PREFIX}react-dom`))
      this.caseNames.set("render", () => (element: unknown) => this.render(element));
  }

  static async open(program: Runnable, world: WorldSettings): Promise<InPage> {
    const own = new InPage(program, world);
    own.tab = await pageLibrary().openTab(
      program.page ?? BLANK,
      {
        run: (script) => own.run(script),
        workerScript: (name) => own.workerScript(name),
        enter: (context) => own.enter(context),
        fetch: (input, options, base) => network().fetch(input, options, base),
        xhrFor: (window) => network().xhrFor(window),
      },
      world.guessesOther === true,
      world.isForSuite,
    );
    // Now, while the time is not the submission's.
    if (world.usesTestingLibrary) testingLibrary();
    return own;
  }

  instances(): Instance[] {
    return this.loaded;
  }

  isNewGlobal(name: string): boolean {
    return !this.standardNames.has(name) && Object.hasOwn(realm.global, name);
  }

  async load(): Promise<void> {
    await this.loader.linkRequired();
    if (!this.world.isForSuite) await this.tab.load();
  }

  forSuite(): PageForSuite {
    const load = (run: ScriptRunner): Promise<void> => ((this.runInstead = run), this.tab.load());
    return {
      tab: this.tab,
      library: pageLibrary(),
      context: realm.context!,
      files: this.program.page?.files ?? [],
      load,
    };
  }

  async finish(result: Result): Promise<Result> {
    const { tab } = this;
    await tab.follow(settle);
    const failure = tab.takeError();
    const notes = tab.notes().flatMap(({ stack, ...note }) => {
      const { place } = describeThrown({ name: "", message: "", stack });
      return place ? { ...note, place } : [];
    });
    const seen = { page: tab.outline(), notes, guessed: tab.guessed() };
    // An error in a listener does not reach whoever clicked, and explains what went wrong after it.
    return failure
      ? { kind: "uncaught", thrown: describeThrown(failure.error), isInPage: true, seen }
      : { ...result, seen };
  }

  survivesRejection(reason: unknown): boolean {
    if (!this.world.isForSuite) this.tab.rejected(reason);
    return !this.world.isForSuite;
  }

  close(): void {
    this.tab.close();
    [realm.global, realm.context] = [host, undefined];
  }

  private enter(context: vm.Context): void {
    [realm.global, realm.context] = [vm.runInContext("this", context), context];
    plainPrototypes.add(vm.runInContext("Object.prototype", context));
    this.loader = new Loader(this.program, false, (...asked) => this.withComputedImport(...asked));
    this.standardNames = new Set(Reflect.ownKeys(realm.global));
    [this.loaded, this.testing] = [[], undefined];
  }

  /** The importer, with the module that an address means which was not spelled out in it. */
  private withComputedImport(specifier: string, importer: RunnableModule): RunnableModule {
    const { start, scripts } = this.program.page ?? BLANK;
    if (
      !/^(\.{0,2}\/|https?:|file:)/.test(specifier) ||
      importer.imports.some((own) => own.specifier === specifier)
    )
      return importer;
    const own = scripts.find(([, name]) => name === importer.name)?.[0];
    const from = own ?? (isGiven(importer.name) ? start : fileOfModule(importer.name));
    // That is what `import.meta.url` starts with.
    const address = specifier.replace(`file://${WORKDIR}`, "");
    const target = this.tab.moduleAt(address, from);
    if (target) return { ...importer, imports: [{ specifier, target, isRequired: false }] };
    const PageTypeError = realm.global.TypeError as TypeErrorConstructor;
    throw new PageTypeError(`Failed to fetch dynamically imported module: ${specifier}`);
  }

  private run({ source: wanted, isModule, code }: PageScript): Promise<void> | void {
    const { modules, page = BLANK } = this.program;
    const name = page.start === "" && wanted === "" ? modules[0]!.name : wanted;
    const source =
      modules.find((own) => own.name === name) ??
      (code === undefined ? undefined : this.teachersScript(wanted, isModule, code));
    const taken = this.runInstead?.(name, isModule);
    if (!source || taken) return typeof taken === "object" ? taken : undefined;
    if (isModule) {
      this.loaded.push(this.loader.instanceOf(source));
      return this.loader.loadAsModule(source);
    }
    const context = realm.context!;
    const read = (own: string) => (): unknown => vm.runInContext(own, context);
    this.loaded.push({
      commonjs: { exports: undefined },
      started: true,
      readers: new Map(source.topLevel.map((own) => [own, read(own)])),
    });
    this.classic(source).runInContext(context);
  }

  private workerScript(name: string | undefined): ReturnType<PageHooks["workerScript"]> {
    const source = this.program.modules.find((own) => own.name === name);
    if (source?.format !== "script") return undefined;
    const options = { filename: traceName(source), parsingContext: realm.context };
    return (scope) =>
      vm.compileFunction(source.code, [], { ...options, contextExtensions: [scope] }).call(scope);
  }

  private classic(source: RunnableModule): vm.Script {
    try {
      const script =
        classicScripts.get(source) ??
        new vm.Script(source.code, {
          filename: traceName(source),
          ...Loader.sharedOptions(source),
          lineOffset: 0,
        });
      if (this.program.modules.includes(source)) classicScripts.set(source, script);
      return script;
    } catch (error) {
      // Such as an `import` in a script without `type="module"`.
      const { message, stack } = error as Error;
      const line = /^.*:(\d+)\n/.exec(String(stack))?.[1] ?? 1;
      throw Object.assign(new (realm.global.SyntaxError as SyntaxErrorConstructor)(message), {
        stack: `\n    at ${traceName(source)}:${line}:1`,
      });
    }
  }

  /** An inline script of the teacher's page, or one that a script added, is not compiled beforehand. */
  private teachersScript(name: string, isModule: boolean, code: string): RunnableModule {
    const { start } = this.program.page ?? BLANK;
    const imports = (code.match(/(?<=["'])\.{0,2}\/[^"'\n]+/g) ?? []).flatMap((specifier) => {
      const target = this.tab.moduleAt(specifier, start);
      return target ? { specifier, target, isRequired: false } : [];
    });
    return {
      name: `/${fileOfModule(name)}#${name}`,
      format: isModule ? "module" : "script",
      strict: isModule,
      code,
      topLevel: [],
      imports,
    };
  }

  private texts(selector: string): unknown {
    const { document, Array: PageArray } = this.tab.window;
    const elements = (
      document as { querySelectorAll(selector: string): Iterable<{ textContent: string }> }
    ).querySelectorAll(selector);
    return (PageArray as ArrayConstructor).from(elements, ({ textContent }) => textContent.trim());
  }

  /** As Testing Library's, but without `act`: React then works as it does in a browser. */
  private render(element: unknown): unknown {
    const require = this.loader.requireInCase as (name: string) => Record<string, Function>;
    const { body } = this.tab.window.document as {
      body: { ownerDocument: { createElement: Function }; appendChild: Function };
    };
    const container: unknown = body.appendChild(body.ownerDocument.createElement("div"));
    const root = clientOf(require).createRoot(container);
    const rerender = (own: unknown): void => void require("react-dom").flushSync!(() => root.render(own));
    rerender(element);
    return { container, rerender, unmount: () => void root.unmount() };
  }
}
