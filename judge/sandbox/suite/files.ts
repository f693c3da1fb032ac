// Lets a test read the student's files and its own helpers through `fs`, though none of them is on the disk.
import type fs from "node:fs";
import { fileURLToPath } from "node:url";
import { Buffer, HostPromise, process } from "../child/host.ts";

type FileSystem = typeof fs;
type Options = string | { encoding?: string | null } | null | undefined;

/** `textAt` gives the text of the file that a path stands for. A file that is really there goes first. */
export function withFiles(real: FileSystem, textAt: (file: string) => string | undefined): FileSystem {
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
    return name === undefined || isReal(name) ? undefined : textAt(name);
  };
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
    readFileSync: (text, [options]) => content(text, options),
    readFile: (text, rest) =>
      process.nextTick(rest.at(-1)!, null, content(text, rest.length > 1 ? rest[0] : undefined)),
  });
}
