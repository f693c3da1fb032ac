import { WinnowFilter } from "@dodona/dolos-core";
import type { CodeToken } from "./tokens.ts";

/** A fingerprint stands for so many tokens in a row, which is a line or two. */
export const RUN = 8;

/** A window of one keeps every fingerprint: exercises are too short to sample. */
const filter = new WinnowFilter(RUN, 1);

/**
 * For each token, the fingerprint of the run that starts there. A run that leaves its section has none,
 * so the order of functions and files changes nothing.
 */
export function fingerprintsOf(tokens: CodeToken[]): (number | undefined)[] {
  return filter
    .fingerprints(tokens.map(({ kind }) => kind))
    .map(({ hash, start, stop }) => (tokens[start]!.section === tokens[stop]!.section ? hash : undefined));
}

/** The tokens that are part of a run whose fingerprint passes the test. */
export function coveredBy(tokens: CodeToken[], test: (fingerprint: number) => boolean): Set<CodeToken> {
  const covered = new Set<CodeToken>();
  const fingerprints = fingerprintsOf(tokens);
  let end = 0;
  for (let place = 0; place < tokens.length; place++) {
    const fingerprint = fingerprints[place];
    if (fingerprint !== undefined && test(fingerprint)) end = place + RUN;
    if (place < end) covered.add(tokens[place]!);
  }
  return covered;
}

export function distinctFingerprints(tokens: CodeToken[]): Int32Array {
  return Int32Array.from(new Set(fingerprintsOf(tokens).filter((fingerprint) => fingerprint !== undefined)));
}
