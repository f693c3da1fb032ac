// Runs one context against one version of the submission.
import { describe } from "../../sandbox/child/describe.ts";
import { isObject, isThenable } from "../../sandbox/child/host.ts";
import { describeThrown } from "../../sandbox/child/thrown.ts";
import type { Instances } from "./modules.ts";
import type { CaseRun, Ending, LabCase, LabContext } from "./protocol.ts";
import { STOP, type Stage } from "./stage.ts";

type Call = (...values: unknown[]) => unknown;

const MAX_VALUE_LENGTH = 20_000;
const { setImmediate: afterPromises } = globalThis;
const snippets = new Map<string, Function>();

const lengthOf = (value: { length?: number; size?: number }): unknown => value.length ?? value.size;

export function endingOf(error: unknown, kind: "threw" | "uncaught"): Ending {
  return { kind, thrown: { ...describeThrown(error), place: undefined } };
}

export class ContextRunner {
  private readonly scope: Record<string, unknown> = Object.create(null);
  private hasChangedArguments = false;

  /** Without `isAsynchronous` the code can start nothing that comes later, so there is nothing to wait for. */
  constructor(
    private readonly stage: Stage,
    private readonly instances: Instances,
    private readonly isAsynchronous: boolean,
  ) {
    Object.assign(this.scope, {
      require: instances.requireInCase,
      len: lengthOf,
    });
  }

  async *run({ setup, builtIns, cases }: LabContext): AsyncGenerator<CaseRun> {
    const { stage } = this;
    const [first] = cases as [LabCase];
    stage.input = first.stdin ?? "";
    if (setup) await this.settle(() => this.snippet(setup, false), false);
    const loading = await this.settle(() => this.instances.loadEntry(), first.code === undefined);
    if (first.code === undefined || loading.kind !== "returned")
      yield this.taken(loading.kind === "returned" ? { kind: "returned" } : loading);
    if (loading.kind !== "returned") return;
    this.exposeSubmission(builtIns);
    for (const testCase of cases) {
      if (testCase.code === undefined) continue;
      stage.stdout = stage.prompted = stage.stderr = "";
      if (testCase !== first) stage.input += testCase.stdin ?? "";
      this.hasChangedArguments = false;
      const ending = await this.settle(
        () => this.snippet(testCase.code!, testCase.watchesArguments),
        testCase === cases.at(-1),
        testCase.givesValue,
      );
      yield this.taken(
        ending.kind === "returned" && this.hasChangedArguments
          ? { ...ending, hasChangedArguments: true }
          : ending,
      );
      if (stage.ending || ending.kind === "never-settles") return;
    }
  }

  private taken(ending: Ending): CaseRun {
    const { stdout, prompted, stderr } = this.stage;
    return {
      ending,
      stdout: stdout || undefined,
      prompted: prompted === stdout ? undefined : prompted,
      stderr: stderr || undefined,
    };
  }

  private exposeSubmission(builtIns: string[]): void {
    const { declared, exports } = this.instances;
    const submission = {};
    for (const holder of [declared, isObject(exports) && exports.default, exports].filter(isObject)) {
      if (typeof holder === "function") Reflect.set(submission, (holder as Function).name, holder);
      for (const name of Object.keys(holder))
        Object.defineProperty(submission, name, { get: () => holder[name], configurable: true });
    }
    const visible = Object.create(null, Object.getOwnPropertyDescriptors(submission));
    for (const name of builtIns) delete visible[name];
    if ("len" in visible && this.scope.len === lengthOf) delete this.scope.len;
    Object.setPrototypeOf(this.scope, visible);
    Object.defineProperty(this.scope, "submission", { value: submission });
  }

  /** Waits for the work's result, and with `runsDry` for all timers too. */
  private async settle(work: () => unknown, runsDry: boolean, givesValue = false): Promise<Ending> {
    const { stage } = this;
    let ending: Ending | undefined;
    const fail = (error: unknown): void => {
      ending = error === STOP ? stage.ending : endingOf(error, "threw");
    };
    const succeed = (value: unknown): void => {
      const wire = givesValue ? describe(value) : undefined;
      ending =
        wire && JSON.stringify(wire).length > MAX_VALUE_LENGTH
          ? { kind: "too-large" }
          : { kind: "returned", value: wire };
    };
    try {
      const value = work();
      if (!isThenable(value)) succeed(value);
      else {
        const settled = Promise.resolve(value).then(succeed).catch(fail);
        if (!this.isAsynchronous) await settled;
      }
    } catch (error) {
      fail(error);
    }
    try {
      for (let goesOn = this.isAsynchronous; goesOn;) {
        await new Promise((resolve) => afterPromises(resolve));
        goesOn = !stage.ending && (!ending || runsDry) && stage.fireNextTimer();
      }
    } catch (error) {
      stage.ending ??= endingOf(error, "uncaught");
    }
    return stage.ending ?? ending ?? { kind: "never-settles" };
  }

  private watched(call: Call): Call {
    return (...values) => {
      const before = JSON.stringify(describe(values));
      const result = call(...values);
      this.hasChangedArguments ||= JSON.stringify(describe(values)) !== before;
      return result;
    };
  }

  /** Gives a snippet of `compile/snippet.ts` the `$judge` that it hands itself to. */
  private snippet(code: string, watchesArguments: boolean): Promise<unknown> {
    const { scope } = this;
    let body!: () => Promise<unknown>;
    const judge = {
      define: (defined: typeof body) => (body = defined),
      keep(declared: object, assigned: string[]) {
        Object.defineProperties(scope, Object.getOwnPropertyDescriptors(declared));
        for (const name of assigned) if (!(name in scope)) scope[name] = undefined;
      },
      result: (value: unknown) => value,
      callee: (name: string, value: Call) =>
        watchesArguments && name in scope ? this.watched(value) : value,
      method:
        (owner: Record<PropertyKey, Call>, key: PropertyKey) =>
        (...values: unknown[]) =>
          owner[key]!(...values),
      type: (value: unknown) => value,
      leniently: (look: () => string) => look(),
      import: (specifier: string) => this.instances.requireInCase(specifier),
    };
    if (!snippets.has(code))
      snippets.set(
        code,
        new Function("$names", "$judge", `with ($names) (function () { "use strict"; ${code}\n})();`),
      );
    snippets.get(code)!(scope, judge);
    return body();
  }
}
