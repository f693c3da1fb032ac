import { insert, replace, wrap } from "../../analysis/splice.ts";
import { isFunction, keyName } from "../../analysis/syntax.ts";
import { methodCall, writtenBy } from "../nodes.ts";
import { COST, type Finder } from "../suspect.ts";
import { isPlainValue } from "../../instrument/values.ts";
import { numbersAt, textsAt, pitfall } from "./pitfall.ts";

const mapWithBrackets: Finder = (node, { code, evidence }) => {
  const target = writtenBy(node) ?? node;
  if (
    target.type !== "MemberExpression" ||
    !target.computed ||
    !evidence.wasEver(target.object, "map") ||
    (target === node && !isPlainValue(node, code))
  )
    return [];
  const [map, key] = [code.source(target.object), code.source(target.property)];
  // It turns all brackets on this Map into calls at once, wherever they stand.
  const proxy = `new Proxy(${map}, { get: (map, key) => map.get(map.has(Number(key)) ? Number(key) : key), set: (map, key, value) => map.set(typeof (${key}) === "number" ? Number(key) : key, value) })`;
  return pitfall(
    "map-brackets",
    node,
    [replace(target.object, target.object.start === code.parentOf(node)!.start ? `;${proxy}` : proxy)],
    `${code.quote(map)} is a Map, and square brackets do not reach its entries. Read with ${code.quote(`${map}.get(${key})`)}, and write with \`set\`.`,
    `${code.quote(map)} is een Map, en met vierkante haken kom je niet bij de inhoud. Lees met ${code.quote(`${map}.get(${key})`)}, en schrijf met \`set\`.`,
  );
};

const lengthOrSize: Finder = (node, { code, evidence }) => {
  const name =
    node.type === "MemberExpression" && evidence.wasEver(node, "undefined") ? keyName(node) : undefined;
  if (node.type !== "MemberExpression" || (name !== "length" && name !== "size")) return [];
  const owner = code.source(node.object);
  const fixed = evidence.wasEver(node.object, "set", "map")
    ? `${owner}.size`
    : evidence.wasEver(node.object, "object")
      ? `Object.keys(${owner}).length`
      : evidence.wasEver(node.object, "number")
        ? `String(${owner}).length`
        : `${owner}.length`;
  return pitfall(
    "length-or-size",
    node,
    [replace(node, fixed)],
    `${code.quote(owner)} has no \`${name}\`, so ${code.quote(node)} is \`undefined\`. Write ${code.quote(fixed)}.`,
    `${code.quote(owner)} heeft geen \`${name}\`, dus is ${code.quote(node)} \`undefined\`. Schrijf ${code.quote(fixed)}.`,
  );
};

const dotForBrackets: Finder = (node, { code }) => {
  const name =
    (node.type === "MemberExpression" || (node.type === "Property" && !node.shorthand)) && !node.computed
      ? keyName(node)
      : undefined;
  if (!name || !code.bindingOf(name, node) || Reflect.get(code.parentOf(node)!, "callee") === node) return [];
  if (node.type === "MemberExpression" && node.object.type === "ThisExpression") return [];
  const fixed = node.type === "MemberExpression" ? `${code.source(node.object)}[${name}]` : `[${name}]`;
  return pitfall(
    "dot-for-brackets",
    node,
    [replace(node.type === "Property" ? node.key : node, fixed)],
    `This is the property that is literally called "${name}". To use the value of your variable \`${name}\` as the key, write ${code.quote(fixed)}.`,
    `Dit is de eigenschap die letterlijk "${name}" heet. Schrijf ${code.quote(fixed)} om de waarde van je variabele \`${name}\` als sleutel te gebruiken.`,
  );
};

const startsUndefined: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const call = methodCall(node, "push", "add");
  const isGrowing =
    node.type === "UpdateExpression" ||
    (node.type === "AssignmentExpression" && /^[-+*]=$/.test(node.operator));
  const isSpoilt =
    numbersAt(node, scene).some(Number.isNaN) ||
    textsAt(node, scene).some((text) => text.startsWith("undefined"));
  const operand =
    node.type === "BinaryExpression" && evidence.wasEver(node.left, "undefined") ? node.left : undefined;
  const target =
    call && evidence.wasEver(call.owner, "undefined")
      ? call.owner
      : isSpoilt && isGrowing
        ? writtenBy(node)
        : isSpoilt
          ? operand
          : undefined;
  if (!target) return [];
  const name = code.source(target);
  const starts = call ? ["[]", "new Set()"] : ["0", '""', "1"];
  const edits = starts.map((start) =>
    target === operand
      ? wrap(target, "(", ` ?? ${start})`)
      : wrap(node, `void 0, (${name} ??= ${start}), (`, ")"),
  );
  const declaration = code.nodes.find(
    (own) => own.type === "VariableDeclarator" && !own.init && code.source(own.id) === name,
  );
  return pitfall(
    "starts-undefined",
    declaration ?? node,
    edits,
    `The first time, ${code.quote(name)} has no value yet, so ${code.quote(node)} works on \`undefined\`. Give it a value to start from.`,
    `De eerste keer heeft ${code.quote(name)} nog geen waarde, dus werkt ${code.quote(node)} met \`undefined\`. Geef het eerst een beginwaarde.`,
    COST.pitfall + 0.5,
  );
};

