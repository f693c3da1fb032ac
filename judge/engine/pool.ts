/** Works through `items` with `jobs` at a time. After a failure no new one starts, and the failure is thrown. */
export async function inParallel<T>(
  items: Iterable<T> | AsyncIterable<T>,
  jobs: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  // The workers share one generator, which ends for all when one of them leaves it.
  const queue = (async function* () {
    yield* items;
  })();
  const worker = async (): Promise<void> => {
    for await (const item of queue) await work(item);
  };
  const results = await Promise.allSettled(Array.from({ length: jobs }, worker));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}
