// Takes out the starter's tokens, so that a student's own lines join up as if it had never been there.
import { coveredBy, distinctFingerprints } from "./fingerprints.ts";
import { type CodeToken, readCode } from "./tokens.ts";
import type { Pause } from "./turns.ts";

/** A blank in a starter's statement is at most so many tokens, as the `0` in `return 0`. */
const MAX_BLANK = 2;
const MIN_AROUND_BLANK = 3;

export interface Starter {
  fingerprints: Set<number>;
  /** By their kinds. */
  statements: Map<string, { tokens: CodeToken[]; count: number }>;
}

const keyOf = (tokens: CodeToken[]): string => tokens.map(({ kind }) => kind).join(" ");

function statementsOf(tokens: CodeToken[]): CodeToken[][] {
  const statements: CodeToken[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.statement !== tokens[index - 1]?.statement) statements.push([]);
    statements.at(-1)!.push(token);
  }
  return statements;
}

export async function readStarter(texts: string[], pause: Pause): Promise<Starter> {
  const starter: Starter = { fingerprints: new Set(), statements: new Map() };
  for (const text of texts) {
    const { tokens } = await readCode([{ name: "", text }], pause);
    for (const fingerprint of distinctFingerprints(tokens)) starter.fingerprints.add(fingerprint);
    for (const statement of statementsOf(tokens)) {
      const key = keyOf(statement);
      starter.statements.set(key, {
        tokens: statement,
        count: (starter.statements.get(key)?.count ?? 0) + 1,
      });
    }
  }
  return starter;
}

/** The tokens at the start and the end of `written` that are as in `given`. */
function sharedEnds(given: CodeToken[], written: CodeToken[]): CodeToken[] {
  const most = Math.min(given.length, written.length);
  let [head, tail] = [0, 0];
  while (head < most && given[head]!.kind === written[head]!.kind) head++;
  while (head + tail < most && given.at(-1 - tail)!.kind === written.at(-1 - tail)!.kind) tail++;
  return [...written.slice(0, head), ...written.slice(written.length - tail)];
}

/** Takes the statement that is most like `given` with a blank filled in, and returns what was given of it. */
function takeFilledIn(given: CodeToken[], candidates: Set<CodeToken[]>): CodeToken[] {
  let best: { written: CodeToken[]; ends: CodeToken[] } | undefined;
  const least = Math.max(MIN_AROUND_BLANK, given.length - MAX_BLANK);
  for (const written of candidates) {
    const ends = written.length < least ? [] : sharedEnds(given, written);
    if (ends.length >= Math.max(least, written.length / 2) && ends.length > (best?.ends.length ?? 0))
      best = { written, ends };
  }
  if (best) candidates.delete(best.written);
  return best?.ends ?? [];
}

export async function withoutStarter(
  tokens: CodeToken[],
  starter: Starter,
  pause: Pause,
): Promise<CodeToken[]> {
  if (starter.statements.size === 0) return tokens;
  const given = coveredBy(tokens, (fingerprint) => starter.fingerprints.has(fingerprint));
  const kept = new Map<string, number>();
  const others = new Set<CodeToken[]>();
  for (const statement of statementsOf(tokens)) {
    const key = keyOf(statement);
    if (starter.statements.has(key)) {
      kept.set(key, (kept.get(key) ?? 0) + 1);
      for (const token of statement) given.add(token);
    } else others.add(statement);
  }
  for (const [key, { tokens: statement, count }] of starter.statements) {
    for (let missing = count - (kept.get(key) ?? 0); missing > 0; missing--) {
      const ends = takeFilledIn(statement, others);
      if (ends.length === 0) break;
      for (const token of ends) given.add(token);
    }
    await pause();
  }
  return tokens.filter((token) => !given.has(token));
}
