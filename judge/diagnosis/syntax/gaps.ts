// A sign that was typed twice, or two values with nothing between them.
import { insert } from "../../analysis/splice.ts";
import type { Said } from "../finding.ts";
import { type Broken, type SyntaxSuspect, countOf, endBefore, replace } from "./source.ts";

const VALUE = String.raw`"_*"|'_*'|[\w.]+`;
const MAX_QUOTED = 40;

function isUnpaired(code: string, sign: string): boolean {
  const [opener, closer] = sign === "(" ? "()" : "{}";
  return countOf(code, opener!) !== countOf(code, closer!);
}

export function* gapSuspects(broken: Broken): Generator<SyntaxSuspect> {
  const { text, code, offset, message } = broken;
  const end = endBefore(broken, offset);
  const start = offset + code.slice(offset).search(/\S|$/);
  const [line] = broken.near;
  for (const { 1: sign, index } of line?.code.matchAll(/([,:.({}])\1/g) ?? [])
    if (!"({}".includes(sign!) || isUnpaired(code, sign!))
      yield {
        at: line!.start + index + 1,
        edits: [replace(line!.start + index + 1, 1, "")],
        code: "doubled-sign",
        isGuess: true,
        said: {
          en: `There is one \`${sign}\` too many in \`${sign}${sign}\`.`,
          nl: `In \`${sign}${sign}\` staat één \`${sign}\` te veel.`,
        },
      };
  if (line && isUnpaired(line.code, "(") && isUnpaired(code, "(")) return;
  if (/\b(let|const|var|return)$/.test(code.slice(Math.max(0, end - 7), end))) return;
  if (!/[\w"'`)\]}]/.test(code[end - 1] ?? "") || !/[\w"'`{[]/.test(code[start] ?? "")) return;

  const before = new RegExp(`(?:${VALUE})$`).exec(code.slice(Math.max(0, end - MAX_QUOTED), end))?.[0];
  const after = new RegExp(`^(?:${VALUE})`).exec(code.slice(start, start + MAX_QUOTED))?.[0];
  const left = before && text.slice(end - before.length, end);
  const right = after && text.slice(start, start + after.length);
  const [en, nl] =
    left && right
      ? [`between \`${left}\` and \`${right}\``, `tussen \`${left}\` en \`${right}\``]
      : ["between two values", "tussen twee waarden"];
  const guess = (kind: string, sign: string, said: Said): SyntaxSuspect => ({
    at: end - 1,
    edits: [insert(end, sign)],
    code: kind,
    said,
    isGuess: true,
  });
  const isInList = message.startsWith("Expected `,`");
  const texts = [code[end - 1]!, code[start]!].filter((sign) => "\"'`".includes(sign)).length;

  if (code.slice(end, start).includes("\n")) {
    if (isInList)
      yield guess(
        "missing-comma",
        ",",
        texts === 2
          ? {
              en: "A comma is missing at the end of this line, or a `+` if the text goes on.",
              nl: "Aan het einde van deze regel ontbreekt een komma, of een `+` als de tekst verdergaat.",
            }
          : {
              en: "A comma is missing at the end of this line, before the next item.",
              nl: "Aan het einde van deze regel ontbreekt een komma, voor het volgende onderdeel.",
            },
      );
    return;
  }
  if (texts > 0 && !/^\w+ *:/.test(code.slice(start)))
    yield guess("missing-plus", " +", {
      en: `Something is missing ${en}. Join them into one text with \`+\`${isInList ? ", or separate them with a comma" : ""}.`,
      nl: `Er ontbreekt iets ${nl}. Plak ze met \`+\` aan elkaar tot één tekst${isInList ? ", of scheid ze met een komma" : ""}.`,
    });
  if (isInList)
    yield guess("missing-comma", ",", {
      en: `A comma or an operator is missing ${en}.`,
      nl: `Er ontbreekt een komma of een operator ${nl}.`,
    });
  if (/\b(let|const|var) +\w+(: *[\w[\]]+)?$/.test(code.slice(Math.max(0, end - 80), end)))
    yield guess("missing-equals", " =", {
      en: "An `=` is missing between the variable and its value.",
      nl: "Er ontbreekt een `=` tussen de variabele en haar waarde.",
    });
  if (message.startsWith("Expected `:`"))
    yield guess("missing-colon", ":", {
      en: `A colon is missing ${en}.`,
      nl: `Er ontbreekt een dubbelpunt ${nl}.`,
    });
  if (right)
    yield guess("missing-operator", " +", {
      en: `Nothing stands ${en}. Is an operator missing, or should this be one name, or a text between quotes?`,
      nl: `Er staat niets ${nl}. Ontbreekt er een operator, of moet dit één naam zijn, of een tekst tussen aanhalingstekens?`,
    });
}
