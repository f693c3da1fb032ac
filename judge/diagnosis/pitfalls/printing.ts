import { replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { inside, isDiscarded, loopAround, methodCall, siblingsOf } from "../nodes.ts";
import { COST } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

/** The arguments of `console.log`, each between brackets. */
function printedBy(node: Node, code: EditableFile): string[] | undefined {
  const call = methodCall(node, "log", "error");
  return call && code.source(call.owner) === "console"
    ? call.given.map((own) => `(${code.source(own)})`)
    : undefined;
}

export const PRINTING_PITFALLS = [
  pitfallRule({
    code: "returns-for-prints",
    title: { en: "Returning what should be printed", nl: "Teruggeven wat afgedrukt moet worden" },
    messages: {
      en: "`return` hands the value back, and shows nothing. This exercise wants it printed, with `console.log`.",
      nl: "`return` geeft de waarde terug, en toont niets. Deze oefening wil dat je ze afdrukt, met `console.log`.",
    },
    find(say, node, { code }) {
      return node.type === "ReturnStatement" && node.argument
        ? pitfall(node, [replace(node, `return console.log(${code.source(node.argument)});`)], say())
        : [];
    },
  }),
  pitfallRule({
    code: "prints-for-returns",
    title: { en: "Printing what should be returned", nl: "Afdrukken wat teruggegeven moet worden" },
    messages: {
      en: "`console.log` only shows the value, and the caller gets nothing. Use `return` to hand it back.",
      nl: "`console.log` toont de waarde alleen, en de oproeper krijgt niets. Gebruik `return` om ze terug te geven.",
    },
    find(say, node, { code }) {
      const parts = printedBy(node, code);
      if (!parts?.[0] || !code.functionOf(node)) return [];
      const statement = code.parentOf(node)!;
      const printed = parts.length > 1 ? `[${parts}].join(" ")` : parts[0];
      // Before a `return` of something that was worked out, printing is only a way to look at a value.
      const isAnsweredLater = siblingsOf(statement, code)
        .filter(({ start }) => start > statement.start)
        .flatMap((later) => [later, ...inside(later, code)])
        .some((own) => own.type === "ReturnStatement" && own.argument && own.argument.type !== "Literal");
      const edit = isDiscarded(node, code)
        ? replace(statement, `return ${printed};`)
        : replace(node, printed);
      return isAnsweredLater ? [] : pitfall(node, [edit], say());
    },
  }),
  pitfallRule({
    code: "log-spaces",
    title: { en: "Unwanted spaces in the output", nl: "Ongewenste spaties in de uitvoer" },
    messages: {
      en: "`console.log` puts a space between its arguments. Where there must be none, join the parts with `+`.",
      nl: "`console.log` zet een spatie tussen zijn argumenten. Plak de delen met `+` aan elkaar waar er geen mag staan.",
    },
    find(say, node, { code }) {
      const parts = printedBy(node, code);
      if (!parts) return [];
      const joined = parts
        .slice(1)
        .flatMap((_, at) => [
          `${parts.slice(0, at + 1)} + "" + ${parts.slice(at + 1)}`,
          parts.join(' + "" + '),
        ]);
      return pitfall(
        node,
        joined.map((text) => replace(node, `console.log(${text})`)),
        say(),
      );
    },
  }),
  pitfallRule({
    code: "extra-output",
    title: { en: "Output that is not expected", nl: "Uitvoer die niet verwacht wordt" },
    messages: {
      en: "Everything that you print counts as your answer, also what this line prints. The exercise does not expect it.",
      nl: "Alles wat je afdrukt, telt als je antwoord, ook wat deze regel afdrukt. De oefening verwacht dat niet.",
    },
    find(say, node, { code }) {
      const parts = printedBy(node, code);
      // The arguments stay, since the fault may be in one of them.
      return parts ? pitfall(node, [replace(node, `void [${parts}]`)], say(), COST.pitfall + 0.75) : [];
    },
  }),
  pitfallRule({
    code: "log-newline",
    title: { en: "One line printed in pieces", nl: "Eén regel afgedrukt in stukken" },
    messages: {
      en: "`console.log` ends the line each time. Build the whole line first, and print it once.",
      nl: "`console.log` begint telkens een nieuwe regel. Bouw eerst de hele regel op, en druk die in één keer af.",
    },
    find(say, node, { code }) {
      const parts = printedBy(node, code);
      if (parts?.length !== 1) return [];
      const goingOn = replace(node, `process.stdout.write(String${parts[0]})`);
      const loop = loopAround(node, code);
      const edits = [goingOn, ...(loop ? [[goingOn, ...wrap(loop, "{", ";console.log();}")]] : [])];
      return pitfall(node, edits, say(), COST.likely);
    },
  }),
];
