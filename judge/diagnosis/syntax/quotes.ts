import { type Splice, insert } from "../../analysis/splice.ts";
import type { Told } from "../rule.ts";
import { type SourceLine, type SyntaxSuspect, countOf, replace, syntaxRule } from "./source.ts";

const offsetsOf = (pattern: RegExp, { raw, start }: SourceLine): number[] =>
  [...raw.matchAll(pattern)].map(({ index }) => start + index);
const escaped = (offsets: number[]): Splice[] => offsets.map((at) => insert(at, "\\"));

/** For each kind of quote, where the line has it. */
const quotesOn = (line: SourceLine): [quote: string, offsets: number[]][] =>
  ['"', "'"].map((quote) => [quote, offsetsOf(new RegExp(quote, "g"), line)]);

function* closings(line: SourceLine, quote: string, told: Told): Generator<SyntaxSuspect> {
  const offsets = offsetsOf(new RegExp(String.raw`(?<!\\)${quote}`, "g"), line);
  if (offsets.length % 2 === 0) return;
  const ends = offsetsOf(/[ ;),\]]|$|(?<=[(=[ ])\w/g, line)
    .reverse()
    .slice(0, 25);
  // A text that swallowed the `)` after it would leave a second fault that is none.
  const open = countOf(line.code, "(") - countOf(line.code, ")");
  const swallows = (at: number): number => Number(countOf(line.raw.slice(at - line.start), ")") < open);
  for (const at of ends.sort((a, b) => swallows(a) - swallows(b)))
    yield { at: offsets.at(-1)!, edits: [insert(at, quote)], ...told };
}

export const QUOTE_FAULTS = [
  syntaxRule({
    code: "curly-quotes",
    title: { en: "Curly quotes", nl: "Gekrulde aanhalingstekens" },
    messages: {
      en: "These are curly quotes, as a word processor makes them. JavaScript only knows straight ones.",
      nl: "Dit zijn gekrulde aanhalingstekens, zoals een tekstverwerker ze maakt. JavaScript kent alleen rechte.",
    },
    *find(say, { near: [line], offset, message }) {
      if (!line || !message.startsWith("Invalid Character")) return;
      const [first, ...rest] = offsetsOf(/[“”„‘’´]/g, line).filter((at) => at >= offset);
      if (first === undefined) return;
      const isInWord = (at: number): boolean =>
        /^\w’\w$/.test(line.raw.slice(at - line.start - 1, at - line.start + 2));
      const edits = [first, ...rest.filter((at) => !isInWord(at))].map((at) => replace(at, 1, '"'));
      yield { at: first, edits, ...say(), isShown: true };
    },
  }),
  syntaxRule({
    code: "apostrophe",
    title: { en: "An apostrophe that ends a text", nl: "Een apostrof die een tekst afsluit" },
    messages: {
      en: "The apostrophe in `$1` ends the text too early. Put the text between double quotes, or write `$2`.",
      nl: "De apostrof in `$1` sluit de tekst te vroeg af. Zet de tekst tussen dubbele aanhalingstekens, of schrijf `$2`.",
    },
    *find(say, { near: [line] }) {
      const word = line && /\p{L}+'\p{L}+/u.exec(line.raw)?.[0];
      if (!word) return;
      const apostrophes = offsetsOf(/(?<=\p{L})'(?=\p{L})/gu, line);
      yield { at: apostrophes[0]!, edits: escaped(apostrophes), ...say(word, word.replace("'", "\\'")) };
    },
  }),
  syntaxRule({
    code: "string-over-lines",
    title: { en: "A text over several lines", nl: "Een tekst over meerdere regels" },
    messages: {
      en: "A text between quotes must end on the line where it starts. Write `\\n` for a new line, or put the text between backticks.",
      nl: "Een tekst tussen aanhalingstekens moet eindigen op de regel waar hij begint. Schrijf `\\n` voor een nieuwe regel, of zet de tekst tussen backticks.",
    },
    *find(say, { near: [line], lines }) {
      const next = line && lines[lines.indexOf(line) + 1];
      if (!next || /[;{]$/.test(line.raw)) return;
      for (const [quote, offsets] of quotesOn(line)) {
        if (offsets.length % 2 === 0 || countOf(next.raw, quote) % 2 === 0) continue;
        const ends = [offsets.at(-1)!, next.start + next.raw.indexOf(quote)];
        yield { at: ends[0]!, edits: ends.map((at) => replace(at, 1, "`")), ...say() };
      }
    },
  }),
  syntaxRule({
    code: "backslash-before-quote",
    title: {
      en: "A backslash before the closing quote",
      nl: "Een backslash voor het sluitende aanhalingsteken",
    },
    messages: {
      en: "A backslash makes the quote after it part of the text, so the text never ends. For a real backslash you need two.",
      nl: "Een backslash maakt het aanhalingsteken erna tot een deel van de tekst, zodat die nooit eindigt. Voor een echte backslash heb je er twee nodig.",
    },
    *find(say, { near: [line] }) {
      if (!line) return;
      for (const [quote, offsets] of quotesOn(line)) {
        const at = line.start + line.raw.lastIndexOf(`\\${quote}`);
        if (at >= line.start && offsets.length % 2 === 0)
          yield { at, edits: escaped([at]), ...say(), isShown: true };
      }
    },
  }),
  syntaxRule({
    code: "quote-in-string",
    title: { en: "A quote inside a text", nl: "Een aanhalingsteken in een tekst" },
    messages: {
      en: "The second `$1` ends the text here. For a quote inside the text, write `\\$1`; to join a variable to it, use `+`.",
      nl: "De tweede `$1` sluit de tekst hier af. Voor een aanhalingsteken in de tekst schrijf je `\\$1`; een variabele plak je eraan met `+`.",
    },
    *find(say, { near: [line] }) {
      if (!line || countOf(line.code, "(") !== countOf(line.code, ")")) return;
      for (const [quote, offsets] of quotesOn(line))
        // With a space inside the quotes, as in `"a " name " b"`, it is a `+` that is missing.
        if (
          offsets.length === 4 &&
          new RegExp(String.raw`\s${quote}\w[^${quote}+]*\S${quote}(?![,+)])`).test(line.raw)
        )
          yield { at: offsets[1]!, edits: escaped(offsets.slice(1, -1)), ...say(quote) };
    },
  }),
  syntaxRule({
    code: "unclosed-string",
    title: { en: "A text that is never closed", nl: "Een tekst die nooit gesloten wordt" },
    messages: {
      quote: {
        en: "A `$1` is missing on this line. A text starts and ends with the same kind of quote.",
        nl: "Op deze regel ontbreekt een `$1`. Een tekst begint en eindigt met dezelfde soort aanhalingsteken.",
      },
      backtick: {
        en: "A backtick is missing on this line. A text starts and ends with the same kind of quote.",
        nl: "Op deze regel ontbreekt een backtick. Een tekst begint en eindigt met dezelfde soort aanhalingsteken.",
      },
    },
    *find(say, { near: [line], lines }) {
      if (!line) return;
      for (const quote of ['"', "'"])
        if (countOf(line.code, quote) % 2 === 1) yield* closings(line, quote, say.quote(quote));
      // An open backtick runs on to the next one, however far that is.
      const odd = lines.filter(({ raw, code }) => code.includes("`") && countOf(raw, "`") % 2 === 1);
      const likeliest = odd.find(({ raw }) => /[;)]$/.test(raw) && !/^\s*`/.test(raw)) ?? odd.at(-1)!;
      if (odd.length % 2 === 1) yield* closings(likeliest, "`", say.backtick());
    },
  }),
];
