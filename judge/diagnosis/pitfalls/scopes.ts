// Loops, and which variable a name means.
import { insert, replace } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import { inside, methodCall, originOf, siblingsOf, writtenBy } from "../nodes.ts";
import { adding, unlocking } from "../rewrites.ts";
import { LOOP_MARK } from "../../instrument/step-marks.ts";
import { COST, type Finder } from "../suspect.ts";
import { pitfall } from "./pitfall.ts";

const keyword = (node: Node & { kind: string }): { start: number; end: number } => ({
  start: node.start,
  end: node.start + node.kind.length,
});

const inOrOf: Finder = (node, { code, evidence }) => {
  if (node.type !== "ForInStatement" && node.type !== "ForOfStatement") return [];
  const gap = { start: node.left.end, end: node.right.start };
  const list = code.quote(node.right);
  const name = code.quote(code.source(node.left).replace(/^(const|let|var) /, ""));
  const positions = [replace(gap, " of Object.keys("), insert(node.right.end, ").map(Number)")];
  if (node.type === "ForOfStatement")
    return pitfall(
      "for-of-items",
      node,
      [positions],
      `\`for…of\` gives ${name} the items of ${list}, and not their positions.`,
      `\`for…of\` geeft ${name} de elementen van ${list}, en niet hun posities.`,
      COST.pitfall + 0.5,
    );
  if (evidence.wasEver(node.right, "object"))
    return pitfall(
      "for-in-keys",
      node,
      [[replace(gap, " of Object.values("), insert(node.right.end, ")")], positions],
      `\`for…in\` gives ${name} the keys of ${list}, always as text, and not the values.`,
      `\`for…in\` geeft ${name} de sleutels van ${list}, altijd als tekst, en niet de waarden.`,
      COST.pitfall + 0.25,
    );
  return [
    ...pitfall(
      "for-in-keys",
      node,
      [replace(gap, " of ")],
      `\`for…in\` gives ${name} the positions in ${list}, as text: "0", "1" and so on. For the items themselves, use \`for…of\`.`,
      `\`for…in\` geeft ${name} de posities in ${list}, als tekst: "0", "1" enzovoort. Gebruik \`for…of\` voor de elementen zelf.`,
      COST.pitfall - 0.5,
    ),
    ...pitfall(
      "for-in-keys",
      node,
      [positions],
      `\`for…in\` gives ${name} the positions in ${list} as text: "0", "1" and so on. Here you need them as numbers.`,
      `\`for…in\` geeft ${name} de posities in ${list} als tekst: "0", "1" enzovoort. Hier heb je ze als getallen nodig.`,
      COST.pitfall - 0.5,
    ),
  ];
};

const returnInForEach: Finder = (node, { code }) => {
  const call = methodCall(node, "forEach", "map");
  const [callback] = call?.given ?? [];
  const statement = code.parentOf(node)!;
  if (
    !call ||
    !isFunction(callback) ||
    callback.body?.type !== "BlockStatement" ||
    statement.type !== "ExpressionStatement"
  )
    return [];
  const exit = inside(callback, code).find(
    (own) => own.type === "ReturnStatement" && code.functionOf(own) === callback,
  );
  const [item = "item", index = "_"] = callback.params.map((own) => code.source(own));
  const loop = (body: string): string =>
    `for (const [${index}, ${item}] of [...${code.source(call.owner)}].entries()) ${LOOP_MARK}${body}`;
  const body = code.source(callback.body);
  return exit
    ? pitfall(
        "return-in-foreach",
        exit,
        [
          replace(statement, loop(body)),
          replace(statement, loop(body.replace(/\breturn\b[^;}]*/g, "break"))),
        ],
        `This \`return\` ends only the small function that \`${call.name}\` calls, and the next item follows anyway. Use a \`for…of\` loop, which you can leave.`,
        `Deze \`return\` beëindigt alleen de kleine functie die \`${call.name}\` oproept, en het volgende element komt toch aan de beurt. Gebruik een \`for…of\`-lus: die kan je wel verlaten.`,
      )
    : [];
};

const loopVariable: Finder = (node, { code }) => {
  const target = writtenBy(node);
  if (target?.type !== "Identifier") return [];
  const { name } = target;
  for (const holder of code.ancestorsOf(node)) {
    const callback = methodCall(holder, "forEach")?.given[0];
    const isLoopVariable = holder.type === "ForOfStatement" && code.source(holder.left).endsWith(` ${name}`);
    const isParameter =
      isFunction(callback) && callback.params[0] && code.source(callback.params[0]) === name;
    if (!isLoopVariable && !isParameter) continue;
    const list = holder.type === "ForOfStatement" ? holder.right : methodCall(holder)!.owner;
    const counted =
      holder.type === "ForOfStatement"
        ? [replace(holder.left, `let [place, ${name}]`), insert(list.end, ".entries()")]
        : [
            replace(
              callback!,
              `(item, place) => (${code.source(callback!).replace(code.source(node), () => `(${code.source(node)}, ${code.source(list)}[place] = ${name})`)})(item, place)`,
            ),
          ];
    const stored = isLoopVariable ? [insert(node.end, `, ${code.source(list)}[place] = ${name}`)] : [];
    return pitfall(
      "loop-variable",
      node,
      [[...counted, ...stored]],
      `\`${name}\` holds a copy of the item, so ${code.quote(node)} changes nothing in ${code.quote(list)}. Assign to the place in the array, by its index.`,
      `In \`${name}\` zit een kopie van het element, dus verandert ${code.quote(node)} niets aan ${code.quote(list)}. Ken toe aan de plaats in de array, via de index.`,
    );
  }
  return [];
};