const notIterable: Finder = (node, { code, evidence }) => {
  const call = methodCall(
    node,
    "forEach",
    "map",
    "filter",
    "reduce",
    "some",
    "every",
    "includes",
    "find",
    "sort",
    "join",
    "reverse",
  );
  const source = node.type === "ForOfStatement" ? node.right : call?.owner;
  // Where it is an array in other cases, the object is an input that the code must turn away.
  if (source && evidence.wasEver(source, "object") && !evidence.wasEver(source, "array"))
    return pitfall(
      "object-as-list",
      node,
      ["values", "keys", "entries"].map((view) => wrap(source, `Object.${view}(`, ")")),
      `${code.quote(source)} is a plain object, not an array. \`Object.keys\`, \`Object.values\` and \`Object.entries\` make an array of it.`,
      `${code.quote(source)} is een gewoon object, en geen array. \`Object.keys\`, \`Object.values\` en \`Object.entries\` maken er een array van.`,
    );
  const view = methodCall(node, "keys", "values", "entries");
  const [viewed] = view?.given ?? [];
  if (view && viewed && evidence.wasEver(viewed, "map", "set"))
    return pitfall(
      "object-view-of-map",
      node,
      [replace(node, `[...${code.source(viewed)}.${view.name}()]`)],
      `\`Object.${view.name}\` does not see what is in a Map or a Set. Write ${code.quote(`[...${code.source(viewed)}.${view.name}()]`)}.`,
      `\`Object.${view.name}\` ziet niet wat er in een Map of een Set zit. Schrijf ${code.quote(`[...${code.source(viewed)}.${view.name}()]`)}.`,
    );
  if (node.type === "ForOfStatement" && evidence.wasEver(node.right, "map"))
    return pitfall(
      "map-entries",
      node,
      [".keys()", ".values()"].map((text) => insert(node.right.end, text)),
      `A loop over the Map ${code.quote(node.right)} gives pairs of a key and a value. \`keys()\` and \`values()\` give just one of the two.`,
      `Een lus over de Map ${code.quote(node.right)} geeft paren van een sleutel en een waarde. \`keys()\` en \`values()\` geven alleen een van de twee.`,
    );
  return [];
};

const callbackOrder: Finder = (node, { code, evidence }) => {
  const call = methodCall(node, "forEach", "map", "filter", "reduce");
  const [callback] = call?.given ?? [];
  const [first, second] = isFunction(callback) ? callback.params : [];
  if (!call || !first || !second) return [];
  const [en, nl] =
    call.name === "reduce"
      ? ["the result so far, and then the item", "het tussenresultaat, en dan het element"]
      : evidence.wasEver(call.owner, "map")
        ? ["the value, and then the key", "de waarde, en dan de sleutel"]
        : ["the item, and then its position", "het element, en dan zijn positie"];
  return pitfall(
    "callback-order",
    first,
    [[replace(first, code.source(second)), replace(second, code.source(first))]],
    `\`${call.name}\` first gives your function ${en}.`,
    `\`${call.name}\` geeft je functie eerst ${nl}.`,
    COST.pitfall + 0.5,
  );
};

const setForArray: Finder = (node, { code, evidence }) =>
  code.parentOf(node)!.type === "ReturnStatement" && evidence.wasEver(node, "set")
    ? pitfall(
        "set-for-array",
        node,
        [wrap(node, "[...", "]")],
        `${code.quote(node)} is a Set, and that is not an array. ${code.quote(`[...${code.source(node)}]`)} makes an array of it.`,
        `${code.quote(node)} is een Set, en dat is geen array. ${code.quote(`[...${code.source(node)}]`)} maakt er een array van.`,
      )
    : [];

const typeofPitfalls: Finder = (node, { code }) => {
  if (
    node.type !== "BinaryExpression" ||
    !/^[=!]=/.test(node.operator) ||
    node.left.type !== "UnaryExpression" ||
    node.left.operator !== "typeof"
  )
    return [];
  const value = code.source(node.left.argument);
  const name = code.source(node.right).replace(/["']/g, "");
  const not = node.operator[0] === "!" ? "!" : "";
  const tests = [
    `Array.isArray(${value})`,
    `${value} === null`,
    `typeof ${value} === "object" && ${value} !== null`,
    `typeof ${value} === "object" && !Array.isArray(${value})`,
  ];
  return [
    ...pitfall(
      "typeof-object",
      node,
      /array|object|null/i.test(name) ? tests.map((test) => replace(node, `${not}(${test})`)) : [],
      '`typeof` gives `"object"` for objects, for arrays and for `null` alike. Use `Array.isArray` for an array, and `=== null` for null.',
      '`typeof` geeft `"object"` voor objecten, voor arrays én voor `null`. Gebruik `Array.isArray` voor een array, en `=== null` voor null.',
    ),
    ...pitfall(
      "typeof-name",
      node,
      [name.toLowerCase(), "number", "string", "boolean"]
        .map((own) => replace(node.right, JSON.stringify(own)))
        .filter(
          ({ text }) =>
            text !== code.source(node.right) &&
            !/^["'](number|string|boolean|object|undefined|function|bigint|symbol)["']/.test(
              code.source(node.right),
            ),
        ),
      `\`typeof\` gives a text in small letters, such as \`"number"\`, \`"string"\` or \`"undefined"\`. It never gives ${code.quote(node.right)}.`,
      `\`typeof\` geeft een tekst in kleine letters, zoals \`"number"\`, \`"string"\` of \`"undefined"\`. Het geeft nooit ${code.quote(node.right)}.`,
      COST.pitfall + 0.25,
    ),
  ];
};

export const OBJECT_PITFALLS: Finder[] = [
  mapWithBrackets,
  lengthOrSize,
  dotForBrackets,
  startsUndefined,
  notIterable,
  callbackOrder,
  setForArray,
  typeofPitfalls,
];
