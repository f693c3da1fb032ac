// The one rule that turns a student's attempts into a mark.
import { type Mark, markOf, withCredit } from "../../gradebook/marks.ts";
import type { ManualItem } from "../../plan/manual.ts";
import { sumOfPoints } from "../../report/report.ts";
import type { AttemptResult, ExerciseRow, RubricRow, SetMarkRow, SubmissionRow } from "../store/tables.ts";
import {
  type Extension,
  type SiteSeries,
  attemptsLeftOf,
  creditOf,
  deadlineOf,
  isLate,
} from "./series-rules.ts";

export interface MarkRules {
  worth: number;
  series: SiteSeries;
  /** What staff give points for, and those points with the judge's. */
  items: ManualItem[];
  planPoints: number;
}

export type Attempt = AttemptResult &
  Pick<SubmissionRow, "id" | "number" | "received_at" | "is_free" | "kind">;

export interface RubricMark extends Pick<RubricRow, "submission" | "attempts_seen"> {
  /** By id. `possible` is what the item was worth then. */
  given: Record<string, { points: number; possible: number }>;
}

/** All that bears on one student's mark for one exercise. */
export interface MarkBasis {
  /** Oldest first. */
  attempts: Attempt[];
  extension?: Extension;
  adjustment?: Pick<SetMarkRow, "points" | "possible" | "reason">;
  rubric?: RubricMark;
}

export interface Standing extends MarkBasis {
  deadline?: number;
  counted?: Attempt;
  /** It could count, and came after staff had marked another. */
  later?: Attempt;
  needsMarker: boolean;
  mark: Mark;
  /** As `mark`, but also while that is blank. */
  points: number;
  attemptsUsed: number;
  /** Undefined without a limit. */
  attemptsLeft?: number;
}

export function rulesOf(row: ExerciseRow): MarkRules {
  const { points, counted_points: planPoints } = row;
  return {
    worth: points ?? planPoints,
    series: JSON.parse(row.series),
    items: JSON.parse(row.counted_items),
    planPoints,
  };
}

export function isSettled({ status }: AttemptResult): boolean {
  return status !== null && status !== "internal error";
}

export function countsOf({ series, items }: MarkRules): "best" | "last" {
  return series.counts ?? (series.exam || items.length > 0 ? "last" : "best");
}

/** Attempts from before a change to the plan are out of another total. */
function judgedShare({ status, earned, possible }: AttemptResult): number {
  return possible > 0 ? earned / possible : Number(status === "correct");
}

const rankOf = (attempt: Attempt): number =>
  attempt.status === "correct" ? 2 : attempt.is_free ? -1 : judgedShare(attempt);

/** What the site handed in for them, or could not read, must not take the place of better work. */
const replacesEarlier = (attempt: Attempt, rules: MarkRules): boolean =>
  countsOf(rules) === "last" && attempt.kind !== "draft" && !attempt.is_free;

/** Its share if staff give it all their points. Late work loses on those too, so the judge's share cannot decide. */
function highestShare(attempt: Attempt, { items, planPoints }: MarkRules): number {
  const byHand = sumOfPoints(items.map(({ points }) => points));
  return byHand === 0 || byHand >= planPoints
    ? judgedShare(attempt)
    : (judgedShare(attempt) * (planPoints - byHand) + byHand) / planPoints;
}

/** The attempt that counts while staff have marked none. */
export function chosenAttempt({ attempts, extension }: MarkBasis, rules: MarkRules): Attempt | undefined {
  const credit = (attempt: Attempt): number => creditOf(attempt, rules.series, extension);
  const deadline = deadlineOf(rules.series, extension);
  const settled = attempts.filter((attempt) => isSettled(attempt) && credit(attempt) > 0);
  let chosen: Attempt | undefined;
  for (const attempt of settled.filter((own) => !isLate(own, deadline)))
    if (!chosen || replacesEarlier(attempt, rules) || rankOf(attempt) >= rankOf(chosen)) chosen = attempt;
  const prospect = (attempt: Attempt): number => credit(attempt) * highestShare(attempt, rules);
  for (const attempt of settled.filter((own) => isLate(own, deadline))) {
    const gain = chosen ? prospect(attempt) - prospect(chosen) : 1;
    if (gain > 1e-9 || (gain > -1e-9 && isLate(chosen!, deadline) && credit(attempt) === credit(chosen!)))
      chosen = attempt;
  }
  return chosen;
}

