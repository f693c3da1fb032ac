import type { Line } from "./lines.ts";

export interface Example {
  line: number;
  source: string;
  /** Every line ends in a newline; empty when the example shows no output. */
  output: string;
  directives: Set<string>;
  /** What the older Dodona judge put between the example and its output. */
  blocks: Block[];
  /** The example as it stood in the file. */
  written: string[];
}

export interface Block {
  tag: string;
  attributes: string;
  content?: string;
}

const PROMPT = /^(\s*)>>>(?!>)\s*(.*)$/;
const CONTINUATION = /^\s*\.\.\.(?: (.*))?$/;
const DIRECTIVE = /#\s*doctest\s*:([^\n'"]*)$/gm;
const BLOCK_START = /^\s*<(DEFINITION|OUTPUTPROCESSOR|FILE|LANGUAGE)\b((?:"[^"]*"|[^>"])*)>(.*)$/;

class Reader {
  private index = 0;

  constructor(private readonly lines: Line[]) {}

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
        directives: new Set(
          [...code.matchAll(DIRECTIVE)].flatMap(([, list]) => list!.match(/(?<=\+)\w+/g) ?? []),
        ),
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

  private blocks(): Block[] {
    const blocks: Block[] = [];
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

function outputOf(lines: string[], indent: string): string {
  const unindented = (line: string): string => line.slice(Math.min(indent.length, line.search(/\S/)));
  return lines.map((line) => `${line.trim() === "<BLANKLINE>" ? "" : unindented(line)}\n`).join("");
}

export function findExamples(lines: Line[]): Iterable<Example> {
  return new Reader(lines).examples();
}
