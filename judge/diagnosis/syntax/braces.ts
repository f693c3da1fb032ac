// The parser notices a lost brace far too late. The indentation shows what the student meant.
import { type Splice, insert } from "../../analysis/splice.ts";
import { onLine } from "./pattern.ts";
import {
  type Broken,
  type SourceLine,
  countOf,
  endBefore,
  endOf,
  lastUnder,
  replace,
  syntaxRule,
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

/** More than this, and finding each block's extent would take long. */
const MAX_LINES = 1000;

/** How many `}` the file lacks. Below zero where it lacks a `{`, and zero where it is too long to tell. */
const lostIn = ({ lines, code }: Broken): number => (lines.length > MAX_LINES ? 0 : openBraces(code));

/** Each line that opens a block that is never closed, with the last line of that block. */
function* neverClosed({
  lines,
  code,
}: Broken): Generator<{ line: SourceLine; last: SourceLine; brace: number; edit: Splice }> {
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
    const closer =
      countOf(line.code, "(") > countOf(line.code, ")") && countOf(code, "(") > countOf(code, ")")
        ? "})"
        : "}";
    const edit = insert(endOf(last) - (/= *\{.*;$|return *\{.*;$/.test(line.code) ? 1 : 0), closer);
    yield { line, last, brace, edit };
  }
}

/** A block that is not indented, around blocks that are. Gives the offset of its brace. */
function leftOpen({ code, lines }: Broken): number | undefined {
  const open: number[] = [];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g))
    if (brace === "{") open.push(index);
    else open.pop();
  const flat = lines.filter(
    (line, index) => line.code.endsWith("{") && (lines[index + 1]?.indent ?? 0) <= line.indent,
  );
  return open.length === 1 && flat.length === 1 && endOf(flat[0]!) - 1 === open[0] ? open[0] : undefined;
}

/** Each `}` that closes nothing, with the line that should have opened its block, if there is one. */
function* neverOpened({ lines }: Broken): Generator<{ line: SourceLine; head?: SourceLine; edit: Splice }> {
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
      yield { line, head, edit: insert(endOf(head), " {") };
    else yield { line, edit: replace(startOf(line), 1, " ") };
  }
}

/** The first `}` that closes nothing, with the edits for all of them. */
function firstUnopened(broken: Broken): { line: SourceLine; head?: SourceLine; edits: Splice[] } | undefined {
  const surplus = -lostIn(broken);
  const all = surplus > 0 ? [...neverOpened(broken)] : [];
  // When the indentation points at more braces than are lost, it is not to be trusted.
  return all[0] && all.length <= surplus
    ? { ...all[0], edits: all.map(({ edit }) => edit).reverse() }
    : undefined;
}

/** The line that an `else` belongs under, where the parser gave up at that `else`. */
function headOfElse({ lines, code, offset, near: [line] }: Broken): SourceLine | undefined {
  if (!line || !code.startsWith("else", offset) || lines.length > MAX_LINES) return undefined;
  return lines.findLast(
    (before) =>
      before.start <= line.start &&
      before.indent <= line.indent &&
      (before !== line || /\bif\b.*\belse\b/.test(before.code)) &&
      /\w/.test(before.code),
  );
}

