import * as z from "zod/mini";
import { STATUSES } from "./status.ts";

const points = z.object({ earned: z.number(), possible: z.number() });
const caseStatus = z.enum([...STATUSES, "not run"]);
/** Marks what only the staff view holds. */
const staff = z.optional(z.literal(true));

const hint = z.object({ code: z.string(), text: z.string(), staff });
/** `tab` is the index of the tab whose own rule is broken. */
const message = z.extend(hint, { tab: z.optional(z.int()) });

const place = { file: z.string(), line: z.int(), column: z.int() };

const annotation = z.object({
  ...place,
  severity: z.enum(["error", "warning", "info"]),
  text: z.string(),
  staff,
});

/** The tokens that an edit takes out and puts in, with `_` for each of the student's own names. */
const repairForm = z.object({ removes: z.string(), adds: z.string() });

/** Only the staff view has the optional fields. A class's mistakes are grouped by them. */
const cause = z.object({
  ...place,
  code: z.string(),
  text: z.string(),
  /** The function, method or class that it stands in, if a case uses that. */
  function: z.optional(z.string()),
  /** Visible cases that passed after the repair. `case` counts from 0, through all the contexts of its tab. */
  mends: z.optional(z.array(z.object({ tab: z.int(), case: z.int() }))),
  repair: z.optional(repairForm),
});

const clue = z.object({ code: z.string(), text: z.string() });

const check = z.object({
  channel: z.enum(["return", "exception", "stdout", "stderr", "exit_code", "file"]),
  path: z.optional(z.string()),
  accepted: z.boolean(),
  expected: z.string(),
  actual: z.string(),
  /** On a failed check whose sides were shortened. With `isCut`, even these are. */
  full: z.optional(
    z.object({ expected: z.string(), actual: z.string(), isCut: z.optional(z.literal(true)) }),
  ),
  /** On a failed check of a text, where its floats were compared as numbers. */
  floats: z.optional(z.object({ roundTo: z.optional(z.int()), byLine: z.optional(z.boolean()) })),
});

const shownCase = z.object({
  hidden: z.optional(z.literal(true)),
  input: z.string(),
  /** `input` is the name of a test, and no code. `code` is then the part of that test which failed. */
  isTest: z.optional(z.literal(true)),
  code: z.optional(z.string()),
  /** The id of a question. `input` is then its Markdown, and `answer` the student's own. */
  question: z.optional(z.string()),
  answer: z.optional(z.string()),
  description: z.optional(z.string()),
  stdin: z.optional(z.string()),
  standsAlone: z.optional(z.literal(true)),
  /** What `input` does to a page, in words. */
  step: z.optional(z.string()),
  /** Of a failed case: the page as it then was, as HTML that is only ever shown as text. */
  page: z.optional(z.string()),
  /** Where `input` is a request: its body, and all that the server answered. */
  request: z.optional(z.string()),
  response: z.optional(z.string()),
  status: caseStatus,
  points,
  checks: z.array(check),
  hints: z.array(hint),
  output: z.string(),
  place: z.optional(z.object(place)),
  /** Of a failed case: longer forms of the fields that were shortened. */
  full: z.optional(
    z.partialRecord(z.enum(["input", "stdin", "request", "response", "page", "output"]), z.string()),
  ),
});

const hiddenCase = z.object({ hidden: z.literal(true), status: caseStatus, points });
const context = z.object({
  description: z.optional(z.string()),
  cases: z.array(z.union([shownCase, hiddenCase])),
});
const tab = z.object({
  name: z.string(),
  kind: z.optional(z.literal("questions")),
  contexts: z.array(context),
});

/** What a person marks. Its points are no part of the score. */
const manual = z.object({
  points: z.number(),
  answers: z.array(z.object({ id: z.string(), question: z.string(), answer: z.string() })),
});

export const reportSchema = z.object({
  version: z.literal(1),
  judge: z.string(),
  accepted: z.boolean(),
  status: z.enum(STATUSES),
  score: points,
  sandbox: z.enum(["bubblewrap", "node"]),
  entry: z.optional(z.string()),
  manual: z.optional(manual),
  causes: z.optional(z.array(cause)),
  clues: z.optional(z.array(clue)),
  messages: z.array(message),
  annotations: z.array(annotation),
  tabs: z.array(tab),
});

export type Report = z.infer<typeof reportSchema>;
export type TabReport = z.infer<typeof tab>;
export type ContextReport = z.infer<typeof context>;
export type ShownCase = z.infer<typeof shownCase>;
type HiddenCase = z.infer<typeof hiddenCase>;
export type CaseReport = ShownCase | HiddenCase;
export type ManualPart = z.infer<typeof manual>;
export type Check = z.infer<typeof check>;
export type Hint = z.infer<typeof hint>;
export type Message = z.infer<typeof message>;
export type Annotation = z.infer<typeof annotation>;
export type Points = z.infer<typeof points>;
export type Cause = z.infer<typeof cause>;
export type RepairForm = z.infer<typeof repairForm>;
export type Clue = z.infer<typeof clue>;
