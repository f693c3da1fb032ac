export interface VersionFile {
  /** In the repository. */
  source: string;
  /** Its path in a hand-in. */
  name: string;
  text: string;
  /** It is what another exercise asks for. */
  isBorrowed: boolean;
}

export interface CodeVersion {
  /** The main one first. */
  files: VersionFile[];
  /** Its path calls it a solution, so it is no starter however badly it does. */
  isCalledSolution: boolean;
}
