// The entry of the bundle that runs a suite in the child. It runs in the judge's own realm.
import type { SuiteModule } from "../../value/suite-module.ts";
import { HostError, process } from "../child/host.ts";
import type { StartSuite, SuiteInChild, SuiteServices } from "../child/suite.ts";
import type { SuiteFacts, TestFailure } from "../protocol.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import { BuiltInGuard } from "./built-in-guard.ts";
import { failureOf } from "./failures.ts";
import { Frames } from "./frames.ts";
import { Frameworks } from "./frameworks/frameworks.ts";
import { Lacks } from "./lacks.ts";
import { Libraries } from "./libraries.ts";
import { Names } from "./names.ts";
import { Origins } from "./origins.ts";
import { SuitePage } from "./page.ts";
import { Probes } from "./probes.ts";
import { Registry } from "./registry.ts";
import { Runner } from "./runner.ts";
import { hideFrames, hideSources, sealOwnRealm } from "./secrecy.ts";
import { SLOPPY } from "./sloppy.ts";
import { type Test, TestTree } from "./tree.ts";

/** Enough to get from deep inside a library back to the test's line. */
const STACK_FRAMES = 100;

class SuiteRun implements SuiteInChild {
  private readonly frames: Frames;
  private readonly tree: TestTree;
  private readonly guard: BuiltInGuard;
  private readonly registry: Registry;
  private readonly runner: Runner;
  private readonly lacks: Lacks;
  private readonly names: Names;
  private readonly probes: Probes;
  private readonly page: SuitePage | undefined;
  private tests: Test[] = [];
  private pageAtFailure: string | undefined;

  constructor(
    private readonly suite: SuiteLoad,
    services: SuiteServices,
  ) {
    const { modules, framework, heedsTimeouts } = suite;
    this.frames = new Frames(modules);
    this.tree = new TestTree(suite, this.frames);
    const origins = new Origins(modules);
    this.page = services.page && new SuitePage(services.page, suite);
    this.hideSecrets();
    if (framework === "jest" || framework === "vitest") process.env.NODE_ENV = "test";
    this.guard = new BuiltInGuard(new Set([...suite.mayChange, ...suite.studentNames]), suite.redefines);
    this.probes = new Probes(
      this.guard,
      origins,
      modules.some((own) => own.side === "submission" && own.mayReplaceBuiltIn),
    );
    this.registry = new Registry(suite, {
      provided: (specifier, importer) => frameworks.provide(specifier, importer),
      testScope: (importer) => ({
        ...this.names.scopeFor(importer),
        judge: { ...this.probes.members, ...SLOPPY },
      }),
      packageScope: (source) => frameworks.scopeOfPackage(source),
      around: (source, run) => this.loadModule(source, run),
    });
    const describeError = (error: unknown): TestFailure => {
      // Now, since a hook may clear the page.
      this.pageAtFailure ??= this.page?.outline();
      return failureOf(error, this.frames, this.probes.subject);
    };
    this.runner = new Runner({ framework, heedsTimeouts, describeError, onIdle: services.onIdle });
    const trusting = (change: () => void): void => this.probes.trusting(change);
    const frameworks = new Frameworks(
      {
        load: suite,
        tree: this.tree,
        runner: this.runner,
        registry: this.registry,
        libraries: new Libraries(services, origins, trusting),
        loadBuiltIn: services.loadBuiltIn,
        page: this.page,
        caller: () => this.registry.sourceOf(this.frames.inTests()[0]?.file ?? suite.start.at(-1)!)!,
        trusting,
      },
      this.guard,
    );
    this.lacks = new Lacks(suite, this.registry, this.frames);
    this.names = new Names(suite, this.registry, this.lacks, origins, frameworks.globals, this.page);
  }

  async load(): Promise<SuiteFacts> {
    const { start, entry, loadsEntry, proof } = this.suite;
    const failure = await this.runner.attempt(async () => {
      const load = (name: string): unknown => this.registry.load(this.registry.sourceOf(name)!).pending;
      for (const name of start.slice(0, -1)) await load(name);
      if (this.page) await this.page.load(this.registry);
      else if (loadsEntry && entry) await load(entry);
      if (this.suite.framework === "jest")
        this.page?.passErrorsTo((error) => this.hearUncaught(error, false));
      await load(start.at(-1)!);
      await this.tree.fillWaiting();
      if (this.tree.errors.length > 0) throw this.tree.errors[0];
    });
    this.names.keepHelpers();
    this.guard.restore();
    this.tree.isClosed = true;
    this.tests = failure?.kind === "too-many-tests" ? [] : this.tree.tests();
    this.lacks.earlier = this.lacks.lack ?? this.lacks.doubt;
    return {
      proof,
      tests: this.tests.map((test) => this.tree.describe(test)),
      failure:
        failure &&
        (failure.kind === "threw" && !failure.thrown.place ? (this.lacks.earlier ?? failure) : failure),
    };
  }

  async test(index: number): Promise<SuiteFacts> {
    const { lacks, probes } = this;
    const test = this.tests[index]!;
    // What goes wrong in an `afterAll` is not this test's doing.
    await this.runner.leaveOthers(test);
    probes.startTest();
    lacks.lack = lacks.doubt = this.pageAtFailure = undefined;
    const own = await this.runner.run(test);
    const inPage = this.page?.takeError();
    probes.check();
    const replaced = this.guard.stuck ?? probes.replaced;
    if (replaced) return { failure: { kind: "replaced", name: replaced, frames: [] } };
    const isUnexplained = own && (own.kind === "assertion" || (own.kind === "threw" && !own.thrown.place));
    const failure = lacks.lack ?? (isUnexplained ? lacks.doubt : undefined) ?? own;
    // It fails no test by itself, and explains one that fails.
    const cause = failure && inPage && failureOf(inPage.error, this.frames, undefined);
    const isExplained = cause?.kind === "threw" && cause.thrown.place;
    return failure
      ? {
          failure: isExplained ? { ...cause, frames: failure.frames } : failure,
          page: this.pageAtFailure ?? this.page?.outline(),
        }
      : { proof: this.suite.proof };
  }

  hearUncaught(error: unknown, isRejection: boolean): void {
    this.runner.hearUncaught(error, isRejection);
  }

  /** What the submission replaces as it loads is put back before any test could notice, and costs it nothing. */
  private loadModule({ side }: SuiteModule, run: () => void): void {
    if (side === "tests") return run();
    if (side === "given") return this.probes.trusting(run);
    this.names.keepHelpers();
    this.probes.check();
    try {
      run();
    } finally {
      this.guard.restore();
    }
  }

  private hideSecrets(): void {
    const { hidesGiven, modules } = this.suite;
    const secret = modules.filter(
      ({ side, name }) => hidesGiven && side === "given" && name.startsWith("/support/"),
    );
    Reflect.set(HostError, "stackTraceLimit", STACK_FRAMES);
    if (hidesGiven) hideFrames(secret);
    // A test file that has to stay sloppy can be reached through `caller`, so none of its code can be read.
    const unreadable = [
      ...secret,
      ...modules.filter(({ side, strict }) => side === "tests" && !strict && !hidesGiven),
    ];
    hideSources(
      (target, source) =>
        this.tree.callbacks.has(target) || unreadable.some(({ code }) => code.includes(source)),
    );
    sealOwnRealm();
  }
}

export const startSuite: StartSuite = (load, services) => new SuiteRun(load, services);
