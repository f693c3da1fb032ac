import * as z from "zod/mini";
import type { Value } from "../value/value.ts";
import { fromWire } from "../value/wire.ts";
import { type Notification, MAX_ANCESTORS, type Reply, type WebFacts, type SuiteFacts } from "./protocol.ts";
import { MAX_TESTS } from "./suite-protocol.ts";

/** Built when a reply first holds this part. An object would look into a bare `z.lazy`, and so build it at once. */
const onFirstUse = <Data>(build: () => z.ZodMiniType<Data>): z.ZodMiniType<Data> =>
  z.pipe(z.unknown(), z.lazy(build));

function replySchema(): z.ZodMiniType<Reply<Value> | Notification> {
  const name = z.string().check(z.maxLength(1000));
  const count = z.int().check(z.minimum(0));
  const value = z.pipe(
    z.transform(fromWire),
    z.custom<Value>((read) => read !== undefined),
  );
  const absence = onFirstUse(() =>
    z.object({
      name,
      owner: z.optional(name),
      notCallable: z.optional(z.boolean()),
      sort: z.optional(z.enum(["server", "element"])),
      available: z.array(name).check(z.maxLength(500)),
    }),
  );
  const hasTimers = z.optional(z.boolean());

  const frame = onFirstUse(() => z.object({ file: name, line: count, column: count }));
  const thrown = onFirstUse(() =>
    z.object({
      sort: z.enum(["error", "error-like", "value"]),
      name,
      message: z.string(),
      ancestors: z.optional(z.array(name).check(z.maxLength(MAX_ANCESTORS))),
      place: z.optional(frame),
    }),
  );
  const shown = z.optional(z.string().check(z.maxLength(100_000)));
  const note = (): z.ZodMiniType<NonNullable<WebFacts["notes"]>[number]> =>
    z.object({
      code: z.enum([
        "script-too-early",
        "selector-sign",
        "id-sign",
        "no-element",
        "form-reloads",
        "handler-called",
      ]),
      subject: name,
      instead: z.optional(name),
      place: frame,
    });
  const seen = z.optional(
    onFirstUse(() =>
      z.object({
        page: shown,
        response: shown,
        guessed: z.optional(z.array(name).check(z.maxLength(10))),
        notes: z.optional(z.array(note()).check(z.maxLength(100))),
      }),
    ),
  );
  const suite = (): z.ZodMiniType<SuiteFacts<Value>> => {
    const frames = z.array(frame).check(z.maxLength(100));
    const test = z.object({
      names: z.array(name),
      seconds: z.optional(z.number()),
      frame: z.optional(frame),
    });
    const failure = z.discriminatedUnion("kind", [
      z.object({
        kind: z.literal("assertion"),
        frames,
        message: z.string(),
        note: z.optional(z.string()),
        actual: z.optional(value),
        expected: z.optional(value),
      }),
      z.object({ kind: z.literal("threw"), frames, thrown }),
      z.object({
        kind: z.literal("missing"),
        frames,
        absent: absence,
        file: z.optional(name),
        isUnexported: z.optional(z.boolean()),
      }),
      z.object({ kind: z.literal("timeout"), frames, seconds: z.number() }),
      z.object({ kind: z.enum(["never-settles", "too-many-tests"]), frames }),
      z.object({ kind: z.literal("replaced"), frames, name }),
    ]);
    return z.object({
      proof: z.optional(name),
      tests: z.optional(z.array(test).check(z.maxLength(MAX_TESTS))),
      failure: z.optional(failure),
      page: shown,
    });
  };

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
        "recorded",
        "halted",
      ]),
    }),
    z.object({ kind: z.literal("finished"), exitCode: z.int() }),
    z.object({ kind: z.literal("pulse"), cpuSeconds: z.number() }),
    z.object({
      kind: z.literal("prompts"),
      prompts: onFirstUse(() => z.array(z.tuple([count, count, z.string()]))),
    }),
    z.object({ kind: z.literal("load-output"), text: z.string() }),
    z.object({
      kind: z.literal("returned"),
      hasTimers,
      seen,
      goesOn: z.optional(z.boolean()),
      value: z.optional(value),
      changed: z.optional(onFirstUse(() => z.object({ position: count, before: value, after: value }))),
      absent: z.optional(absence),
      exitCode: z.optional(z.int()),
      suite: z.optional(onFirstUse(suite)),
    }),
    z.object({
      kind: z.enum(["threw", "uncaught"]),
      hasTimers,
      seen,
      thrown,
      isInPage: z.optional(z.boolean()),
    }),
    z.object({ kind: z.literal("missing"), hasTimers, seen, absent: absence }),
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
    const said = JSON.parse(line);
    const reply = (schema ??= replySchema()).safeParse(said).data;
    // Whoever asked for a recording checks it.
    return reply && said.recording ? ({ ...reply, recording: said.recording } as Reply<Value>) : reply;
  } catch {
    return undefined;
  }
}
