import * as z from "zod/mini";
import type { Value } from "../value/value.ts";
import { fromWire } from "../value/wire.ts";
import { type Notification, MAX_ANCESTORS, type Reply } from "./protocol.ts";

function replySchema(): z.ZodMiniType<Reply<Value> | Notification> {
  const name = z.string().check(z.maxLength(1000));
  const count = z.int().check(z.minimum(0));
  const value = z.pipe(
    z.transform(fromWire),
    z.custom<Value>((read) => read !== undefined),
  );
  const absence = z.object({
    name,
    owner: z.optional(name),
    notCallable: z.optional(z.boolean()),
    available: z.array(name).check(z.maxLength(500)),
  });
  const hasTimers = z.optional(z.boolean());

  return z.discriminatedUnion("kind", [
    z.object({
      kind: z.enum([
        "ready",
        "stale",
        "never-settles",
        "endless-timers",
        "value-too-large",
        "out-of-memory",
        "exiting",
      ]),
    }),
    z.object({ kind: z.literal("finished"), exitCode: z.int() }),
    z.object({ kind: z.literal("pulse"), cpuSeconds: z.number() }),
    z.object({ kind: z.literal("prompts"), prompts: z.array(z.tuple([count, count, z.string()])) }),
    z.object({ kind: z.literal("load-output"), text: z.string() }),
    z.object({
      kind: z.literal("returned"),
      hasTimers,
      goesOn: z.optional(z.boolean()),
      value: z.optional(value),
      changed: z.optional(z.object({ position: count, before: value, after: value })),
      absent: z.optional(absence),
      exitCode: z.optional(z.int()),
    }),
    z.object({
      kind: z.enum(["threw", "uncaught"]),
      hasTimers,
      thrown: z.object({
        sort: z.enum(["error", "error-like", "value"]),
        name,
        message: z.string(),
        ancestors: z.optional(z.array(name).check(z.maxLength(MAX_ANCESTORS))),
        place: z.optional(z.object({ file: name, line: count, column: count })),
      }),
    }),
    z.object({ kind: z.literal("missing"), hasTimers, absent: absence }),
    z.object({ kind: z.literal("unparsable"), file: name, line: z.optional(count), message: name }),
  ]);
}

/** Half of all replies say just this, of a load. Checking each against the schema would be a waste. */
const QUIET: Reply<Value> = Object.freeze({ kind: "returned", exitCode: 0, goesOn: true });
const QUIET_LINE = JSON.stringify(QUIET);

/** Built at the first reply, so that the child starts sooner. */
let schema: ReturnType<typeof replySchema> | undefined;

/** A submission can take over its process, so a line from it may hold anything. Undefined if it is no reply. */
export function readReply(line: string): Reply<Value> | Notification | undefined {
  if (line === QUIET_LINE) return QUIET;
  try {
    return (schema ??= replySchema()).safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}
