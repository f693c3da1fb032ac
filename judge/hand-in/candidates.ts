import { SOURCE_FILE, type SourceFile } from "../analysis/source-file.ts";
import { analyse } from "../compile/analyse.ts";
import type { Sources } from "../compile/program.ts";
import { type FileSummary, guessSummary } from "../compile/summary.ts";
import type { Toolchain } from "../compile/toolchain.ts";
import { camelCase } from "../value/names.ts";
import { declarationsFor, ownWorkAmong } from "./roles.ts";

/** A hand-in's files, with what each one offers and imports. */
export class Candidates {
  readonly code: string[];
  /** The files that may be the entry. */
  readonly names: string[];

  private constructor(
    private readonly files: SourceFile[],
    private readonly sketches: Map<string, FileSummary>,
  ) {
    this.code = files.map(({ name }) => name).filter((name) => SOURCE_FILE.test(name));
    const own = ownWorkAmong(this.code);
    // Someone whose only file is called `my.test.ts` has handed that in.
    this.names = own.length > 0 ? own : this.code;
  }

  static async of(files: SourceFile[], tools: Toolchain): Promise<Candidates> {
    const texts = files.map(({ text = "" }) => text);
    // One file that is too much for the parser must not keep the others from being graded.
    const sketches = (await analyse("summarize", files, { ...tools, texts })) ?? texts.map(guessSummary);
    return new Candidates(files, new Map(files.map(({ name }, index) => [name, sketches[index]!])));
  }

  isTest(name: string): boolean {
    return this.sketches.get(name)!.isTest;
  }

  /** Which of the wanted names a file declares or exports. */
  offered(name: string, wanted: ReadonlySet<string>): string[] {
    const passing = this.closure(name, ({ passesOn }) => passesOn);
    return this.among(
      wanted,
      [...passing].flatMap((own) => this.sketches.get(own)![own === name ? "offers" : "exports"]),
    );
  }

  /** Those, and the ones that it imports. A case can call all of them. */
  available(name: string, wanted: ReadonlySet<string>): string[] {
    return this.among(wanted, [...this.offered(name, wanted), ...this.sketches.get(name)!.borrows]);
  }

  /** The file itself, and all that it imports in the end. */
  reached(name: string): Set<string> {
    return this.closure(name, ({ imports }) => imports ?? []);
  }

  sourcesFor(entry: string): Sources {
    const reached = this.reached(entry);
    const isKnown = [...reached].every((name) => this.sketches.get(name)!.imports);
    for (const name of declarationsFor(entry, this.code)) reached.add(name);
    const others = this.files.filter(({ name }) => name !== entry && (reached.has(name) || !isKnown));
    return { entry, files: [this.files.find(({ name }) => name === entry)!, ...others] };
  }

  private among(wanted: ReadonlySet<string>, names: string[]): string[] {
    return [...new Set(names.map(camelCase))].filter((name) => wanted.has(name));
  }

  private closure(start: string, next: (sketch: FileSummary) => string[]): Set<string> {
    const found = new Set([start]);
    for (const name of found) for (const other of next(this.sketches.get(name)!)) found.add(other);
    return found;
  }
}