/** Its share of what the exercise is worth. */
export function markFor({ status, earned, possible }: AttemptResult, worth: number): Mark {
  const report = {
    status: status ?? "internal error",
    score: { earned, possible },
    accepted: status === "correct",
  };
  return markOf(report, { id: "", possible: worth });
}

/** Undefined while it has not been given. It keeps its share if the item's points change. */
export function itemPoints(rubric: RubricMark | undefined, { id, points }: ManualItem): number | undefined {
  const given = rubric && Object.hasOwn(rubric.given, id) ? rubric.given[id] : undefined;
  return (
    given &&
    (given.possible === points
      ? given.points
      : markFor({ status: "wrong", earned: given.points, possible: given.possible }, points).earned)
  );
}

/** What an attempt earns after its credit, with the rubric's points if it is the one that was marked. */
export function pointsFor(
  attempt: Attempt,
  { extension, rubric }: MarkBasis,
  { worth, series, items, planPoints }: MarkRules,
): number {
  const credit = creditOf(attempt, series, extension);
  const given = items.map((item) => (rubric?.submission === attempt.id && itemPoints(rubric, item)) || 0);
  const judged = planPoints - sumOfPoints(items.map(({ points }) => points));
  const whole =
    items.length === 0
      ? attempt
      : {
          ...attempt,
          earned: Math.round(100 * sumOfPoints([judgedShare(attempt) * judged, ...given])) / 100,
          possible: planPoints,
        };
  return withCredit(markFor(whole, worth).earned ?? 0, credit);
}

export function standingOf(basis: MarkBasis, rules: MarkRules): Standing {
  const { attempts, extension, adjustment, rubric } = basis;
  const { worth, series, items } = rules;
  const credited = attempts.filter((attempt) => creditOf(attempt, series, extension) > 0);
  const marked =
    items.length > 0 ? credited.find((own) => own.id === rubric?.submission && isSettled(own)) : undefined;
  const chosen = chosenAttempt(basis, rules);
  const counted = marked ?? chosen;
  const points = adjustment
    ? markFor({ status: "wrong", earned: adjustment.points, possible: adjustment.possible }, worth).earned!
    : counted
      ? pointsFor(counted, basis, rules)
      : 0;
  // An attempt without a verdict may turn out to count, so until then there is no mark.
  const isDecided =
    marked !== undefined ||
    (countsOf(rules) === "best" &&
      counted?.status === "correct" &&
      creditOf(counted, series, extension) === 100);
  const deadline = deadlineOf(series, extension);
  const replacing = credited.findLast(
    (own) => isSettled(own) && !isLate(own, deadline) && replacesEarlier(own, rules),
  );
  const open = isDecided
    ? []
    : credited.filter((own) => !isSettled(own) && own.number > (replacing?.number ?? 0));
  const unseen = marked
    ? credited.filter((own) => isSettled(own) && own.number > Math.max(marked.number, rubric!.attempts_seen))
    : [];
  const needsMarker =
    !adjustment &&
    counted !== undefined &&
    items.some((item) => !marked || itemPoints(rubric, item) === undefined);
  const status =
    open.length === 0
      ? (counted?.status ?? "not submitted")
      : open.some((own) => own.status)
        ? "internal error"
        : "waiting";
  const earned = !adjustment && (open.length > 0 || needsMarker) ? undefined : points;
  // A fault of the judge costs no attempt.
  const attemptsUsed = attempts.filter(
    (own) =>
      own.status !== "internal error" && !own.is_free && own.kind !== "draft" && own.kind !== "practice",
  ).length;
  return {
    attempts,
    extension,
    adjustment,
    rubric,
    deadline,
    counted,
    later: unseen.find((own) => own === chosen) ?? unseen.at(-1),
    needsMarker,
    mark: { status, earned, possible: worth, isAdjusted: adjustment !== undefined },
    points,
    attemptsUsed,
    attemptsLeft: attemptsLeftOf(series, extension, attemptsUsed),
  };
}
