// Scores all pairs of a class. Dolos's own `allPairs` keeps an object for each, and takes quadratic time in each.
import { addTo } from "../collections.ts";
import type { Pause } from "./turns.ts";

/** A pair below this is not listed. */
export const THRESHOLD = 0.5;
/** Of each submission, so many of the closest matches are listed. */
export const MATCHES_EACH = 5;
/** Short answers are alike by chance. So much shared weight is no evidence, and so much is full evidence. */
const EVIDENCE = { none: 20, full: 50 };
/** Half of a small class can be one group of friends. */
const MIN_CROWD = 6;
/** A submission whose code weighs less than this, on average, is mostly common code. */
const MIN_DISTINCTIVE = 0.4;

/** `first` and `second` are places in the class. */
export interface RankedPair {
  first: number;
  second: number;
  similarity: number;
}

/** Why a copy of a submission could go unlisted. */
type Obstacle = "short" | "common";

interface Ranking {
  /** The most similar come first. */
  matches: RankedPair[];
  /** How many pairs reach the threshold, listed or not. */
  total: number;
  counts: (fingerprint: number) => boolean;
  obstacles: (Obstacle | undefined)[];
}

/** 1 for code that only a few students have, falling to 0 for code that half of the class has. */
function weightOf(holders: number, classSize: number): number {
  const few = Math.min(Math.max(classSize / 6, 2), 5);
  const crowd = Math.max(classSize / 2, MIN_CROWD);
  return holders <= few ? 1 : Math.max(0, Math.log(crowd / holders) / Math.log(crowd / few));
}

/** Rounding also makes equal scores equal, whatever the order in which their weights were added. */
function similarityOf(shared: number, first: number, second: number): number {
  if (shared <= EVIDENCE.none) return 0;
  const evidence = Math.min((shared - EVIDENCE.none) / (EVIDENCE.full - EVIDENCE.none), 1);
  return Math.round(1000 * evidence * ((2 * shared) / (first + second))) / 1000;
}

function obstacleOf(weight: number, fingerprints: number): Obstacle | undefined {
  if (fingerprints >= EVIDENCE.full && weight < MIN_DISTINCTIVE * fingerprints) return "common";
  return similarityOf(weight, weight, weight) < THRESHOLD ? "short" : undefined;
}

const byRank = (a: RankedPair, b: RankedPair): number =>
  b.similarity - a.similarity || a.first - b.first || a.second - b.second;

function offer(closest: RankedPair[], match: RankedPair): void {
  if (closest.length === MATCHES_EACH && byRank(match, closest.at(-1)!) > 0) return;
  closest.push(match);
  closest.sort(byRank).splice(MATCHES_EACH);
}

async function holdersOf(works: Int32Array[], pause: Pause): Promise<Map<number, number[]>> {
  const holders = new Map<number, number[]>();
  for (const [place, fingerprints] of works.entries()) {
    for (const fingerprint of fingerprints) addTo(holders, fingerprint, place);
    await pause();
  }
  return holders;
}

interface Owners {
  /** For each work. Those of one owner stand together. */
  owners: string[];
  isWanted: (place: number) => boolean;
}

/** Each of `works` is the distinct fingerprints of one submission. */
export async function rank(
  works: Int32Array[],
  pause: Pause,
  { owners, isWanted }: Owners,
): Promise<Ranking> {
  const holders = await holdersOf(works, pause);
  const classSize = new Set(owners).size;
  const rarities = new Map<number, number>();
  for (const [fingerprint, places] of holders)
    rarities.set(
      fingerprint,
      weightOf(places.filter((place, at) => owners[place] !== owners[places[at - 1]!]).length, classSize),
    );
  const weights = new Float64Array(works.length);
  const closest = new Map(owners.map((owner): [string, RankedPair[]] => [owner, []]));
  /** The present owner's best match with each earlier one. */
  const best = new Map<string, RankedPair>();
  let total = 0;
  for (const [second, fingerprints] of works.entries()) {
    const shared = new Float64Array(second);
    for (const fingerprint of fingerprints) {
      const [places, weight] = [holders.get(fingerprint)!, rarities.get(fingerprint)!];
      weights[second]! += weight;
      if (weight > 0) for (let index = 0; places[index]! < second; index++) shared[places[index]!]! += weight;
    }
    for (let first = 0; first < second; first++) {
      const similarity = similarityOf(shared[first]!, weights[first]!, weights[second]!);
      if (
        similarity < THRESHOLD ||
        owners[first] === owners[second] ||
        !(isWanted(first) || isWanted(second))
      )
        continue;
      if (similarity > (best.get(owners[first]!)?.similarity ?? 0))
        best.set(owners[first]!, { first, second, similarity });
    }
    if (owners[second + 1] !== owners[second]) {
      total += best.size;
      for (const match of best.values())
        for (const place of [match.first, match.second]) offer(closest.get(owners[place]!)!, match);
      best.clear();
    }
    await pause();
  }
  return {
    matches: [...new Set([...closest.values()].flat())].sort(byRank),
    total,
    counts: (fingerprint) => (rarities.get(fingerprint) ?? 1) > 0,
    obstacles: works.map(({ length }, place) => obstacleOf(weights[place]!, length)),
  };
}
