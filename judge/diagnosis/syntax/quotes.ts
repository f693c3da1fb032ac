import { type Splice, insert } from "../../analysis/splice.ts";
import { type Broken, type SourceLine, type SyntaxSuspect, countOf, replace } from "./source.ts";

const offsetsOf = (pattern: RegExp, { raw, start }: SourceLine): number[] =>
  [...raw.matchAll(pattern)].map(({ index }) => start + index);
const escaped = (offsets: number[]): Splice[] => offsets.map((at) => insert(at, "\\"));

function* unclosed(line: SourceLine, quote: string): Generator<SyntaxSuspect> {
  const offsets = offsetsOf(new RegExp(String.raw`(?<!\\)${quote}`, "g"), line);
  if (offsets.length % 2 === 0) return;
  const [en, nl] = quote === "`" ? ["backtick", "backtick"] : [`\`${quote}\``, `\`${quote}\``];
  const said = {
    en: `A ${en} is missing on this line. A text starts and ends with the same kind of quote.`,
    nl: `Op deze regel ontbreekt een ${nl}. Een tekst begint en eindigt met dezelfde soort aanhalingsteken.`,
  };
  for (const at of offsetsOf(/[ ;),\]]|$|(?<=[(=[ ])\w/g, line)
    .reverse()
    .slice(0, 25))
    yield { at: offsets.at(-1)!, edits: [insert(at, quote)], code: "unclosed-string", said };
}

export function* quoteSuspects({ near: [line], lines, offset, message }: Broken): Generator<SyntaxSuspect> {
  if (!line) return;
  const curly = offsetsOf(/[“”„‘’´]/g, line).filter((at) => at >= offset);
  if (curly.length > 0 && message.startsWith("Invalid Character"))
    yield {
      at: curly[0]!,
      edits: [
        curly[0]!,
        ...curly
          .slice(1)
          .filter((at) => !/^\w’\w$/.test(line.raw.slice(at - line.start - 1, at - line.start + 2))),
      ].map((at) => replace(at, 1, '"')),
      code: "curly-quotes",
      isShown: true,
      said: {
        en: "These are curly quotes, as a word processor makes them. JavaScript only knows straight ones.",
        nl: "Dit zijn gekrulde aanhalingstekens, zoals een tekstverwerker ze maakt. JavaScript kent alleen rechte.",
      },
    };

  const apostrophes = offsetsOf(/(?<=\p{L})'(?=\p{L})/gu, line);
  if (apostrophes.length > 0) {
    const word = /\p{L}+'\p{L}+/u.exec(line.raw)![0];
    yield {
      at: apostrophes[0]!,
      edits: escaped(apostrophes),
      code: "apostrophe",
      said: {
        en: `The apostrophe in \`${word}\` ends the text too early. Put the text between double quotes, or write \`${word.replace("'", "\\'")}\`.`,
        nl: `De apostrof in \`${word}\` sluit de tekst te vroeg af. Zet de tekst tussen dubbele aanhalingstekens, of schrijf \`${word.replace("'", "\\'")}\`.`,
      },
    };
  }

  for (const quote of ['"', "'"]) {
    const offsets = offsetsOf(new RegExp(quote, "g"), line);
    const next = lines[lines.indexOf(line) + 1];
    if (offsets.length % 2 === 1 && next && countOf(next.raw, quote) % 2 === 1 && !/[;{]$/.test(line.raw))
      yield {
        at: offsets.at(-1)!,
        edits: [offsets.at(-1)!, next.start + next.raw.indexOf(quote)].map((at) => replace(at, 1, "`")),
        code: "string-over-lines",
        said: {
          en: "A text between quotes must end on the line where it starts. Write `\\n` for a new line, or put the text between backticks.",
          nl: "Een tekst tussen aanhalingstekens moet eindigen op de regel waar hij begint. Schrijf `\\n` voor een nieuwe regel, of zet de tekst tussen backticks.",
        },
      };
    const swallowed = line.raw.lastIndexOf(`\\${quote}`);
    if (swallowed >= 0 && offsets.length % 2 === 0)
      yield {
        at: line.start + swallowed,
        edits: escaped([line.start + swallowed]),
        code: "backslash-before-quote",
        isShown: true,
        said: {
          en: "A backslash makes the quote after it part of the text, so the text never ends. For a real backslash you need two.",
          nl: "Een backslash maakt het aanhalingsteken erna tot een deel van de tekst, zodat die nooit eindigt. Voor een echte backslash heb je er twee nodig.",
        },
      };
    // With a space inside the quotes, as in `"a " name " b"`, it is a `+` that is missing.
    if (
      new RegExp(String.raw`\s${quote}\w[^${quote}+]*\S${quote}(?![,+)])`).test(line.raw) &&
      offsets.length === 4 &&
      countOf(line.code, "(") === countOf(line.code, ")")
    )
      yield {
        at: offsets[1]!,
        edits: escaped(offsets.slice(1, -1)),
        code: "quote-in-string",
        said: {
          en: `The second \`${quote}\` ends the text here. For a quote inside the text, write \`\\${quote}\`; to join a variable to it, use \`+\`.`,
          nl: `De tweede \`${quote}\` sluit de tekst hier af. Voor een aanhalingsteken in de tekst schrijf je \`\\${quote}\`; een variabele plak je eraan met \`+\`.`,
        },
      };
    if (countOf(line.code, quote) % 2 === 1) yield* unclosed(line, quote);
  }

  // An open backtick runs on to the next one, however far that is.
  const odd = lines.filter(({ raw, code }) => code.includes("`") && countOf(raw, "`") % 2 === 1);
  if (odd.length % 2 === 1)
    yield* unclosed(odd.find(({ raw }) => /[;)]$/.test(raw) && !/^\s*`/.test(raw)) ?? odd.at(-1)!, "`");
}
