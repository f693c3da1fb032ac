const MODULUS = 2_147_483_647;

/** Numbers that look random and are the same on every run, so that a submission always gets the same causes. */
export class SeededRandom {
  constructor(private seed: number) {}

  /** A whole number from 0 up to, but not including, `count`. */
  below(count: number): number {
    return this.next() % count;
  }

  /** As `Math.random` gives them. */
  fraction(): number {
    return this.next() / MODULUS;
  }

  private next(): number {
    this.seed = (this.seed * 48_271) % MODULUS;
    return this.seed;
  }
}
