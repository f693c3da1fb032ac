import { insert, replace, wrap } from "../../analysis/splice.ts";
import { isFunction } from "../../analysis/syntax.ts";
import { isNumber } from "../../value/value.ts";
import { inside, isDiscarded, isTested, loopAround, methodCall, originOf } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { COST, type Finder } from "../suspect.ts";
import { numbersAt, pitfall, valueAt } from "./pitfall.ts";

const sortAsText: Finder = (node, { evidence }) => {
  const call = methodCall(node, "sort", "toSorted");
  if (!call || call.given.length > 0) return [];
  const neighbours = evidence.valuesOf(node).flatMap((sorted) => {
    const numbers = sorted.kind === "list" ? sorted.items.filter(isNumber).map(({ value }) => value) : [];
    return numbers.slice(1).map((number, index) => [numbers[index]!, number]);
  });
  const [larger, smaller] = neighbours.find(([a, b]) => a! > b!) ?? [];
  if (larger === undefined) return [];
  const { name } = call;
  return pitfall(
    "sort-as-text",
    call.property,
    [insert(node.end - 1, "(a, b) => a - b")],
    `Without a compare function, \`${name}()\` orders numbers as text, so ${larger} comes before ${smaller}. Write \`${name}((a, b) => a - b)\`.`,
    `Zonder vergelijkingsfunctie ordent \`${name}()\` getallen als tekst, dus komt ${larger} vóór ${smaller}. Schrijf \`${name}((a, b) => a - b)\`.`,
  );
};

const compareFunction: Finder = (node, { code, evidence }) => {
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
    return pitfall(
      "sort-compare",
      node,
      [replace(node, order(1))],
      `${code.quote(node)} subtracts texts, which gives \`NaN\`, so nothing is sorted. Compare texts with \`localeCompare\`.`,
      `${code.quote(node)} trekt teksten van elkaar af en geeft \`NaN\`, dus wordt er niets gesorteerd. Vergelijk teksten met \`localeCompare\`.`,
    );
  return /^[<>]/.test(node.operator)
    ? pitfall(
        "sort-compare",
        node,
        [
          replace(node, order(node.operator.startsWith(">") ? 1 : -1)),
          replace(node, order(node.operator.startsWith(">") ? -1 : 1)),
        ],
        `A compare function must give a number that is negative, zero or positive, but ${code.quote(node)} gives true or false. For numbers, subtract the two.`,
        `Een vergelijkingsfunctie moet een negatief getal, nul of een positief getal geven, maar ${code.quote(node)} geeft true of false. Trek getallen van elkaar af.`,
      )
    : [];
};

const negativeIndex: Finder = (node, scene) => {
  const { code, evidence } = scene;
  if (node.type !== "MemberExpression" || !node.computed || !evidence.wasEver(node.object, "array", "string"))
    return [];
  const fixed = `${code.source(node.object)}.at(${code.source(node.property)})`;
  return node.property.type === "UnaryExpression" &&
    numbersAt(node.property, scene).some((index) => index < 0)
    ? pitfall(
        "negative-index",
        node,
        [replace(node, fixed)],
        `In JavaScript a negative index does not count from the end, so ${code.quote(node)} is \`undefined\`. Write ${code.quote(fixed)}.`,
        `In JavaScript telt een negatieve index niet vanaf het einde, dus is ${code.quote(node)} \`undefined\`. Schrijf ${code.quote(fixed)}.`,
      )
    : [];
};

const WHAT_IT_GIVES: Record<string, [en: string, nl: string]> = {
  push: ["the new length", "de nieuwe lengte"],
  unshift: ["the new length", "de nieuwe lengte"],
  splice: ["the items that it took out", "de elementen die het weghaalde"],
  pop: ["the item that it took out", "het element dat het weghaalde"],
  shift: ["the item that it took out", "het element dat het weghaalde"],
};

const resultOfChange: Finder = (node, { code }) => {
  const call = methodCall(node, "forEach", ...Object.keys(WHAT_IT_GIVES));
  if (!call || isDiscarded(node, code)) return [];
  if (call.name === "forEach")
    return pitfall(
      "foreach-result",
      call.property,
      ["map", "filter"].map((name) => replace(call.property, name)),
      "`forEach` always gives `undefined`. To get a new array, use `map` or `filter`.",
      "`forEach` geeft altijd `undefined`. Gebruik `map` of `filter` om een nieuwe array te krijgen.",
    );
  const [en, nl] = WHAT_IT_GIVES[call.name]!;
  return pitfall(
    "result-of-change",
    call.property,
    [wrap(node, "(", `, ${code.source(call.owner)})`)],
    `\`${call.name}\` changes ${code.quote(call.owner)} itself, and gives ${en}, not the array. Call it on a line of its own, and then use ${code.quote(call.owner)}.`,
    `\`${call.name}\` verandert ${code.quote(call.owner)} zelf, en geeft ${nl} terug, niet de array. Roep het op een aparte regel op, en gebruik daarna ${code.quote(call.owner)}.`,
  );
};

