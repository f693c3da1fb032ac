// The entry of the bundle that runs a suite in the child. It runs in the judge's own realm.
import type { SuiteModule } from "../../value/suite-module.ts";
import { HostError } from "../child/host.ts";
import type { StartSuite, SuiteInChild, SuiteServices } from "../child/suite.ts";
import type { SuiteFacts, TestFailure } from "../protocol.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import { BuiltInGuard } from "./built-in-guard.ts";
import { failureOf } from "./failures.ts";
import { Frames } from "./frames.ts";
import { Frameworks } from "./frameworks/frameworks.ts";
import { Libraries } from "./libraries.ts";
import { Names } from "./names.ts";
import { Registry } from "./registry.ts";
import { Runner } from "./runner.ts";
import { hideFrames, hideSources, sealOwnRealm } from "./secrecy.ts";
import { type Test, TestTree } from "./tree.ts";

/** Enough to get from deep inside a library back to the test's line. */
const STACK_FRAMES = 100;

class SuiteRun implements SuiteInChild {
  private readonly frames: Frames;
  private readonly tree: TestTree;
  private readonly guard: BuiltInGuard;
  private readonly registry: Registry;
  private readonly runner: Runner;
  private readonly names: Names;
  private tests: Test[] = [];
  /** What the last `expect` was given. */
  private subject: { actual: unknown } | undefined;
  /** A built-in that the submission replaced while the running test could still be misled by that. */
  private replaced: string | undefined;

  constructor(
    private readonly suite: SuiteLoad,
    services: SuiteServices,
  ) {
    const { modules, framework, heedsTimeouts } = suite;
    this.frames = new Frames(modules);
    this.tree = new TestTree(suite, this.frames);
    this.hideSecrets();
    this.guard = new BuiltInGuard(new Set([...suite.mayChange, ...suite.studentNames]), suite.redefines);
    this.registry = new Registry(modules, suite.hasStandIn, {
      provided: (specifier, importer) => frameworks.provide(specifier, importer),
      testScope: (importer) => ({ ...this.names.scopeFor(importer), judge: this.probes }),
      around: (source, run) => this.loadModule(source, run),
    });
    const describeError = (error: unknown): TestFailure => failureOf(error, this.frames, this.subject);
    this.runner = new Runner({ framework, heedsTimeouts, describeError, onIdle: services.onIdle });
    const trusting = (change: () => void): void => this.trusting(change);
    const frameworks = new Frameworks(
      {
        load: suite,
        tree: this.tree,
        runner: this.runner,
        registry: this.registry,
        libraries: new Libraries(services, modules, trusting),
        loadBuiltIn: services.loadBuiltIn,
        caller: () => this.registry.sourceOf(this.frames.inTests()[0]?.file ?? suite.start.at(-1)!)!,
        trusting,
      },
      this.guard,
    );
    this.names = new Names(suite, this.registry, this.frames, frameworks.globals);
  }

  async load(): Promise<SuiteFacts> {
    const { start, entry, loadsEntry, proof } = this.suite;
    const failure = await this.runner.attempt(async () => {
      const order = [...start.slice(0, -1), ...(loadsEntry && entry ? [entry] : []), ...start.slice(-1)];
      for (const name of order) await this.registry.load(this.registry.sourceOf(name)!).pending;
      await this.tree.fillWaiting();
      if (this.tree.errors.length > 0) throw this.tree.errors[0];
    });
    this.guard.restore();
    this.runner.lifecycle.registered?.();
    this.tree.isClosed = true;
    this.tests = failure?.kind === "too-many-tests" ? [] : this.tree.tests();
    this.names.earlier = this.names.lack ?? this.names.doubt;
    return {
      proof,
      tests: this.tests.map((test) => this.tree.describe(test)),
      failure:
        failure &&
        (failure.kind === "threw" && !failure.thrown.place ? (this.names.earlier ?? failure) : failure),
    };
  }

  async test(index: number): Promise<SuiteFacts> {
    const { names } = this;
    this.guard.restore();
    names.lack = names.doubt = this.subject = this.replaced = undefined;
    const own = await this.runner.run(this.tests[index]!);
    this.check();
    const replaced: TestFailure | undefined = this.replaced && {
      kind: "replaced",
      name: this.replaced,
      frames: [],
    };
    const isUnexplained = own && (own.kind === "assertion" || (own.kind === "threw" && !own.thrown.place));
    const failure = replaced || (names.lack ?? (isUnexplained ? names.doubt : undefined) ?? own);
    return failure ? { failure } : { proof: this.suite.proof };
  }

  hearUncaught(error: unknown): void {
    this.runner.abort(error);
  }

  /** The rewritten code passes each assertion's values through these. */
  private readonly probes = {
    guard: (value: unknown): unknown => (this.check(), value),
    subject: (actual: unknown): unknown => (this.check(), (this.subject = { actual }).actual),
  };

  private check(): void {
    const name = this.guard.restore();
    this.replaced ??= name;
  }

  private trusting(change: () => void): void {
    this.check();
    try {
      change();
    } finally {
      this.guard.accept();
    }
  }

  /** What the submission replaces as it loads is put back before any test could notice, and costs it nothing. */
  private loadModule({ side }: SuiteModule, run: () => void): void {
    if (side === "tests") return run();
    if (side === "given") return this.trusting(run);
    this.check();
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
    hideSources(
      (target, source) => this.tree.callbacks.has(target) || secret.some(({ code }) => code.includes(source)),
    );
    sealOwnRealm();
  }
}

export const startSuite: StartSuite = (load, services) => new SuiteRun(load, services);
