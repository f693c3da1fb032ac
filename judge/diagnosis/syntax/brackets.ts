// Parentheses and square brackets, which the parser misses close to where they belong.
import { insert } from "../../analysis/splice.ts";
import { type Broken, type SyntaxSuspect, countOf, endBefore, replace } from "./source.ts";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** The offsets of what is still open at `offset`, innermost last. */
function openAt({ code, offset }: Broken): number[] {
  const open: number[] = [];
  for (const { 0: sign, index } of code.slice(0, offset).matchAll(/[()[\]{}]/g))
    if (CLOSERS[sign]) open.push(index);
    else open.pop();
  return open;
}

export function* bracketSuspects(broken: Broken): Generator<SyntaxSuspect> {
  const {
    code,
    offset,
    lines,
    near: [line],
  } = broken;
  if (!line) return;
  const lacking = (opener: string): number => countOf(code, opener) - countOf(code, CLOSERS[opener]!);
  const start = openAt(broken).at(-1) ?? -1;
  const [opener = "", found = ""] = [code[start], code[offset]];
  const closer = CLOSERS[opener];

  if (closer && OPENERS[found] && found !== closer && lacking(opener) > 0 && lacking(OPENERS[found]) < 0)
    yield {
      at: offset,
      edits: [replace(offset, 1, closer)],
      code: "wrong-bracket",
      isShown: true,
      said: {
        en: `What opens with \`${opener}\` must close with \`${closer}\`, not with \`${found}\`.`,
        nl: `Wat opent met \`${opener}\`, moet sluiten met \`${closer}\`, niet met \`${found}\`.`,
      },
    };

  if (closer && lacking(opener) > 0 && (opener !== "{" || start >= line.start)) {
    const first = lines.findLast((own) => own.start <= start)!;
    const ends = [endBefore(broken, offset), first.start + first.code.replace(/ *[;{]$/, "").length];
    for (const end of ends.filter((at) => at > start)) {
      const isOwnLine = end <= first.start + first.code.length;
      yield {
        at: isOwnLine ? start : end - 1,
        edits: [insert(end, closer.repeat(Math.min(lacking(opener), 3)))],
        code: "unclosed-bracket",
        said: isOwnLine
          ? {
              en: `A \`${closer}\` is missing: this line opens more \`${opener}\` than it closes.`,
              nl: `Er ontbreekt een \`${closer}\`: deze regel opent meer \`${opener}\` dan hij sluit.`,
            }
          : {
              en: `A \`${closer}\` is missing here, to close the \`${opener}\` of line ${first.number}.`,
              nl: `Hier ontbreekt een \`${closer}\` om de \`${opener}\` van regel ${first.number} te sluiten.`,
            },
      };
    }
  }

  const head = /\b(if|while|for|switch) +(?=[\w!])/.exec(line.code);
  if (head && lacking("(") < 0) {
    const at = line.start + head.index + head[0].length;
    yield {
      at,
      edits: [insert(at, "(")],
      code: "unopened-bracket",
      isShown: true,
      said: { en: `A \`(\` is missing after \`${head[1]}\`.`, nl: `Na \`${head[1]}\` ontbreekt een \`(\`.` },
    };
  }

  for (const { 0: sign, index } of [...line.code.matchAll(/[)\]}]/g)].reverse()) {
    const partner = OPENERS[sign]!;
    // A brace that starts its line may be innocent: only the indentation can tell.
    if (lacking(partner) >= 0 || (sign === "}" && index === line.code.search(/\S/))) continue;
    yield {
      at: line.start + index,
      edits: [replace(line.start + index, 1, "")],
      code: "extra-bracket",
      said: {
        en: `This line has a \`${sign}\` that closes nothing. Remove it, or add the \`${partner}\` that belongs to it.`,
        nl: `Op deze regel staat een \`${sign}\` die niets sluit. Haal die weg, of voeg de \`${partner}\` toe die erbij hoort.`,
      },
    };
  }
}
