// One student's code, with the shared stretches marked.
import { type Content, type Markup, markup } from "../report/html/markup.ts";
import type { MarkedFile } from "./compare.ts";
import { COLOURS } from "./style.ts";
import type { SimilarityWords } from "./words.ts";

/** Of more lines in a row without a match, only the first and the last few are shown. */
const MAX_UNMATCHED = 60;
const CONTEXT = 10;

interface Line {
  number: number;
  parts: Content[];
  isShared: boolean;
}

interface Side {
  /** Starts the ids of this side's stretches. */
  id: string;
  partner: { id: string; name: string };
  words: SimilarityWords;
}

function numberOf(stretch: number, { id, partner, words }: Side): Markup {
  return markup`<a class="partner" id="${id}-${stretch}" href="#${partner.id}-${stretch}" aria-label="${words.toPartner(stretch, partner.name)}">${stretch}</a>`;
}

function linesOf({ text, spans }: MarkedFile, side: Side): Line[] {
  const lines: Line[] = [{ number: 1, parts: [], isShared: false }];
  function write(from: number, to: number, wrap: (part: string, line: Line) => Content): void {
    for (const [index, part] of text
      .slice(from, to)
      .split(/\r\n?|\n/)
      .entries()) {
      if (index > 0) lines.push({ number: lines.length + 1, parts: [], isShared: false });
      const line = lines.at(-1)!;
      const code = line.parts.length === 0 ? part.trimStart() : part;
      if (code !== part) line.parts.push(part.slice(0, part.length - code.length));
      if (code) line.parts.push(wrap(code, line));
    }
  }
  const numbered = new Set<number>();
  let end = 0;
  for (const { from, to, stretch } of spans) {
    write(end, from, (part) => part);
    write(from, (end = to), (part, line) => {
      if (stretch === undefined) return markup`<i>${part}</i>`;
      const number = !numbered.has(stretch) && numberOf(stretch, side);
      numbered.add(stretch);
      line.isShared = true;
      return markup`<mark class="hue-${stretch % COLOURS}">${number}${part}</mark>`;
    });
  }
  write(end, text.trimEnd().length, (part) => part);
  return lines;
}

function row({ number, parts }: Line): Markup {
  return markup`<div><span>${number}</span><code>${parts}</code></div>`;
}

function rowsOf(lines: Line[], words: SimilarityWords): Content[] {
  const blocks: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    if (line.isShared !== lines[index - 1]?.isShared) blocks.push([]);
    blocks.at(-1)!.push(line);
  }
  return blocks.map((block) =>
    block[0]!.isShared || block.length <= MAX_UNMATCHED
      ? block.map(row)
      : [
          block.slice(0, CONTEXT).map(row),
          markup`<p>${words.leftOut(block.length - 2 * CONTEXT)}</p>`,
          block.slice(-CONTEXT).map(row),
        ],
  );
}

export function listing(file: MarkedFile, side: Side): Markup {
  return markup`
    <p class="file">${file.name}</p>
    <div class="listing">${rowsOf(linesOf(file, side), side.words)}</div>`;
}
