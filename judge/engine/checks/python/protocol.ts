// What the judge and `judge_main.py` say to each other.
import * as z from "zod/mini";
import type { PythonWire } from "./values.ts";

export type PythonRequest = { name: string; directory: string } & (
  | { kind: "load"; count: number }
  | {
      kind: "call";
      expected: PythonWire;
      actual: PythonWire;
      arguments: PythonWire[];
      context: Record<string, string>;
    }
);

// Built at the first reply, since few exercises have a check in Python.
const replySchema = z.lazy(() => {
  const side = z.nullable(z.object({ text: z.string(), isPython: z.boolean() }));
  const printed = z.optional(z.string());
  return z.union([
    z.object({ kind: z.enum(["ready", "loaded"]), printed }),
    z.object({
      /** The plan cannot call it so, its own code is at fault whatever the value, or it trips. */
      kind: z.enum(["unfit", "broken", "failed"]),
      cause: z.string(),
      place: z.optional(z.object({ file: z.string(), line: z.int() })),
      printed,
    }),
    z.object({
      kind: z.literal("judged"),
      accepted: z.boolean(),
      expected: side,
      actual: side,
      messages: z.array(z.object({ text: z.string(), isForStaff: z.boolean() })).check(z.maxLength(20)),
      printed,
    }),
  ]);
});

export type PythonReply = z.infer<typeof replySchema>;
export type Side = Extract<PythonReply, { kind: "judged" }>["expected"];

export const NONSENSE: PythonReply = { kind: "failed", cause: "it writes on the judge's own channel" };

/** A check may run what a student wrote, so its process is not trusted. */
export function readReply(line: string): PythonReply {
  try {
    return replySchema.parse(JSON.parse(line));
  } catch {
    return NONSENSE;
  }
}
