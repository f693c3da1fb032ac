import type { Input, PartialParse, Tree } from "@lezer/common";
import { parser } from "@lezer/javascript";
import type { Pause } from "./turns.ts";

/** Unlike oxc, Lezer reads on after an error, takes any depth of nesting, and can pause. */
const typescript = parser.configure({ dialect: "ts" });

const CHUNK = 1024;
const STEPS_PER_PAUSE = 32;
/** Code is read about once. Some rubbish, such as a long line of `/[/[`, is read anew from each character. */
const MAX_READINGS = 100;
/** Lezer copies its stack wherever code is ambiguous, so deep nesting can take gigabytes. Summed over all steps. */
const MAX_DEPTHS = 20_000_000;

/** Lezer does not document this field, so a test guards it. */
const depthOf = (parse: PartialParse): number =>
  (parse as unknown as { stacks: { stack: unknown[] }[] }).stacks[0]?.stack.length ?? 0;

/** The tree is shorter than the text if the parser gave up. */
export async function parseLoosely(text: string, pause: Pause): Promise<Tree> {
  let chunksLeft = MAX_READINGS * Math.ceil(text.length / CHUNK);
  const input: Input = {
    length: text.length,
    lineChunks: false,
    read: (from, to) => text.slice(from, to),
    chunk(from) {
      chunksLeft--;
      return text.slice(from, from + CHUNK);
    },
  };
  const parse = typescript.startParse(input);
  let depths = 0;
  for (let step = 1; ; step++) {
    const tree = parse.advance();
    if (tree) return tree;
    depths += depthOf(parse);
    if ((chunksLeft < 0 || depths > MAX_DEPTHS) && parse.stoppedAt === null) parse.stopAt(parse.parsedPos);
    if (step % STEPS_PER_PAUSE === 0) await pause();
  }
}
