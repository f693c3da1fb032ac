// JavaScript's own kinds of object. They equal nothing in a plan, but a teacher's check gets a copy of them.
import { types } from "node:util";
import { Buffer, HostObject, className, host, hostArray } from "./host.ts";

type Builder = (parts: unknown[]) => unknown;

/** How an object is shown, and the type and parts from which a copy is built. */
export interface Native {
  label: string;
  type: string;
  parts: ArrayLike<unknown>;
}

const ERRORS = ["TypeError", "RangeError", "SyntaxError", "ReferenceError", "URIError", "EvalError"] as const;
const TYPED_ARRAYS = [
  "Int8Array",
  "Uint8Array",
  "Uint8ClampedArray",
  "Int16Array",
  "Uint16Array",
  "Int32Array",
  "Uint32Array",
  "Float32Array",
  "Float64Array",
  "BigInt64Array",
  "BigUint64Array",
] as const;

const { isRegExp, isNativeError, isTypedArray, isArrayBuffer, isBoxedPrimitive } = types;
const { RegExp: HostRegExp, Uint8Array: HostBytes } = host;

function errorBuilder(Type: ErrorConstructor): Builder {
  return ([message, name, fields]) => {
    const error = Object.assign(new Type(String(message)), fields);
    return error.name === name ? error : Object.assign(error, { name });
  };
}

function typedArrayBuilder(Type: new (items: never) => unknown): Builder {
  return (items) => new Type(items as never);
}

/** The submission's code never enters a check's process, so this function does nothing. */
function standInFunction([name, length]: unknown[]): unknown {
  const standIn = Object.setPrototypeOf(() => undefined, Object.getPrototypeOf(HostObject));
  return Object.defineProperties(standIn, { name: { value: name }, length: { value: length } });
}

const BUILDERS = new Map<string, Builder>([
  ["Function", standInFunction],
  ["Symbol", ([description]) => Symbol(description as string | undefined)],
  ["RegExp", ([source, flags]) => new HostRegExp(String(source), String(flags))],
  ["Boxed", ([value]) => HostObject(value)],
  ["Buffer", (bytes) => Buffer.from(hostArray(bytes as number[]))],
  ["ArrayBuffer", (bytes) => new HostBytes(bytes as number[]).buffer],
  ...[...ERRORS, "Error" as const].map((name): [string, Builder] => [name, errorBuilder(host[name])]),
  ...TYPED_ARRAYS.map((name): [string, Builder] => [name, typedArrayBuilder(host[name])]),
]);

export function nativeOf(value: object | symbol): Native | undefined {
  if (typeof value === "symbol")
    return { label: value.toString(), type: "Symbol", parts: [value.description] };
  if (typeof value === "function") {
    const name = String(value.name).slice(0, 200);
    return { label: `[Function ${name || "(anonymous)"}]`, type: "Function", parts: [name, value.length] };
  }
  if (isRegExp(value)) return { label: String(value), type: "RegExp", parts: [value.source, value.flags] };
  if (isNativeError(value)) {
    const message = String(value.message);
    return {
      label: `new ${className(value)}(${JSON.stringify(message)})`,
      type: ERRORS.find((name) => value instanceof host[name]) ?? "Error",
      parts: [message, value.name, Object.assign(Object.create(null), value)],
    };
  }
  if (isTypedArray(value)) {
    const first = Array.from(value.subarray(0, 100) as ArrayLike<unknown>).join(", ");
    const type = Buffer.isBuffer(value) ? "Buffer" : value[Symbol.toStringTag];
    return { label: `${className(value)} [${first}]`, type, parts: value };
  }
  if (isArrayBuffer(value))
    return { label: "[ArrayBuffer]", type: "ArrayBuffer", parts: new Uint8Array(value) };
  if (!isBoxedPrimitive(value)) return undefined;
  const inner: unknown = value.valueOf();
  const shown = typeof inner === "string" ? JSON.stringify(inner) : String(inner);
  return { label: `new ${className(value)}(${shown})`, type: "Boxed", parts: [inner] };
}

/** For what cannot be copied, such as a promise or a cycle: an empty object that only has its label. */
export function standIn(label: string): unknown {
  return Object.defineProperties(new HostObject(), {
    [Symbol.toStringTag]: { value: label.replace(/^\[|\]$/g, "") },
    toString: { value: () => label },
  });
}

export function buildNative({ label, type, parts }: Native): unknown {
  const build = BUILDERS.get(type);
  return build ? build(Array.from(parts)) : standIn(label);
}
