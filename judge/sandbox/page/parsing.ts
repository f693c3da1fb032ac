// Feeds a page to the parser a piece at a time, so that it can stop at each script, and a script can write to it.
import { JSDOMParse5Adapter } from "jsdom/lib/jsdom/browser/parser/html.js";
import { Parser } from "parse5";
import { implOf } from "./window.ts";

/** A cut that turns out to stand in a comment does no harm. */
const piecesOf = (html: string): string[] => html.split(/(?<=<\/script\s*>)/i);

/** Comes after all promise callbacks, and before any timer. */
export const afterCallbacks = (): Promise<void> => new Promise((resolve) => process.nextTick(resolve));

export class PageParser {
  private readonly parser: { tokenizer: { write(text: string, isLast: boolean): void } };
  private readonly due: (() => void)[] = [];
  /** How much the scripts have written, by which the parser's offsets run ahead of the file's. */
  private written = 0;
  private depth = 0;

  constructor(document: Document) {
    const impl = implOf(document);
    this.parser = new Parser({ ...impl["_parseOptions"], treeAdapter: new JSDOMParse5Adapter(impl) });
  }

  async parse(html: string): Promise<void> {
    for (const piece of piecesOf(html)) {
      this.feed(piece);
      await afterCallbacks();
    }
    this.parser.tokenizer.write("", true);
  }

  write(html: string): void {
    this.written += html.length;
    this.depth++;
    for (const piece of piecesOf(html)) this.feed(piece);
    this.depth--;
  }

  /** The parser cannot take what a script writes while it is still busy with that script's end tag. */
  runNext(script: () => void): void {
    this.due.push(script);
  }

  /** Undefined for what a script wrote. */
  offsetInFile(offset: number): number | undefined {
    return this.depth > 0 ? undefined : offset - this.written;
  }

  private feed(piece: string): void {
    this.parser.tokenizer.write(piece, false);
    for (const script of this.due.splice(0)) script();
  }
}
