import type { TextLine } from "./lines.ts";

export interface Example {
  line: number;
  source: string;
  /** Every line ends in a newline; empty when the example shows no output. */
  output: string;
  /** One that is switched off has its minus sign, as in `-ELLIPSIS`. */
  directives: Set<string>;
  /** What the older Dodona judge put between the example and its output. */
  blocks: TaggedBlock[];
  /** The example as it stood in the file. */
  written: string[];
}

interface TaggedBlock {
  tag: string;
  attributes: string;
  content?: string;
}

const PROMPT = /^(\s*)>>>(?!>)\s*(.*)$/;
const CONTINUATION = /^\s*\.\.\.(?:[ \t](.*))?$/;
const DIRECTIVE = /#\s*doctest\s*:([^\n'"]*)$/gm;
const BLOCK_START = /^\s*<(DEFINITION|OUTPUTPROCESSOR|FILE|LANGUAGE)\b((?:"[^"]*"|[^>"])*)>(.*)$/;

class Reader {
  private index = 0;

  constructor(
    private readonly lines: TextLine[],
    private readonly defaults: string[],
  ) {}

  *examples(): Generator<Example> {
    while (this.index < this.lines.length) {
      const start = this.index;
      const { text, number } = this.lines[this.index++]!;
      const [isPrompt, indent = "", first = ""] = PROMPT.exec(text) ?? [];
      if (!isPrompt) continue;
      const code = [
        first,
        ...this.takeWhile((line) => CONTINUATION.test(line)).map((line) => CONTINUATION.exec(line)![1] ?? ""),
      ].join("\n");
      const blocks = this.blocks();
      const shown = this.takeWhile((line) => line.trim() !== "" && !PROMPT.test(line));
      blocks.push(...this.blocks());
      const source = code.replace(DIRECTIVE, "").trim();
      if (/^(\s*#.*\n?)*$/.test(source) && shown.length === 0) continue;
      yield {
        line: number,
        source,
        output: outputOf(shown, indent),
        directives: directivesOf(code, this.defaults),
        blocks,
        written: this.lines
          .slice(start, this.index)
          .map((line) => line.text.slice(Math.min(indent.length, line.text.search(/\S|$/)))),
      };
    }
  }

  private takeWhile(test: (text: string) => boolean): string[] {
    const taken = [];
    while (
      this.index < this.lines.length &&
      test(this.lines[this.index]!.text) &&
      !BLOCK_START.test(this.lines[this.index]!.text)
    ) {
      taken.push(this.lines[this.index++]!.text);
    }
    return taken;
  }

  private blocks(): TaggedBlock[] {
    const blocks: TaggedBlock[] = [];
    for (let match; (match = BLOCK_START.exec(this.lines[this.index]?.text ?? ""));) {
      const [, tag = "", attributes = "", rest = ""] = match;
      this.index++;
      if (attributes.endsWith("/")) {
        blocks.push({ tag, attributes });
        continue;
      }
      const content = rest ? [rest] : [];
      while (
        !content.at(-1)?.includes(`</${tag}>`) &&
        this.index < this.lines.length &&
        !PROMPT.test(this.lines[this.index]!.text)
      ) {
        content.push(this.lines[this.index++]!.text);
      }
      blocks.push({ tag, attributes, content: content.join("\n").replace(new RegExp(`</${tag}>.*$`), "") });
    }
    return blocks;
  }
}

function directivesOf(code: string, defaults: string[]): Set<string> {
  const own = [...code.matchAll(DIRECTIVE)].flatMap(([, list]) => list!.match(/(?<=\+)\w+|-\w+/g) ?? []);
  return new Set([...own, ...defaults].filter((name) => !own.includes(`-${name}`)));
}

/** The column after a character, with Python's tab stops. */
const advance = (column: number, character: string): number =>
  character === "\t" ? column + 8 - (column % 8) : column + 1;

function outputOf(lines: string[], indent: string): string {
  const width = [...indent].reduce(advance, 0);
  const unindented = (line: string): string => {
    let start = 0;
    for (let column = 0; column < width && /\s/.test(line[start]!); start++)
      column = advance(column, line[start]!);
    return line.slice(start);
  };
  return lines.map((line) => `${line.trim() === "<BLANKLINE>" ? "" : unindented(line)}\n`).join("");
}

/** `defaults` are the directives that hold for every example. */
export function findExamples(lines: TextLine[], defaults: string[]): Iterable<Example> {
  return new Reader(lines, defaults).examples();
}
