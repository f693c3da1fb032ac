import { type Splice, insert, operatorSpan, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { quote } from "../../value/show.ts";
import { methodCall, originOf } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { COST, type Finder } from "../suspect.ts";
import { numbersAt, textsAt, pitfall, valueAt } from "./pitfall.ts";

type Operation = Node & { type: "BinaryExpression" | "AssignmentExpression" };

const isOperation = (node: Node, operator: string): node is Operation =>
  (node.type === "BinaryExpression" && node.operator === operator) ||
  (node.type === "AssignmentExpression" && node.operator === `${operator}=`);
const isNumeric = (text: string): boolean => text.trim() !== "" && !Number.isNaN(Number(text));

/** Puts something around the result, also of `x /= 2`. */
function around(node: Operation, before: string, after: string, source: (part: Node) => string): Splice[] {
  if (node.type === "BinaryExpression") return wrap(node, before, after);
  return [
    replace(
      node,
      `${source(node.left)} = ${before}${source(node.left)} ${node.operator[0]} (${source(node.right)})${after}`,
    ),
  ];
}

const caret: Finder = (node, { code }) =>
  node.type === "BinaryExpression" && node.operator === "^"
    ? pitfall(
        "caret-power",
        node,
        [replace(operatorSpan(node, code.text), "**")],
        "In JavaScript, `^` is not a power: it works on the bits of a number. Write `**`, as in `x ** 2`.",
        "In JavaScript is `^` geen macht: het werkt op de bits van een getal. Schrijf `**`, zoals in `x ** 2`.",
      )
    : [];

const fraction: Finder = (node, scene) => {
  const { code } = scene;
  const odd = isOperation(node, "/")
    ? numbersAt(node, scene).find((own) => Number.isFinite(own) && !Number.isInteger(own))
    : undefined;
  if (odd === undefined || methodCall(code.parentOf(node), "floor", "ceil", "round", "trunc")) return [];
  return pitfall(
    "whole-division",
    node,
    [around(node as Operation, "Math.floor(", ")", (part) => code.source(part))],
    `In JavaScript, \`/\` keeps the fraction, so ${code.quote(node)} gives ${Number(odd.toFixed(3))}. For a whole number, put \`Math.floor\` around the division.`,
    `In JavaScript behoudt \`/\` de breuk, dus geeft ${code.quote(node)} ${Number(odd.toFixed(3))}. Zet \`Math.floor\` rond de deling om een geheel getal te krijgen.`,
    COST.pitfall + 0.75,
  );
};

const negativeRemainder: Finder = (node, scene) => {
  const { code } = scene;
  const negative = isOperation(node, "%") ? numbersAt(node, scene).find((own) => own < 0) : undefined;
  if (negative === undefined || !isOperation(node, "%")) return [];
  const size = bracketed(node.right, code);
  return pitfall(
    "negative-remainder",
    node,
    [around(node, "((", ` + ${size}) % ${size})`, (part) => code.source(part))],
    `In JavaScript, \`%\` keeps the sign of a negative number, so ${code.quote(node)} gives ${negative}. Add ${code.quote(size)}, and take the remainder once more.`,
    `In JavaScript behoudt \`%\` het teken van een negatief getal, dus geeft ${code.quote(node)} ${negative}. Tel er ${code.quote(size)} bij op, en neem nog eens de rest.`,
  );
};

const equality: Finder = (node, scene) => {
  const { code, evidence } = scene;
  if (node.type !== "BinaryExpression" || !/^[=!]=/.test(node.operator)) return [];
  const left = bracketed(node.left, code);
  const right = bracketed(node.right, code);
  const not = node.operator[0] === "!" ? "!" : "";
  if (right === "NaN")
    return pitfall(
      "equals-nan",
      node,
      [replace(node, `${not}Number.isNaN(${left})`)],
      `\`NaN\` equals nothing, not even \`NaN\`. Write ${code.quote(`Number.isNaN(${left})`)}.`,
      `\`NaN\` is aan niets gelijk, zelfs niet aan \`NaN\`. Schrijf ${code.quote(`Number.isNaN(${left})`)}.`,
    );
  const inexact = [node.left, node.right]
    .flatMap((own) => numbersAt(own, scene))
    .find((own) => String(own).length > 14);
  return [
    ...pitfall(
      "float-equality",
      node,
      inexact === undefined ? [] : [replace(node, `${not}(Math.abs(${left} - ${right}) < 1e-9)`)],
      `Numbers with a fraction are not exact: here one of them is ${inexact}. Test whether the difference is very small, and not whether they are equal.`,
      `Kommagetallen zijn niet exact: hier is een ervan ${inexact}. Test of het verschil heel klein is, en niet of ze gelijk zijn.`,
    ),
    ...pitfall(
      "loose-equality",
      node,
      node.operator.length === 2 && !evidence.wasEver(node.right, "null")
        ? [replace(operatorSpan(node, code.text), `${node.operator}=`)]
        : [],
      `\`${node.operator}\` first converts its two sides, so that \`0\`, \`""\` and \`false\` count as equal. Use \`${node.operator}=\`.`,
      `\`${node.operator}\` zet beide kanten eerst om, zodat \`0\`, \`""\` en \`false\` als gelijk tellen. Gebruik \`${node.operator}=\`.`,
    ),
  ];
};

/** The place to show is where the text came in, if that is one line. */
const textForNumber: Finder = (node, scene) => {
  const { code, evidence } = scene;
  if (node.type !== "BinaryExpression" && node.type !== "AssignmentExpression") return [];
  const isSum = /^\+=?$/.test(node.operator);
  if (!isSum && !/^([<>]=?|[=!]==)$/.test(node.operator)) return [];
  const sides = node.type === "BinaryExpression" ? [node.left, node.right] : [node.right];
  const texts = sides.filter((own) => own.type !== "Literal" && textsAt(own, scene).some(isNumeric));
  const [first] = texts;
  if (!first || methodCall(originOf(first, code), "toFixed")) return [];
  const isEquality = /^[=!]/.test(node.operator);
  if (isEquality && !sides.some((own) => evidence.wasEver(own, "number"))) return [];
  const value = `\`${quote(textsAt(first, scene).find(isNumeric)!)}\``;
  const effect = isSum
    ? ["`+` joins it on instead of adding", "plakt `+` het vast in plaats van op te tellen"]
    : isEquality
      ? ["it never equals a number", "is het nooit gelijk aan een getal"]
      : [
          'it is compared letter by letter, and "9" comes after "10"',
          'wordt het teken voor teken vergeleken, en komt "9" na "10"',
        ];
  const converted = (parts: Node[]): Splice[] => parts.flatMap((own) => wrap(own, "Number(", ")"));
  return pitfall(
    "text-for-number",
    node,
    [converted(texts), converted([...new Set(texts.map((own) => originOf(own, code)))])],
    `${code.quote(first)} is the text ${value}, not a number, so ${effect[0]}. Convert it with \`Number(…)\` first.`,
    `${code.quote(first)} is de tekst ${value}, en geen getal, dus ${effect[1]}. Zet het eerst om met \`Number(…)\`.`,
  );
};

const unconverted: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const call = methodCall(node, "toFixed", "keys", "split", "match");
  if (call?.name === "toFixed")
    return pitfall(
      "tofixed-text",
      call.property,
      [wrap(node, "Number(", ")")],
      `\`toFixed\` gives text, here ${valueAt(node, scene)}, not a number. Put \`Number(…)\` around it.`,
      `\`toFixed\` geeft tekst, hier ${valueAt(node, scene)}, en geen getal. Zet er \`Number(…)\` rond.`,
    );
  const holdsNumbers = evidence
    .valuesOf(node)
    .some(
      (own) =>
        own.kind === "list" && own.items.some((item) => item.kind === "string" && isNumeric(item.value)),
    );
  if (call && holdsNumbers)
    return pitfall(
      "text-for-number",
      call.property,
      [insert(node.end, "?.map(Number)")],
      `\`${call.name}\` always gives texts, here ${valueAt(node, scene)}. Add \`.map(Number)\` to get numbers.`,
      `\`${call.name}\` geeft altijd teksten, hier ${valueAt(node, scene)}. Voeg \`.map(Number)\` toe om getallen te krijgen.`,
      COST.pitfall + 0.5,
    );
  if (node.type !== "CallExpression") return [];
  const name = code.source(node.callee);
  if (
    /(^|\.)parseInt$/.test(name) &&
    node.arguments[0] &&
    evidence.valuesOf(node.arguments[0]).some((own) => "value" in own && String(own.value).includes("."))
  )
    return pitfall(
      "parseint-fraction",
      node,
      [replace(node.callee, "parseFloat")],
      `\`parseInt\` stops at the decimal point, so it drops the fraction. \`Number(…)\` keeps it.`,
      `\`parseInt\` stopt bij de decimale punt, en laat de breuk dus vallen. \`Number(…)\` behoudt ze.`,
    );
  return /^(prompt|\w+\.question)$/.test(name) && textsAt(node, scene).some(isNumeric)
    ? pitfall(
        "text-for-number",
        node,
        [wrap(node, "Number(", ")")],
        `\`${name}\` gives text, here ${valueAt(node, scene)}, not a number. Put \`Number(…)\` around it.`,
        `\`${name}\` geeft tekst, hier ${valueAt(node, scene)}, en geen getal. Zet er \`Number(…)\` rond.`,
        COST.pitfall + 0.5,
      )
    : [];
};

