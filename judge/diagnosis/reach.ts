// Between contexts the child undoes only what code can reach, and the search runs more than the submission.
import { jointReach, widestReach } from "../analysis/reach.ts";
import type { Program } from "../compile/program.ts";
import type { Reach } from "../value/reach.ts";
import type { VisibleSuite } from "./input.ts";
import type { Variant } from "./runs.ts";

/** With these an edit could get at more than it names, or change more than a value. */
const FAR_REACHING = /^(global(This)?|eval|Function|process|constructor|delete\w*|_*define\w+)$/;

/** What a framework replaces without a test naming it, mostly for fake timers. */
const OF_FRAMEWORKS =
  "setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask performance hrtime Intl";

export function reachOfEdits(changes: Variant[]): Reach {
  const widest = widestReach(changes.flatMap(({ splices }) => splices.map(({ text }) => text)).join(" "));
  const isFar = widest.words.some((word) => FAR_REACHING.test(word));
  return { ...widest, leadsAnywhere: isFar, redefines: isFar };
}

export function reachOfSuite({ code }: VisibleSuite, program: Program, ofEdits: Reach): Reach {
  return jointReach([widestReach(`${code} ${OF_FRAMEWORKS}`), program.reach, ofEdits]);
}
