import type { Node } from "../../analysis/syntax.ts";

/** What keeps a test from being carried over. Its message completes "left out: ". */
export class Obstacle extends Error {
  constructor(
    readonly node: Node,
    reason: string,
  ) {
    super(reason);
  }
}

export const REASONS = {
  mockedModule: "it replaces a module by a mock, and a testplan runs the student's real code",
  dom: "it needs a browser's DOM, and a testplan runs in Node",
  snapshot: "it compares with a snapshot. Write the expected value out with toEqual",
  fakeTimers: "it moves a fake clock by hand. A testplan has `now` and `timers: instant` for that",
  ownFolder:
    "it looks for files beside the test file. Put those in workdir/, and name them by a relative path",
  unknown: (name: string): string => `a testplan has nothing that means the same as ${name}`,
};
