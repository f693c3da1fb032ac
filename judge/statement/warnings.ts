import type { Place } from "../files/input-error.ts";
import { positionsIn } from "../files/positions.ts";
import { lostTagsIn } from "./lost-tags.ts";

/** `about` is the part of the statement that the warning is for. */
export type Warn = (about: string, cause: string) => void;

/** Collects what a statement loses, each with its place in the file. */
export class StatementWarnings {
  readonly all: { place: Place; text: string }[] = [];
  private readonly positionOf: ReturnType<typeof positionsIn>;
  /** The offset at which each was last found, so that a repeat gets its own line. */
  private readonly found = new Map<string, number>();

  /** `prose` is the file's text, with blanks for the code in which nothing is lost. */
  constructor(
    private readonly file: string,
    private readonly prose: string,
  ) {
    this.positionOf = positionsIn(prose);
  }

  readonly warn: Warn = (about, cause) => this.add(this.locate(about), cause);

  warnOfLine(line: number, text: string): void {
    this.all.push({ place: { file: this.file, line, column: 1 }, text });
  }

  /** The HTML decides what is lost. Markdown moves it, so the same search in the file tells where. */
  addLostTags(html: string): void {
    const inFile = lostTagsIn(this.prose);
    for (const { written, cause } of lostTagsIn(html)) {
      const index = inFile.findIndex((own) => own.cause === cause);
      this.add(index < 0 ? this.locate(written) : inFile.splice(index, 1)[0]!.offset, cause);
    }
  }

  private add(offset: number, text: string): void {
    this.all.push({ place: { file: this.file, ...this.positionOf(offset) }, text });
  }

  /** The file may spell it with escapes or entities, and then its longest plain part has to do. */
  private locate(about: string): number {
    const parts = about.split(/%[\da-f]{2}|[<>&"\s]/i).sort((a, b) => b.length - a.length);
    const from = (this.found.get(about) ?? -1) + 1;
    for (const part of [about, ...parts].filter(Boolean)) {
      const next = this.prose.indexOf(part, from);
      const offset = next < 0 ? this.prose.indexOf(part) : next;
      if (offset < 0) continue;
      this.found.set(about, offset);
      return offset;
    }
    return 0;
  }
}
