import { insert, replace, wrap } from "../../analysis/splice.ts";
import { isFunction } from "../../analysis/syntax.ts";
import { isNumber } from "../../value/value.ts";
import { inside, isDiscarded, isTested, loopAround, methodCall, originOf } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { COST } from "../suspect.ts";
import { numbersAt, pitfall, pitfallRule, valueAt } from "./pitfall.ts";

export const ARRAY_PITFALLS = [
  pitfallRule({
    code: "sort-as-text",
    title: { en: "Numbers sorted as text", nl: "Getallen gesorteerd als tekst" },
    messages: {
      en: "Without a compare function, `$1()` orders numbers as text, so $2 comes before $3. Write `$1((a, b) => a - b)`.",
      nl: "Zonder vergelijkingsfunctie ordent `$1()` getallen als tekst, dus komt $2 vóór $3. Schrijf `$1((a, b) => a - b)`.",
    },
    find(say, node, { evidence }) {
      const call = methodCall(node, "sort", "toSorted");
      if (!call || call.given.length > 0) return [];
      const neighbours = evidence.valuesOf(node).flatMap((sorted) => {
        const numbers = sorted.kind === "list" ? sorted.items.filter(isNumber).map(({ value }) => value) : [];
        return numbers.slice(1).map((number, index) => [numbers[index]!, number]);
      });
      const [larger, smaller] = neighbours.find(([a, b]) => a! > b!) ?? [];
      if (larger === undefined || smaller === undefined) return [];
      const { name } = call;
      return pitfall(call.property, [insert(node.end - 1, "(a, b) => a - b")], say(name, larger, smaller));
    },
  }),
  pitfallRule({
    code: "sort-compare",
    title: {
      en: "A compare function that gives no number",
      nl: "Een vergelijkingsfunctie die geen getal geeft",
    },
    messages: {
      texts: {
        en: "$1 subtracts texts, which gives `NaN`, so nothing is sorted. Compare texts with `localeCompare`.",
        nl: "$1 trekt teksten van elkaar af en geeft `NaN`, dus wordt er niets gesorteerd. Vergelijk teksten met `localeCompare`.",
      },
      truth: {
        en: "A compare function must give a number that is negative, zero or positive, but $1 gives true or false. For numbers, subtract the two.",
        nl: "Een vergelijkingsfunctie moet een negatief getal, nul of een positief getal geven, maar $1 geeft true of false. Trek getallen van elkaar af.",
      },
    },
    find(say, node, { code, evidence }) {
      const owner = node.type === "BinaryExpression" ? code.functionOf(node) : undefined;
      if (
        node.type !== "BinaryExpression" ||
        !owner ||
        !methodCall(code.parentOf(owner), "sort", "toSorted") ||
        isTested(node, code)
      )
        return [];
      const [left, right] = [bracketed(node.left, code), bracketed(node.right, code)];
      const order = (sign: number): string =>
        `(${left} > ${right} ? ${sign} : ${left} < ${right} ? ${-sign} : 0)`;
      if (
        node.operator === "-" &&
        evidence.wasEver(node.left, "string") &&
        evidence.valuesOf(node).some((own) => own.kind === "float" && Number.isNaN(own.value))
      )
        return pitfall(node, [replace(node, order(1))], say.texts(code.quote(node)));
      return /^[<>]/.test(node.operator)
        ? pitfall(
            node,
            [
              replace(node, order(node.operator.startsWith(">") ? 1 : -1)),
              replace(node, order(node.operator.startsWith(">") ? -1 : 1)),
            ],
            say.truth(code.quote(node)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "negative-index",
    title: { en: "A negative position", nl: "Een negatieve positie" },
    messages: {
      substring: {
        en: "`substring` takes a negative number for 0. `slice` counts it from the end.",
        nl: "`substring` ziet een negatief getal als 0. `slice` telt dan vanaf het einde.",
      },
      brackets: {
        en: "In JavaScript a negative index does not count from the end, so $1 is `undefined`. Write $2.",
        nl: "In JavaScript telt een negatieve index niet vanaf het einde, dus is $1 `undefined`. Schrijf $2.",
      },
    },
    find(say, node, scene) {
      const { code, evidence } = scene;
      const call = methodCall(node, "substring");
      if (call)
        return pitfall(
          call.property,
          call.given.some((own) => numbersAt(own, scene).some((index) => index < 0))
            ? [replace(call.property, "slice")]
            : [],
          say.substring(),
        );
      if (
        node.type !== "MemberExpression" ||
        !node.computed ||
        !evidence.wasEver(node.object, "array", "string")
      )
        return [];
      const fixed = `${code.source(node.object)}.at(${code.source(node.property)})`;
      return node.property.type === "UnaryExpression" &&
        numbersAt(node.property, scene).some((index) => index < 0)
        ? pitfall(node, [replace(node, fixed)], say.brackets(code.quote(node), code.quote(fixed)))
        : [];
    },
  }),
  pitfallRule({
    code: "foreach-result",
    title: { en: "The result of forEach is used", nl: "Het resultaat van forEach wordt gebruikt" },
    messages: {
      en: "`forEach` always gives `undefined`. To get a new array, use `map` or `filter`.",
      nl: "`forEach` geeft altijd `undefined`. Gebruik `map` of `filter` om een nieuwe array te krijgen.",
    },
    find(say, node, { code }) {
      const call = methodCall(node, "forEach");
      return call && !isDiscarded(node, code)
        ? pitfall(
            call.property,
            ["map", "filter"].map((name) => replace(call.property, name)),
            say(),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "result-of-change",
    title: {
      en: "The result of push or splice taken for the array",
      nl: "Het resultaat van push of splice gezien als de array",
    },
    messages: {
      length: {
        en: "`$1` changes $2 itself, and gives the new length, not the array. Call it on a line of its own, and then use $2.",
        nl: "`$1` verandert $2 zelf, en geeft de nieuwe lengte terug, niet de array. Roep het op een aparte regel op, en gebruik daarna $2.",
      },
      removed: {
        en: "`$1` changes $2 itself, and gives what it took out, not what is left. Call it on a line of its own, and then use $2.",
        nl: "`$1` verandert $2 zelf, en geeft terug wat het weghaalde, niet wat overblijft. Roep het op een aparte regel op, en gebruik daarna $2.",
      },
    },
    find(say, node, { code }) {
      const call = methodCall(node, "push", "unshift", "splice", "pop", "shift");
      if (!call || isDiscarded(node, code)) return [];
      const message = /^(push|unshift)$/.test(call.name) ? say.length : say.removed;
      return pitfall(
        call.property,
        [wrap(node, "(", `, ${code.source(call.owner)})`)],
        message(call.name, code.quote(call.owner)),
      );
    },
  }),
  pitfallRule({
    code: "position-as-truth",
    title: { en: "A position used as a condition", nl: "Een positie gebruikt als voorwaarde" },
    messages: {
      en: "`$1` gives a position, or -1 if there is none. In a condition, 0 counts as false and -1 as true. Compare it with -1.",
      nl: "`$1` geeft een positie, of -1 als er geen is. In een voorwaarde telt 0 als onwaar en -1 als waar. Vergelijk het met -1.",
    },
    find(say, node, { code }) {
      const call = methodCall(node, "indexOf", "findIndex", "search", "lastIndexOf");
      const use =
        call &&
        [node, ...code.nodes.filter((own) => own.type === "Identifier" && originOf(own, code) === node)].find(
          (own) => isTested(own, code),
        );
      return call && use ? pitfall(use, [wrap(use, "(", " !== -1)")], say(call.name)) : [];
    },
  }),
  pitfallRule({
    code: "in-operator",
    title: {
      en: "The in operator used to look for an item",
      nl: "De operator in gebruikt om een element te zoeken",
    },
    messages: {
      en: "`in` asks for a property or a position, and not for what $1 holds. Write $2.",
      nl: "`in` vraagt naar een eigenschap of een positie, en niet naar wat er in $1 zit. Schrijf $2.",
    },
    find(say, node, { code, evidence }) {
      if (
        node.type !== "BinaryExpression" ||
        node.operator !== "in" ||
        !evidence.wasEver(node.right, "array", "string", "set", "map")
      )
        return [];
      const fixed = `${code.source(node.right)}.${evidence.wasEver(node.right, "set", "map") ? "has" : "includes"}(${code.source(node.left)})`;
      return pitfall(node, [replace(node, fixed)], say(code.quote(node.right), code.quote(fixed)));
    },
  }),
  pitfallRule({
    code: "reduce-start",
    title: { en: "A reduce without a start value", nl: "Een reduce zonder beginwaarde" },
    messages: {
      en: "Without a second argument, `reduce` starts from the first item of $1 as it is, and fails on an empty array. Give it a value to start from.",
      nl: "Zonder tweede argument begint `reduce` met het eerste element van $1 zelf, en mislukt het bij een lege array. Geef een beginwaarde mee.",
    },
    find(say, node, { code }) {
      const call = methodCall(node, "reduce");
      return call?.given.length === 1
        ? pitfall(
            call.property,
            ["0", "1", '""', "[]", "{}"].map((start) => insert(call.given[0]!.end, `, ${start}`)),
            say(code.quote(call.owner)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "callback-arguments",
    title: { en: "A callback that also gets the position", nl: "Een callback die ook de positie krijgt" },
    messages: {
      en: "$1 gets not only each item, but its position too, as a second argument. Write $2.",
      nl: "$1 krijgt niet alleen elk element, maar ook zijn positie, als tweede argument. Schrijf $2.",
    },
    find(say, node, { code }) {
      const [callback] = methodCall(node, "map", "forEach")?.given ?? [];
      return callback && !isFunction(callback)
        ? pitfall(
            callback,
            // A method gets no `this` here either, or this edit would mend a lost `this` too.
            [wrap(callback, "(item) => (0, ", ")(item)")],
            say(code.quote(callback), code.quote(`(item) => ${code.source(callback)}(item)`)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "empty-slots",
    title: { en: "An array with empty places", nl: "Een array met lege plaatsen" },
    messages: {
      unfilled: {
        en: "$1 has that many places, but they hold nothing yet, and `map` skips them. Add `.fill(0)`.",
        nl: "$1 heeft zoveel plaatsen, maar daar zit nog niets in, en `map` slaat ze over. Voeg `.fill(0)` toe.",
      },
      tooLong: {
        en: "$1 already has that many places, all empty, and `push` adds after them. Start from `[]`.",
        nl: "$1 heeft al zoveel plaatsen, allemaal leeg, en `push` voegt daarachter toe. Begin met `[]`.",
      },
    },
    find(say, node, { code }) {
      if (
        (node.type !== "NewExpression" && node.type !== "CallExpression") ||
        code.source(node.callee) !== "Array" ||
        node.arguments.length !== 1 ||
        methodCall(code.parentOf(code.parentOf(node)!), "fill")
      )
        return [];
      return [
        ...pitfall(node, [insert(node.end, ".fill(0)")], say.unfilled(code.quote(node))),
        ...pitfall(node, [replace(node, "[]")], say.tooLong(code.quote(node))),
      ];
    },
  }),
  pitfallRule({
    code: "array-plus",
    title: { en: "Arrays joined with a plus sign", nl: "Arrays samengevoegd met een plusteken" },
    messages: {
      en: "`+` turns arrays into text. To join two arrays, use `concat`.",
      nl: "`+` maakt van arrays tekst. Gebruik `concat` om twee arrays samen te voegen.",
    },
    find(say, node, { code, evidence }) {
      return node.type === "BinaryExpression" && node.operator === "+" && evidence.wasEver(node.left, "array")
        ? pitfall(
            node,
            [replace(node, `${bracketed(node.left, code)}.concat(${code.source(node.right)})`)],
            say(),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "needs-spread",
    title: {
      en: "An array passed in place of its items",
      nl: "Een array meegegeven in plaats van de elementen",
    },
    messages: {
      en: "`$1` takes $2 as one single value. To pass its items one by one, write $3.",
      nl: "`$1` ziet $2 als één enkele waarde. Schrijf $3 om de elementen apart mee te geven.",
    },
    find(say, node, { code, evidence }) {
      const call = methodCall(node, "max", "min", "push", "unshift");
      const list = call?.given.find((own) => evidence.wasEver(own, "array", "set"));
      return call && list
        ? pitfall(
            node,
            [insert(list.start, "...")],
            say(call.name, code.quote(list), code.quote(`...${code.source(list)}`)),
            call.name.length > 3 ? COST.likely : COST.pitfall,
          )
        : [];
    },
  }),
  pitfallRule({
    code: "filter-for-find",
    title: { en: "Mixing up filter and find", nl: "Verwarring tussen filter en find" },
    messages: {
      find: {
        en: "`find` gives only the first item that fits. `filter` gives an array of all of them.",
        nl: "`find` geeft alleen het eerste element dat past. `filter` geeft een array met allemaal.",
      },
      filter: {
        en: "`filter` always gives an array, also when one item fits or none. `find` gives the item itself, and `some` tells whether there is one.",
        nl: "`filter` geeft altijd een array, ook als er één of geen enkel element past. `find` geeft het element zelf, en `some` zegt of er een is.",
      },
    },
    find(say, node) {
      const found = methodCall(node, "find");
      if (found)
        return pitfall(found.property, [replace(found.property, "filter")], say.find(), COST.pitfall + 0.5);
      const call = methodCall(node, "filter");
      return call
        ? pitfall(
            call.property,
            [replace(call.property, "find"), replace(call.property, "some")],
            say.filter(),
            COST.pitfall + 0.5,
          )
        : [];
    },
  }),
  pitfallRule({
    code: "slice-or-splice",
    title: { en: "Mixing up slice and splice", nl: "Verwarring tussen slice en splice" },
    messages: {
      en: "`slice` gives a copy of a part, and leaves $1 as it is. `splice` takes items out of the array itself.",
      nl: "`slice` geeft een kopie van een stuk, en laat $1 ongemoeid. `splice` haalt elementen uit de array zelf.",
    },
    find(say, node, { code }) {
      const call = methodCall(node, "slice", "splice");
      if (!call?.given[0]) return [];
      return pitfall(
        call.property,
        [replace(call.property, call.name === "slice" ? "splice" : "slice")],
        say(code.quote(call.owner)),
        COST.pitfall + 0.5,
      );
    },
  }),
  pitfallRule({
    code: "splice-count",
    title: { en: "A splice without a count", nl: "Een splice zonder aantal" },
    messages: {
      en: "With one argument, `splice` takes out everything from $1 on. Its second argument says how many items to take out.",
      nl: "Met één argument haalt `splice` alles weg vanaf $1. Het tweede argument zegt hoeveel elementen weg moeten.",
    },
    find(say, node, scene) {
      const call = methodCall(node, "splice");
      const [from, count] = call?.given ?? [];
      return call && from && !count
        ? pitfall(call.property, [insert(from.end, ", 1")], say(valueAt(from, scene)))
        : [];
    },
  }),
  pitfallRule({
    code: "end-or-count",
    title: { en: "Mixing up an end position and a length", nl: "Verwarring tussen eindpositie en lengte" },
    messages: {
      end: {
        en: "The second argument of `$1` is the position at which it stops, and not a length.",
        nl: "Het tweede argument van `$1` is de positie waar het stopt, en geen lengte.",
      },
      count: {
        en: "The second argument of `$1` is a length, and not the position at which it stops.",
        nl: "Het tweede argument van `$1` is een lengte, en niet de positie waar het stopt.",
      },
    },
    find(say, node, { code }) {
      const call = methodCall(node, "slice", "splice", "substring", "substr");
      const [from, to] = call?.given ?? [];
      // A negative number counts from the end, so nobody means it as a length.
      if (!call || !from || !to || /^(Literal|UnaryExpression)$/.test(to.type)) return [];
      const takesEnd = call.name === "slice" || call.name === "substring";
      return pitfall(
        call.property,
        [replace(to, `${bracketed(to, code)} ${takesEnd ? "+" : "-"} ${bracketed(from, code)}`)],
        (takesEnd ? say.end : say.count)(call.name),
        COST.pitfall + 0.5,
      );
    },
  }),
  pitfallRule({
    code: "delete-operator",
    title: { en: "The delete operator on a collection", nl: "De operator delete op een verzameling" },
    messages: {
      en: "`delete` only removes a property: in an array it leaves an empty place. Use `splice` for an array, and the method `delete` for a Map or a Set.",
      nl: "`delete` verwijdert alleen een eigenschap: in een array blijft er een lege plaats achter. Gebruik `splice` voor een array, en de methode `delete` voor een Map of een Set.",
    },
    find(say, node, { code }) {
      if (
        node.type !== "UnaryExpression" ||
        node.operator !== "delete" ||
        node.argument.type !== "MemberExpression" ||
        !node.argument.computed
      )
        return [];
      const [owner, key] = [code.source(node.argument.object), code.source(node.argument.property)];
      return pitfall(
        node,
        [replace(node, `${owner}.splice(${key}, 1)`), replace(node, `${owner}.delete(${key})`)],
        say(),
      );
    },
  }),
  pitfallRule({
    code: "changed-while-looping",
    title: { en: "An array that shrinks during the loop", nl: "Een array die krimpt tijdens de lus" },
    messages: {
      en: "`$1` makes $2 shorter while the loop runs over it, so the loop skips items. Loop backwards, or build a new array.",
      nl: "`$1` maakt $2 korter terwijl de lus erover loopt, dus slaat de lus elementen over. Loop van achter naar voor, of bouw een nieuwe array.",
    },
    find(say, node, { code }) {
      const call = methodCall(node, "splice", "shift", "pop");
      if (!call) return [];
      const loop = loopAround(node, code);
      const visit = code
        .ancestorsOf(node)
        .map((own) => methodCall(own, "forEach"))
        .find(Boolean);
      const list = loop?.type === "ForOfStatement" ? loop.right : visit?.owner;
      const counter =
        loop?.type === "ForStatement" && loop.update?.type === "UpdateExpression"
          ? code.source(loop.update.argument)
          : undefined;
      const bound =
        loop?.type === "ForStatement" && loop.test
          ? inside(loop.test, code).find((own) => code.source(own) === `${code.source(call.owner)}.length`)
          : undefined;
      const edits = [
        ...(counter && bound ? [wrap(node, "[", `, ${counter}--][0]`)] : []),
        ...(list && code.source(list) === code.source(call.owner) ? [wrap(list, "[...", "]")] : []),
        ...(bound && loop?.type === "ForStatement" && loop.init?.type === "VariableDeclaration"
          ? [
              [
                insert(loop.init.declarations.at(-1)!.end, `, count = ${code.source(bound)}`),
                replace(bound, "count"),
              ],
            ]
          : []),
      ];
      return pitfall(node, edits, say(call.name, code.quote(call.owner)));
    },
  }),
];
