/** Milliseconds since the judge started. `performance.now()` says the same, and takes long to load. */
export function now(): number {
  return 1000 * process.uptime();
}
