import { hostArray } from "../child/host.ts";

/** Accepts any use, so that a suite can register its tests without a submission. */
export const STAND_IN: object = new Proxy(function standIn() {}.bind(undefined), {
  get(_, key) {
    if (key === Symbol.toPrimitive) return () => "";
    if (key === Symbol.iterator) return () => hostArray([])[Symbol.iterator]();
    if (key === "then") return undefined;
    return key === "length" ? 0 : key === "name" ? "" : STAND_IN;
  },
  set: () => true,
  apply: () => STAND_IN,
  construct: () => STAND_IN,
});
