// Loops, and which variable a name means.
import { type Splice, insert, replace } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { inside, methodCall, originOf, siblingsOf, writtenBy } from "../nodes.ts";
import { adding, unlocking } from "../rewrites.ts";
import { LOOP_MARK } from "../step-marks.ts";
import { COST } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

const keyword = (node: Node & { kind: string }): { start: number; end: number } => ({
  start: node.start,
  end: node.start + node.kind.length,
});

type ItemLoop = Node & { type: "ForInStatement" | "ForOfStatement" };

/** The edit that loops over something made of the same list. */
const over = ({ left, right }: ItemLoop, before: string, after: string): Splice[] => [
  replace({ start: left.end, end: right.start }, ` of ${before}`),
  insert(right.end, after),
];
const overPositions = (loop: ItemLoop): Splice[] => over(loop, "Object.keys(", ").map(Number)");
const variableOf = ({ left }: ItemLoop, code: EditableFile): string =>
  code.quote(code.source(left).replace(/^(const|let|var) /, ""));

export const SCOPE_PITFALLS = [
  pitfallRule({
    code: "for-of-items",
    title: { en: "Items taken for positions in a loop", nl: "Elementen gezien als posities in een lus" },
    messages: {
      en: "`for…of` gives $1 the items of $2, and not their positions.",
      nl: "`for…of` geeft $1 de elementen van $2, en niet hun posities.",
    },
    find(say, node, { code }) {
      if (node.type !== "ForOfStatement") return [];
      const [name, list] = [variableOf(node, code), code.quote(node.right)];
      return pitfall(node, [overPositions(node)], say(name, list), COST.pitfall + 0.5);
    },
  }),
  pitfallRule({
    code: "for-in-keys",
    title: {
      en: "The keys of for…in taken for something else",
      nl: "De sleutels van for…in gezien als iets anders",
    },
    messages: {
      keys: {
        en: "`for…in` gives $1 the keys of $2, always as text, and not the values.",
        nl: "`for…in` geeft $1 de sleutels van $2, altijd als tekst, en niet de waarden.",
      },
      items: {
        en: '`for…in` gives $1 the positions in $2, as text: "0", "1" and so on. For the items themselves, use `for…of`.',
        nl: '`for…in` geeft $1 de posities in $2, als tekst: "0", "1" enzovoort. Gebruik `for…of` voor de elementen zelf.',
      },
      numbers: {
        en: '`for…in` gives $1 the positions in $2 as text: "0", "1" and so on. Here you need them as numbers.',
        nl: '`for…in` geeft $1 de posities in $2 als tekst: "0", "1" enzovoort. Hier heb je ze als getallen nodig.',
      },
    },
    find(say, node, { code, evidence }) {
      if (node.type !== "ForInStatement") return [];
      const [name, list] = [variableOf(node, code), code.quote(node.right)];
      if (evidence.wasEver(node.right, "object"))
        return pitfall(
          node,
          [over(node, "Object.values(", ")"), overPositions(node)],
          say.keys(name, list),
          COST.pitfall + 0.25,
        );
      return [
        ...pitfall(node, [over(node, "", "")], say.items(name, list), COST.pitfall - 0.5),
        ...pitfall(node, [overPositions(node)], say.numbers(name, list), COST.pitfall - 0.5),
      ];
    },
  }),
  pitfallRule({
    code: "return-in-foreach",
    title: { en: "A return inside forEach", nl: "Een return in forEach" },
    messages: {
      en: "This `return` ends only the small function that `$1` calls, and the next item follows anyway. Use a `for…of` loop, which you can leave.",
      nl: "Deze `return` beëindigt alleen de kleine functie die `$1` oproept, en het volgende element komt toch aan de beurt. Gebruik een `for…of`-lus: die kan je wel verlaten.",
    },
    find(say, node, { code }) {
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
            exit,
            [
              replace(statement, loop(body)),
              replace(statement, loop(body.replace(/\breturn\b[^;}]*/g, "break"))),
            ],
            say(call.name),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "loop-variable",
    title: { en: "Assigning to the variable of a loop", nl: "Toekennen aan de variabele van een lus" },
    messages: {
      en: "`$1` holds a copy of the item, so $2 changes nothing in $3. Assign to the place in the array, by its index.",
      nl: "In `$1` zit een kopie van het element, dus verandert $2 niets aan $3. Ken toe aan de plaats in de array, via de index.",
    },
    find(say, node, { code }) {
      const target = writtenBy(node);
      if (target?.type !== "Identifier") return [];
      const { name } = target;
      for (const holder of code.ancestorsOf(node)) {
        const callback = methodCall(holder, "forEach")?.given[0];
        const isLoopVariable =
          holder.type === "ForOfStatement" && code.source(holder.left).endsWith(` ${name}`);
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
        return pitfall(node, [[...counted, ...stored]], say(name, code.quote(node), code.quote(list)));
      }
      return [];
    },
  }),
  pitfallRule({
    code: "var-shared",
    title: { en: "One var shared by all rounds", nl: "Eén var gedeeld door alle rondes" },
    messages: {
      en: "With `var` there is only one `$1` for the whole function, which every round and every inner function shares. `let` makes a new one each time.",
      nl: "Met `var` is er maar één `$1` voor de hele functie, gedeeld door elke ronde en elke binnenste functie. `let` maakt telkens een nieuwe.",
    },
    find(say, node, { code }) {
      if (node.type !== "VariableDeclaration" || node.kind !== "var") return [];
      const parent = code.parentOf(node)!;
      if (parent.type === "Program" || isFunction(code.parentOf(parent))) return [];
      const name = code.source(node.declarations[0]!.id);
      return pitfall(node, [replace(keyword(node), "let")], say(name));
    },
  }),
  pitfallRule({
    code: "shadowing",
    title: { en: "A second variable with the same name", nl: "Een tweede variabele met dezelfde naam" },
    messages: {
      en: "`$1` makes a second `$2`, which lives only in this block, so the outer `$2` does not change. Leave `$1` out here.",
      nl: "`$1` maakt een tweede `$2`, die alleen in dit blok bestaat, dus verandert de buitenste `$2` niet. Laat `$1` hier weg.",
    },
    find(say, node, { code }) {
      if (node.type !== "VariableDeclaration") return [];
      const [{ id, init }] = node.declarations as [Node & { type: "VariableDeclarator" }];
      const name = code.source(id);
      const around = code.parentOf(code.parentOf(node)!);
      if (!around || !init || id.type !== "Identifier" || code.isUndeclared(id, around)) return [];
      const outer = code.bindingOf(name, around)!;
      if (outer.origin === init || outer === code.bindingOf(name, node)) return [];
      const freed = outer.origin && code.parentOf(code.parentOf(outer.origin)!);
      return pitfall(
        node,
        [
          [
            replace(keyword(node), ";"),
            ...(freed?.type === "VariableDeclaration" ? [replace(keyword(freed), "let")] : []),
          ],
        ],
        say(node.kind, name),
      );
    },
  }),
  pitfallRule({
    code: "constant",
    title: { en: "Assigning to a constant", nl: "Toekennen aan een constante" },
    messages: {
      en: "$1 is declared with `const`, so it cannot get another value. Declare it with `let`.",
      nl: "$1 is gedeclareerd met `const`, dus kan het geen andere waarde krijgen. Declareer het met `let`.",
    },
    find(say, node, { code }) {
      const target = writtenBy(node);
      const edit = target ? unlocking(target, code) : [];
      return target && edit.length > 0 ? pitfall(node, [edit], say(code.quote(target))) : [];
    },
  }),
  pitfallRule({
    code: "shared-counter",
    title: { en: "A loop without a counter of its own", nl: "Een lus zonder eigen teller" },
    messages: {
      en: "Without `let`, this loop has no $1 of its own. Write `let` before it, so that no other code shares it.",
      nl: "Zonder `let` heeft deze lus geen eigen $1. Schrijf er `let` voor, zodat geen andere code die deelt.",
    },
    find(say, node, { code }) {
      return node.type === "ForStatement" && node.init?.type === "AssignmentExpression"
        ? pitfall(node, [insert(node.init.start, "let ")], say(code.quote(node.init.left)))
        : [];
    },
  }),
  pitfallRule({
    code: "kept-between-calls",
    title: { en: "A value that is kept between calls", nl: "Een waarde die tussen oproepen bewaard blijft" },
    messages: {
      inFunction: {
        en: "`$1` is declared at the top of the file, so there is only one, and it keeps its value from one call to the next. Declare it inside the function.",
        nl: "`$1` is bovenaan het bestand gedeclareerd, dus is er maar één, en die behoudt zijn waarde tussen oproepen. Declareer het in de functie.",
      },
      inClass: {
        en: "`$1` is declared at the top of the file, so there is only one, which all objects share. Make it a field of the class: `this.$1`.",
        nl: "`$1` is bovenaan het bestand gedeclareerd, dus is er maar één, die alle objecten delen. Maak er een veld van de klasse van: `this.$1`.",
      },
    },
    find(say, node, { code }) {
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
        ? [
            [
              insert(inClass.start + 1, `${code.source(node)};`),
              ...uses.map((own) => insert(own.start, "this.")),
            ],
          ]
        : users.size === 1 && user?.body && siblingsOf(statement, code).length > 0
          ? [adding(`let ${code.source(node)}`, user.body, "start")]
          : [];
      return pitfall(node, edits, (inClass ? say.inClass : say.inFunction)(name), COST.pitfall + 0.5);
    },
  }),
];