export const BRACE_FAULTS = [
  syntaxRule({
    code: "unclosed-brace",
    title: { en: "A brace that is never closed", nl: "Een accolade die nooit gesloten wordt" },
    messages: {
      sameLine: {
        en: "This `{` is never closed. Going by your indentation, a `$1` is missing on the same line.",
        nl: "Deze `{` wordt nooit gesloten. Aan je inspringing te zien ontbreekt er een `$1` op dezelfde regel.",
      },
      laterLine: {
        en: "This `{` is never closed. Going by your indentation, a `$1` is missing after line $2.",
        nl: "Deze `{` wordt nooit gesloten. Aan je inspringing te zien ontbreekt er een `$1` na regel $2.",
      },
      ofStatement: {
        en: "The `{` of this `$1` is never closed. Going by your indentation, a `$2` is missing after line $3.",
        nl: "De `{` van deze `$1` wordt nooit gesloten. Aan je inspringing te zien ontbreekt er een `$2` na regel $3.",
      },
      somewhere: {
        en: "This `{` is still open at the end of the file. A `}` is missing, for this block or for one inside it.",
        nl: "Deze `{` is aan het einde van het bestand nog open. Er ontbreekt een `}`, voor dit blok of voor een blok erin.",
      },
    },
    *find(say, broken) {
      const lost = lostIn(broken);
      const innerFirst = lost > 0 ? [...neverClosed(broken)].reverse() : [];
      // When the indentation points at more braces than are lost, it is not to be trusted.
      if (innerFirst[0] && innerFirst.length <= lost) {
        const { line, last, brace, edit } = innerFirst[0];
        const name = HEAD.exec(firstLineOf(line, broken.lines).code)?.[1];
        const told =
          last === line
            ? say.sameLine(edit.text)
            : name
              ? say.ofStatement(name, edit.text, last.number)
              : say.laterLine(edit.text, last.number);
        yield { at: brace, edits: innerFirst.map((block) => block.edit), ...told };
      }
      const at = lost === 1 && innerFirst.length === 0 ? leftOpen(broken) : undefined;
      if (at !== undefined)
        yield { at, edits: [insert(broken.code.trimEnd().length, "\n}")], ...say.somewhere() };
    },
  }),
  syntaxRule({
    code: "unopened-brace",
    title: { en: "A block that is never opened", nl: "Een blok dat nooit geopend wordt" },
    messages: {
      en: "A `{` is missing at the end of this line. The `}` on line $1 closes a block that was never opened.",
      nl: "Aan het einde van deze regel ontbreekt een `{`. De `}` op regel $1 sluit een blok dat nooit geopend is.",
    },
    *find(say, broken) {
      const found = firstUnopened(broken);
      if (found?.head) yield { at: endOf(found.head) - 1, edits: found.edits, ...say(found.line.number) };
    },
  }),
  syntaxRule({
    code: "extra-brace",
    title: { en: "A closing brace too many", nl: "Een sluitende accolade te veel" },
    messages: {
      en: "This `}` is one too many: going by your indentation, no `{` belongs to it.",
      nl: "Deze `}` is er één te veel: aan je inspringing te zien hoort er geen `{` bij.",
    },
    *find(say, broken) {
      const found = firstUnopened(broken);
      if (found && !found.head) yield { at: startOf(found.line), edits: found.edits, ...say() };
    },
  }),
  syntaxRule({
    code: "semicolon-before-else",
    title: { en: "A semicolon that cuts a statement short", nl: "Een puntkomma die een opdracht afbreekt" },
    messages: {
      afterCondition: {
        en: "The `;` after the condition ends the `if` at once, so the `else` no longer belongs to it. Remove that `;`.",
        nl: "De `;` na de voorwaarde beëindigt de `if` meteen, zodat de `else` er niet meer bij hoort. Haal die `;` weg.",
      },
      afterBlock: {
        en: "The `;` after this `}` ends the statement before it is complete. Remove the `;`.",
        nl: "De `;` na deze `}` beëindigt de opdracht voor ze af is. Haal de `;` weg.",
      },
    },
    *find(say, broken) {
      const head = headOfElse(broken);
      const stray = head && /\bif\b.*\)(?= *;(?: *\{|$))/.exec(head.code);
      if (stray) {
        const at = head.start + head.code.indexOf(";", stray.index + stray[0].length);
        yield { at, edits: [replace(at, 1, "")], ...say.afterCondition() };
      }
      yield* onLine(broken, {
        find: /\}(?<sign> *;)(?= *(?:else\b|$))/,
        mend: { sign: "" },
        isHidden: true,
        message: /^Unexpected token/,
        tell: () => say.afterBlock(),
      });
    },
  }),
  syntaxRule({
    code: "if-without-braces",
    title: {
      en: "Several statements under an if without braces",
      nl: "Meerdere opdrachten onder een if zonder accolades",
    },
    messages: {
      en: "Without braces, only one statement belongs to this `if`, so the `else` is left on its own. Put the lines under it between `{` and `}`.",
      nl: "Zonder accolades hoort er maar één opdracht bij deze `if`, zodat de `else` alleen komt te staan. Zet de regels eronder tussen `{` en `}`.",
    },
    *find(say, broken) {
      const head = headOfElse(broken);
      if (!head || !/\bif\b.*\)$/.test(head.code) || lastUnder(head, broken.lines) === head) return;
      const edits = [insert(endOf(head), "{"), insert(endBefore(broken, broken.offset), "}")];
      yield { at: startOf(head), edits, ...say() };
    },
  }),
  syntaxRule({
    code: "else-after-else",
    title: { en: "A branch after the last else", nl: "Een tak na de laatste else" },
    messages: {
      en: "Nothing can follow the `else` on line $1, which takes all the cases that are left. Only the last branch can be a plain `else`.",
      nl: "Na de `else` op regel $1 kan niets meer volgen, want die neemt alle gevallen die overblijven. Alleen de laatste tak kan een gewone `else` zijn.",
    },
    *find(say, broken) {
      const { code, offset } = broken;
      const head = headOfElse(broken);
      if (!head || !/\belse *\{$/.test(head.code)) return;
      const edit = replace(offset, 4, /^else\s+if\b/.test(code.slice(offset)) ? "" : "if (0)");
      yield { at: offset, edits: [edit], ...say(head.number) };
    },
  }),
];
