// Servers that listen, and clients that reach them, all within this process. No socket is ever opened.
import type { Server } from "node:net";
import { Duplex } from "node:stream";

const FIRST_FREE_PORT = 49_152;
const LOCAL_HOST = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1?\]?|::ffff:127\.0\.0\.1)$/i;

/** By port, the oldest first. */
export const servers = new Map<number, Server>();
let nextPort = FIRST_FREE_PORT;

export const isLocal = (host: unknown): boolean => !host || LOCAL_HOST.test(String(host));

/** One end of a connection, with what HTTP asks of a socket. */
class Pipe extends Duplex {
  other!: Pipe;
  readonly remoteAddress = "127.0.0.1";
  readonly localAddress = "127.0.0.1";
  readonly remoteFamily = "IPv4";
  connecting = false;

  constructor(
    readonly localPort: number,
    readonly remotePort: number,
  ) {
    super({ allowHalfOpen: false });
  }

  override _read(): void {}

  /** As on a network, the other end hears of it in a later turn. */
  override _write(chunk: Buffer, _: string, done: () => void): void {
    setImmediate(() => this.other.destroyed || this.other.push(chunk));
    done();
  }

  override _final(done: () => void): void {
    setImmediate(() => this.other.push(null));
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    if (!this.writableFinished) setImmediate(() => this.other.push(null));
    done(error);
  }

  destroySoon(): void {
    this.end(() => this.destroy());
  }

  address(): object {
    return { address: this.localAddress, family: "IPv4", port: this.localPort };
  }
}

for (const name of ["setTimeout", "setNoDelay", "setKeepAlive", "ref", "unref"])
  Reflect.set(Pipe.prototype, name, function (this: Pipe) {
    return this;
  });

/** The arguments of `listen` and `connect`. Undefined for a path or a descriptor. */
function placeIn(values: unknown[]): { port: number; host: unknown } | undefined {
  const [first, second] = values.filter((own) => typeof own !== "function");
  const options =
    typeof first === "object" && first !== null
      ? (first as Record<string, unknown>)
      : { port: first, host: second };
  const port = Number(options.port ?? 0);
  const isPath = Boolean(options.path ?? options.socketPath) || "fd" in options;
  return isPath || !Number.isInteger(port)
    ? undefined
    : { port, host: typeof options.host === "string" ? options.host : undefined };
}

export function listen(server: Server, values: unknown[]): boolean {
  const place = placeIn(values);
  if (!place) return false;
  const port = place.port || nextPort++;
  const callback = values.find((own) => typeof own === "function") as (() => void) | undefined;
  if (callback) server.once("listening", callback);
  if (servers.has(port)) {
    const error = new Error(`listen EADDRINUSE: address already in use :::${port}`);
    process.nextTick(() => server.emit("error", Object.assign(error, { code: "EADDRINUSE", port })));
    return true;
  }
  servers.set(port, server);
  const isOpen = (): boolean => servers.get(port) === server;
  Object.defineProperties(server, {
    listening: { get: isOpen, configurable: true },
    address: {
      value: () => (isOpen() ? { address: "127.0.0.1", family: "IPv4", port } : null),
      configurable: true,
      writable: true,
    },
    // Node's own `close` asks for a handle.
    _handle: {
      value: { close: () => isOpen() && servers.delete(port), ref() {}, unref() {} },
      configurable: true,
      writable: true,
    },
  });
  process.nextTick(() => server.emit("listening"));
  return true;
}

export function connectTo(server: Server, port: number): Duplex {
  const own = nextPort++;
  const [near, far] = [new Pipe(own, port), new Pipe(port, own)];
  [near.other, far.other, near.connecting] = [far, near, true];
  setImmediate(() => {
    near.connecting = false;
    server.emit("connection", far);
    near.emit("connect");
    near.emit("ready");
  });
  return near;
}

export function connect(values: unknown[]): Duplex | undefined {
  // HTTP's agent passes the path of the request along, which is not that of a socket.
  const [first] = values;
  const place = placeIn(
    typeof first === "object" && first !== null && "port" in first ? [{ ...first, path: undefined }] : values,
  );
  const server = place && isLocal(place.host) ? servers.get(place.port) : undefined;
  if (!server) return undefined;
  const socket = connectTo(server, place!.port);
  const callback = values.find((own) => typeof own === "function") as (() => void) | undefined;
  return callback ? socket.once("connect", callback) : socket;
}
