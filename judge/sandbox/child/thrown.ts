import { types } from "node:util";
import { show } from "../../value/show.ts";
import { fromWire } from "../../value/wire.ts";
import { type Absence, MAX_ANCESTORS, SUBMISSION_ROOT, type Thrown } from "../protocol.ts";
import { describe } from "./describe.ts";
import { HostError, className, isObject } from "./host.ts";

const MAX_MESSAGE = 100_000;
const OWN_FRAME = new RegExp(
  `^ +at (?:.*?[ (])?${SUBMISSION_ROOT}(.{1,900}):(\\d{1,9}):(\\d{1,9})\\)?$`,
  "gm",
);
const FAILED_ALLOCATION =
  /^RangeError: (Array buffer allocation failed|.*could not allocate memory)\n +at .*(<anonymous>|node:.*)\)?$/im;

/** The submission lacks something that a case names. */
export class Missing extends Error {
  readonly absent: Absence;

  constructor(absent: Absence) {
    super(`${absent.name} is not defined`);
    const available = absent.available.filter((name) => name.length < 200).slice(0, 500);
    this.absent = { ...absent, name: absent.name.slice(0, 200), available };
  }
}

/** Where exactly a stack runs out differs from run to run, so an overflow is blamed on the call that repeats. */
function blamedFrame(stack: string): RegExpExecArray | undefined {
  const frames = [...stack.matchAll(OWN_FRAME)];
  if (!stack.includes("Maximum call stack size exceeded")) return frames[0];
  const repeated = frames.filter((frame, index) =>
    frames.slice(1, index).some(([text]) => text === frame[0]),
  );
  return repeated.sort((a, b) => Number(a[2]) - Number(b[2]) || Number(a[3]) - Number(b[3]))[0] ?? frames[0];
}

/** V8 throws an ordinary error when a buffer does not fit. Unlike a student's with those words, it starts in native code. */
export function isFailedAllocation(thrown: unknown): boolean {
  try {
    return types.isNativeError(thrown) && FAILED_ALLOCATION.test(String(thrown.stack));
  } catch {
    return false;
  }
}

function ancestorsOf(error: object): string[] {
  const names: string[] = [];
  for (
    let own = Object.getPrototypeOf(error);
    own && names.length < MAX_ANCESTORS;
    own = Object.getPrototypeOf(own)
  )
    names.push(className(own));
  return names;
}

export function describeThrown(thrown: unknown): Thrown {
  try {
    const isError =
      types.isNativeError(thrown) ||
      Object.prototype.isPrototypeOf.call(HostError.prototype, thrown as object);
    if (
      !isObject(thrown) ||
      !(isError || (typeof thrown.name === "string" && typeof thrown.message === "string"))
    ) {
      return {
        sort: "value",
        name: "",
        message:
          typeof thrown === "string" ? thrown.slice(0, MAX_MESSAGE) : show(fromWire(describe(thrown))!),
      };
    }
    const [, file, line, column] = blamedFrame(String(thrown.stack).slice(-20_000)) ?? [];
    return {
      sort: isError ? "error" : "error-like",
      name: isError ? className(thrown) : String(thrown.name).slice(0, 200),
      message: String(thrown.message).slice(0, MAX_MESSAGE),
      ancestors: ancestorsOf(thrown),
      place: file === undefined ? undefined : { file, line: Number(line), column: Number(column) },
    };
  } catch {
    return { sort: "value", name: "", message: "[Object]" };
  }
}

/** For the error with which Testing Library says that it did not find one element. */
export function absentElement(thrown: unknown): Absence | undefined {
  if (
    !types.isNativeError(thrown) ||
    Object.getOwnPropertyDescriptor(thrown, "name")?.value !== "TestingLibraryElementError"
  )
    return undefined;
  const present: unknown = Reflect.get(thrown, "present");
  const available = Array.isArray(present) ? Array.from(present, (own) => String(own).slice(0, 100)) : [];
  return {
    sort: "element",
    name: String(thrown.message)
      .split(/\n|(?<=\.) This could be because/)[0]!
      .slice(0, 500),
    available,
  };
}
