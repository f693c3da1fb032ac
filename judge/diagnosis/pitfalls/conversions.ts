// A value of one type where the code counts on another.
import { insert, replace, wrap } from "../../analysis/splice.ts";
import { isComparison } from "../logic-errors/operators.ts";
import { methodCall } from "../nodes.ts";
import { COST, type Finder } from "../suspect.ts";
import { isPlainValue } from "../../instrument/values.ts";
import { numbersAt, textsAt, pitfall, valueAt } from "./pitfall.ts";

const numberAsText: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const parent = code.parentOf(node)!;
  const isOpened =
    (parent.type === "MemberExpression" && parent.computed && parent.object === node) ||
    parent.type === "SpreadElement" ||
    (parent.type === "ForOfStatement" && parent.right === node);
  return isOpened && evidence.wasEver(node, "number")
    ? pitfall(
        "number-for-text",
        node,
        [wrap(node, "String(", ")")],
        `${code.quote(node)} is the number ${valueAt(node, scene)}, and a number has no characters to go through. Make text of it with \`String(…)\`.`,
        `${code.quote(node)} is het getal ${valueAt(node, scene)}, en een getal heeft geen tekens om te overlopen. Maak er tekst van met \`String(…)\`.`,
      )
    : [];
};

const strictLookUp: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const key =
    node.type === "SwitchStatement"
      ? node.discriminant
      : methodCall(node, "includes", "indexOf", "has", "get")?.given[0];
  if (!key || !evidence.wasEver(key, "string", "number")) return [];
  const isText = evidence.wasEver(key, "string");
  return pitfall(
    "text-for-number",
    key,
    [wrap(key, isText ? "Number(" : "String(", ")")],
    `${code.quote(key)} is ${valueAt(key, scene)} here, and a text never matches a number. Convert it with \`${isText ? "Number" : "String"}(…)\`.`,
    `${code.quote(key)} is hier ${valueAt(key, scene)}, en een tekst is nooit gelijk aan een getal. Zet het om met \`${isText ? "Number" : "String"}(…)\`.`,
    COST.pitfall + 0.5,
  );
};

const nullOrUndefined: Finder = (node, { code, evidence }) => {
  const written = isComparison(node) && node.operator.length === 3 ? code.source(node.right) : "";
  const other = written === "null" ? "undefined" : "null";
  return isComparison(node) &&
    /^(null|undefined|false|-1|"")$/.test(written) &&
    evidence.wasEver(node.left, "null", "undefined")
    ? pitfall(
        "null-or-undefined",
        node,
        [replace(node.right, evidence.wasEver(node.left, other) ? other : "undefined")],
        `When there is nothing, ${code.quote(node.left)} is \`${evidence.wasEver(node.left, "undefined") ? "undefined" : "null"}\`, and that is not the same as \`${written}\`.`,
        `Als er niets is, is ${code.quote(node.left)} \`${evidence.wasEver(node.left, "undefined") ? "undefined" : "null"}\`, en dat is niet hetzelfde als \`${written}\`.`,
      )
    : [];
};

const notANumber: Finder = (node, scene) => {
  const { code } = scene;
  const [given] = node.type === "CallExpression" ? node.arguments : [];
  if (node.type !== "CallExpression" || !given) return [];
  const name = code.source(node.callee);
  if (name === "Number.isNaN")
    return pitfall(
      "isnan-text",
      node,
      [wrap(given, "Number(", ")")],
      "`Number.isNaN` is true only for the value `NaN` itself, and never for text. Convert the text with `Number(…)` first.",
      "`Number.isNaN` is alleen waar voor de waarde `NaN` zelf, en nooit voor tekst. Zet de tekst eerst om met `Number(…)`.",
    );
  const odd =
    name === "Number"
      ? textsAt(given, scene).find((text) => text.trim() === "" || Number.isNaN(Number(text)))
      : undefined;
  return odd === undefined
    ? []
    : pitfall(
        "number-of-text",
        node,
        [replace(node.callee, "parseFloat"), wrap(given, "(", ').replace(",", ".")')],
        `\`Number\` wants a text that is just a number, with a point for decimals. It makes ${Number(odd)} of ${code.quote(JSON.stringify(odd))}.`,
        `\`Number\` wil een tekst die alleen een getal is, met een punt voor de decimalen. Van ${code.quote(JSON.stringify(odd))} maakt het ${Number(odd)}.`,
      );
};

const unparsed: Finder = (node, scene) =>
  isPlainValue(node, scene.code) && textsAt(node, scene).some((text) => /^[[{]/.test(text))
    ? pitfall(
        "json-text",
        node,
        [wrap(node, "JSON.parse(", ")")],
        `${scene.code.quote(node)} is still text. \`JSON.parse\` makes an object or an array of it.`,
        `${scene.code.quote(node)} is nog tekst. \`JSON.parse\` maakt er een object of een array van.`,
      )
    : [];

const libraryEdges: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const call = methodCall(node, "sort", "toSorted", "substring", "assign");
  const [first] = call?.given ?? [];
  if (call?.name === "assign" && first)
    return pitfall(
      "changes-original",
      call.property,
      [insert(first.start, "{}, ")],
      `\`Object.assign\` changes its first argument, ${code.quote(first)}. Give it a new \`{}\` to start from.`,
      `\`Object.assign\` verandert zijn eerste argument, ${code.quote(first)}. Geef het een nieuw \`{}\` om mee te beginnen.`,
    );
  if (call?.name === "substring")
    return pitfall(
      "negative-index",
      call.property,
      call.given.some((own) => numbersAt(own, scene).some((index) => index < 0))
        ? [replace(call.property, "slice")]
        : [],
      "`substring` takes a negative number for 0. `slice` counts it from the end.",
      "`substring` ziet een negatief getal als 0. `slice` telt dan vanaf het einde.",
    );
  const holdsTexts = evidence
    .valuesOf(node)
    .some(
      (own) =>
        own.kind === "list" && own.items.some((item) => item.kind === "string" && /\p{L}/u.test(item.value)),
    );
  return call && !first && holdsTexts
    ? pitfall(
        "sort-capitals",
        call.property,
        [insert(node.end - 1, "(a, b) => a.localeCompare(b)")],
        `\`${call.name}()\` puts all capitals before all small letters, and accents last. For the order of a dictionary, write \`${call.name}((a, b) => a.localeCompare(b))\`.`,
        `\`${call.name}()\` zet alle hoofdletters voor alle kleine letters, en accenten achteraan. Schrijf \`${call.name}((a, b) => a.localeCompare(b))\` voor de volgorde van een woordenboek.`,
      )
    : [];
};

export const CONVERSION_PITFALLS: Finder[] = [
  numberAsText,
  strictLookUp,
  nullOrUndefined,
  notANumber,
  unparsed,
  libraryEdges,
];
