import type { SourceFile } from "../analysis/source-file.ts";
import { byText } from "../files/tree.ts";
import { inTurns } from "./choice.ts";
import { type Sides, compare } from "./compare.ts";
import { distinctFingerprints } from "./fingerprints.ts";
import { type RankedPair, rank } from "./ranking.ts";
import { readStarter, withoutStarter } from "./starter.ts";
import { readCode } from "./tokens.ts";
import { takingTurns } from "./turns.ts";

/** Of one exercise, no further pairs are laid side by side once there are so many, or they hold so much code. */
export const MAX_COMPARED = { pairs: 100, characters: 500_000 } as const;

export interface ComparedSubmission {
  /** No two works have the same. */
  name: string;
  /** Works of one student are not compared with each other, and only their closest to a classmate is listed. */
  owner?: string;
  files: SourceFile[];
}

export interface SimilarPair {
  first: string;
  second: string;
  /** From 1 down to 0, with three decimals. */
  similarity: number;
}

/** Plain data, which JSON can carry. */
export interface Similarity {
  /** Each student's closest matches, with the most similar first. */
  pairs: SimilarPair[];
  /** How many pairs are alike enough to list, also those for which `pairs` had no room. */
  total: number;
  submissions: number;
  /** `pair` is an index in `pairs`. Those that most deserve room on a page come first. */
  comparisons: { pair: number; sides: Sides }[];
  /** Who has too little code of their own to tell. */
  short: string[];
  /** Whose code is mostly shared with a large part of the class. */
  common: string[];
  /** Whose code was read only in part. */
  cut: string[];
}

/**
 * Finds the works that are alike, apart from the texts in `starters`. The order of the students does not matter.
 * With `only`, a pair needs one of those owners.
 */
export async function findSimilar(
  works: ComparedSubmission[],
  starters: string[],
  only?: string[],
): Promise<Similarity> {
  const pause = takingTurns();
  const ownerOf = ({ name, owner }: ComparedSubmission): string => owner ?? name;
  const sorted = works.toSorted((a, b) => byText(ownerOf(a), ownerOf(b)));
  const [owners, wanted] = [sorted.map(ownerOf), new Set(only)];
  const isWanted = (place: number): boolean => !only || wanted.has(owners[place]!);
  const starter = await readStarter(starters, pause);
  const fingerprints: Int32Array[] = [];
  const cut: string[] = [];
  for (const { name, files } of sorted) {
    const { tokens, isCut } = await readCode(files, pause);
    if (isCut) cut.push(name);
    fingerprints.push(distinctFingerprints(await withoutStarter(tokens, starter, pause)));
    await pause();
  }

  const { matches, total, counts, obstacles } = await rank(fingerprints, pause, { owners, isWanted });
  const comparisons: Similarity["comparisons"] = [];
  let room: number = MAX_COMPARED.characters;
  for (const match of inTurns(matches).slice(0, MAX_COMPARED.pairs)) {
    if (room <= 0) break;
    const [first, second] = [sorted[match.first]!.files, sorted[match.second]!.files];
    const sides = await compare(first, second, { starter, counts }, pause);
    comparisons.push({ pair: matches.indexOf(match), sides });
    for (const { text } of sides.flat()) room -= text.length;
  }

  // One work that could be compared is enough for its owner.
  const comparable = new Set(owners.filter((_, place) => !obstacles[place]));
  const speaksFor = (place: number): boolean =>
    isWanted(place) && owners[place] !== owners[place - 1] && !comparable.has(owners[place]!);
  const names = sorted.map(({ name }) => name);
  const named = ({ first, second, similarity }: RankedPair): SimilarPair => ({
    first: names[first]!,
    second: names[second]!,
    similarity,
  });
  return {
    pairs: matches.map(named),
    total,
    submissions: new Set(owners).size,
    comparisons,
    short: names.filter((_, place) => speaksFor(place) && obstacles[place] === "short"),
    common: names.filter((_, place) => speaksFor(place) && obstacles[place] === "common"),
    cut,
  };
}
