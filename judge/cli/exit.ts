import { InputError, worded } from "../files/input-error.ts";
import { UnfitNodeError } from "../files/node-version.ts";
import { tell } from "./terminal.ts";

export const EXIT = { ok: 0, rejected: 1, badInput: 2, judgeFault: 3 } as const;

/** Says what went wrong on stderr, and gives the exit code for it. */
export function reportError(thrown: unknown): number {
  const error = worded(thrown);
  const isInput = error instanceof InputError;
  const text =
    isInput || error instanceof UnfitNodeError
      ? error.message
      : `judge: internal error: ${error instanceof Error ? error.stack : error}`;
  tell(text);
  return isInput ? EXIT.badInput : EXIT.judgeFault;
}
