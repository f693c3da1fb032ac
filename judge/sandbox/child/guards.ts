// Node's permission flags stop neither sockets nor signals. This closes the ordinary roads to them.
import fs from "node:fs";
import type { Server } from "node:http";
import Module from "node:module";
import type { NetworkReply } from "../../value/environment.ts";
import { PROMPT_PACKAGES, isProvided } from "../../value/provided.ts";
import type { NetworkLibrary } from "../page-protocol.ts";
import { watch, watchModule } from "./baseline.ts";
import { loadBundle } from "./bundles.ts";
import { takeOverPerformance } from "./clock.ts";
import { HostError, HostObject, host, process } from "./host.ts";
import { noteModule, taintUnlessUnwound, watchFolderHandles } from "./process-state.ts";
import { loadPromptPackage } from "./prompt-packages.ts";
import { keepUnaskedLines } from "./questions.ts";

type Patchable = Record<string, unknown>;

const loader = Module as unknown as { _load(name: string, ...rest: unknown[]): Patchable };
const load = loader._load.bind(Module);
const NETWORK_MODULE = /^(node:)?(_?(net|tls|https?|http2|dgram|dns|stream_wrap|cluster|repl|test))([_/]|$)/;
const WITHHELD_MODULE = /^(node:)?(sqlite|trace_events|wasi|inspector)/;

function refuse(what: string): () => never {
  return function refused() {
    throw HostObject.assign(new HostError(`${what} is not allowed in this exercise`), {
      code: "ERR_ACCESS_DENIED",
    });
  };
}

function disable(owner: unknown, names: string[], what: string): void {
  for (const name of names) if (name in (owner as Patchable)) (owner as Patchable)[name] = refuse(what);
}

const refuseNetwork: () => never = refuse("The network");

let networkIsClosed = false;

/** The modules still load, since an editor often adds an import that the student never uses. */
function closeNetwork(): void {
  if (networkIsClosed) return;
  networkIsClosed = true;
  const [net, dgram, dns] = [load("node:net"), load("node:dgram"), load("node:dns")];
  const prototypeOf = (type: unknown): Patchable => (type as { prototype: Patchable }).prototype;
  disable(prototypeOf(net.Socket), ["connect"], "The network");
  const { close } = prototypeOf(net.Server);
  prototypeOf(net.Server).listen = function listen(this: object, ...values: unknown[]): object {
    taintUnlessUnwound(() => {
      (this as Partial<Server>).closeAllConnections?.();
      Reflect.apply(close as Function, this, []);
    });
    return network().listen(this, values) ? this : refuseNetwork();
  };
  net.connect = net.createConnection = (...values: unknown[]) => network().connect(values) ?? refuseNetwork();
  disable(prototypeOf(dgram.Socket), ["bind", "connect", "send"], "The network");
  for (const api of [dns, dns.promises as Patchable]) {
    const queries = Object.keys(api).filter((name) => /^(lookup|resolve|reverse)/.test(name));
    for (const owner of [api, prototypeOf(api.Resolver)]) disable(owner, queries, "The network");
  }
  // Fastify looks up where to listen.
  dns.lookup = (name: string, ...rest: unknown[]): void => {
    if (name !== "localhost") refuseNetwork();
    const answer = Object(rest[0]).all ? [[{ address: "127.0.0.1", family: 4 }]] : ["127.0.0.1", 4];
    process.nextTick(rest.at(-1) as Function, null, ...answer);
  };
}

let library: NetworkLibrary | undefined;
let replies: NetworkReply[] | undefined;

/** It loads at the first request or server. */
export function network(): NetworkLibrary {
  if (!library)
    (library = loadBundle<{ network: NetworkLibrary }>("network", loadForJudge).network).restart(replies);
  return library;
}

/** Without any, only a server of the submission's own can be fetched from. */
export function setReplies(own: NetworkReply[] | undefined): void {
  library?.restart(own);
  replies = own;
  // Each context has a class of its own, or none.
  let xhr: unknown;
  if (!own) Reflect.deleteProperty(host, "XMLHttpRequest");
  else
    Object.defineProperty(host, "XMLHttpRequest", {
      get: () => (xhr ??= network().xhrFor(host)),
      set(value: unknown) {
        xhr = value;
      },
      configurable: true,
    });
}

function fetch(input: unknown, options?: unknown): Promise<Response> {
  return replies || library?.hasServer() ? network().fetch(input, options) : refuseNetwork();
}

/** For the judge's own bundles, which leave nothing in Node's modules that a later context could notice. */
export function loadForJudge(name: string): Patchable {
  if (NETWORK_MODULE.test(name)) closeNetwork();
  return WITHHELD_MODULE.test(name) ? (new HostObject() as Patchable) : load(name);
}

let hasFileAccess = false;

export function mayHaveWrittenFiles(): boolean {
  return hasFileAccess;
}

export function loadBuiltIn(name: string): Patchable {
  if (!hasFileAccess && /^(node:)?(fs|v8)/.test(name)) {
    hasFileAccess = true;
    watchFolderHandles();
  }
  if (NETWORK_MODULE.test(name)) closeNetwork();
  noteModule(name);
  if (PROMPT_PACKAGES.includes(name)) {
    const loaded = loadPromptPackage(name, loadBuiltIn) as Patchable;
    // The other one is loaded anew for each context.
    if (name === "prompt-sync") watch(loaded);
    return loaded;
  }
  if (/^(node:)?perf_hooks$/.test(name)) takeOverPerformance();
  if (/^(node:)?readline/.test(name)) keepUnaskedLines(load);
  // Reading this property is what redirects `/dev/stdin` for the promises.
  if (/^(node:)?fs\/promises$/.test(name)) void fs.promises;
  const exports = WITHHELD_MODULE.test(name) ? (new HostObject() as Patchable) : load(name);
  if (/^(node:)?v8$/.test(name)) {
    disable(exports, ["setFlagsFromString"], "Changing V8's flags");
    disable(
      exports,
      ["getHeapSnapshot", "writeHeapSnapshot", "setHeapSnapshotNearHeapLimit"],
      "Reading the heap",
    );
  }
  if (/^(node:)?os$/.test(name)) disable(exports, ["setPriority"], "Changing priorities");
  watchModule(exports);
  return exports;
}

export function installGuards(): void {
  loader._load = (name, ...rest) => (isProvided(name) ? loadBuiltIn(name) : load(name, ...rest));
  (process as unknown as Patchable).getBuiltinModule = (name: string) =>
    Module.isBuiltin(name) ? loadBuiltIn(name) : undefined;
  disable(process, ["kill", "_kill", "_debugProcess"], "Sending signals");
  for (const name of ["fetch", "WebSocket", "EventSource"].filter((own) => own in host)) {
    // Redefining it in place would first load it.
    Reflect.deleteProperty(host, name);
    Object.defineProperty(host, name, {
      value: name === "fetch" ? fetch : refuse("The network"),
      writable: true,
      configurable: true,
    });
  }
  for (const name of Object.keys(process.env)) if (name !== "TZ") delete process.env[name];
}
