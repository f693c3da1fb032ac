// Names that are misspelt, that come from another language, or that are out of reach.
import { type Splice, insert, replace } from "../../analysis/splice.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { nearestName } from "../../value/names.ts";
import { entriesOf, propertyName } from "../../value/value.ts";
import type { EditableFile } from "../editable-file.ts";
import { type TypeName, typeOf } from "../evidence.ts";
import { bracketed } from "../rewrites.ts";
import { COST, type Scene } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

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

type Name = Node & { type: "Identifier" };

/** Whether this name means nothing, neither in the student's code nor in JavaScript. */
function isUnknown(node: Node, code: EditableFile): node is Name {
  return (
    code.isReference(node) &&
    code.isUndeclared(node) &&
    !GLOBALS.includes(node.name) &&
    node.name !== "arguments" &&
    (!(node.name in globalThis) || node.name === "self")
  );
}

const renaming = ({ name }: Name, meant: string, code: EditableFile): Splice[] =>
  code.nodes
    .filter((own) => code.isReference(own) && own.name === name && code.isUndeclared(own))
    .map((own) => replace(own, meant));

/** Where the same function declares an unknown name, in a block that does not reach this use. */
const declarationsOf = (node: Name, code: EditableFile): (Node & { type: "VariableDeclaration" })[] =>
  code.nodes.filter(
    (own): own is Node & { type: "VariableDeclaration" } =>
      own.type === "VariableDeclaration" &&
      code.source(own.declarations[0]!.id) === node.name &&
      code.functionOf(own) === code.functionOf(node),
  );

function callOf(callee: Node, code: EditableFile): (Node & { type: "CallExpression" }) | undefined {
  const parent = code.parentOf(callee)!;
  return parent.type === "CallExpression" && parent.callee === callee ? parent : undefined;
}

/** What may come after the dot of a member. Undefined where nothing is known of its owner. */
function membersBeside(
  node: Node & { type: "MemberExpression" },
  { code, evidence }: Scene,
): string[] | undefined {
  const values = evidence.valuesOf(node.object).slice(0, 20);
  const owner = code.source(node.object);
  const layers = Object.hasOwn(STATICS, owner)
    ? [STATICS[owner]!]
    : values.map((value) => PROTOTYPES[typeOf(value)]).filter((own) => own !== undefined);
  if (values.length === 0 && layers.length === 0) return undefined;
  const keys = values.flatMap((value) =>
    typeOf(value) === "map" ? [] : (entriesOf(value) ?? []).map(([key]) => propertyName(key)!),
  );
  const methods = values.some((value) => typeOf(value) === "instance")
    ? code.nodes.flatMap((own) => (own.type === "MethodDefinition" ? (keyName(own) ?? []) : []))
    : [];
  return [...new Set([...keys, ...methods, ...layers.flatMap((layer) => Object.getOwnPropertyNames(layer))])];
}

