// Tells whose a function is, by where its code stands.
import type { SuiteModule } from "../../value/suite-module.ts";

const { toString: sourceOf } = Function.prototype;

export class Origins {
  private readonly libraries: Function[] = [];
  private readonly verdicts = new WeakMap<Function, boolean>();

  constructor(private readonly modules: SuiteModule[]) {}

  addLibrary(start: Function): void {
    this.libraries.push(start);
  }

  isIn(side: SuiteModule["side"], text: string): boolean {
    return this.modules.some((own) => own.side === side && own.code.includes(text));
  }

  /** Whether it is a function of the teacher's or of a library. */
  isTrusted(value: unknown): boolean {
    if (typeof value !== "function") return false;
    if (!this.verdicts.has(value)) {
      const source = sourceOf.call(value);
      const isKnown =
        this.isIn("tests", source) ||
        this.isIn("given", source) ||
        this.libraries.some((own) => sourceOf.call(own).includes(source));
      this.verdicts.set(
        value,
        isKnown && !source.includes("[native code]") && !this.isIn("submission", source),
      );
    }
    return this.verdicts.get(value)!;
  }
}
