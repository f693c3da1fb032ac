// A sign that was typed twice, or two values with nothing between them.
import { insert } from "../../analysis/splice.ts";
import type { Said } from "../finding.ts";
import type { Told } from "../rule.ts";
import { type Broken, type SyntaxSuspect, countOf, endBefore, replace, syntaxRule } from "./source.ts";

const VALUE = String.raw`"_*"|'_*'|[\w.]+`;
const MAX_QUOTED = 40;

function isUnpaired(code: string, sign: string): boolean {
  const [opener, closer] = sign === "(" ? "()" : "{}";
  return countOf(code, opener!) !== countOf(code, closer!);
}

/** Two values that meet where the parser gave up. */
interface Gap {
  /** Of the first value. */
  end: number;
  /** Of the second. */
  start: number;
  /** Each as a student reads it. */
  left: Said | string;
  right: Said | string;
  isInLine: boolean;
  /** How many of the two are texts. */
  texts: number;
}

export function gapIn(broken: Broken): Gap | undefined {
  const {
    text,
    code,
    offset,
    near: [line],
  } = broken;
  const end = endBefore(broken, offset);
  const start = offset + code.slice(offset).search(/\S|$/);
  if (line && isUnpaired(line.code, "(") && isUnpaired(code, "(")) return undefined;
  if (/\b(let|const|var|return)$/.test(code.slice(Math.max(0, end - 7), end))) return undefined;
  if (!/[\w"'`)\]}]/.test(code[end - 1] ?? "") || !/[\w"'`{[]/.test(code[start] ?? "")) return undefined;

  const before = new RegExp(`(?:${VALUE})$`).exec(code.slice(Math.max(0, end - MAX_QUOTED), end))?.[0];
  const after = new RegExp(`^(?:${VALUE})`).exec(code.slice(start, start + MAX_QUOTED))?.[0];
  return {
    end,
    start,
    left: before ? `\`${text.slice(end - before.length, end)}\`` : { en: "a value", nl: "een waarde" },
    right: after
      ? `\`${text.slice(start, start + after.length)}\``
      : { en: "the value after it", nl: "de waarde erna" },
    isInLine: !code.slice(end, start).includes("\n"),
    texts: [code[end - 1]!, code[start]!].filter((sign) => "\"'`".includes(sign)).length,
  };
}

export function filling({ end }: Gap, sign: string, told: Told): SyntaxSuspect {
  return { at: end - 1, edits: [insert(end, sign)], ...told, isGuess: true };
}

const isInList = ({ message }: Broken): boolean => message.startsWith("Expected `,`");

export const GAP_FAULTS = [
  syntaxRule({
    code: "doubled-sign",
    title: { en: "A sign that is typed twice", nl: "Een teken dat twee keer getypt is" },
    messages: { en: "There is one `$1` too many in `$1$1`.", nl: "In `$1$1` staat één `$1` te veel." },
    *find(say, { code, near: [line] }) {
      for (const { 1: sign, index } of line?.code.matchAll(/([,:.({}])\1/g) ?? [])
        if (!"({}".includes(sign!) || isUnpaired(code, sign!))
          yield {
            at: line!.start + index + 1,
            edits: [replace(line!.start + index + 1, 1, "")],
            ...say(sign!),
            isGuess: true,
          };
    },
  }),
  syntaxRule({
    code: "missing-plus",
    title: { en: "Parts of a text that are not joined", nl: "Delen van een tekst die niet verbonden zijn" },
    messages: {
      alone: {
        en: "Something is missing between $1 and $2. Join them into one text with `+`.",
        nl: "Er ontbreekt iets tussen $1 en $2. Plak ze met `+` aan elkaar tot één tekst.",
      },
      inList: {
        en: "Something is missing between $1 and $2. Join them into one text with `+`, or separate them with a comma.",
        nl: "Er ontbreekt iets tussen $1 en $2. Plak ze met `+` aan elkaar tot één tekst, of scheid ze met een komma.",
      },
    },
    *find(say, broken) {
      const gap = gapIn(broken);
      if (gap?.isInLine && gap.texts > 0 && !/^\w+ *:/.test(broken.code.slice(gap.start)))
        yield filling(gap, " +", (isInList(broken) ? say.inList : say.alone)(gap.left, gap.right));
    },
  }),
  syntaxRule({
    code: "missing-comma",
    title: { en: "A missing comma", nl: "Een ontbrekende komma" },
    messages: {
      inLine: {
        en: "A comma or an operator is missing between $1 and $2.",
        nl: "Er ontbreekt een komma of een operator tussen $1 en $2.",
      },
      afterItem: {
        en: "A comma is missing at the end of this line, before the next item.",
        nl: "Aan het einde van deze regel ontbreekt een komma, voor het volgende onderdeel.",
      },
      afterText: {
        en: "A comma is missing at the end of this line, or a `+` if the text goes on.",
        nl: "Aan het einde van deze regel ontbreekt een komma, of een `+` als de tekst verdergaat.",
      },
    },
    *find(say, broken) {
      const gap = gapIn(broken);
      if (!gap || !isInList(broken)) return;
      if (gap.isInLine) yield filling(gap, ",", say.inLine(gap.left, gap.right));
      else yield filling(gap, ",", gap.texts === 2 ? say.afterText() : say.afterItem());
    },
  }),
  syntaxRule({
    code: "missing-equals",
    title: { en: "A declaration without an equals sign", nl: "Een declaratie zonder gelijkteken" },
    messages: {
      en: "An `=` is missing between the variable and its value.",
      nl: "Er ontbreekt een `=` tussen de variabele en haar waarde.",
    },
    *find(say, broken) {
      const gap = gapIn(broken);
      const before = gap?.isInLine ? broken.code.slice(Math.max(0, gap.end - 80), gap.end) : "";
      if (/\b(let|const|var) +\w+(: *[\w[\]]+)?$/.test(before)) yield filling(gap!, " =", say());
    },
  }),
  syntaxRule({
    code: "missing-operator",
    title: { en: "Two values with nothing between them", nl: "Twee waarden zonder iets ertussen" },
    messages: {
      en: "Nothing stands between $1 and $2. Is an operator missing, or should this be one name, or a text between quotes?",
      nl: "Er staat niets tussen $1 en $2. Ontbreekt er een operator, of moet dit één naam zijn, of een tekst tussen aanhalingstekens?",
    },
    *find(say, broken) {
      const gap = gapIn(broken);
      if (gap?.isInLine && typeof gap.right === "string") yield filling(gap, " +", say(gap.left, gap.right));
    },
  }),
];
