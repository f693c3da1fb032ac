import { type Splice, insert, replace, wrap } from "../../analysis/splice.ts";
import { methodCall, originOf } from "../nodes.ts";
import { bracketed, unlocking } from "../rewrites.ts";
import { COST, type Finder } from "../suspect.ts";
import { textsAt, pitfall, valueAt } from "./pitfall.ts";

const immutable: Finder = (node, { code, evidence }) => {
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
    "string-unchangeable",
    node,
    [[...unlocking(node.left.object, code), replace(node, rebuilt)]],
    `A string cannot be changed, so assigning to ${code.quote(node.left)} does not work. Build a new string, for instance with \`slice\` and \`+\`.`,
    `Een string kan je niet wijzigen, dus toekennen aan ${code.quote(node.left)} werkt niet. Bouw een nieuwe string, bijvoorbeeld met \`slice\` en \`+\`.`,
  );
};

const replaceOnce: Finder = (node, { code }) => {
  const call = methodCall(node, "replace");
  const [pattern] = call?.given ?? [];
  return call && pattern && !("regex" in originOf(pattern, code))
    ? pitfall(
        "replace-once",
        call.property,
        [replace(call.property, "replaceAll")],
        `\`replace\` changes only the first ${code.quote(pattern)} that it finds. \`replaceAll\` changes them all.`,
        `\`replace\` vervangt alleen de eerste ${code.quote(pattern)} die het vindt. \`replaceAll\` vervangt ze allemaal.`,
      )
    : [];
};

const quotesForBackticks: Finder = (node, { code }) =>
  node.type === "Literal" && typeof node.value === "string" && /\{.+\}/.test(node.value)
    ? pitfall(
        "template-quotes",
        node,
        [replace(node, `\`${node.value.replace(/\$?\{/g, "${")}\``)],
        `Between ordinary quotes, ${code.quote(/\$?\{.+?\}/.exec(node.value)![0])} is just text. A value is filled in only between backticks, and with a dollar sign before the braces.`,
        `Tussen gewone aanhalingstekens is ${code.quote(/\$?\{.+?\}/.exec(node.value)![0])} gewoon tekst. Een waarde wordt alleen ingevuld tussen backticks, en met een dollarteken voor de accolades.`,
      )
    : node.type === "TemplateLiteral" &&
        /(?<!\$)\{.+\}|\$\(|\$[a-z]/i.test(code.source(node).replace(/\$\{.*?\}/g, ""))
      ? pitfall(
          "template-quotes",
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
          "Between backticks, a value is filled in only if it stands in `${…}`, with both the dollar sign and the braces.",
          "Tussen backticks wordt een waarde alleen ingevuld als ze in `${…}` staat, met het dollarteken én de accolades.",
        )
      : [];

const nameInQuotes: Finder = (node, { code }) =>
  node.type === "Literal" &&
  typeof node.value === "string" &&
  (code.bindingOf(node.value, node) || /^(true|false|null|undefined|-?\d+(\.\d+)?)$/i.test(node.value))
    ? pitfall(
        "needless-quotes",
        node,
        [replace(node, code.bindingOf(node.value, node) ? node.value : node.value.toLowerCase())],
        `With its quotes, ${code.quote(node)} is a piece of text. Leave them out to get ${code.quote(node.value)} itself.`,
        `Met aanhalingstekens is ${code.quote(node)} een stukje tekst. Laat ze weg om ${code.quote(node.value)} zelf te krijgen.`,
        COST.pitfall + 0.5,
      )
    : [];

const splitAndJoin: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const call = methodCall(node, "split", "join", "toString");
  if (!call) return [];
  const filled = (...texts: string[]): Splice[] =>
    texts.map((text) => insert(node.end - 1, JSON.stringify(text)));
  if (call.name !== "split")
    return call.given.length === 0 && evidence.wasEver(call.owner, "array")
      ? pitfall(
          "join-commas",
          call.property,
          filled("", " ").map((splice) => [replace(call.property, "join"), splice]),
          `\`${call.name}()\` puts commas between the items, which gives ${valueAt(node, scene)}. Give \`join\` the text that belongs between them.`,
          `\`${call.name}()\` zet komma's tussen de elementen, en dat geeft ${valueAt(node, scene)}. Geef \`join\` de tekst mee die ertussen hoort.`,
        )
      : [];
  if (call.given.length === 0)
    return pitfall(
      "split-separator",
      call.property,
      filled("", " "),
      '`split()` without an argument does not split at all. `split("")` gives the characters, and `split(" ")` the words.',
      '`split()` zonder argument splitst helemaal niet. `split("")` geeft de tekens, en `split(" ")` de woorden.',
    );
  const hasEmpty = evidence
    .valuesOf(node)
    .some(
      (parts) =>
        parts.kind === "list" && parts.items.some((part) => part.kind === "string" && part.value === ""),
    );
  const isLines =
    textsAt(call.given[0]!, scene)[0] === "\n" &&
    textsAt(call.owner, scene).every((text) => !text.includes("\n\n"));
  return pitfall(
    isLines ? "last-empty-line" : "empty-parts",
    call.property,
    hasEmpty ? [insert(node.end, '.filter((part) => part !== "")')] : [],
    isLines
      ? "The input ends with a newline, so `split` gives one more line, which is empty. Use `trim()` before you split."
      : `${code.quote({ start: call.property.start, end: node.end })} also gives empty parts: for an empty text, and wherever two separators meet. Leave those out.`,
    isLines
      ? "De invoer eindigt met een regeleinde, dus geeft `split` nog een extra, lege regel. Gebruik `trim()` voor je splitst."
      : `${code.quote({ start: call.property.start, end: node.end })} geeft ook lege stukken: bij een lege tekst, en waar twee scheidingstekens op elkaar volgen. Laat die weg.`,
  );
};

