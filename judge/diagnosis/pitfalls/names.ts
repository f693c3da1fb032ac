// Names that are misspelt, that come from another language, or that are out of reach.
import { insert, replace } from "../../analysis/splice.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { nearestName } from "../../value/names.ts";
import { entriesOf, propertyName } from "../../value/value.ts";
import { type TypeName, typeOf } from "../evidence.ts";
import { bracketed } from "../rewrites.ts";
import { COST, type Finder, type Scene } from "../suspect.ts";
import { pitfall } from "./pitfall.ts";

const GLOBALS =
  "console prompt Math Number String Boolean Array Object JSON Map Set Date Error Promise parseInt parseFloat isNaN Infinity NaN undefined true false null this".split(
    " ",
  );
const STATICS: Record<string, object> = { Math, Number, Object, Array, JSON, String, Promise, console };
const PROTOTYPES: Partial<Record<TypeName, object>> = {
  string: String.prototype,
  array: Array.prototype,
  number: Number.prototype,
  map: Map.prototype,
  set: Set.prototype,
  date: Date.prototype,
};

/** `$0` is what a method is called on, and `$1` and `$2` are the arguments. */
const FOREIGN_FUNCTIONS: Record<string, string[]> = {
  len: ["$1.length", "$1.size"],
  print: ["console.log($*)"],
  input: ["prompt($*)"],
  str: ["String($1)"],
  int: ["Math.trunc(Number($1))"],
  float: ["Number($1)"],
  sum: ["$1.reduce((a, b) => a + b, 0)"],
  range: ["Array($1).keys()", "Array.from({ length: $2 - $1 }, (_, i) => $1 + i)"],
  sorted: ["$1.toSorted((a, b) => a - b)"],
  list: ["[...$1]"],
  max: ["Math.max($*)", "Math.max(...$1)"],
  min: ["Math.min($*)", "Math.min(...$1)"],
  abs: ["Math.abs($1)"],
  round: ["Math.round($1)"],
  floor: ["Math.floor($1)"],
  ceil: ["Math.ceil($1)"],
  sqrt: ["Math.sqrt($1)"],
  pow: ["Math.pow($*)"],
};
const FOREIGN_METHODS: Record<string, string[]> = {
  append: ["$0.push($*)"],
  add: ["$0.push($*)", "$0.set($*)"],
  push: ["$0.add($*)", "$0 += $1"],
  extend: ["$0.push(...$1)"],
  put: ["$0.set($*)"],
  insert: ["$0.splice($1, 0, $2)"],
  upper: ["$0.toUpperCase()"],
  lower: ["$0.toLowerCase()"],
  strip: ["$0.trim()"],
  index: ["$0.indexOf($1)"],
  find: ["$0.indexOf($1)"],
  count: ["[...$0].filter((item) => item === $1).length"],
  size: ["$0.length"],
  equals: ["($0 === $1)"],
  isEmpty: ["($0.length === 0)"],
  contains: ["$0.includes($1)", "$0.has($1)"],
  includes: ["$0.has($1)"],
  has: ["$0.includes($1)", "($1 in $0)"],
  containsKey: ["$0.has($1)"],
  get: ["$0[$1]"],
  set: ["($0[$1] = $2)"],
  remove: ["$0.delete($1)", "$0.splice($0.indexOf($1), 1)"],
  sum: ["$0.reduce((a, b) => a + b, 0)"],
  max: ["Math.max(...$0)"],
  min: ["Math.min(...$0)"],
  keys: ["Object.keys($0)"],
  values: ["Object.values($0)"],
  items: ["Object.entries($0)"],
  reverse: ['[...$0].reverse().join("")'],
  sort: ['[...$0].sort().join("")'],
  join: ["$1.join($0)"],
};
const FOREIGN_WORDS: Record<string, string> = {
  True: "true",
  False: "false",
  None: "null",
  self: "this",
  math: "Math",
};

