// Parentheses and square brackets, which the parser misses close to where they belong.
import { insert } from "../../analysis/splice.ts";
import { type Broken, countOf, endBefore, replace, syntaxRule } from "./source.ts";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** The innermost bracket that is still open where the parser gave up. */
function innermostIn({
  code,
  offset,
}: Broken): { start: number; opener: string; closer: string } | undefined {
  const open: number[] = [];
  for (const { 0: sign, index } of code.slice(0, offset).matchAll(/[()[\]{}]/g))
    if (CLOSERS[sign]) open.push(index);
    else open.pop();
  const start = open.at(-1);
  return start === undefined ? undefined : { start, opener: code[start]!, closer: CLOSERS[code[start]!]! };
}

/** How many closers the file lacks. Below zero where it has too many. */
const lacking = (opener: string, { code }: Broken): number =>
  countOf(code, opener) - countOf(code, CLOSERS[opener]!);

export const BRACKET_FAULTS = [
  syntaxRule({
    code: "wrong-bracket",
    title: { en: "The wrong kind of closing bracket", nl: "De verkeerde soort sluithaakje" },
    messages: {
      en: "What opens with `$1` must close with `$2`, not with `$3`.",
      nl: "Wat opent met `$1`, moet sluiten met `$2`, niet met `$3`.",
    },
    *find(say, broken) {
      const { code, offset } = broken;
      const [open, found = ""] = [innermostIn(broken), code[offset]];
      if (!open || !OPENERS[found] || found === open.closer) return;
      if (lacking(open.opener, broken) > 0 && lacking(OPENERS[found], broken) < 0)
        yield {
          at: offset,
          edits: [replace(offset, 1, open.closer)],
          ...say(open.opener, open.closer, found),
          isShown: true,
        };
    },
  }),
  syntaxRule({
    code: "unclosed-bracket",
    title: { en: "A bracket that is never closed", nl: "Een haakje dat nooit gesloten wordt" },
    messages: {
      sameLine: {
        en: "A `$1` is missing: this line opens more `$2` than it closes.",
        nl: "Er ontbreekt een `$1`: deze regel opent meer `$2` dan hij sluit.",
      },
      laterLine: {
        en: "A `$1` is missing here, to close the `$2` of line $3.",
        nl: "Hier ontbreekt een `$1` om de `$2` van regel $3 te sluiten.",
      },
    },
    *find(say, broken) {
      const {
        offset,
        lines,
        near: [line],
      } = broken;
      const open = innermostIn(broken);
      if (!open || !line) return;
      const { start, opener, closer } = open;
      const count = lacking(opener, broken);
      if (count <= 0 || (opener === "{" && start < line.start)) return;
      const first = lines.findLast((own) => own.start <= start)!;
      const ends = [endBefore(broken, offset), first.start + first.code.replace(/ *[;{]$/, "").length];
      for (const end of ends.filter((at) => at > start)) {
        const edits = [insert(end, closer.repeat(Math.min(count, 3)))];
        yield end <= first.start + first.code.length
          ? { at: start, edits, ...say.sameLine(closer, opener) }
          : { at: end - 1, edits, ...say.laterLine(closer, opener, first.number) };
      }
    },
  }),
  syntaxRule({
    code: "unopened-bracket",
    title: { en: "A bracket that is never opened", nl: "Een haakje dat nooit geopend wordt" },
    messages: { en: "A `(` is missing after `$1`.", nl: "Na `$1` ontbreekt een `(`." },
    *find(say, broken) {
      const [line] = broken.near;
      const head = line && /\b(if|while|for|switch) +(?=[\w!])/.exec(line.code);
      if (!head || lacking("(", broken) >= 0) return;
      const at = line.start + head.index + head[0].length;
      yield { at, edits: [insert(at, "(")], ...say(head[1]!), isShown: true };
    },
  }),
  syntaxRule({
    code: "extra-bracket",
    title: { en: "A closing bracket too many", nl: "Een sluithaakje te veel" },
    messages: {
      en: "This line has a `$1` that closes nothing. Remove it, or add the `$2` that belongs to it.",
      nl: "Op deze regel staat een `$1` die niets sluit. Haal die weg, of voeg de `$2` toe die erbij hoort.",
    },
    *find(say, broken) {
      const [line] = broken.near;
      if (!line) return;
      for (const { 0: sign, index } of [...line.code.matchAll(/[)\]}]/g)].reverse()) {
        const partner = OPENERS[sign]!;
        // A brace that starts its line may be innocent: only the indentation can tell.
        if (lacking(partner, broken) >= 0 || (sign === "}" && index === line.code.search(/\S/))) continue;
        yield { at: line.start + index, edits: [replace(line.start + index, 1, "")], ...say(sign, partner) };
      }
    },
  }),
];
