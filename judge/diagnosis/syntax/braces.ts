// The parser notices a lost brace far too late. The indentation shows what the student meant.
import { insert } from "../../analysis/splice.ts";
import {
  type Broken,
  type SourceLine,
  type SyntaxSuspect,
  countOf,
  endBefore,
  endOf,
  lastUnder,
  replace,
} from "./source.ts";

const HEAD =
  /^[\s}]*(?:export +)?(?:async +)?(if|else if|else|for|while|do|switch|try|catch|finally|function +\w+|class +\w+|interface +\w+)\b/;
const METHOD = /^\s*(?:\w+ +)*\w+\(.*\)(?: *:.*)?$|=>$/;

const openBraces = (code: string): number => countOf(code, "{") - countOf(code, "}");
/** Without the brace that ends the block before it, as in `} else {`. */
const own = ({ code }: SourceLine): string => code.replace(/^\s*\}/, "");
const startOf = ({ start, code }: SourceLine): number => start + code.search(/\S/);

/** A condition may go on over several lines. Its block is indented from the first of them. */
function firstLineOf(line: SourceLine, lines: SourceLine[]): SourceLine {
  let index = lines.indexOf(line);
  const surplus = ({ code }: SourceLine): number => countOf(code, ")") - countOf(code, "(");
  for (let open = surplus(line); open > 0 && index > 0;) open += surplus(lines[--index]!);
  return lines[index]!;
}

function* neverClosed({ lines, code }: Broken): Generator<SyntaxSuspect> {
  for (const line of lines) {
    if (openBraces(own(line)) <= 0) continue;
    const head = firstLineOf(line, lines);
    const rest = lines.slice(lines.indexOf(line) + 1);
    const brace = line.start + line.code.lastIndexOf("{");
    const isLastBrace = !/[{}]/.test(code.slice(brace + 1));
    const isInside = (next: SourceLine): boolean =>
      next.indent > head.indent ||
      (next.indent === head.indent && /^\s*(case|default)\b/.test(next.code) && /\bswitch\b/.test(head.code));
    const end = rest.findIndex((next) => !isInside(next));
    const [body, after] = end < 0 ? [rest] : [rest.slice(0, end), rest[end]];
    if (after?.indent === head.indent && /^\s*\}/.test(after.code)) continue;
    const isFlat = body.length === 0 && line.code.endsWith("{");
    if (isFlat && !isLastBrace) continue;
    const last = (isFlat ? rest : body).at(-1) ?? line;
    if (openBraces(own(line) + code.slice(endOf(line), endOf(last))) <= 0) continue;
    const name = HEAD.exec(head.code)?.[1];
    const [ofEn, ofNl] = name
      ? [`The \`{\` of this \`${name}\``, `De \`{\` van deze \`${name}\``]
      : ["This `{`", "Deze `{`"];
    const [atEn, atNl] =
      last === line
        ? ["on the same line", "op dezelfde regel"]
        : [`after line ${last.number}`, `na regel ${last.number}`];
    const closer =
      countOf(line.code, "(") > countOf(line.code, ")") && countOf(code, "(") > countOf(code, ")")
        ? "})"
        : "}";
    yield {
      at: brace,
      edits: [insert(endOf(last) - (/= *\{.*;$|return *\{.*;$/.test(line.code) ? 1 : 0), closer)],
      code: "unclosed-brace",
      said: {
        en: `${ofEn} is never closed. Going by your indentation, a \`${closer}\` is missing ${atEn}.`,
        nl: `${ofNl} wordt nooit gesloten. Aan je inspringing te zien ontbreekt er een \`${closer}\` ${atNl}.`,
      },
    };
  }
}

/** A block that is not indented, around blocks that are. */
function* leftOpen({ code, lines }: Broken): Generator<SyntaxSuspect> {
  const open: number[] = [];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g))
    if (brace === "{") open.push(index);
    else open.pop();
  const flat = lines.filter(
    (line, index) => line.code.endsWith("{") && (lines[index + 1]?.indent ?? 0) <= line.indent,
  );
  if (open.length !== 1 || flat.length !== 1 || endOf(flat[0]!) - 1 !== open[0]) return;
  yield {
    at: open[0]!,
    edits: [insert(code.trimEnd().length, "\n}")],
    code: "unclosed-brace",
    said: {
      en: "This `{` is still open at the end of the file. A `}` is missing, for this block or for one inside it.",
      nl: "Deze `{` is aan het einde van het bestand nog open. Er ontbreekt een `}`, voor dit blok of voor een blok erin.",
    },
  };
}