const letterArithmetic: Finder = (node, scene) => {
  const { code, evidence } = scene;
  if (node.type !== "BinaryExpression" || !/^[+-]$/.test(node.operator)) return [];
  const letters = [node.left, node.right].filter((own) => /^\p{L}$/u.test(textsAt(own, scene)[0] ?? ""));
  if (letters.length === 0 || (node.operator === "+" && !evidence.wasEver(node.right, "number"))) return [];
  const codes = letters.flatMap((own) => wrap(own, "(", ").charCodeAt(0)"));
  return pitfall(
    "letter-arithmetic",
    node,
    [codes, [insert(node.start, "String.fromCharCode("), ...codes, insert(node.end, ")")]],
    `A letter is text, not a number, so ${code.quote(node)} gives ${valueAt(node, scene)}. \`charCodeAt(0)\` gives a letter's number, and \`String.fromCharCode\` goes back.`,
    `Een letter is tekst, en geen getal, dus geeft ${code.quote(node)} ${valueAt(node, scene)}. \`charCodeAt(0)\` geeft het nummer van een letter, en \`String.fromCharCode\` doet het omgekeerde.`,
  );
};

const patterns: Finder = (node, { code }) => {
  if (node.type !== "Literal" || !("regex" in node)) return [];
  const { pattern, flags } = node.regex;
  const as = (source: string, own = flags): Splice[] =>
    source + own === pattern + flags ? [] : [replace(node, `/${source}/${own}`)];
  const shown = code.quote(node);
  return [
    ...(flags.includes("g")
      ? pitfall(
          "pattern-remembers",
          node,
          as(pattern, flags.replace("g", "")),
          `With the flag \`g\`, ${shown} remembers where it stopped, and \`match\` gives no groups. Leave the \`g\` out here.`,
          `Met de vlag \`g\` onthoudt ${shown} waar het gebleven was, en geeft \`match\` geen groepen. Laat de \`g\` hier weg.`,
        )
      : pitfall(
          "pattern-once",
          node,
          as(pattern, `${flags}g`),
          `Without the flag \`g\`, ${shown} finds only the first match.`,
          `Zonder de vlag \`g\` vindt ${shown} alleen de eerste overeenkomst.`,
        )),
    ...pitfall(
      "pattern-case",
      node,
      flags.includes("i") ? [] : as(pattern, `${flags}i`),
      `${shown} tells capitals from small letters, unless you add the flag \`i\`.`,
      `${shown} maakt onderscheid tussen hoofdletters en kleine letters, tenzij je de vlag \`i\` toevoegt.`,
      COST.likely,
    ),
    ...pitfall(
      "pattern-anchors",
      node,
      as(`^${pattern.replace(/^\^|\$$/g, "")}$`),
      `${shown} is satisfied by a match anywhere in the text. \`^\` at its start and \`$\` at its end make it cover the whole text.`,
      `${shown} is al tevreden met een stuk van de tekst. Met \`^\` vooraan en \`$\` achteraan moet de hele tekst passen.`,
    ),
    ...pitfall(
      "pattern-special",
      node,
      [...as(pattern.replace(/(?<!\\)\./g, "\\.")), ...as(pattern.replace(/(?<!\\)[$+*?|]/g, "\\$&"))],
      `In ${shown}, characters such as \`.\` and \`+\` have a special meaning: a dot stands for any character. Put a backslash before one that you mean literally.`,
      `In ${shown} hebben tekens zoals \`.\` en \`+\` een speciale betekenis: een punt staat voor elk teken. Zet een backslash voor een teken dat je letterlijk bedoelt.`,
    ),
    ...pitfall(
      "pattern-repeat",
      node,
      as(`${pattern}+`),
      `${shown} takes one character at a time. A \`+\` after it takes a whole run of them.`,
      `${shown} neemt één teken per keer. Met een \`+\` erachter neemt het een hele reeks.`,
      COST.likely,
    ),
  ];
};

const noMatch: Finder = (node, { evidence }) =>
  methodCall(node, "match") && evidence.wasEver(node, "null")
    ? pitfall(
        "no-match",
        node,
        [wrap(node, "(", " ?? [])")],
        "When nothing matches, `match` gives `null`, and not an empty array. Add `?? []` after it.",
        "Als er niets past, geeft `match` `null`, en geen lege array. Zet er `?? []` achter.",
      )
    : [];

export const STRING_PITFALLS: Finder[] = [
  immutable,
  replaceOnce,
  quotesForBackticks,
  nameInQuotes,
  splitAndJoin,
  letterArithmetic,
  patterns,
  noMatch,
];
