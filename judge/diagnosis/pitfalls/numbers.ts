import { type Splice, operatorSpan, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { methodCall } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { COST } from "../suspect.ts";
import { numbersAt, pitfall, pitfallRule, valueAt } from "./pitfall.ts";

type Operation = Node & { type: "BinaryExpression" | "AssignmentExpression" };

const isOperation = (node: Node, operator: string): node is Operation =>
  (node.type === "BinaryExpression" && node.operator === operator) ||
  (node.type === "AssignmentExpression" && node.operator === `${operator}=`);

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

const isEquality = (node: Node): node is Node & { type: "BinaryExpression" } =>
  node.type === "BinaryExpression" && /^[=!]=/.test(node.operator);

export const NUMBER_PITFALLS = [
  pitfallRule({
    code: "caret-power",
    title: { en: "A caret used as a power", nl: "Een dakje gebruikt als macht" },
    messages: {
      en: "In JavaScript, `^` is not a power: it works on the bits of a number. Write `**`, as in `x ** 2`.",
      nl: "In JavaScript is `^` geen macht: het werkt op de bits van een getal. Schrijf `**`, zoals in `x ** 2`.",
    },
    find(say, node, { code }) {
      return node.type === "BinaryExpression" && node.operator === "^"
        ? pitfall(node, [replace(operatorSpan(node, code.text), "**")], say())
        : [];
    },
  }),
  pitfallRule({
    code: "whole-division",
    title: { en: "A division that keeps its fraction", nl: "Een deling die de breuk behoudt" },
    messages: {
      en: "In JavaScript, `/` keeps the fraction, so $1 gives $2. For a whole number, put `Math.floor` around the division.",
      nl: "In JavaScript behoudt `/` de breuk, dus geeft $1 $2. Zet `Math.floor` rond de deling om een geheel getal te krijgen.",
    },
    find(say, node, scene) {
      const { code } = scene;
      const odd = isOperation(node, "/")
        ? numbersAt(node, scene).find((own) => Number.isFinite(own) && !Number.isInteger(own))
        : undefined;
      if (odd === undefined || methodCall(code.parentOf(node), "floor", "ceil", "round", "trunc")) return [];
      return pitfall(
        node,
        [around(node as Operation, "Math.floor(", ")", (part) => code.source(part))],
        say(code.quote(node), Number(odd.toFixed(3))),
        COST.pitfall + 0.75,
      );
    },
  }),
  pitfallRule({
    code: "negative-remainder",
    title: { en: "The remainder of a negative number", nl: "De rest van een negatief getal" },
    messages: {
      en: "In JavaScript, `%` keeps the sign of a negative number, so $1 gives $2. Add $3, and take the remainder once more.",
      nl: "In JavaScript behoudt `%` het teken van een negatief getal, dus geeft $1 $2. Tel er $3 bij op, en neem nog eens de rest.",
    },
    find(say, node, scene) {
      const { code } = scene;
      const negative = isOperation(node, "%") ? numbersAt(node, scene).find((own) => own < 0) : undefined;
      if (negative === undefined || !isOperation(node, "%")) return [];
      const size = bracketed(node.right, code);
      return pitfall(
        node,
        [around(node, "((", ` + ${size}) % ${size})`, (part) => code.source(part))],
        say(code.quote(node), negative, code.quote(size)),
      );
    },
  }),
  pitfallRule({
    code: "equals-nan",
    title: { en: "Comparing with NaN", nl: "Vergelijken met NaN" },
    messages: {
      en: "`NaN` equals nothing, not even `NaN`. Write $1.",
      nl: "`NaN` is aan niets gelijk, zelfs niet aan `NaN`. Schrijf $1.",
    },
    find(say, node, { code }) {
      if (!isEquality(node) || code.source(node.right) !== "NaN") return [];
      const fixed = `${node.operator[0] === "!" ? "!" : ""}Number.isNaN(${bracketed(node.left, code)})`;
      return pitfall(node, [replace(node, fixed)], say(code.quote(fixed)));
    },
  }),
  pitfallRule({
    code: "float-equality",
    title: { en: "Numbers with a fraction compared exactly", nl: "Kommagetallen exact vergeleken" },
    messages: {
      en: "Numbers with a fraction are not exact: here one of them is $1. Test whether the difference is very small, and not whether they are equal.",
      nl: "Kommagetallen zijn niet exact: hier is een ervan $1. Test of het verschil heel klein is, en niet of ze gelijk zijn.",
    },
    find(say, node, scene) {
      const { code } = scene;
      if (!isEquality(node)) return [];
      const inexact = [node.left, node.right]
        .flatMap((own) => numbersAt(own, scene))
        .find((own) => String(own).length > 14);
      if (inexact === undefined) return [];
      const isNear = `(Math.abs(${bracketed(node.left, code)} - ${bracketed(node.right, code)}) < 1e-9)`;
      return pitfall(node, [replace(node, node.operator[0] === "!" ? `!${isNear}` : isNear)], say(inexact));
    },
  }),
  pitfallRule({
    code: "loose-equality",
    title: { en: "A comparison that converts its sides", nl: "Een vergelijking die haar kanten omzet" },
    messages: {
      en: '`$1` first converts its two sides, so that `0`, `""` and `false` count as equal. Use `$1=`.',
      nl: '`$1` zet beide kanten eerst om, zodat `0`, `""` en `false` als gelijk tellen. Gebruik `$1=`.',
    },
    find(say, node, { code, evidence }) {
      return isEquality(node) && node.operator.length === 2 && !evidence.wasEver(node.right, "null")
        ? pitfall(node, [replace(operatorSpan(node, code.text), `${node.operator}=`)], say(node.operator))
        : [];
    },
  }),
  pitfallRule({
    code: "tofixed-text",
    title: { en: "The text from toFixed taken for a number", nl: "De tekst van toFixed gezien als getal" },
    messages: {
      en: "`toFixed` gives text, here $1, not a number. Put `Number(…)` around it.",
      nl: "`toFixed` geeft tekst, hier $1, en geen getal. Zet er `Number(…)` rond.",
    },
    find(say, node, scene) {
      const call = methodCall(node, "toFixed");
      return call ? pitfall(call.property, [wrap(node, "Number(", ")")], say(valueAt(node, scene))) : [];
    },
  }),
  pitfallRule({
    code: "parseint-fraction",
    title: { en: "A fraction dropped by parseInt", nl: "Een breuk die parseInt laat vallen" },
    messages: {
      en: "`parseInt` stops at the decimal point, so it drops the fraction. `Number(…)` keeps it.",
      nl: "`parseInt` stopt bij de decimale punt, en laat de breuk dus vallen. `Number(…)` behoudt ze.",
    },
    find(say, node, { code, evidence }) {
      if (
        node.type !== "CallExpression" ||
        !node.arguments[0] ||
        !/(^|\.)parseInt$/.test(code.source(node.callee))
      )
        return [];
      return evidence
        .valuesOf(node.arguments[0])
        .some((own) => "value" in own && String(own.value).includes("."))
        ? pitfall(node, [replace(node.callee, "parseFloat")], say())
        : [];
    },
  }),
  pitfallRule({
    code: "month-from-zero",
    title: { en: "The numbering of months", nl: "De nummering van maanden" },
    messages: {
      en: "A `Date` counts its months from 0: January is 0, and December is 11.",
      nl: "Een `Date` telt de maanden vanaf 0: januari is 0, en december is 11.",
    },
    find(say, node, { code }) {
      const call = methodCall(node);
      const month =
        node.type === "NewExpression" && code.source(node.callee) === "Date"
          ? node.arguments[1]
          : call?.name.match(/^(set(UTC)?Month|UTC)$/)
            ? call.given.at(call.name === "UTC" ? 1 : 0)
            : undefined;
      const isMonth = /^get(UTC)?Month$/.test(call?.name ?? "");
      return month || isMonth
        ? pitfall(
            node,
            [month ? wrap(month, "(", ") - 1") : wrap(node, "(", " + 1)")],
            say(),
            COST.pitfall + 0.5,
          )
        : [];
    },
  }),
  pitfallRule({
    code: "date-part",
    title: { en: "The wrong part of a date", nl: "Het verkeerde deel van een datum" },
    messages: {
      en: "`getDay` is the day of the week, from 0 for Sunday. `getDate` is the day of the month, and `getFullYear` the year.",
      nl: "`getDay` is de dag van de week, vanaf 0 voor zondag. `getDate` is de dag van de maand, en `getFullYear` het jaar.",
    },
    find(say, node) {
      const call = methodCall(node, "getDay", "getDate", "getUTCDay", "getYear");
      if (!call) return [];
      const sibling = {
        getDay: "getDate",
        getDate: "getDay",
        getUTCDay: "getUTCDate",
        getYear: "getFullYear",
      }[call.name]!;
      return pitfall(call.property, [replace(call.property, sibling)], say());
    },
  }),
  pitfallRule({
    code: "radians",
    title: { en: "An angle in the wrong unit", nl: "Een hoek in de verkeerde eenheid" },
    messages: {
      en: "`Math.$1` takes an angle in radians, and not in degrees. Multiply degrees by `Math.PI / 180`.",
      nl: "`Math.$1` verwacht een hoek in radialen, en niet in graden. Vermenigvuldig graden met `Math.PI / 180`.",
    },
    find(say, node) {
      const call = methodCall(node, "sin", "cos", "tan");
      return call?.given[0]
        ? pitfall(call.property, [wrap(call.given[0], "(", ") * Math.PI / 180")], say(call.name))
        : [];
    },
  }),
  pitfallRule({
    code: "round-decimals",
    title: { en: "Decimals asked of Math.round", nl: "Decimalen gevraagd aan Math.round" },
    messages: {
      en: "`Math.round` ignores a second argument, and always gives a whole number. For two decimals, write `Math.round(x * 100) / 100`.",
      nl: "`Math.round` negeert een tweede argument, en geeft altijd een geheel getal. Schrijf `Math.round(x * 100) / 100` voor twee decimalen.",
    },
    find(say, node, { code }) {
      const call = methodCall(node, "round");
      const [value, decimals] = call?.given ?? [];
      return call && value && decimals
        ? pitfall(
            call.property,
            [replace(node, `Number(${bracketed(value, code)}.toFixed(${code.source(decimals)}))`)],
            say(),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "min-value",
    title: {
      en: "Number.MIN_VALUE taken for the lowest number",
      nl: "Number.MIN_VALUE gezien als het laagste getal",
    },
    messages: {
      en: "`Number.MIN_VALUE` is the smallest number above 0, so it is larger than every negative one. Use `-Infinity`.",
      nl: "`Number.MIN_VALUE` is het kleinste getal boven 0, dus groter dan elk negatief getal. Gebruik `-Infinity`.",
    },
    find(say, node, { code }) {
      return code.source(node) === "Number.MIN_VALUE"
        ? pitfall(node, [replace(node, "-Infinity")], say())
        : [];
    },
  }),
];
