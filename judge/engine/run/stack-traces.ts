import { locate } from "../../compile/locate.ts";
import type { Program } from "../../compile/program.ts";
import { SUBMISSION_ROOT } from "../../sandbox/protocol.ts";

const STACK_FRAME = /^ {4,8}at .*(?::\d+:\d+\)?|<anonymous>\))( \{)?$\n?/gm;
const OWN_PLACE = new RegExp(`${SUBMISSION_ROOT}([^:\\n]+):(\\d+):(\\d+)`);

/** In a printed stack trace, keeps the student's own frames, with their own line numbers. */
export function tidyTraces(output: string, program: Program): string {
  return output.replace(STACK_FRAME, (frame: string, brace?: string) => {
    const [whole, file = "", line, column] = OWN_PLACE.exec(frame) ?? [];
    const place = whole && locate(program, { file, line: Number(line), column: Number(column) });
    return place ? frame.replace(whole, () => `${file}:${place.line}:${place.column}`) : brace ? "{\n" : "";
  });
}
