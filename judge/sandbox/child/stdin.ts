// Gives each context the input that a new process would have.
import fs from "node:fs";
import { STDIN_VARIABLE } from "../protocol.ts";
import { process } from "./host.ts";
import { forgetLines } from "./questions.ts";

const { closeSync, openSync } = fs;
const FILE = process.env[STDIN_VARIABLE]!;

let stream: unknown;

/** Node makes its stream once. Later ones are made as it makes that of a file. */
export function takeOverStdin(): void {
  const descriptor = Object.getOwnPropertyDescriptor(process, "stdin")!;
  let make = (): unknown => {
    make = () => Reflect.construct(fs.ReadStream, [null, { fd: 0, autoClose: false }]);
    return descriptor.get!.call(process);
  };
  Object.defineProperty(process, "stdin", { ...descriptor, get: () => (stream ??= make()) });
}

export function forgetInput(): void {
  stream = undefined;
  forgetLines();
}

/** Node cannot move back in a file, but an opened file gets the lowest free descriptor. False if that fails. */
export function rewindInput(): boolean {
  closeSync(0);
  return openSync(FILE, "r") === 0;
}