const library: Finder = (node, { code }) => {
  const call = methodCall(node);
  const month =
    node.type === "NewExpression" && code.source(node.callee) === "Date"
      ? node.arguments[1]
      : call?.name.match(/^(set(UTC)?Month|UTC)$/)
        ? call.given.at(call.name === "UTC" ? 1 : 0)
        : undefined;
  const isMonth = /^get(UTC)?Month$/.test(call?.name ?? "");
  if (month || isMonth)
    return pitfall(
      "month-from-zero",
      node,
      [month ? wrap(month, "(", ") - 1") : wrap(node, "(", " + 1)")],
      "A `Date` counts its months from 0: January is 0, and December is 11.",
      "Een `Date` telt de maanden vanaf 0: januari is 0, en december is 11.",
      COST.pitfall + 0.5,
    );
  if (!call) return [];
  const [first, second] = call.given;
  const sibling = { getDay: "getDate", getDate: "getDay", getUTCDay: "getUTCDate", getYear: "getFullYear" }[
    call.name
  ];
  return [
    ...pitfall(
      "date-part",
      call.property,
      typeof sibling === "string" ? [replace(call.property, sibling)] : [],
      "`getDay` is the day of the week, from 0 for Sunday. `getDate` is the day of the month, and `getFullYear` the year.",
      "`getDay` is de dag van de week, vanaf 0 voor zondag. `getDate` is de dag van de maand, en `getFullYear` het jaar.",
    ),
    ...pitfall(
      "radians",
      call.property,
      /^(sin|cos|tan)$/.test(call.name) && first ? [wrap(first, "(", ") * Math.PI / 180")] : [],
      `\`Math.${call.name}\` takes an angle in radians, and not in degrees. Multiply degrees by \`Math.PI / 180\`.`,
      `\`Math.${call.name}\` verwacht een hoek in radialen, en niet in graden. Vermenigvuldig graden met \`Math.PI / 180\`.`,
    ),
    ...pitfall(
      "round-decimals",
      call.property,
      call.name === "round" && first && second
        ? [replace(node, `Number(${bracketed(first, code)}.toFixed(${code.source(second)}))`)]
        : [],
      "`Math.round` ignores a second argument, and always gives a whole number. For two decimals, write `Math.round(x * 100) / 100`.",
      "`Math.round` negeert een tweede argument, en geeft altijd een geheel getal. Schrijf `Math.round(x * 100) / 100` voor twee decimalen.",
    ),
  ];
};

const smallestNumber: Finder = (node, { code }) =>
  code.source(node) === "Number.MIN_VALUE"
    ? pitfall(
        "min-value",
        node,
        [replace(node, "-Infinity")],
        "`Number.MIN_VALUE` is the smallest number above 0, so it is larger than every negative one. Use `-Infinity`.",
        "`Number.MIN_VALUE` is het kleinste getal boven 0, dus groter dan elk negatief getal. Gebruik `-Infinity`.",
      )
    : [];

export const NUMBER_PITFALLS: Finder[] = [
  caret,
  fraction,
  negativeRemainder,
  equality,
  textForNumber,
  unconverted,
  library,
  smallestNumber,
];