const positionAsTruth: Finder = (node, { code }) => {
  const call = methodCall(node, "indexOf", "findIndex", "search", "lastIndexOf");
  const use =
    call &&
    [node, ...code.nodes.filter((own) => own.type === "Identifier" && originOf(own, code) === node)].find(
      (own) => isTested(own, code),
    );
  return call && use
    ? pitfall(
        "position-as-truth",
        use,
        [wrap(use, "(", " !== -1)")],
        `\`${call.name}\` gives a position, or -1 if there is none. In a condition, 0 counts as false and -1 as true. Compare it with -1.`,
        `\`${call.name}\` geeft een positie, of -1 als er geen is. In een voorwaarde telt 0 als onwaar en -1 als waar. Vergelijk het met -1.`,
      )
    : [];
};

const inOnValues: Finder = (node, { code, evidence }) => {
  if (
    node.type !== "BinaryExpression" ||
    node.operator !== "in" ||
    !evidence.wasEver(node.right, "array", "string", "set", "map")
  )
    return [];
  const fixed = `${code.source(node.right)}.${evidence.wasEver(node.right, "set", "map") ? "has" : "includes"}(${code.source(node.left)})`;
  return pitfall(
    "in-operator",
    node,
    [replace(node, fixed)],
    `\`in\` asks for a property or a position, and not for what ${code.quote(node.right)} holds. Write ${code.quote(fixed)}.`,
    `\`in\` vraagt naar een eigenschap of een positie, en niet naar wat er in ${code.quote(node.right)} zit. Schrijf ${code.quote(fixed)}.`,
  );
};

const reduceWithoutStart: Finder = (node, { code }) => {
  const call = methodCall(node, "reduce");
  return call?.given.length === 1
    ? pitfall(
        "reduce-start",
        call.property,
        ["0", "1", '""', "[]", "{}"].map((start) => insert(call.given[0]!.end, `, ${start}`)),
        `Without a second argument, \`reduce\` starts from the first item of ${code.quote(call.owner)} as it is, and fails on an empty array. Give it a value to start from.`,
        `Zonder tweede argument begint \`reduce\` met het eerste element van ${code.quote(call.owner)} zelf, en mislukt het bij een lege array. Geef een beginwaarde mee.`,
      )
    : [];
};

const extraArguments: Finder = (node, { code }) => {
  const [callback] = methodCall(node, "map", "forEach")?.given ?? [];
  return callback && !isFunction(callback)
    ? pitfall(
        "callback-arguments",
        callback,
        [wrap(callback, "(item) => ", "(item)")],
        `${code.quote(callback)} gets not only each item, but its position too, as a second argument. Write ${code.quote(`(item) => ${code.source(callback)}(item)`)}.`,
        `${code.quote(callback)} krijgt niet alleen elk element, maar ook zijn positie, als tweede argument. Schrijf ${code.quote(`(item) => ${code.source(callback)}(item)`)}.`,
      )
    : [];
};

const emptySlots: Finder = (node, { code }) =>
  (node.type === "NewExpression" || node.type === "CallExpression") &&
  code.source(node.callee) === "Array" &&
  node.arguments.length === 1 &&
  !methodCall(code.parentOf(code.parentOf(node)!), "fill")
    ? pitfall(
        "empty-slots",
        node,
        [insert(node.end, ".fill(0)"), replace(node, "[]")],
        `${code.quote(node)} has that many places, but they hold nothing yet, and \`map\` skips them. Add \`.fill(0)\`, or start from \`[]\` if you use \`push\`.`,
        `${code.quote(node)} heeft zoveel plaatsen, maar daar zit nog niets in, en \`map\` slaat ze over. Voeg \`.fill(0)\` toe, of begin met \`[]\` als je \`push\` gebruikt.`,
      )
    : [];

const needsSpread: Finder = (node, { code, evidence }) => {
  if (node.type === "BinaryExpression" && node.operator === "+" && evidence.wasEver(node.left, "array"))
    return pitfall(
      "array-plus",
      node,
      [replace(node, `${bracketed(node.left, code)}.concat(${code.source(node.right)})`)],
      "`+` turns arrays into text. To join two arrays, use `concat`.",
      "`+` maakt van arrays tekst. Gebruik `concat` om twee arrays samen te voegen.",
    );
  const call = methodCall(node, "max", "min", "push", "unshift");
  const list = call?.given.find((own) => evidence.wasEver(own, "array", "set"));
  return call && list
    ? pitfall(
        "needs-spread",
        node,
        [insert(list.start, "...")],
        `\`${call.name}\` takes ${code.quote(list)} as one single value. To pass its items one by one, write ${code.quote(`...${code.source(list)}`)}.`,
        `\`${call.name}\` ziet ${code.quote(list)} als één enkele waarde. Schrijf ${code.quote(`...${code.source(list)}`)} om de elementen apart mee te geven.`,
        call.name.length > 3 ? COST.likely : COST.pitfall,
      )
    : [];
};

