// A value of one type where the code counts on another.
import { type Splice, insert, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { quote } from "../../value/show.ts";
import { isComparison, methodCall, originOf } from "../nodes.ts";
import { COST, type Scene } from "../suspect.ts";
import { isPlainValue } from "../trace.ts";
import { pitfall, pitfallRule, textsAt, valueAt } from "./pitfall.ts";

const isNumeric = (text: string): boolean => text.trim() !== "" && !Number.isNaN(Number(text));

const holdsText = (node: Node, test: (text: string) => boolean, { evidence }: Scene): boolean =>
  evidence
    .valuesOf(node)
    .some(
      (own) => own.kind === "list" && own.items.some((item) => item.kind === "string" && test(item.value)),
    );

/** The operands of a sum or a comparison that were a number in quotes, where that changes the outcome. */
function numericTexts(node: Node & { left: Node; right: Node; operator: string }, scene: Scene): Node[] {
  if (!/^(\+=?|[<>]=?|[=!]==)$/.test(node.operator)) return [];
  const sides = node.type === "BinaryExpression" ? [node.left, node.right] : [node.right];
  if (/^[=!]/.test(node.operator) && !sides.some((own) => scene.evidence.wasEver(own, "number"))) return [];
  return sides.filter((own) => own.type !== "Literal" && textsAt(own, scene).some(isNumeric));
}

export const CONVERSION_PITFALLS = [
  pitfallRule({
    code: "text-for-number",
    title: { en: "Mixing up a text and a number", nl: "Verwarring tussen tekst en getal" },
    messages: {
      parts: {
        en: "`$1` always gives texts, here $2. Add `.map(Number)` to get numbers.",
        nl: "`$1` geeft altijd teksten, hier $2. Voeg `.map(Number)` toe om getallen te krijgen.",
      },
      answer: {
        en: "`$1` gives text, here $2, not a number. Put `Number(…)` around it.",
        nl: "`$1` geeft tekst, hier $2, en geen getal. Zet er `Number(…)` rond.",
      },
      sum: {
        en: "$1 is the text `$2`, not a number, so `+` joins it on instead of adding. Convert it with `Number(…)` first.",
        nl: "$1 is de tekst `$2`, en geen getal, dus plakt `+` het vast in plaats van op te tellen. Zet het eerst om met `Number(…)`.",
      },
      equality: {
        en: "$1 is the text `$2`, not a number, so it never equals a number. Convert it with `Number(…)` first.",
        nl: "$1 is de tekst `$2`, en geen getal, dus is het nooit gelijk aan een getal. Zet het eerst om met `Number(…)`.",
      },
      order: {
        en: '$1 is the text `$2`, not a number, so it is compared letter by letter, and "9" comes after "10". Convert it with `Number(…)` first.',
        nl: '$1 is de tekst `$2`, en geen getal, dus wordt het teken voor teken vergeleken, en komt "9" na "10". Zet het eerst om met `Number(…)`.',
      },
      lookUp: {
        en: "$1 is $2 here, and a text never matches a number. Convert it with `$3(…)`.",
        nl: "$1 is hier $2, en een tekst is nooit gelijk aan een getal. Zet het om met `$3(…)`.",
      },
    },
    find(say, node, scene) {
      const { code, evidence } = scene;
      const converted = (parts: Node[]): Splice[] => parts.flatMap((own) => wrap(own, "Number(", ")"));
      if (node.type === "BinaryExpression" || node.type === "AssignmentExpression") {
        const texts = numericTexts(node, scene);
        const [first] = texts;
        if (!first || methodCall(originOf(first, code), "toFixed")) return [];
        const message = node.operator.startsWith("+")
          ? say.sum
          : /^[=!]/.test(node.operator)
            ? say.equality
            : say.order;
        return pitfall(
          node,
          [converted(texts), converted([...new Set(texts.map((own) => originOf(own, code)))])],
          message(code.quote(first), quote(textsAt(first, scene).find(isNumeric)!)),
        );
      }
      const call = methodCall(node, "keys", "split", "match");
      if (call && holdsText(node, isNumeric, scene))
        return pitfall(
          call.property,
          [insert(node.end, "?.map(Number)")],
          say.parts(call.name, valueAt(node, scene)),
          COST.pitfall + 0.5,
        );
      const name = node.type === "CallExpression" ? code.source(node.callee) : "";
      if (/^(prompt|\w+\.question)$/.test(name) && textsAt(node, scene).some(isNumeric))
        return pitfall(
          node,
          [wrap(node, "Number(", ")")],
          say.answer(name, valueAt(node, scene)),
          COST.pitfall + 0.5,
        );
      const key =
        node.type === "SwitchStatement"
          ? node.discriminant
          : methodCall(node, "includes", "indexOf", "has", "get")?.given[0];
      if (!key || !evidence.wasEver(key, "string", "number")) return [];
      const conversion = evidence.wasEver(key, "string") ? "Number" : "String";
      return pitfall(
        key,
        [wrap(key, `${conversion}(`, ")")],
        say.lookUp(code.quote(key), valueAt(key, scene), conversion),
        COST.pitfall + 0.5,
      );
    },
  }),
  pitfallRule({
    code: "number-for-text",
    title: { en: "A number used as a text", nl: "Een getal gebruikt als tekst" },
    messages: {
      en: "$1 is the number $2, and a number has no characters to go through. Make text of it with `String(…)`.",
      nl: "$1 is het getal $2, en een getal heeft geen tekens om te overlopen. Maak er tekst van met `String(…)`.",
    },
    find(say, node, scene) {
      const { code, evidence } = scene;
      const parent = code.parentOf(node)!;
      const isOpened =
        (parent.type === "MemberExpression" && parent.computed && parent.object === node) ||
        parent.type === "SpreadElement" ||
        (parent.type === "ForOfStatement" && parent.right === node);
      return isOpened && evidence.wasEver(node, "number")
        ? pitfall(node, [wrap(node, "String(", ")")], say(code.quote(node), valueAt(node, scene)))
        : [];
    },
  }),
  pitfallRule({
    code: "null-or-undefined",
    title: { en: "The wrong test for a missing value", nl: "De verkeerde test voor een ontbrekende waarde" },
    messages: {
      en: "When there is nothing, $1 is `$2`, and that is not the same as `$3`.",
      nl: "Als er niets is, is $1 `$2`, en dat is niet hetzelfde als `$3`.",
    },
    find(say, node, { code, evidence }) {
      const written = isComparison(node) && node.operator.length === 3 ? code.source(node.right) : "";
      const other = written === "null" ? "undefined" : "null";
      return isComparison(node) &&
        /^(null|undefined|false|-1|"")$/.test(written) &&
        evidence.wasEver(node.left, "null", "undefined")
        ? pitfall(
            node,
            [replace(node.right, evidence.wasEver(node.left, other) ? other : "undefined")],
            say(
              code.quote(node.left),
              evidence.wasEver(node.left, "undefined") ? "undefined" : "null",
              written,
            ),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "isnan-text",
    title: { en: "Number.isNaN on a text", nl: "Number.isNaN op een tekst" },
    messages: {
      en: "`Number.isNaN` is true only for the value `NaN` itself, and never for text. Convert the text with `Number(…)` first.",
      nl: "`Number.isNaN` is alleen waar voor de waarde `NaN` zelf, en nooit voor tekst. Zet de tekst eerst om met `Number(…)`.",
    },
    find(say, node, { code }) {
      const given =
        node.type === "CallExpression" && code.source(node.callee) === "Number.isNaN" && node.arguments[0];
      return given ? pitfall(node, [wrap(given, "Number(", ")")], say()) : [];
    },
  }),
  pitfallRule({
    code: "number-of-text",
    title: {
      en: "Converting a text that is no plain number",
      nl: "Een tekst omzetten die geen gewoon getal is",
    },
    messages: {
      en: "`Number` wants a text that is just a number, with a point for decimals. It makes $1 of $2.",
      nl: "`Number` wil een tekst die alleen een getal is, met een punt voor de decimalen. Van $2 maakt het $1.",
    },
    find(say, node, scene) {
      const { code } = scene;
      if (node.type !== "CallExpression" || code.source(node.callee) !== "Number" || !node.arguments[0])
        return [];
      const [given] = node.arguments;
      const odd = textsAt(given, scene).find((text) => !isNumeric(text));
      return odd === undefined
        ? []
        : pitfall(
            node,
            [replace(node.callee, "parseFloat"), wrap(given, "(", ').replace(",", ".")')],
            say(Number(odd), code.quote(JSON.stringify(odd))),
          );
    },
  }),
  pitfallRule({
    code: "json-text",
    title: { en: "JSON that is still text", nl: "JSON die nog tekst is" },
    messages: {
      en: "$1 is still text. `JSON.parse` makes an object or an array of it.",
      nl: "$1 is nog tekst. `JSON.parse` maakt er een object of een array van.",
    },
    find(say, node, scene) {
      const { code } = scene;
      return isPlainValue(node, code) && textsAt(node, scene).some((text) => /^[[{]/.test(text))
        ? pitfall(node, [wrap(node, "JSON.parse(", ")")], say(code.quote(node)))
        : [];
    },
  }),
  pitfallRule({
    code: "sort-capitals",
    title: { en: "Capitals and accents in a sort", nl: "Hoofdletters en accenten bij het sorteren" },
    messages: {
      en: "`$1()` puts all capitals before all small letters, and accents last. For the order of a dictionary, write `$1((a, b) => a.localeCompare(b))`.",
      nl: "`$1()` zet alle hoofdletters voor alle kleine letters, en accenten achteraan. Schrijf `$1((a, b) => a.localeCompare(b))` voor de volgorde van een woordenboek.",
    },
    find(say, node, scene) {
      const call = methodCall(node, "sort", "toSorted");
      return call?.given.length === 0 && holdsText(node, (text) => /\p{L}/u.test(text), scene)
        ? pitfall(call.property, [insert(node.end - 1, "(a, b) => a.localeCompare(b)")], say(call.name))
        : [];
    },
  }),
];