function* neverOpened({ lines }: Broken): Generator<SyntaxSuspect> {
  for (const [index, line] of lines.entries()) {
    if (!/^\s*\}/.test(line.code)) continue;
    const headIndex = lines.findLastIndex(
      (before, at) => at < index && before.indent <= line.indent && !/^\s*(case|default)\b/.test(before.code),
    );
    const head = lines[headIndex];
    const isAligned = head?.indent === line.indent;
    const opener =
      head &&
      lines
        .slice(headIndex, index)
        .find((next) => openBraces(own(next)) > 0 && firstLineOf(next, lines) === head);
    if (isAligned && (opener || openBraces(own(head)) > 0)) continue;
    if (isAligned && !head.code.endsWith(";") && (HEAD.test(head.code) || METHOD.test(head.code)))
      yield {
        at: endOf(head) - 1,
        edits: [insert(endOf(head), " {")],
        code: "unopened-brace",
        said: {
          en: `A \`{\` is missing at the end of this line. The \`}\` on line ${line.number} closes a block that was never opened.`,
          nl: `Aan het einde van deze regel ontbreekt een \`{\`. De \`}\` op regel ${line.number} sluit een blok dat nooit geopend is.`,
        },
      };
    else
      yield {
        at: startOf(line),
        edits: [replace(startOf(line), 1, " ")],
        code: "extra-brace",
        said: {
          en: "This `}` is one too many: going by your indentation, no `{` belongs to it.",
          nl: "Deze `}` is er één te veel: aan je inspringing te zien hoort er geen `{` bij.",
        },
      };
  }
}

/** An `else` that the `if` above it does not reach. */
function* strandedElse(broken: Broken): Generator<SyntaxSuspect> {
  const {
    lines,
    code,
    offset,
    near: [line],
  } = broken;
  if (!line || !code.startsWith("else", offset)) return;
  const head = lines.findLast(
    (before) =>
      before.start <= line.start &&
      before.indent <= line.indent &&
      (before !== line || /\bif\b.*\belse\b/.test(before.code)) &&
      /\w/.test(before.code),
  );
  if (!head) return;
  const stray = /\bif\b.*\)(?= *;(?: *\{|$))/.exec(head.code);
  if (stray) {
    const at = head.start + head.code.indexOf(";", stray.index + stray[0].length);
    yield {
      at,
      edits: [replace(at, 1, "")],
      code: "semicolon-before-else",
      said: {
        en: "The `;` after the condition ends the `if` at once, so the `else` no longer belongs to it. Remove that `;`.",
        nl: "De `;` na de voorwaarde beëindigt de `if` meteen, zodat de `else` er niet meer bij hoort. Haal die `;` weg.",
      },
    };
  } else if (/\bif\b.*\)$/.test(head.code) && lastUnder(head, lines) !== head)
    yield {
      at: startOf(head),
      edits: [insert(endOf(head), "{"), insert(endBefore(broken, offset), "}")],
      code: "if-without-braces",
      said: {
        en: "Without braces, only one statement belongs to this `if`, so the `else` is left on its own. Put the lines under it between `{` and `}`.",
        nl: "Zonder accolades hoort er maar één opdracht bij deze `if`, zodat de `else` alleen komt te staan. Zet de regels eronder tussen `{` en `}`.",
      },
    };
  else if (/\belse *\{$/.test(head.code))
    yield {
      at: offset,
      edits: [replace(offset, 4, /^else\s+if\b/.test(code.slice(offset)) ? "" : "if (0)")],
      code: "else-after-else",
      said: {
        en: `Nothing can follow the \`else\` on line ${head.number}, which takes all the cases that are left. Only the last branch can be a plain \`else\`.`,
        nl: `Na de \`else\` op regel ${head.number} kan niets meer volgen, want die neemt alle gevallen die overblijven. Alleen de laatste tak kan een gewone \`else\` zijn.`,
      },
    };
}

/** More than this, and finding each block's extent would take long. */
const MAX_LINES = 1000;

export function* braceSuspects(broken: Broken): Generator<SyntaxSuspect> {
  if (broken.lines.length > MAX_LINES) return;
  const open = openBraces(broken.code);
  const suspects = open === 0 ? [] : [...(open > 0 ? neverClosed(broken) : neverOpened(broken))];
  // When the indentation points at more braces than are lost, it is not to be trusted.
  if (suspects.length > 0 && suspects.length <= Math.abs(open)) {
    const innerFirst = suspects.toReversed();
    yield { ...(open > 0 ? innerFirst : suspects)[0]!, edits: innerFirst.flatMap(({ edits }) => edits) };
  }
  yield* strandedElse(broken);
  if (open === 1 && suspects.length === 0) yield* leftOpen(broken);
}