export const NAME_PITFALLS = [
  pitfallRule({
    code: "foreign-name",
    title: {
      en: "A function or method that JavaScript lacks here",
      nl: "Een functie of methode die JavaScript hier niet heeft",
    },
    messages: {
      name: { en: "JavaScript has no `$1`. Write $2.", nl: "JavaScript kent geen `$1`. Schrijf $2." },
      method: { en: "$1 has no method `$2`. Write $3.", nl: "$1 heeft geen methode `$2`. Schrijf $3." },
    },
    find(say, node, scene) {
      const { code, evidence } = scene;
      const call = callOf(node, code);
      if (isUnknown(node, code)) {
        const { name } = node;
        const foreign = call
          ? known(FOREIGN_FUNCTIONS, name).map((form) => filled(form, undefined, call.arguments, scene))
          : Object.hasOwn(FOREIGN_WORDS, name)
            ? [FOREIGN_WORDS[name]!]
            : [];
        return foreign.flatMap((fixed) =>
          pitfall(node, [replace(call ?? node, fixed)], say.name(name, code.quote(fixed))),
        );
      }
      if (!call || node.type !== "MemberExpression" || node.computed) return [];
      const name = keyName(node)!;
      if (membersBeside(node, scene)?.includes(name) !== false) return [];
      const forms = [
        ...known(FOREIGN_METHODS, name),
        ...(name in Array.prototype ? [`[...$0].${name}($*)`] : []),
        // Any value can be made a text, but only for a number is that what was meant.
        ...(name in String.prototype && evidence.wasEver(node.object, "number")
          ? [`String($0).${name}($*)`]
          : []),
      ];
      return forms
        .map((form) => filled(form, node.object, call.arguments, scene))
        .flatMap((fixed) =>
          pitfall(
            node.property,
            [replace(call, fixed)],
            say.method(code.quote(node.object), name, code.quote(fixed)),
            COST.pitfall + 0.25,
          ),
        );
    },
  }),
  pitfallRule({
    code: "misspelt-name",
    title: { en: "A misspelt name", nl: "Een verkeerd gespelde naam" },
    messages: {
      name: {
        en: "There is no `$1`. Did you mean `$2`? Every letter counts, and so do capitals.",
        nl: "`$1` bestaat niet. Bedoelde je `$2`? Elke letter telt, en hoofdletters ook.",
      },
      member: {
        en: "$1 has no `$2`. Did you mean `$3`? Every letter counts, and so do capitals.",
        nl: "$1 heeft geen `$2`. Bedoelde je `$3`? Elke letter telt, en hoofdletters ook.",
      },
      written: {
        en: "This sets `$2` of $1. Did you mean `$3`? Every letter counts, and so do capitals.",
        nl: "Dit stelt `$2` van $1 in. Bedoelde je `$3`? Elke letter telt, en hoofdletters ook.",
      },
    },
    find(say, node, scene) {
      const { code } = scene;
      const nearest = (name: string, others: string[]): string | undefined =>
        nearestName(
          name,
          others.filter((own) => own !== name),
          0.4,
        );
      if (isUnknown(node, code)) {
        const { name } = node;
        const near = nearest(name, [...code.namesAt(node), ...GLOBALS]);
        return near && declarationsOf(node, code).length === 0
          ? pitfall(node, [renaming(node, near, code)], say.name(name, near), COST.pitfall + 0.25)
          : [];
      }
      if (node.type !== "MemberExpression" || node.computed) return [];
      const [name, members, parent] = [keyName(node)!, membersBeside(node, scene), code.parentOf(node)!];
      const isWritten = parent.type === "AssignmentExpression" && parent.left === node;
      if (!members || (members.includes(name) && !isWritten)) return [];
      const elsewhere = isWritten
        ? code.nodes.flatMap((own) => (own.type === "MemberExpression" ? (keyName(own) ?? []) : []))
        : [];
      const near = nearest(name, [...members, ...elsewhere]);
      if (!near) return [];
      return pitfall(
        node.property,
        [replace(node.property, near)],
        (isWritten ? say.written : say.member)(code.quote(node.object), name, near),
        isWritten ? COST.likely : COST.pitfall,
      );
    },
  }),
  pitfallRule({
    code: "out-of-scope",
    title: { en: "A variable used outside its block", nl: "Een variabele gebruikt buiten haar blok" },
    messages: {
      en: "`$1` is declared inside a block, on line $2, and does not exist after its `}`. Declare it before that block.",
      nl: "`$1` is in een blok gedeclareerd, op regel $2, en bestaat niet meer na de `}` ervan. Declareer het vóór dat blok.",
    },
    find(say, node, { code }) {
      if (!isUnknown(node, code)) return [];
      const inner = declarationsOf(node, code);
      const line = inner[0] && code.placeOf(inner[0])?.line;
      const edit = inner.map(({ start, kind }) => replace({ start, end: start + kind.length }, "var"));
      return line ? pitfall(node, [edit], say(node.name, line)) : [];
    },
  }),
  pitfallRule({
    code: "unused-parameter",
    title: {
      en: "An unknown name beside an unused parameter",
      nl: "Een onbekende naam naast een ongebruikte parameter",
    },
    messages: {
      en: "There is no `$1`, and the parameter `$2` is never used. Did you mean that one?",
      nl: "`$1` bestaat niet, en de parameter `$2` wordt nergens gebruikt. Bedoelde je die?",
    },
    find(say, node, { code }) {
      if (!isUnknown(node, code)) return [];
      const { name } = node;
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
      return unused.flatMap((parameter) =>
        pitfall(node, [renaming(node, parameter, code)], say(name, parameter), COST.pitfall + 0.3),
      );
    },
  }),
  pitfallRule({
    code: "missing-quotes",
    title: { en: "A text without quotes", nl: "Een tekst zonder aanhalingstekens" },
    messages: {
      en: 'Without quotes, `$1` is the name of a variable, and there is none. For the text, write `"$1"`.',
      nl: 'Zonder aanhalingstekens is `$1` de naam van een variabele, en die bestaat niet. Schrijf `"$1"` voor de tekst.',
    },
    find(say, node, { code }) {
      if (!isUnknown(node, code)) return [];
      const { name } = node;
      return pitfall(node, [replace(node, JSON.stringify(name))], say(name), COST.pitfall + 0.5).map(
        (suspect) => ({ ...suspect, mustMendAll: true }),
      );
    },
  }),
  pitfallRule({
    code: "undeclared",
    title: { en: "A variable that is never declared", nl: "Een variabele die nooit gedeclareerd wordt" },
    messages: {
      en: "`$1` has not been declared. The first time, write `let` in front of it.",
      nl: "`$1` is niet gedeclareerd. Schrijf er de eerste keer `let` voor.",
    },
    find(say, node, { code }) {
      if (!isUnknown(node, code)) return [];
      const [{ name }, parent] = [node, code.parentOf(node)!];
      return pitfall(
        node,
        parent.type === "AssignmentExpression" && parent.left === node ? [insert(0, `let ${name};`)] : [],
        say(name),
        COST.pitfall + 0.5,
      );
    },
  }),
];