const known = (table: Record<string, string[]>, name: string): string[] =>
  Object.hasOwn(table, name) ? table[name]! : [];

function filled(form: string, owner: Node | undefined, given: Node[], { code }: Scene): string {
  return form.replace(/\$([*\d])/g, (_, key: string) => {
    const part = key === "0" ? owner : given[Number(key) - 1];
    return key === "*"
      ? given.map((own) => code.source(own)).join(", ")
      : part
        ? bracketed(part, code)
        : "undefined";
  });
}

const unknownName: Finder = (node, scene) => {
  const { code } = scene;
  if (
    !code.isReference(node) ||
    !code.isUndeclared(node) ||
    GLOBALS.includes(node.name) ||
    node.name === "arguments" ||
    (node.name in globalThis && node.name !== "self")
  )
    return [];
  const { name } = node;
  const parent = code.parentOf(node)!;
  const call = parent.type === "CallExpression" && parent.callee === node ? parent : undefined;
  const foreign = call
    ? known(FOREIGN_FUNCTIONS, name).map((form) => filled(form, undefined, call.arguments, scene))
    : Object.hasOwn(FOREIGN_WORDS, name)
      ? [FOREIGN_WORDS[name]!]
      : [];
  const near = nearestName(name, [...code.namesAt(node).filter((own) => own !== name), ...GLOBALS], 0.4);
  const uses = code.nodes.filter(
    (own) => code.isReference(own) && own.name === name && code.isUndeclared(own),
  );
  const inner = code.nodes.filter(
    (own) =>
      own.type === "VariableDeclaration" &&
      code.source(own.declarations[0]!.id) === name &&
      code.functionOf(own) === code.functionOf(node),
  );
  const unused = (code.functionOf(node)?.params ?? []).flatMap((parameter) =>
    parameter.type === "Identifier" &&
    !code.nodes.some(
      (own) =>
        code.isReference(own) &&
        own.name === parameter.name &&
        code.bindingOf(own.name, own) === code.bindingOf(own.name, parameter),
    )
      ? parameter.name
      : [],
  );
  const line = inner[0] && code.placeOf(inner[0])?.line;
  return [
    ...foreign.flatMap((fixed) =>
      pitfall(
        "foreign-name",
        node,
        [replace(call ?? node, fixed)],
        `JavaScript has no \`${name}\`. Write ${code.quote(fixed)}.`,
        `JavaScript kent geen \`${name}\`. Schrijf ${code.quote(fixed)}.`,
      ),
    ),
    ...pitfall(
      "misspelt-name",
      node,
      near && inner.length === 0 ? [uses.map((own) => replace(own, near))] : [],
      `There is no \`${name}\`. Did you mean \`${near}\`? Every letter counts, and so do capitals.`,
      `\`${name}\` bestaat niet. Bedoelde je \`${near}\`? Elke letter telt, en hoofdletters ook.`,
      COST.pitfall + 0.25,
    ),
    ...pitfall(
      "out-of-scope",
      node,
      inner.length > 0
        ? [
            inner.map((own) =>
              replace({ start: own.start, end: own.start + String(Reflect.get(own, "kind")).length }, "var"),
            ),
          ]
        : [],
      `\`${name}\` is declared inside a block, on line ${line}, and does not exist after its \`}\`. Declare it before that block.`,
      `\`${name}\` is in een blok gedeclareerd, op regel ${line}, en bestaat niet meer na de \`}\` ervan. Declareer het vóór dat blok.`,
    ),
    ...unused.flatMap((parameter) =>
      pitfall(
        "unused-parameter",
        node,
        [uses.map((own) => replace(own, parameter))],
        `There is no \`${name}\`, and the parameter \`${parameter}\` is never used. Did you mean that one?`,
        `\`${name}\` bestaat niet, en de parameter \`${parameter}\` wordt nergens gebruikt. Bedoelde je die?`,
        COST.pitfall + 0.3,
      ),
    ),
    ...pitfall(
      "missing-quotes",
      node,
      [replace(node, JSON.stringify(name))],
      `Without quotes, \`${name}\` is the name of a variable, and there is none. For the text, write \`"${name}"\`.`,
      `Zonder aanhalingstekens is \`${name}\` de naam van een variabele, en die bestaat niet. Schrijf \`"${name}"\` voor de tekst.`,
      COST.pitfall + 0.5,
    ).map((suspect) => ({ ...suspect, mustMendAll: true })),
    ...pitfall(
      "undeclared",
      node,
      parent.type === "AssignmentExpression" && parent.left === node ? [insert(0, `let ${name};`)] : [],
      `\`${name}\` has not been declared. The first time, write \`let\` in front of it.`,
      `\`${name}\` is niet gedeclareerd. Schrijf er de eerste keer \`let\` voor.`,
      COST.pitfall + 0.5,
    ),
  ];
};

