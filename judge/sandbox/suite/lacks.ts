// Notices when a test uses a name, an export or a file that the submission lacks.
import { LACKING_PREFIX, type SuiteModule, WHOLE_MODULE } from "../../value/suite-module.ts";
import { isObject } from "../child/host.ts";
import type { TestFailure } from "../protocol.ts";
import type { SuiteLoad } from "../suite-protocol.ts";
import type { Frames } from "./frames.ts";
import type { Registry } from "./registry.ts";
import type { Loaded } from "./run-module.ts";

type Lack = Extract<TestFailure, { kind: "missing" }>;
type Origin = [specifier?: string, name?: string];

export class Lacks {
  /** Set when the running test has used something that the submission lacks. That fails it. */
  lack: Lack | undefined;
  /** The last such thing that was only read. It explains a failure, and causes none. */
  doubt: Lack | undefined;
  /** One that was read while the tests were registered, and may be called under another name. */
  earlier: Lack | undefined;

  constructor(
    private readonly load: SuiteLoad,
    private readonly registry: Registry,
    private readonly frames: Frames,
  ) {}

  /** `$use` in a test file. It has a function for each name, so that Node's errors still say that name. */
  usersFor(importer: SuiteModule): object {
    const use = (name: string) => (value: unknown, origin: Origin, isCalled: boolean, key?: string) => {
      if (typeof value !== "function" || key !== undefined)
        this.noteUse(importer, name, value, origin, isCalled, key);
      return value;
    };
    const users: Record<string, unknown> = Object.create(
      new Proxy(
        {},
        { get: (_, name: string) => Object.defineProperty(users, name, { value: use(name) })[name] },
      ),
    );
    return users;
  }

  noteFreeName(name: string): void {
    if (!this.load.hidesGiven)
      this.lack ??= this.lackOf(name, this.registry.loaded.get(this.load.entry ?? ""));
  }

  private lackOf(name: string, holder: Loaded | undefined, more: Partial<Lack> = {}): Lack {
    const exports = holder?.module.exports;
    const available = [...(holder?.names.keys() ?? []), ...(isObject(exports) ? Object.keys(exports) : [])];
    return {
      kind: "missing",
      frames: this.frames.inTests(),
      absent: {
        name: name.slice(0, 200),
        available: [...new Set(available)].filter((own) => own.length < 200).slice(0, 500),
      },
      ...more,
    };
  }

  private noteUse(
    importer: SuiteModule,
    local: string,
    value: unknown,
    origin: Origin,
    isCalled: boolean,
    key?: string,
  ): void {
    const [specifier, name] = [origin[0], origin[1]];
    if (specifier === undefined) {
      if (value === undefined) this.lack ??= this.doubt ?? this.earlier;
      return;
    }
    if (name !== undefined && value !== undefined && (key !== undefined || !isCalled)) return;
    if (name === undefined && key !== undefined && isObject(value) && key in value) return;
    const target = this.registry.resolve(specifier, importer);
    const holder = this.registry.loaded.get(target);
    if (this.registry.mocks.has(target) || this.load.hasStandIn) return;
    if (target.startsWith(LACKING_PREFIX)) {
      this.lack ??= this.lackOf("", undefined, { file: specifier });
      return;
    }
    const exports = holder?.module.exports;
    const wanted = name ?? key ?? WHOLE_MODULE;
    if (holder?.source.side !== "submission" || (name === undefined && key === undefined && !isCalled))
      return;
    const isThere = isObject(exports) && wanted in exports && (name !== undefined || key !== undefined);
    if (isThere && (!isCalled || key !== undefined)) return;
    const lack = this.lackOf(wanted, holder, {
      file: specifier,
      isUnexported: holder.names.has(wanted === "default" || wanted === WHOLE_MODULE ? local : wanted),
    });
    if (isThere) lack.absent.notCallable = true;
    if (name === undefined && !isCalled) this.doubt = lack;
    else this.lack ??= lack;
  }
}
