import type { Grader } from "../engine/grader.ts";
import { type TraceRequest, traceRun } from "../engine/trace/trace.ts";
import { InputError } from "../files/input-error.ts";
import { readText } from "../files/text.ts";
import { writeOutput } from "../files/tree.ts";
import { readSubmission } from "../hand-in/read.ts";
import { STEPPING_WORDS } from "../messages/stepping.ts";
import { PLAIN } from "../report/terminal.ts";
import { traceAsJson } from "../report/trace/json.ts";
import { refusalText } from "../report/trace/sentences.ts";
import { traceAsText } from "../report/trace/text.ts";
import { EXIT } from "./exit.ts";
import { type GradeFlags, formatOf, openExercise } from "./grade.ts";
import { stepInTerminal } from "./stepper.ts";
import { print, terminalOf } from "./terminal.ts";

export interface TraceFlags extends GradeFlags {
  case?: number;
  call?: string;
  stdin?: string;
}

function requestOf({ case: number, call, stdin, lang: language, staff }: TraceFlags): TraceRequest {
  if (number !== undefined) return { case: number, language, isStaff: staff === true };
  if (call === undefined && stdin === undefined)
    throw new InputError({ file: "judge trace" }, "say what to run, with --case N or --call CODE");
  return { call: call ?? "", stdin: stdin === undefined ? "" : readText(stdin), language };
}

export async function traceCommand(
  grader: Grader,
  location: string,
  submission: string,
  flags: TraceFlags,
): Promise<number> {
  const [request, words] = [requestOf(flags), STEPPING_WORDS[flags.lang]];
  const handedIn = await readSubmission(submission);
  const trace = await traceRun(grader, openExercise(location, flags), handedIn, request);
  if ("refusal" in trace)
    throw new InputError(
      { file: "case" in request ? `--case ${request.case}` : "--call" },
      refusalText(trace, words),
    );
  const view = { trace, words, terminal: flags.output === undefined ? terminalOf(process.stdout) : PLAIN };
  const isText = formatOf(flags) === "text";
  const isAttended = isText && !flags.format && process.stdin.isTTY && process.env.TERM !== "dumb";
  if (isAttended && trace.steps.length > 0) await stepInTerminal(view);
  else {
    const text = isText ? traceAsText(view) : traceAsJson(trace);
    if (flags.output === undefined) print(text);
    else writeOutput(flags.output, text);
  }
  return trace.hasRun ? EXIT.ok : EXIT.rejected;
}
