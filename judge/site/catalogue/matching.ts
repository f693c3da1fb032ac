// Which of the record's exercises each of the folder's exercises is.
import { groupBy } from "../../collections.ts";
import type { ExerciseRow, ExerciseState } from "../store/tables.ts";

type KnownExercise = Pick<ExerciseRow, "key" | "path" | "state" | "plan_hash">;

interface ListedPlan {
  path: string;
  /** Undefined if its plan cannot be read. */
  hash: string | undefined;
}

/** Where several have had a path, the first of these gets it. */
const CLAIMS: ExerciseState[] = ["listed", "left", "unlisted", "retired", "gone"];

/**
 * The key for each path that the record knows. `hashAt` also knows the folders that no series lists.
 * An exercise has moved if its plan is no longer at its path, and exactly one other listed exercise newly has it.
 * If several could have moved there, or it could have moved to several, it gets no path.
 */
export function matchExercises(
  known: KnownExercise[],
  listed: ListedPlan[],
  hashAt: (path: string) => string | undefined,
): Map<string, string> {
  const current = new Map(known.filter(({ state }) => state === "listed").map((own) => [own.path, own]));
  const arrivals = groupBy(
    listed.filter(({ path, hash }) => hash !== undefined && current.get(path)?.plan_hash !== hash),
    ({ hash }) => hash,
  );
  const departures = groupBy(
    known.filter(
      ({ state, path, plan_hash: hash }) =>
        state !== "retired" && hash !== null && arrivals.has(hash) && hashAt(path) !== hash,
    ),
    ({ plan_hash: hash }) => hash!,
  );
  const keys = new Map<string, string>();
  const departed = new Set<KnownExercise>();
  for (const [hash, all] of departures) {
    // One that left long ago casts no doubt on one that moves now.
    const movers = CLAIMS.map((state) => all.filter((own) => own.state === state)).find(
      ({ length }) => length > 0,
    )!;
    // An exercise that is back at its own path with its own plan is no newcomer.
    const targets = arrivals
      .get(hash)!
      .filter(
        ({ path }) =>
          !known.some((own) => own.path === path && own.plan_hash === hash && own.state === "left"),
      );
    if (targets.length === 0) continue;
    const [mover, target] = [movers[0]!, targets[0]!];
    // What has left takes no place from an exercise that is still there.
    if (mover.state !== "listed" && targets.every(({ path }) => current.has(path))) continue;
    for (const own of movers) departed.add(own);
    if (movers.length === 1 && targets.length === 1) keys.set(target.path, mover.key);
  }
  const staying = groupBy(
    known.filter((own) => !departed.has(own)),
    ({ path }) => path,
  );
  for (const { path, hash } of listed) {
    const claimants = (staying.get(path) ?? []).filter(
      (own) => own.state !== "retired" || own.plan_hash === hash,
    );
    const [first] = CLAIMS.flatMap((state) =>
      claimants
        .filter((own) => own.state === state)
        .sort((a, b) => Number(b.plan_hash === hash) - Number(a.plan_hash === hash)),
    );
    if (first && !keys.has(path)) keys.set(path, first.key);
  }
  return keys;
}