const declarations: Finder = (node, { code }) => {
  if (node.type !== "VariableDeclaration") return [];
  const [{ id, init }] = node.declarations as [Node & { type: "VariableDeclarator" }];
  const name = code.source(id);
  const parent = code.parentOf(node)!;
  const around = code.parentOf(parent) && code.bindingOf(name, code.parentOf(parent)!);
  const isReal =
    around &&
    id.type === "Identifier" &&
    around.origin !== init &&
    !code.isUndeclared(id, code.parentOf(parent)!);
  const outer = isReal ? around : undefined;
  const isShared = node.kind === "var" && parent.type !== "Program" && !isFunction(code.parentOf(parent));
  const outerOrigin = outer && outer !== code.bindingOf(name, node) ? outer.origin : undefined;
  const freed = outerOrigin ? code.parentOf(code.parentOf(outerOrigin)!) : undefined;
  return [
    ...pitfall(
      "var-shared",
      node,
      isShared ? [replace(keyword(node), "let")] : [],
      `With \`var\` there is only one \`${name}\` for the whole function, which every round and every inner function shares. \`let\` makes a new one each time.`,
      `Met \`var\` is er maar één \`${name}\` voor de hele functie, gedeeld door elke ronde en elke binnenste functie. \`let\` maakt telkens een nieuwe.`,
    ),
    ...pitfall(
      "shadowing",
      node,
      outer && outer !== code.bindingOf(name, node) && init
        ? [
            [
              replace(keyword(node), ";"),
              ...(freed?.type === "VariableDeclaration" ? [replace(keyword(freed), "let")] : []),
            ],
          ]
        : [],
      `\`${node.kind}\` makes a second \`${name}\`, which lives only in this block, so the outer \`${name}\` does not change. Leave \`${node.kind}\` out here.`,
      `\`${node.kind}\` maakt een tweede \`${name}\`, die alleen in dit blok bestaat, dus verandert de buitenste \`${name}\` niet. Laat \`${node.kind}\` hier weg.`,
    ),
  ];
};

const constant: Finder = (node, { code }) => {
  const target = writtenBy(node);
  const edit = target ? unlocking(target, code) : [];
  return target && edit.length > 0
    ? pitfall(
        "constant",
        node,
        [edit],
        `${code.quote(target)} is declared with \`const\`, so it cannot get another value. Declare it with \`let\`.`,
        `${code.quote(target)} is gedeclareerd met \`const\`, dus kan het geen andere waarde krijgen. Declareer het met \`let\`.`,
      )
    : [];
};

const undeclaredCounter: Finder = (node, { code }) =>
  node.type === "ForStatement" && node.init?.type === "AssignmentExpression"
    ? pitfall(
        "shared-counter",
        node,
        [insert(node.init.start, "let ")],
        `Without \`let\`, this loop shares ${code.quote(node.init.left)} with other code, or has none. Write \`let\` before it.`,
        `Zonder \`let\` deelt deze lus ${code.quote(node.init.left)} met andere code, of bestaat die niet. Schrijf er \`let\` voor.`,
      )
    : [];

const keptBetweenCalls: Finder = (node, { code }) => {
  const statement = node.type === "VariableDeclarator" && node.init ? code.parentOf(node)! : undefined;
  if (
    node.type !== "VariableDeclarator" ||
    !statement ||
    code.parentOf(statement)?.type !== "Program" ||
    isFunction(node.init)
  )
    return [];
  const uses = code.nodes.filter(
    (own) => own.type === "Identifier" && own !== node.id && originOf(own, code) === node.init,
  );
  const users = new Set(uses.map((own) => code.ancestorsOf(own).findLast(isFunction)));
  const [user] = users;
  const inClass = user && code.ancestorsOf(user).find((own) => own.type === "ClassBody");
  const name = code.source(node.id);
  const edits = inClass
    ? [[insert(inClass.start + 1, `${code.source(node)};`), ...uses.map((own) => insert(own.start, "this."))]]
    : users.size === 1 && user?.body && siblingsOf(statement, code).length > 0
      ? [adding(`let ${code.source(node)}`, user.body, "start")]
      : [];
  return pitfall(
    "kept-between-calls",
    node,
    edits,
    `\`${name}\` is declared at the top of the file, so there is only one, and it keeps its value from one call to the next. Declare it inside the ${inClass ? "class" : "function"}.`,
    `\`${name}\` is bovenaan het bestand gedeclareerd, dus is er maar één, en die behoudt zijn waarde tussen oproepen. Declareer het in de ${inClass ? "klasse" : "functie"}.`,
    COST.pitfall + 0.5,
  );
};

export const SCOPE_PITFALLS: Finder[] = [
  inOrOf,
  returnInForEach,
  loopVariable,
  declarations,
  constant,
  undeclaredCounter,
  keptBetweenCalls,
];
