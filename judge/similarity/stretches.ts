import { File, type FileEntry, Pair, Region, SharedFingerprint, TokenizedFile } from "@dodona/dolos-core";
import { RUN, fingerprintsOf } from "./fingerprints.ts";
import type { CodeToken } from "./tokens.ts";
import type { Pause } from "./turns.ts";

/** Dolos takes quadratic time in the length of a pair, and pairs each repeat with each other one. */
const PART = 500;
const MAX_REPEATS = 4;

/** So many tokens that both sides have, from these places on. */
interface Stretch {
  left: number;
  right: number;
  length: number;
}

/** For each token, the fingerprint of the run that starts there. */
type Runs = (number | undefined)[];

type Counts = (fingerprint: number) => boolean;

/** Where the runs start that Dolos gets: those that count, each at most a few times. */
function startsOf(runs: Runs, counts: Counts): number[] {
  const repeats = new Map<number, number>();
  return [...runs.keys()].filter((start) => {
    const run = runs[start];
    if (run === undefined || !counts(run)) return false;
    repeats.set(run, (repeats.get(run) ?? 0) + 1);
    return repeats.get(run)! <= MAX_REPEATS;
  });
}

/** As `FingerprintIndex` would enter a file, but with only the runs at `starts`. Places are counted in tokens. */
function entryOf(runs: Runs, starts: number[], index: Map<number, SharedFingerprint>): FileEntry {
  const file = new TokenizedFile(new File("", ""), [], []);
  const shared = starts.map((start) => {
    const hash = runs[start]!;
    const stop = start + RUN - 1;
    const fingerprint = index.get(hash) ?? new SharedFingerprint(hash, null);
    index.set(hash, fingerprint);
    fingerprint.add({
      file,
      side: { index: start, start, stop, data: null, location: new Region(0, start, 0, stop) },
    });
    return fingerprint;
  });
  return { file, kgrams: [], shared: new Set(shared), ignored: new Set(), isIgnored: false };
}

/** Dolos's fragments, each grown over the runs that Dolos was not given. */
async function candidatesOf(left: Runs, right: Runs, counts: Counts, pause: Pause): Promise<Stretch[]> {
  const agree = (l: number, r: number): boolean => left[l] !== undefined && left[l] === right[r];
  const index = new Map<number, SharedFingerprint>();
  const whole = entryOf(right, startsOf(right, counts), index);
  const starts = startsOf(left, counts);
  const candidates: Stretch[] = [];
  /** By the distance between the two sides, the run at which the latest candidate ends. */
  const ends = new Map<number, number>();
  for (let at = 0; at < starts.length; at += PART) {
    await pause();
    const part = entryOf(left, starts.slice(at, at + PART), index);
    for (const { leftkgrams, rightkgrams } of new Pair(part, whole).buildFragments()) {
      const distance = rightkgrams.from - leftkgrams.from;
      let { from, to } = leftkgrams;
      if (from < (ends.get(distance) ?? 0)) continue;
      while (agree(from - 1, from - 1 + distance)) from--;
      while (agree(to, to + distance)) to++;
      ends.set(distance, to);
      candidates.push({ left: from, right: from + distance, length: to - from + RUN - 1 });
    }
  }
  return candidates;
}

/** The stretches that two sides share, in the left one's order. The longest win, so each has one partner. */
export async function sharedStretches(
  left: CodeToken[],
  right: CodeToken[],
  counts: Counts,
  pause: Pause,
): Promise<Stretch[]> {
  const candidates = await candidatesOf(fingerprintsOf(left), fingerprintsOf(right), counts, pause);
  const [leftTaken, rightTaken] = [new Uint8Array(left.length), new Uint8Array(right.length)];
  // Different runs can have one fingerprint, so the kinds are compared too.
  const canPair = (l: number, r: number): boolean =>
    !leftTaken[l] && !rightTaken[r] && left[l]!.kind === right[r]!.kind;
  const stretches: Stretch[] = [];
  candidates.sort((a, b) => b.length - a.length || a.left - b.left || a.right - b.right);
  for (const { left: l, right: r, length } of candidates) {
    for (let [start, end] = [0, 0]; end <= length; end++) {
      if (end < length && canPair(l + end, r + end)) continue;
      if (end - start >= RUN) {
        stretches.push({ left: l + start, right: r + start, length: end - start });
        leftTaken.fill(1, l + start, l + end);
        rightTaken.fill(1, r + start, r + end);
      }
      start = end + 1;
    }
    await pause();
  }
  return stretches.sort((a, b) => a.left - b.left);
}
