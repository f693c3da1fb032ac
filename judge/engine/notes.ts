import { SHOWN_TEXT, thrownText } from "../grading/channels.ts";
import type { Annotation } from "../report/schema.ts";
import type { Observation } from "../sandbox/observation.ts";
import { SUBMISSION_ROOT } from "../sandbox/protocol.ts";
import { locate } from "../submission/locate.ts";
import type { Program } from "../submission/program.ts";
import { excerpt } from "../value/show.ts";

const STACK_FRAME = /^ {4,8}at .*(?::\d+:\d+\)?|<anonymous>\))( \{)?$\n?/gm;
const OWN_PLACE = new RegExp(`${SUBMISSION_ROOT}([^:\\n]+):(\\d+):(\\d+)`);

/** What running the cases showed about the submission as a whole. */
export class RunNotes {
  readonly annotations: Annotation[] = [];
  loadOutput: string | undefined;
  /** Set when Node itself refuses the code. */
  unparsable: Annotation | undefined;

  constructor(private readonly program: Program) {}

  noteLoad({ stdout, stderr }: Observation, hidden: boolean): void {
    if (!hidden && stdout + stderr) this.loadOutput ??= this.tidy(excerpt(stdout + stderr, SHOWN_TEXT));
  }

  noteFailure({ outcome }: Observation, hidden: boolean): void {
    if (outcome.kind === "unparsable" && !hidden) {
      const place = locate(this.program, { file: outcome.file, line: outcome.line ?? 1, column: 1 });
      this.unparsable ??= {
        file: this.program.modules[0]!.name,
        line: 1,
        column: 1,
        ...place,
        severity: "error",
        text: outcome.message,
      };
    }
    const place =
      outcome.kind === "threw" && outcome.thrown.place && locate(this.program, outcome.thrown.place);
    if (!place) return;
    const staff = hidden || undefined;
    const isNoted = this.annotations.some(
      (own) => own.file === place.file && own.line === place.line && (!own.staff || staff),
    );
    if (!isNoted)
      this.annotations.push({ ...place, severity: "error", text: thrownText(outcome.thrown), staff });
  }

  /** In a printed stack trace, keeps the student's own frames, with their own line numbers. */
  tidy(output: string): string {
    return output.replace(STACK_FRAME, (frame: string, brace?: string) => {
      const [whole, file = "", line, column] = OWN_PLACE.exec(frame) ?? [];
      const place = whole && locate(this.program, { file, line: Number(line), column: Number(column) });
      return place ? frame.replace(whole, () => `${file}:${place.line}:${place.column}`) : brace ? "{\n" : "";
    });
  }
}
