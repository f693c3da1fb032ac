// The child relies on parts of Node that are not documented. Without them it would give wrong verdicts and no
// error, so the judge looks for each in its own Node, which is the child's too.
import Module from "node:module";
import { Readable, Writable } from "node:stream";
import { clearInterval, setInterval } from "node:timers";
import { UnfitNodeError } from "../files/node-version.ts";

function timerChecks(): Record<string, boolean> {
  const callback: (text: string) => void = () => {};
  const timer = setInterval(callback, 1000, "argument");
  const fields: Record<string, unknown> = { ...timer };
  const order = Object.keys(fields);
  clearInterval(timer);
  // The child reads the delay as the arguments are set.
  const isSetInOrder = order.indexOf("_idleTimeout") < order.indexOf("_timerArgs");
  return {
    "Timeout._idleTimeout": fields._idleTimeout === 1000 && isSetInOrder,
    "Timeout._idleStart": typeof fields._idleStart === "number",
    "Timeout._onTimeout": fields._onTimeout === callback && Reflect.get(timer, "_onTimeout") === null,
    "Timeout._timerArgs": String(fields._timerArgs) === "argument",
    "Timeout._repeat": fields._repeat === 1000,
    "Timeout._destroyed": fields._destroyed === false && Reflect.get(timer, "_destroyed") === true,
  };
}

function streamChecks(): Record<string, boolean> {
  const input = new Readable({ read() {} });
  const { ended, length } = Reflect.get(input, "_readableState") ?? {};
  const { createInterface, Interface } = process.getBuiltinModule("node:readline");
  const reader = createInterface({ input });
  reader.close();
  const symbols = Object.getOwnPropertySymbols(Object.getPrototypeOf(Interface.prototype));
  return {
    "Readable._readableState": ended === false && length === 0,
    "Writable._writableState": Reflect.get(new Writable(), "_writableState")?.defaultEncoding === "utf8",
    "readline's _onLine": symbols.some(({ description }) => description === "_onLine"),
    "readline's input and closed":
      Reflect.get(reader, "input") === input && Reflect.get(reader, "closed") === true,
  };
}

export function checkNodeInternals(): void {
  const checks = {
    ...timerChecks(),
    ...streamChecks(),
    "Module._load": "_load" in Module,
    "Buffer.utf8Slice": "utf8Slice" in Buffer.prototype,
    "Buffer.utf8Write": "utf8Write" in Buffer.prototype,
  };
  const missing = Object.keys(checks).filter((name) => !Reflect.get(checks, name));
  if (missing.length === 0) return;
  throw new UnfitNodeError(
    `The judge does not run on Node ${process.versions.node}, which lacks ${missing.join(", ")}. ` +
      "Switch to Node 20, 22 or 24, or upgrade the judge.",
  );
}
