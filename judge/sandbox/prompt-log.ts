import { decodeOutput } from "../value/bytes.ts";
import type { Rereadings } from "./observation.ts";
import type { Prompt } from "./protocol.ts";

/** The prompts of one request. However many the child tells of, it holds no more than the limit on output. */
export class PromptLog {
  private readonly prompts: Prompt[] = [];
  private bytes = 0;
  private end = 0;
  private isWhole = true;

  add([start, end, text]: Prompt, limit: number): void {
    if (start < this.end || end < start || end > limit || text === "") return;
    this.bytes += Buffer.byteLength(text);
    // Past the limit, all that still matters is which part of the output to leave out.
    this.isWhole &&= this.bytes <= limit;
    const kept = this.isWhole ? text : "";
    const last = this.prompts.at(-1);
    if (last && start === this.end) [last[1], last[2]] = [end, last[2] + kept];
    else if (kept || end > start) this.prompts.push([start, end, kept]);
    else return;
    this.end = end;
  }

  /** Undefined if nothing was asked. */
  reread(printed: Buffer, limit: number): Rereadings | undefined {
    if (this.bytes === 0) return undefined;
    const [every, none]: [string[], string[]] = [[], []];
    let done = 0;
    for (const [start, end, text] of [...this.prompts, [printed.length, 0, ""] as const]) {
      const between = decodeOutput(printed.subarray(done, start));
      every.push(between, text);
      none.push(between);
      done = end;
    }
    const withNone = none.join("");
    const fits = this.isWhole && this.bytes + Buffer.byteLength(withNone) <= limit;
    return { every: fits ? every.join("") : undefined, none: withNone };
  }
}
