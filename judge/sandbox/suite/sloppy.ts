// Lets a test file that runs as strict code do what it did as sloppy code.
import { HostObject, host } from "../child/host.ts";

let wasDeleted = true;

export const SLOPPY = {
  self: (value: unknown): unknown => HostObject(value ?? host),
  /** A write or a `delete` that fails is no error. */
  lenient(owner: unknown): unknown {
    if (owner === undefined || owner === null) return owner;
    return new Proxy(
      {},
      {
        get: (_, key) => Reflect.get(HostObject(owner), key, owner),
        set: (_, key, value) => (Reflect.set(HostObject(owner), key, value, owner), true),
        deleteProperty: (_, key) => ((wasDeleted = Reflect.deleteProperty(HostObject(owner), key)), true),
      },
    );
  },
  deleted: (): boolean => wasDeleted,
};
