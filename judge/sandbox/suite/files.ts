// Lets a test read the student's files and its own helpers through `fs`, though none of them is on the disk.
import type fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Buffer, HostPromise, hostArray, process } from "../child/host.ts";

type FileSystem = typeof fs;
type Options = string | { encoding?: string | null } | null | undefined;

export interface Texts {
  /** The text of the file that a path stands for. */
  at(file: string): string | undefined;
  /** The whole path of each file. */
  paths: string[];
}

/** A file that is really there goes first. */
export function withFiles(real: FileSystem, texts: Texts): FileSystem {
  const find = (file: unknown): string | undefined => {
    const name =
      typeof file === "string"
        ? file
        : String(file).startsWith("file:")
          ? fileURLToPath(String(file))
          : undefined;
    const isReal = (own: string): boolean => {
      try {
        return real.existsSync(own);
      } catch {
        // It lies outside the working directory.
        return false;
      }
    };
    return name === undefined || !path.extname(name) || isReal(name) ? undefined : texts.at(name);
  };
  const list = (original: Function, self: unknown, values: unknown[]): unknown => {
    const folder = path.resolve(String(values[0])) + path.sep;
    const own = texts.paths
      .filter((file) => file.startsWith(folder))
      .map((file) => file.slice(folder.length).split(path.sep)[0]!);
    if (own.length === 0 || values.length > 1) return Reflect.apply(original, self, values);
    const others = real.existsSync(folder) ? real.readdirSync(folder) : [];
    return hostArray([...new Set([...own, ...others])].sort());
  };
  const stats = (text: string): object => ({
    size: Buffer.byteLength(text),
    isFile: () => true,
    isDirectory: () => false,
  });
  const content = (text: string, options: Options): unknown => {
    const encoding = typeof options === "string" ? options : options?.encoding;
    return encoding ? Buffer.from(text).toString(encoding as BufferEncoding) : Buffer.from(text);
  };
  const layered = <Owner extends object>(
    owner: Owner,
    own: Record<string, (text: string, rest: never[]) => unknown>,
  ): Owner =>
    new Proxy(owner, {
      get(target, key: string) {
        const value: unknown = Reflect.get(target, key);
        if (key === "promises")
          return layered(value as object, {
            readFile: (text, [options]) => HostPromise.resolve(content(text, options)),
          });
        if (key === "readdirSync") return new Proxy(value as Function, { apply: list });
        if (!Object.hasOwn(own, key) || typeof value !== "function") return value;
        const apply = (original: Function, self: unknown, values: never[]): unknown => {
          const text = find(values[0]);
          return text === undefined
            ? Reflect.apply(original, self, values)
            : own[key]!(text, Array.from(values).slice(1));
        };
        return new Proxy(value, { apply });
      },
    });
  return layered(real, {
    existsSync: () => true,
    accessSync: () => undefined,
    statSync: stats,
    lstatSync: stats,
    readFileSync: (text, [options]) => content(text, options),
    readFile: (text, rest) =>
      process.nextTick(rest.at(-1)!, null, content(text, rest.length > 1 ? rest[0] : undefined)),
  });
}
