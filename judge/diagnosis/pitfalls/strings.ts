import { type Splice, insert, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { methodCall, originOf } from "../nodes.ts";
import { bracketed, unlocking } from "../rewrites.ts";
import { COST, type Scene } from "../suspect.ts";
import { pitfall, pitfallRule, textsAt, valueAt } from "./pitfall.ts";

const argumentIn = (call: Node, text: string): Splice => insert(call.end - 1, JSON.stringify(text));

const hasEmptyPart = (split: Node, { evidence }: Scene): boolean =>
  evidence
    .valuesOf(split)
    .some(
      (parts) =>
        parts.kind === "list" && parts.items.some((part) => part.kind === "string" && part.value === ""),
    );

export const STRING_PITFALLS = [
  pitfallRule({
    code: "string-unchangeable",
    title: { en: "Assigning to a character of a string", nl: "Toekennen aan een teken van een string" },
    messages: {
      en: "A string cannot be changed, so assigning to $1 does not work. Build a new string, for instance with `slice` and `+`.",
      nl: "Een string kan je niet wijzigen, dus toekennen aan $1 werkt niet. Bouw een nieuwe string, bijvoorbeeld met `slice` en `+`.",
    },
    find(say, node, { code, evidence }) {
      if (
        node.type !== "AssignmentExpression" ||
        node.left.type !== "MemberExpression" ||
        !evidence.wasEver(node.left.object, "string")
      )
        return [];
      const text = code.source(node.left.object);
      const index = bracketed(node.left.property, code);
      const rebuilt = `${text} = ${text}.slice(0, ${index}) + ${bracketed(node.right, code)} + ${text}.slice(${index} + 1)`;
      return pitfall(
        node,
        [[...unlocking(node.left.object, code), replace(node, rebuilt)]],
        say(code.quote(node.left)),
      );
    },
  }),
  pitfallRule({
    code: "replace-once",
    title: { en: "Only the first match is replaced", nl: "Alleen de eerste overeenkomst wordt vervangen" },
    messages: {
      en: "`replace` changes only the first $1 that it finds. `replaceAll` changes them all.",
      nl: "`replace` vervangt alleen de eerste $1 die het vindt. `replaceAll` vervangt ze allemaal.",
    },
    find(say, node, { code }) {
      const call = methodCall(node, "replace");
      const [pattern] = call?.given ?? [];
      return call && pattern && !("regex" in originOf(pattern, code))
        ? pitfall(call.property, [replace(call.property, "replaceAll")], say(code.quote(pattern)))
        : [];
    },
  }),
  pitfallRule({
    code: "template-quotes",
    title: {
      en: "A value that is not filled into a text",
      nl: "Een waarde die niet in een tekst ingevuld wordt",
    },
    messages: {
      quotes: {
        en: "Between ordinary quotes, $1 is just text. A value is filled in only between backticks, and with a dollar sign before the braces.",
        nl: "Tussen gewone aanhalingstekens is $1 gewoon tekst. Een waarde wordt alleen ingevuld tussen backticks, en met een dollarteken voor de accolades.",
      },
      backticks: {
        en: "Between backticks, a value is filled in only if it stands in `${…}`, with both the dollar sign and the braces.",
        nl: "Tussen backticks wordt een waarde alleen ingevuld als ze in `${…}` staat, met het dollarteken én de accolades.",
      },
    },
    find(say, node, { code }) {
      return node.type === "Literal" && typeof node.value === "string" && /\{.+\}/.test(node.value)
        ? pitfall(
            node,
            [replace(node, `\`${node.value.replace(/\$?\{/g, "${")}\``)],
            say.quotes(code.quote(/\$?\{.+?\}/.exec(node.value)![0])),
          )
        : node.type === "TemplateLiteral" &&
            /(?<!\$)\{.+\}|\$\(|\$[a-z]/i.test(code.source(node).replace(/\$\{.*?\}/g, ""))
          ? pitfall(
              node,
              [
                replace(
                  node,
                  code
                    .source(node)
                    .replace(/(?<!\$)\{/g, "${")
                    .replace(/\$\((.*?)\)|\$(\w+)/g, "${$1$2}"),
                ),
              ],
              say.backticks(),
            )
          : [];
    },
  }),
  pitfallRule({
    code: "needless-quotes",
    title: { en: "Quotes around a name or a value", nl: "Aanhalingstekens rond een naam of een waarde" },
    messages: {
      en: "With its quotes, $1 is a piece of text. For the value itself, write $2.",
      nl: "Met aanhalingstekens is $1 een stukje tekst. Schrijf $2 voor de waarde zelf.",
    },
    find(say, node, { code }) {
      if (node.type !== "Literal" || typeof node.value !== "string") return [];
      const isName = code.bindingOf(node.value, node) !== undefined;
      if (!isName && !/^(true|false|null|undefined|-?\d+(\.\d+)?)$/i.test(node.value)) return [];
      const meant = isName ? node.value : node.value.toLowerCase();
      return pitfall(
        node,
        [replace(node, meant)],
        say(code.quote(node), code.quote(meant)),
        COST.pitfall + 0.5,
      );
    },
  }),
  pitfallRule({
    code: "join-commas",
    title: { en: "Unwanted commas between items", nl: "Ongewenste komma's tussen elementen" },
    messages: {
      en: "`$1()` puts commas between the items, which gives $2. Give `join` the text that belongs between them.",
      nl: "`$1()` zet komma's tussen de elementen, en dat geeft $2. Geef `join` de tekst mee die ertussen hoort.",
    },
    find(say, node, scene) {
      const { evidence } = scene;
      const call = methodCall(node, "join", "toString");
      if (call?.given.length !== 0 || !evidence.wasEver(call.owner, "array")) return [];
      return pitfall(
        call.property,
        ["", " "].map((text) => [replace(call.property, "join"), argumentIn(node, text)]),
        say(call.name, valueAt(node, scene)),
      );
    },
  }),
  pitfallRule({
    code: "split-separator",
    title: { en: "A split without a separator", nl: "Een split zonder scheidingsteken" },
    messages: {
      en: '`split()` without an argument does not split at all. `split("")` gives the characters, and `split(" ")` the words.',
      nl: '`split()` zonder argument splitst helemaal niet. `split("")` geeft de tekens, en `split(" ")` de woorden.',
    },
    find(say, node) {
      const call = methodCall(node, "split");
      return call?.given.length === 0
        ? pitfall(call.property, [argumentIn(node, ""), argumentIn(node, " ")], say())
        : [];
    },
  }),
  pitfallRule({
    code: "last-empty-line",
    title: { en: "An empty line at the end of the input", nl: "Een lege regel aan het einde van de invoer" },
    messages: {
      en: "$1 ends with a newline, so `split` gives one more line, which is empty. Use `trim()` before you split.",
      nl: "$1 eindigt met een regeleinde, dus geeft `split` nog een extra, lege regel. Gebruik `trim()` voor je splitst.",
    },
    find(say, node, scene) {
      const { code } = scene;
      const call = methodCall(node, "split");
      return call?.given[0] &&
        textsAt(call.given[0], scene)[0] === "\n" &&
        hasEmptyPart(node, scene) &&
        textsAt(call.owner, scene).every((text) => !text.startsWith("\n"))
        ? pitfall(
            call.property,
            [wrap(call.owner, "(", ").trim()")],
            say(code.quote(call.owner)),
            // The empty line is made here, so this goes before an edit where it does its harm.
            COST.pitfall - 0.5,
          )
        : [];
    },
  }),
  pitfallRule({
    code: "empty-parts",
    title: { en: "Empty parts after a split", nl: "Lege stukken na een split" },
    messages: {
      en: "$1 also gives empty parts: for an empty text, for a separator at either end, and wherever two separators meet. Leave those out.",
      nl: "$1 geeft ook lege stukken: bij een lege tekst, bij een scheidingsteken vooraan of achteraan, en waar er twee op elkaar volgen. Laat die weg.",
    },
    find(say, node, scene) {
      const { code } = scene;
      const call = methodCall(node, "split");
      return call?.given[0] && hasEmptyPart(node, scene)
        ? pitfall(
            call.property,
            [insert(node.end, '.filter((part) => part !== "")')],
            say(code.quote({ start: call.property.start, end: node.end })),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "letter-arithmetic",
    title: { en: "Calculating with a letter", nl: "Rekenen met een letter" },
    messages: {
      en: "A letter is text, not a number, so $1 gives $2. `charCodeAt(0)` gives a letter's number, and `String.fromCharCode` goes back.",
      nl: "Een letter is tekst, en geen getal, dus geeft $1 $2. `charCodeAt(0)` geeft het nummer van een letter, en `String.fromCharCode` doet het omgekeerde.",
    },
    find(say, node, scene) {
      const { code, evidence } = scene;
      if (node.type !== "BinaryExpression" || !/^[+-]$/.test(node.operator)) return [];
      const letters = [node.left, node.right].filter((own) => /^\p{L}$/u.test(textsAt(own, scene)[0] ?? ""));
      if (letters.length === 0 || (node.operator === "+" && !evidence.wasEver(node.right, "number")))
        return [];
      const codes = letters.flatMap((own) => wrap(own, "(", ").charCodeAt(0)"));
      return pitfall(
        node,
        [codes, [insert(node.start, "String.fromCharCode("), ...codes, insert(node.end, ")")]],
        say(code.quote(node), valueAt(node, scene)),
      );
    },
  }),
  pitfallRule({
    code: "no-match",
    title: { en: "A match that finds nothing", nl: "Een match die niets vindt" },
    messages: {
      en: "When nothing matches, `match` gives `null`, and not an empty array. Add `?? []` after it.",
      nl: "Als er niets past, geeft `match` `null`, en geen lege array. Zet er `?? []` achter.",
    },
    find(say, node, { evidence }) {
      return methodCall(node, "match") && evidence.wasEver(node, "null")
        ? pitfall(node, [wrap(node, "(", " ?? [])")], say())
        : [];
    },
  }),
];
