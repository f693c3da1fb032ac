/** How much of a run is recorded for stepping through it. The manual's page on that states these. */
export const TRACE_LIMITS = {
  /** For the case. What runs before it gets as much again. */
  steps: 2000,
  characters: 3_000_000,
  /** What runs before the case may go on this long without being recorded. */
  unrecordedSteps: 5_000_000,
  /** These are for each step. */
  calls: 20,
  names: 60,
  objects: 150,
  items: 2000,
  /** More than the feedback has room for. */
  itemsOfObject: 350,
} as const;