const unknownMember: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const name = node.type === "MemberExpression" && !node.computed ? keyName(node) : undefined;
  if (node.type !== "MemberExpression" || !name) return [];
  const values = evidence.valuesOf(node.object).slice(0, 20);
  const owner = code.source(node.object);
  const layers = Object.hasOwn(STATICS, owner)
    ? [STATICS[owner]!]
    : values.map((value) => PROTOTYPES[typeOf(value)]).filter((own) => own !== undefined);
  const keys = values.flatMap((value) =>
    typeOf(value) === "map" ? [] : (entriesOf(value) ?? []).map(([key]) => propertyName(key)!),
  );
  const methods = values.some((value) => typeOf(value) === "instance")
    ? code.nodes.flatMap((own) => (own.type === "MethodDefinition" ? (keyName(own) ?? []) : []))
    : [];
  const members = [
    ...new Set([...keys, ...methods, ...layers.flatMap((layer) => Object.getOwnPropertyNames(layer))]),
  ];
  const parent = code.parentOf(node)!;
  const isWritten = Reflect.get(parent, "left") === node && parent.type === "AssignmentExpression";
  if ((members.includes(name) && !isWritten) || (values.length === 0 && layers.length === 0)) return [];
  const call = parent.type === "CallExpression" && parent.callee === node ? parent : undefined;
  const others = isWritten
    ? [
        ...members,
        ...code.nodes.flatMap((own) => (own.type === "MemberExpression" ? (keyName(own) ?? []) : [])),
      ]
    : members;
  const near = nearestName(
    name,
    others.filter((own) => own !== name),
    0.4,
  );
  const forms = call
    ? [
        ...known(FOREIGN_METHODS, name),
        ...(name in Array.prototype ? [`[...$0].${name}($*)`] : []),
        // Any value can be made a text, but only for a number is that what was meant.
        ...(name in String.prototype && evidence.wasEver(node.object, "number")
          ? [`String($0).${name}($*)`]
          : []),
      ]
    : [];
  return [
    ...pitfall(
      "misspelt-name",
      node.property,
      near ? [replace(node.property, near)] : [],
      `${code.quote(owner)} has no \`${name}\`. Did you mean \`${near}\`? Every letter counts, and so do capitals.`,
      `${code.quote(owner)} heeft geen \`${name}\`. Bedoelde je \`${near}\`? Elke letter telt, en hoofdletters ook.`,
      isWritten ? COST.likely : COST.pitfall,
    ),
    ...forms
      .map((form) => filled(form, node.object, call!.arguments, scene))
      .flatMap((fixed) =>
        pitfall(
          "foreign-name",
          node.property,
          [replace(call!, fixed)],
          `${code.quote(owner)} has no method \`${name}\`. Write ${code.quote(fixed)}.`,
          `${code.quote(owner)} heeft geen methode \`${name}\`. Schrijf ${code.quote(fixed)}.`,
          COST.pitfall + 0.25,
        ),
      ),
  ];
};

export const NAME_PITFALLS: Finder[] = [unknownName, unknownMember];
