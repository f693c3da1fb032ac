// This runs on any Node, however old, so it imports nothing.

/** No fault of the judge's code, so its stack would tell nothing. */
export class UnfitNodeError extends Error {
  constructor(message: string) {
    super(message);
    this.stack = `Error: ${message}`;
  }
}

/** Why the judge cannot run on this version of Node, if it cannot. `engines` in package.json says the same. */
export function nodeComplaint(version: string = process.versions.node): string | undefined {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return undefined;
  // On such a Node, npm leaves out oxc's binaries. A newer Node alone would not bring them back.
  return (
    `The judge does not run on Node ${version}. It needs Node 22.12 or later, or Node 20 from 20.19 on. ` +
    "Switch to one of those, and install the judge again."
  );
}

/** For a program. Exit code 3 stands for a broken installation. */
export function exitOnUnfitNode(): void {
  const complaint = nodeComplaint();
  if (!complaint) return;
  console.error(complaint);
  process.exit(3);
}

/** For the library, which must not end the program that imports it. */
export function throwOnUnfitNode(): void {
  const complaint = nodeComplaint();
  if (complaint) throw new UnfitNodeError(complaint);
}
