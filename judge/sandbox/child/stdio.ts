import fs from "node:fs";
import type { Readable } from "node:stream";
import { taint } from "./baseline.ts";
import { host, process, setImmediate } from "./host.ts";
import { lineReader } from "./lines.ts";

type FileFunction = (file: unknown, ...rest: unknown[]) => unknown;

const STANDARD_PATH = /^\/(?:dev\/(stdin|stdout|stderr)|(?:dev|proc\/self)\/fd\/([012]))$/;
const { writeFileSync } = fs;
const nextLine = lineReader(0);
let feedsByLine = false;

function descriptorFor(file: unknown): number | undefined {
  const [, name, number] = (typeof file === "string" && STANDARD_PATH.exec(file)) || [];
  return name ? ["stdin", "stdout", "stderr"].indexOf(name) : number ? Number(number) : undefined;
}

/** The permission flags deny `/dev/stdin` and its kin, so those paths become their descriptors. */
function redirect(
  owner: object,
  name: string,
  instead: (original: FileFunction, descriptor: number, rest: unknown[]) => unknown,
): void {
  const original = Reflect.get(owner, name) as FileFunction;
  const replacement: FileFunction = (file, ...rest) => {
    const descriptor = descriptorFor(file);
    return descriptor === undefined ? original(file, ...rest) : instead(original, descriptor, rest);
  };
  Reflect.set(owner, name, replacement);
}

function redirectStandardPaths(): void {
  for (const name of [
    "readFileSync",
    "readFile",
    "writeFileSync",
    "writeFile",
    "appendFileSync",
    "appendFile",
  ]) {
    redirect(fs, name, (original, descriptor, rest) => original(descriptor, ...rest));
  }
  redirect(fs, "openSync", (_, descriptor) => descriptor);
  for (const name of ["createReadStream", "createWriteStream"]) {
    redirect(fs, name, (original, fd, [options]) =>
      original("", {
        ...(typeof options === "string" ? { encoding: options } : (options as object)),
        fd,
        autoClose: false,
      }),
    );
  }
}

/** Loading `fs.promises` takes milliseconds, so only code that names it pays for this. */
function redirectPromises(): void {
  redirect(fs.promises, "readFile", async (_, descriptor, [options]) =>
    fs.readFileSync(descriptor, options as null),
  );
}

/** From a file, readline gets all lines at once, and drops those that no `question` is waiting for yet. */
function typedInput(): Readable {
  const stream: typeof import("node:stream") = require("node:stream");
  const input = new stream.Readable({
    highWaterMark: 0,
    read(): void {
      setImmediate(() => {
        const line = nextLine();
        this.push(line === undefined ? null : `${line}\n`);
      });
    },
  });
  return Object.assign(input, { fd: 0 });
}

/** A used-up stdin would carry over into the next context. */
function taintOnUse(): void {
  const { get } = Object.getOwnPropertyDescriptor(process, "stdin")!;
  let stdin: unknown;
  const getStdin = (): unknown => {
    taint();
    return (stdin ??= feedsByLine ? typedInput() : get!.call(process));
  };
  Object.defineProperty(process, "stdin", { get: getStdin, configurable: true, enumerable: true });
}

/** Loading Node's streams would be a sixth of a short program's time, and `console` needs little of them. */
function printWithoutStreams(): void {
  const ignore = (): void => {};
  for (const [name, descriptor] of [
    ["stdout", 1],
    ["stderr", 2],
  ] as const) {
    const write = (text: string): void => writeFileSync(descriptor, text);
    const value = { write, on: ignore, once: ignore, removeListener: ignore, listenerCount: (): number => 1 };
    Object.defineProperty(process, name, { value, configurable: true });
  }
}

export function installStdio(): void {
  redirectStandardPaths();
  taintOnUse();
  const prompt = (): string | null => nextLine()?.replace(/\r$/, "") ?? null;
  Object.defineProperty(host, "prompt", { value: prompt, writable: true, configurable: true });
}

export function prepareStdioFor(code: string): void {
  if (!/std(out|err)/.test(code)) printWithoutStreams();
  feedsByLine = /\.question\b/.test(code);
  if (/\bpromises\b/.test(code)) redirectPromises();
}
