const cleanUps: (() => unknown)[] = [];

/** A worker loads a helper once for all its test files, so an `afterAll` in the helper would serve only the first. */
export function onFileEnd(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

export async function endFile(): Promise<void> {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
}
