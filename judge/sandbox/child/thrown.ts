import { types } from "node:util";
import { show } from "../../value/show.ts";
import { fromWire } from "../../value/wire.ts";
import { type Absence, SUBMISSION_ROOT, type Thrown } from "../protocol.ts";
import { describe } from "./describe.ts";
import { HostError, className, isObject } from "./host.ts";

const MAX_MESSAGE = 100_000;
const OWN_FRAME = new RegExp(
  `^ +at (?:.*?[ (])?${SUBMISSION_ROOT}(.{1,900}):(\\d{1,9}):(\\d{1,9})\\)?$`,
  "m",
);

/** The submission lacks something that a case names. */
export class Missing extends Error {
  readonly absent: Absence;

  constructor(absent: Absence) {
    super(`${absent.name} is not defined`);
    const available = absent.available.filter((name) => name.length < 200).slice(0, 500);
    this.absent = { ...absent, name: absent.name.slice(0, 200), available };
  }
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
    const [, file, line, column] = OWN_FRAME.exec(String(thrown.stack).slice(-20_000)) ?? [];
    return {
      sort: isError ? "error" : "error-like",
      name: isError ? className(thrown) : String(thrown.name).slice(0, 200),
      message: String(thrown.message).slice(0, MAX_MESSAGE),
      place: file === undefined ? undefined : { file, line: Number(line), column: Number(column) },
    };
  } catch {
    return { sort: "value", name: "", message: "[Object]" };
  }
}
