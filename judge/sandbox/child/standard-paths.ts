// The permission flags deny `/dev/stdin` and its kin, so those paths become their descriptors.
import fs from "node:fs";
import path from "node:path";
import { process } from "./host.ts";
import { watchFileHandles } from "./process-state.ts";

type FileFunction = (file: unknown, ...rest: unknown[]) => unknown;

const STANDARD_PATH = /^\/(?:dev\/(stdin|stdout|stderr)|(?:dev|proc\/self)\/fd\/([012]))$/;
const INPUT_COPY = path.join(process.cwd(), ".stdin");
const { fstatSync, readFileSync, unlinkSync, writeFileSync } = fs;

function descriptorFor(file: unknown): number | undefined {
  const [, name, number] = (typeof file === "string" && STANDARD_PATH.exec(file)) || [];
  return name ? ["stdin", "stdout", "stderr"].indexOf(name) : number ? Number(number) : undefined;
}

function redirect(
  owner: object,
  names: string[],
  instead: (original: FileFunction, descriptor: number, rest: unknown[]) => unknown,
): void {
  const apply = (original: FileFunction, holder: unknown, values: unknown[]): unknown => {
    const [file, ...rest] = Array.from(values);
    const descriptor = descriptorFor(file);
    return descriptor === undefined
      ? Reflect.apply(original, holder, values)
      : instead(original, descriptor, rest);
  };
  for (const name of names) Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
}

/** Node makes a `FileHandle` only from a path, so the rest of the input gets one for a moment. */
async function openInput(open: FileFunction, descriptor: number): Promise<unknown> {
  writeFileSync(INPUT_COPY, readFileSync(descriptor));
  try {
    return await open(INPUT_COPY);
  } finally {
    unlinkSync(INPUT_COPY);
  }
}

function redirectPromises(promises: object): void {
  redirect(promises, ["readFile"], async (_, descriptor, [options]) =>
    readFileSync(descriptor, options as null),
  );
  redirect(promises, ["writeFile", "appendFile"], async (_, descriptor, [data, options]) =>
    writeFileSync(descriptor, data as string, options as null),
  );
  redirect(promises, ["open"], openInput);
  watchFileHandles(promises);
}

export function redirectStandardPaths(): void {
  const wholeFile = ["readFile", "writeFile", "appendFile"].flatMap((name) => [name, `${name}Sync`]);
  redirect(fs, wholeFile, (original, descriptor, rest) => original(descriptor, ...rest));
  redirect(fs, ["openSync"], (_, descriptor) => descriptor);
  redirect(fs, ["open"], (_, descriptor, rest) =>
    process.nextTick(rest.at(-1) as Function, null, descriptor),
  );
  redirect(fs, ["existsSync"], () => true);
  redirect(fs, ["statSync"], (_, descriptor) => fstatSync(descriptor));
  redirect(fs, ["createReadStream", "createWriteStream"], (original, fd, [options]) =>
    original("", {
      ...(typeof options === "string" ? { encoding: options } : (options as object)),
      fd,
      autoClose: false,
    }),
  );

  // Loading `fs.promises` takes milliseconds, so it waits until the submission asks for it.
  const descriptor = Object.getOwnPropertyDescriptor(fs, "promises")!;
  let promises: object | undefined;
  const get = (): object => {
    if (!promises) redirectPromises((promises = descriptor.get!.call(fs) as object));
    return promises!;
  };
  Object.defineProperty(fs, "promises", { ...descriptor, get });
}
