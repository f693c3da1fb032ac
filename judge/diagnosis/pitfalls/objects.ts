import { insert, replace, wrap } from "../../analysis/splice.ts";
import { type Node, isFunction, keyName } from "../../analysis/syntax.ts";
import { methodCall, writtenBy } from "../nodes.ts";
import { COST } from "../suspect.ts";
import { isPlainValue } from "../trace.ts";
import { numbersAt, pitfall, pitfallRule, textsAt } from "./pitfall.ts";

/** The parts of `typeof value === "name"`. */
function typeTest(node: Node): { value: Node; name: Node; isNegated: boolean } | undefined {
  return node.type === "BinaryExpression" &&
    /^[=!]=/.test(node.operator) &&
    node.left.type === "UnaryExpression" &&
    node.left.operator === "typeof"
    ? { value: node.left.argument, name: node.right, isNegated: node.operator[0] === "!" }
    : undefined;
}

export const OBJECT_PITFALLS = [
  pitfallRule({
    code: "map-brackets",
    title: { en: "Square brackets on a Map", nl: "Vierkante haken bij een Map" },
    messages: {
      en: "$1 is a Map, and square brackets do not reach its entries. Read with $2, and write with `set`.",
      nl: "$1 is een Map, en met vierkante haken kom je niet bij de inhoud. Lees met $2, en schrijf met `set`.",
    },
    find(say, node, { code, evidence }) {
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
        node,
        [replace(target.object, target.object.start === code.parentOf(node)!.start ? `;${proxy}` : proxy)],
        say(code.quote(map), code.quote(`${map}.get(${key})`)),
      );
    },
  }),
  pitfallRule({
    code: "length-or-size",
    title: { en: "The length of a value that has none", nl: "De lengte van een waarde die er geen heeft" },
    messages: {
      en: "$1 has no `$2`, so $3 is `undefined`. Write $4.",
      nl: "$1 heeft geen `$2`, dus is $3 `undefined`. Schrijf $4.",
    },
    find(say, node, { code, evidence }) {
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
        node,
        [replace(node, fixed)],
        say(code.quote(owner), name, code.quote(node), code.quote(fixed)),
      );
    },
  }),
  pitfallRule({
    code: "dot-for-brackets",
    title: { en: "A variable's name used as a key", nl: "De naam van een variabele gebruikt als sleutel" },
    messages: {
      en: 'This is the property that is literally called "$1". To use the value of your variable `$1` as the key, write $2.',
      nl: 'Dit is de eigenschap die letterlijk "$1" heet. Schrijf $2 om de waarde van je variabele `$1` als sleutel te gebruiken.',
    },
    find(say, node, { code }) {
      const name =
        (node.type === "MemberExpression" || (node.type === "Property" && !node.shorthand)) && !node.computed
          ? keyName(node)
          : undefined;
      if (!name || !code.bindingOf(name, node) || Reflect.get(code.parentOf(node)!, "callee") === node)
        return [];
      if (node.type === "MemberExpression" && node.object.type === "ThisExpression") return [];
      const fixed = node.type === "MemberExpression" ? `${code.source(node.object)}[${name}]` : `[${name}]`;
      return pitfall(
        node,
        [replace(node.type === "Property" ? node.key : node, fixed)],
        say(name, code.quote(fixed)),
      );
    },
  }),
  pitfallRule({
    code: "starts-undefined",
    title: { en: "A value that starts as undefined", nl: "Een waarde die als undefined begint" },
    messages: {
      en: "The first time, $1 has no value yet, so $2 works on `undefined`. Give it a value to start from.",
      nl: "De eerste keer heeft $1 nog geen waarde, dus werkt $2 met `undefined`. Geef het eerst een beginwaarde.",
    },
    find(say, node, scene) {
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
      return pitfall(declaration ?? node, edits, say(code.quote(name), code.quote(node)), COST.pitfall + 0.5);
    },
  }),
  pitfallRule({
    code: "object-as-list",
    title: { en: "An object used as an array", nl: "Een object gebruikt als array" },
    messages: {
      en: "$1 is a plain object, not an array. `Object.keys`, `Object.values` and `Object.entries` make an array of it.",
      nl: "$1 is een gewoon object, en geen array. `Object.keys`, `Object.values` en `Object.entries` maken er een array van.",
    },
    find(say, node, { code, evidence }) {
      const call = methodCall(
        node,
        ..."forEach map filter reduce some every includes find sort join reverse".split(" "),
      );
      const source = node.type === "ForOfStatement" ? node.right : call?.owner;
      // Where it is an array in other cases, the object is an input that the code must turn away.
      return source && evidence.wasEver(source, "object") && !evidence.wasEver(source, "array")
        ? pitfall(
            node,
            ["values", "keys", "entries"].map((view) => wrap(source, `Object.${view}(`, ")")),
            say(code.quote(source)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "object-view-of-map",
    title: {
      en: "A Map or a Set used as a plain object",
      nl: "Een Map of een Set gebruikt als gewoon object",
    },
    messages: {
      en: "`Object.$1` does not see what is in a Map or a Set. Write $2.",
      nl: "`Object.$1` ziet niet wat er in een Map of een Set zit. Schrijf $2.",
    },
    find(say, node, { code, evidence }) {
      const view = methodCall(node, "keys", "values", "entries");
      const [viewed] = view?.given ?? [];
      return view && viewed && evidence.wasEver(viewed, "map", "set")
        ? pitfall(
            node,
            [replace(node, `[...${code.source(viewed)}.${view.name}()]`)],
            say(view.name, code.quote(`[...${code.source(viewed)}.${view.name}()]`)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "map-entries",
    title: { en: "A loop over the pairs of a Map", nl: "Een lus over de paren van een Map" },
    messages: {
      en: "A loop over the Map $1 gives pairs of a key and a value. `keys()` and `values()` give just one of the two.",
      nl: "Een lus over de Map $1 geeft paren van een sleutel en een waarde. `keys()` en `values()` geven alleen een van de twee.",
    },
    find(say, node, { code, evidence }) {
      return node.type === "ForOfStatement" && evidence.wasEver(node.right, "map")
        ? pitfall(
            node,
            [".keys()", ".values()"].map((text) => insert(node.right.end, text)),
            say(code.quote(node.right)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "callback-order",
    title: {
      en: "A callback's parameters in the wrong order",
      nl: "De parameters van een callback in de verkeerde volgorde",
    },
    messages: {
      array: {
        en: "`$1` first gives your function the item, and then its position.",
        nl: "`$1` geeft je functie eerst het element, en dan zijn positie.",
      },
      map: {
        en: "`$1` first gives your function the value, and then the key.",
        nl: "`$1` geeft je functie eerst de waarde, en dan de sleutel.",
      },
      reduce: {
        en: "`$1` first gives your function the result so far, and then the item.",
        nl: "`$1` geeft je functie eerst het tussenresultaat, en dan het element.",
      },
    },
    find(say, node, { code, evidence }) {
      const call = methodCall(node, "forEach", "map", "filter", "reduce");
      const [callback] = call?.given ?? [];
      const [first, second] = isFunction(callback) ? callback.params : [];
      if (!call || !first || !second) return [];
      const message =
        call.name === "reduce" ? say.reduce : evidence.wasEver(call.owner, "map") ? say.map : say.array;
      return pitfall(
        first,
        [[replace(first, code.source(second)), replace(second, code.source(first))]],
        message(call.name),
        COST.pitfall + 0.5,
      );
    },
  }),
  pitfallRule({
    code: "set-for-array",
    title: { en: "A Set returned for an array", nl: "Een Set teruggegeven in plaats van een array" },
    messages: {
      en: "$1 is a Set, and that is not an array. $2 makes an array of it.",
      nl: "$1 is een Set, en dat is geen array. $2 maakt er een array van.",
    },
    find(say, node, { code, evidence }) {
      return code.parentOf(node)!.type === "ReturnStatement" && evidence.wasEver(node, "set")
        ? pitfall(
            node,
            [wrap(node, "[...", "]")],
            say(code.quote(node), code.quote(`[...${code.source(node)}]`)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "typeof-object",
    title: { en: "Testing for an array or null with typeof", nl: "Met typeof testen op een array of null" },
    messages: {
      en: '`typeof` gives `"object"` for objects, for arrays and for `null` alike. Use `Array.isArray` for an array, and `=== null` for null.',
      nl: '`typeof` geeft `"object"` voor objecten, voor arrays én voor `null`. Gebruik `Array.isArray` voor een array, en `=== null` voor null.',
    },
    find(say, node, { code }) {
      const test = typeTest(node);
      if (!test || !/array|object|null/i.test(code.source(test.name))) return [];
      const value = code.source(test.value);
      const tests = [
        `Array.isArray(${value})`,
        `${value} === null`,
        `typeof ${value} === "object" && ${value} !== null`,
        `typeof ${value} === "object" && !Array.isArray(${value})`,
      ];
      return pitfall(
        node,
        tests.map((own) => replace(node, `${test.isNegated ? "!" : ""}(${own})`)),
        say(),
      );
    },
  }),
  pitfallRule({
    code: "typeof-name",
    title: { en: "A name that typeof never gives", nl: "Een naam die typeof nooit geeft" },
    messages: {
      en: '`typeof` gives a text in small letters, such as `"number"`, `"string"` or `"undefined"`. It never gives $1.',
      nl: '`typeof` geeft een tekst in kleine letters, zoals `"number"`, `"string"` of `"undefined"`. Het geeft nooit $1.',
    },
    find(say, node, { code, evidence }) {
      const name = typeTest(node)?.name;
      if (
        !name ||
        /^["'](number|string|boolean|object|undefined|function|bigint|symbol)["']/.test(code.source(name))
      )
        return [];
      // A variable may well hold a name that `typeof` gives.
      if (name.type !== "Literal" && evidence.wasEver(name, "string")) return [];
      const meant = [code.source(name).replace(/["']/g, "").toLowerCase(), "number", "string", "boolean"];
      return pitfall(
        node,
        meant.map((own) => replace(name, JSON.stringify(own))),
        say(code.quote(name)),
        COST.pitfall + 0.25,
      );
    },
  }),
];
