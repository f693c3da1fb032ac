// Both packages talk to a terminal, which the sandbox lacks. Here they read stdin, and print nothing.
import realFs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { READLINE_SYNC_FILE } from "../protocol.ts";
import { Buffer, HostError, HostObject, hostObject, isObject, process } from "./host.ts";
import { notePrompt } from "./prompts.ts";
import { takeLine } from "./questions.ts";

type Require = (name: string) => Record<string, unknown>;

const { readFileSync } = realFs;
const SOURCE_FILE = path.join(process.argv[1]!, "..", READLINE_SYNC_FILE);
const TERMINAL = -1;
/** `questionInt` asks until it has a number, so the end of the input has to stop it. */
const MAX_READS_PAST_END = 100;

let compiledReadlineSync: Function | undefined;
let loadedReadlineSync: unknown;

/** The package itself reads key by key, and drops each letter that is not ASCII. */
function promptSync(config?: { history?: unknown }): unknown {
  function prompt(ask?: unknown, value?: unknown): unknown {
    const fallback = isObject(value) ? value.value : value;
    notePrompt(isObject(ask) ? ask.ask : ask);
    const line = takeLine();
    return line === "" ? fallback || "" : (line ?? fallback ?? null);
  }
  return Object.assign(prompt, {
    hide: (ask?: unknown) => prompt(ask),
    history: config?.history ?? hostObject([["save", () => {}]]),
  });
}

/** A terminal at which each line of stdin is typed. Where one key is asked for, that is the line's first. */
class Terminal {
  private isRaw = false;
  private unread = "";
  private readsPastEnd = 0;

  setRawMode(isRaw: boolean): number {
    this.isRaw = isRaw;
    return 0;
  }

  write(text: string): void {
    // In raw mode the package echoes what is typed.
    if (!this.isRaw) notePrompt(text);
  }

  read(buffer: Buffer, size: number): number {
    if (this.unread === "") {
      const line = takeLine();
      if (line === undefined) return this.readPastEnd();
      this.unread = size === 1 ? (line[0] ?? " ") : `${line}\n`;
      this.readsPastEnd = 0;
    }
    const count = buffer.write(this.unread, 0, size);
    this.unread = size === 1 ? "" : this.unread.slice(buffer.toString("utf8", 0, count).length);
    return count || buffer.write("?");
  }

  private readPastEnd(): number {
    if (++this.readsPastEnd <= MAX_READS_PAST_END) return 0;
    // The package catches what a read throws, and looks at its code. Only an error from there gets out.
    throw {
      get code(): never {
        throw new HostError("readline-sync keeps asking, but the input has ended");
      },
    };
  }
}

/** The package itself, with all its checks and menus. */
function readlineSync(require: Require): unknown {
  const terminal = new Terminal();
  const fs = require("fs") as unknown as typeof import("node:fs");
  const files = HostObject.assign(HostObject.create(fs), {
    openSync: (file: string, flags: string) => (file === "/dev/tty" ? TERMINAL : fs.openSync(file, flags)),
    writeSync: (_: number, text: string) => terminal.write(text),
    readSync: (_: number, buffer: Buffer, __: number, size: number) => terminal.read(buffer, size),
  });
  function TTY(): Terminal {
    return terminal;
  }
  const { env, cwd, chdir } = process;
  const given = {
    exports: hostObject(),
    require: (name: string) => (name === "fs" ? files : name === "path" ? require(name) : undefined),
    process: { platform: "linux", stdin: {}, stdout: {}, binding: () => ({ TTY }), env, cwd, chdir },
    Buffer,
  };
  const options = { filename: "readline-sync" };
  compiledReadlineSync ??= vm.compileFunction(readFileSync(SOURCE_FILE, "utf8"), Object.keys(given), options);
  compiledReadlineSync(...Object.values(given));
  return given.exports;
}

/** It keeps options and a history. */
export function forgetPromptPackages(): void {
  loadedReadlineSync = undefined;
}

export function loadPromptPackage(name: string, require: Require): unknown {
  return name === "prompt-sync" ? promptSync : (loadedReadlineSync ??= readlineSync(require));
}
