/** Code that has all the words of one row may change a setting, or leave a callback that no list shows. */
const STATEFUL_WORDS = [
  ["defaultOptions"],
  ["defaultMaxListeners"],
  ["setMaxListeners"],
  ["captureRejections"],
  ["performance", "mark"],
  ["performance", "measure"],
  ["PerformanceObserver"],
  ["FinalizationRegistry"],
  ["waitAsync"],
  ["BroadcastChannel"],
  ["navigator", "locks"],
  ["process", "report"],
  // These lead to the classes of the standard streams.
  ["process", "prototype"],
  ["process", "__proto__"],
  ["process", "getPrototypeOf"],
];

export function mayChangeNode(words: ReadonlySet<PropertyKey>): boolean {
  return STATEFUL_WORDS.some((row) => row.every((word) => words.has(word)));
}
