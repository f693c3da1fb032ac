import type { SourceFile } from "../analysis/source-file.ts";
import { coveredBy } from "./fingerprints.ts";
import { type Starter, withoutStarter } from "./starter.ts";
import { sharedStretches } from "./stretches.ts";
import { type TextFile, type CodeToken, readCode } from "./tokens.ts";
import type { Pause } from "./turns.ts";

/** Part of a text. It belongs to the shared stretch with this number, or else it does not count. */
interface Span {
  from: number;
  to: number;
  stretch?: number;
}

export interface MarkedFile extends TextFile {
  /** In order, and apart from each other. */
  spans: Span[];
}

export type Sides = [first: MarkedFile[], second: MarkedFile[]];

interface Class {
  starter: Starter;
  counts: (fingerprint: number) => boolean;
}

interface Side {
  files: TextFile[];
  tokens: CodeToken[];
  /** Those that are not the starter's. */
  own: CodeToken[];
  /** Those of `own` that are not common in the class. */
  counted: Set<CodeToken>;
  stretches: Map<CodeToken, number>;
}

async function readSide(sources: SourceFile[], { starter, counts }: Class, pause: Pause): Promise<Side> {
  const { files, tokens } = await readCode(sources, pause);
  const own = await withoutStarter(tokens, starter, pause);
  const [common, rare] = [coveredBy(own, (print) => !counts(print)), coveredBy(own, counts)];
  const counted = new Set(own.filter((token) => rare.has(token) || !common.has(token)));
  return { files, tokens, own, counted, stretches: new Map<CodeToken, number>() };
}

function marked({ files, tokens, counted, stretches }: Side): MarkedFile[] {
  const result = files.map((file): MarkedFile => ({ ...file, spans: [] }));
  let open: Span | undefined;
  for (const [index, token] of tokens.entries()) {
    const { spans } = result[token.file]!;
    const stretch = stretches.get(token);
    if (stretch === undefined && counted.has(token)) open = undefined;
    else if (open && open.stretch === stretch && tokens[index - 1]!.file === token.file) open.to = token.to;
    else spans.push((open = { from: token.from, to: token.to, ...(stretch && { stretch }) }));
  }
  return result;
}

/** Reads two submissions again, since the tokens of a whole class would not fit in memory. */
export async function compare(
  first: SourceFile[],
  second: SourceFile[],
  group: Class,
  pause: Pause,
): Promise<Sides> {
  const [left, right] = [await readSide(first, group, pause), await readSide(second, group, pause)];
  let number = 0;
  for (const stretch of await sharedStretches(left.own, right.own, group.counts, pause)) {
    const partners = left.own
      .slice(stretch.left, stretch.left + stretch.length)
      .map((token, offset) => [token, right.own[stretch.right + offset]!] as const)
      .filter(([one, other]) => left.counted.has(one) || right.counted.has(other));
    if (partners.length > 0) number++;
    for (const [one, other] of partners) {
      left.stretches.set(one, number);
      right.stretches.set(other, number);
    }
  }
  return [marked(left), marked(right)];
}