const filterForFind: Finder = (node) => {
  const found = methodCall(node, "find");
  if (found)
    return pitfall(
      "filter-for-find",
      found.property,
      [replace(found.property, "filter")],
      "`find` gives only the first item that fits. `filter` gives an array of all of them.",
      "`find` geeft alleen het eerste element dat past. `filter` geeft een array met allemaal.",
      COST.pitfall + 0.5,
    );
  const call = methodCall(node, "filter");
  return call
    ? pitfall(
        "filter-for-find",
        call.property,
        [replace(call.property, "find"), replace(call.property, "some")],
        "`filter` always gives an array, also when one item fits or none. `find` gives the item itself, and `some` tells whether there is one.",
        "`filter` geeft altijd een array, ook als er één of geen enkel element past. `find` geeft het element zelf, en `some` zegt of er een is.",
        COST.pitfall + 0.5,
      )
    : [];
};

const cutting: Finder = (node, scene) => {
  const { code } = scene;
  const call = methodCall(node, "slice", "splice", "substring", "substr");
  const [from, to] = call?.given ?? [];
  if (!call || !from) return [];
  const { name, property } = call;
  const takesEnd = name === "slice" || name === "substring";
  const swapped =
    name === "slice" || name === "splice" ? [replace(property, name === "slice" ? "splice" : "slice")] : [];
  return [
    ...pitfall(
      "slice-or-splice",
      property,
      swapped,
      `\`slice\` gives a copy of a part, and leaves ${code.quote(call.owner)} as it is. \`splice\` takes items out of the array itself.`,
      `\`slice\` geeft een kopie van een stuk, en laat ${code.quote(call.owner)} ongemoeid. \`splice\` haalt elementen uit de array zelf.`,
      COST.pitfall + 0.5,
    ),
    ...pitfall(
      "splice-count",
      property,
      name === "splice" && !to ? [insert(from.end, ", 1")] : [],
      `With one argument, \`splice\` takes out everything from ${valueAt(from, scene)} on. Its second argument says how many items to take out.`,
      `Met één argument haalt \`splice\` alles weg vanaf ${valueAt(from, scene)}. Het tweede argument zegt hoeveel elementen weg moeten.`,
    ),
    ...pitfall(
      "end-or-count",
      property,
      to && to.type !== "Literal"
        ? [replace(to, `${bracketed(to, code)} ${takesEnd ? "+" : "-"} ${bracketed(from, code)}`)]
        : [],
      `The second argument of \`${name}\` is ${takesEnd ? "the position at which it stops, and not a length" : "a length, and not the position at which it stops"}.`,
      `Het tweede argument van \`${name}\` is ${takesEnd ? "de positie waar het stopt, en geen lengte" : "een lengte, en niet de positie waar het stopt"}.`,
      COST.pitfall + 0.5,
    ),
  ];
};

const removedWhileLooping: Finder = (node, { code }) => {
  if (
    node.type === "UnaryExpression" &&
    node.operator === "delete" &&
    node.argument.type === "MemberExpression" &&
    node.argument.computed
  ) {
    const [owner, key] = [code.source(node.argument.object), code.source(node.argument.property)];
    return pitfall(
      "delete-operator",
      node,
      [replace(node, `${owner}.splice(${key}, 1)`), replace(node, `${owner}.delete(${key})`)],
      "`delete` only removes a property: in an array it leaves an empty place. Use `splice` for an array, and the method `delete` for a Map or a Set.",
      "`delete` verwijdert alleen een eigenschap: in een array blijft er een lege plaats achter. Gebruik `splice` voor een array, en de methode `delete` voor een Map of een Set.",
    );
  }
  const call = methodCall(node, "splice", "shift", "pop");
  const loop = call && loopAround(node, code);
  const visit =
    call &&
    code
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
      ? inside(loop.test, code).find((own) => code.source(own) === `${code.source(call!.owner)}.length`)
      : undefined;
  if (!call) return [];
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
  return pitfall(
    "changed-while-looping",
    node,
    edits,
    `\`${call.name}\` makes ${code.quote(call.owner)} shorter while the loop runs over it, so the loop skips items. Loop backwards, or build a new array.`,
    `\`${call.name}\` maakt ${code.quote(call.owner)} korter terwijl de lus erover loopt, dus slaat de lus elementen over. Loop van achter naar voor, of bouw een nieuwe array.`,
  );
};

export const ARRAY_PITFALLS: Finder[] = [
  sortAsText,
  compareFunction,
  negativeIndex,
  resultOfChange,
  positionAsTruth,
  inOnValues,
  reduceWithoutStart,
  extraArguments,
  emptySlots,
  needsSpread,
  filterForFind,
  cutting,
  removedWhileLooping,
];
