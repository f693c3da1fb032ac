import { insert, replace, wrap } from "../../analysis/splice.ts";
import { type FunctionNode, type Node, isFunction, keyName } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { functionCalled, inside, methodCall, siblingsOf } from "../nodes.ts";
import { adding } from "../rewrites.ts";
import { COST } from "../suspect.ts";
import { isPlainValue } from "../trace.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

/** The function that this statement may be the last of. */
function endedBy(node: Node, code: EditableFile): FunctionNode | undefined {
  const isLast = siblingsOf(node, code).at(-1) === node || code.parentOf(node)!.type === "IfStatement";
  return isLast ? code.functionOf(node) : undefined;
}

export const missingReturn = pitfallRule({
  code: "missing-return",
  title: { en: "A missing return", nl: "Een ontbrekende return" },
  messages: {
    inCallback: {
      en: "The function that you give to `$1` does not always return something, and then its result is `undefined`. End it with a `return`.",
      nl: "De functie die je aan `$1` geeft, geeft niet altijd iets terug, en dan is haar resultaat `undefined`. Eindig ze met een `return`.",
    },
    thrownAway: {
      en: "$1 is worked out, but its value is thrown away. Put `return` in front of it.",
      nl: "$1 wordt uitgerekend, maar de waarde gaat verloren. Zet er `return` voor.",
    },
    inArrow: {
      en: "$1 is worked out, but its value is thrown away: an arrow function with braces returns nothing by itself. Put `return` in front of it.",
      nl: "$1 wordt uitgerekend, maar de waarde gaat verloren: een pijlfunctie met accolades geeft uit zichzelf niets terug. Zet er `return` voor.",
    },
    noAnswer: {
      en: "For $1, the function gets past this point without a `return`. What should it give then?",
      nl: "Voor $1 komt de functie voorbij dit punt zonder `return`. Wat moet ze dan teruggeven?",
    },
  },
  find(say, node, { code }) {
    if (node.type === "ExpressionStatement") {
      const { expression } = node;
      const owner = endedBy(node, code);
      if (
        !owner ||
        /^(Assignment|Update)/.test(expression.type) ||
        code.source(expression).startsWith("console.")
      )
        return [];
      const message = owner.type === "ArrowFunctionExpression" ? say.inArrow : say.thrownAway;
      return pitfall(node, [insert(node.start, "return ")], message(code.quote(expression)));
    }
    const call = methodCall(node, "reduce", "map");
    const [callback] = call?.given ?? [];
    if (
      !call ||
      !isFunction(callback) ||
      callback.body?.type !== "BlockStatement" ||
      callback.body.body.at(-1)?.type === "ReturnStatement"
    )
      return [];
    const { body } = callback;
    return pitfall(
      callback,
      code
        .namesAt(body)
        .slice(0, 4)
        .map((name) => insert(body.end - 1, `;return ${name};`)),
      say.inCallback(call.name),
      COST.pitfall + 0.5,
    );
  },
});

export const FUNCTION_PITFALLS = [
  pitfallRule({
    code: "arrow-object",
    title: {
      en: "An object taken for an arrow function's block",
      nl: "Een object gezien als het blok van een pijlfunctie",
    },
    messages: {
      en: "After `=>`, braces start a block of code, and not an object. Put round brackets around the object: `=> ({ … })`.",
      nl: "Na `=>` beginnen accolades een blok code, en geen object. Zet ronde haakjes rond het object: `=> ({ … })`.",
    },
    find(say, node, { code }) {
      const owner = node.type === "LabeledStatement" ? endedBy(node, code) : undefined;
      return owner?.type === "ArrowFunctionExpression"
        ? pitfall(
            node,
            [
              replace(
                owner.body!,
                `(${code.source(owner.body!).replace(/\/\*\$call\d+\*\/|;\s*(?=\}$)/g, "")})`,
              ),
            ],
            say(),
          )
        : [];
    },
  }),
  missingReturn,
  pitfallRule({
    code: "throw-text",
    title: { en: "Throwing a plain value", nl: "Een gewone waarde opgooien" },
    messages: {
      en: "This throws a plain value, not an error. Write $1.",
      nl: "Dit gooit een gewone waarde op, en geen fout. Schrijf $1.",
    },
    find(say, node, { code }) {
      return node.type === "ThrowStatement" && !/^(New|Identifier)/.test(node.argument.type)
        ? pitfall(
            node,
            [wrap(node.argument, "new Error(", ")")],
            say(code.quote(`throw new Error(${code.source(node.argument)})`)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "error-not-thrown",
    title: { en: "An error that is made and not thrown", nl: "Een fout die gemaakt en niet opgegooid wordt" },
    messages: {
      dropped: {
        en: "This makes an error, but does not throw it. Write `throw` in front of `new`.",
        nl: "Dit maakt een fout, maar gooit ze niet op. Schrijf `throw` voor `new`.",
      },
      returned: {
        en: "This returns the error as an ordinary value, and does not throw it. Write `throw` in place of `return`.",
        nl: "Dit geeft de fout terug als een gewone waarde, en gooit ze niet op. Schrijf `throw` in plaats van `return`.",
      },
    },
    find(say, node, { code }) {
      const parent = code.parentOf(node)!;
      if (
        node.type !== "NewExpression" ||
        !code.source(node.callee).endsWith("Error") ||
        !/^(Return|Expression)Statement$/.test(parent.type)
      )
        return [];
      const message = parent.type === "ReturnStatement" ? say.returned : say.dropped;
      return pitfall(parent, [replace(parent, `throw ${code.source(node)};`)], message());
    },
  }),
  pitfallRule({
    code: "return-newline",
    title: { en: "A line break after return", nl: "Een regeleinde na return" },
    messages: {
      en: "A `return` with nothing after it on its line returns `undefined`, and the next line never runs. Start the value on the same line.",
      nl: "Een `return` met niets erachter op dezelfde regel geeft `undefined` terug, en de volgende regel wordt nooit uitgevoerd. Begin de waarde op dezelfde regel.",
    },
    find(say, node, { code }) {
      if (node.type !== "ReturnStatement" || node.argument) return [];
      const siblings = siblingsOf(node, code);
      const next = siblings[siblings.indexOf(node) + 1];
      return pitfall(node, next ? [replace({ start: node.start, end: next.start }, "return ")] : [], say());
    },
  }),
  pitfallRule({
    code: "not-called",
    title: {
      en: "A function used in place of its result",
      nl: "Een functie gebruikt in plaats van haar resultaat",
    },
    messages: {
      en: "Without brackets, $1 is the function itself, and not its result. Call it with `(…)`.",
      nl: "Zonder haakjes is $1 de functie zelf, en niet haar resultaat. Roep ze op met `(…)`.",
    },
    find(say, node, { code, evidence }) {
      const parent = code.parentOf(node)!;
      const isName = node.type === "Identifier" || node.type === "MemberExpression";
      if (
        !isName ||
        !evidence.wasEver(node, "function") ||
        (parent.type === "MemberExpression" && keyName(parent) === "prototype")
      )
        return [];
      const given = [
        "",
        ...code
          .namesAt(node)
          .filter((name) => name !== code.source(node))
          .slice(0, 5),
      ];
      return pitfall(
        node,
        given.map((name) => insert(node.end, `(${name})`)),
        say(code.quote(node)),
      );
    },
  }),
  pitfallRule({
    code: "no-function",
    title: { en: "Calling something that is no function", nl: "Iets oproepen dat geen functie is" },
    messages: {
      item: {
        en: "$1 is not a function, so it cannot be called. For an item, use square brackets.",
        nl: "$1 is geen functie, dus kan je het niet oproepen. Gebruik vierkante haken voor een element.",
      },
      property: {
        en: "$1 is not a function, so it cannot be called. Leave the brackets out.",
        nl: "$1 is geen functie, dus kan je het niet oproepen. Laat de haakjes weg.",
      },
    },
    find(say, node, { code, evidence }) {
      if (node.type !== "CallExpression" || node.arguments.length > 1) return [];
      if (evidence.seenAt(node).length > 0 || !evidence.hasThrown(/is not a function/)) return [];
      const [callee, key] = [code.source(node.callee), node.arguments[0]];
      return key
        ? pitfall(node, [replace(node, `${callee}[${code.source(key)}]`)], say.item(code.quote(callee)))
        : pitfall(node, [replace(node, callee)], say.property(code.quote(callee)));
    },
  }),
  pitfallRule({
    code: "called-too-soon",
    title: {
      en: "A function called where it should be passed",
      nl: "Een functie opgeroepen in plaats van doorgegeven",
    },
    messages: {
      en: "$1 is called at once, and only its result is passed on. Pass a function instead.",
      nl: "$1 wordt meteen opgeroepen, en alleen het resultaat wordt doorgegeven. Geef een functie door.",
    },
    find(say, node, { code }) {
      const parent = code.parentOf(node)!;
      if (node.type !== "CallExpression" || parent.type !== "CallExpression") return [];
      return /^(setTimeout|.*\.(map|filter|forEach|then|sort|find|some|every|reduce|on))$/.test(
        code.source(parent.callee),
      )
        ? pitfall(
            node,
            [replace(node, code.source(node.callee)), insert(node.start, "() => ")],
            say(code.quote(node)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "missing-argument",
    title: { en: "A call with too few arguments", nl: "Een oproep met te weinig argumenten" },
    messages: {
      en: "This call gives $1 fewer arguments than it has parameters, so $2 is `undefined`.",
      nl: "Deze oproep geeft $1 minder argumenten dan het parameters heeft, dus is $2 `undefined`.",
    },
    find(say, node, { code }) {
      if (node.type !== "CallExpression") return [];
      const { callee, arguments: given } = node;
      const lacking = functionCalled(callee, code)
        ?.params.slice(given.length)
        .find((own) => own.type === "Identifier");
      if (!lacking) return [];
      const edits = code
        .namesAt(node)
        .slice(0, 6)
        .flatMap((name) => [
          insert(node.end - 1, given[0] ? `, ${name}` : name),
          ...(given[0] ? [insert(given[0].start, `${name}, `)] : []),
        ]);
      return pitfall(node, edits, say(code.quote(callee), code.quote(lacking)));
    },
  }),
  pitfallRule({
    code: "never-called",
    title: { en: "A function that is never called", nl: "Een functie die nooit opgeroepen wordt" },
    messages: {
      en: "`$1` is declared, but nothing calls it, so it never runs. Add `$1();` at the end of the file.",
      nl: "`$1` is gedeclareerd, maar wordt nergens opgeroepen, en dus nooit uitgevoerd. Zet `$1();` onderaan het bestand.",
    },
    find(say, node, { code }) {
      const name =
        node.type === "FunctionDeclaration" || (node.type === "VariableDeclarator" && isFunction(node.init))
          ? code.source(node.id!)
          : undefined;
      const isUnused =
        name &&
        !code.functionOf(node) &&
        !code.nodes.some((own) => code.isReference(own) && own.name === name);
      return isUnused ? pitfall(node, [insert(code.text.length, `\n;${name}();`)], say(name)) : [];
    },
  }),
  pitfallRule({
    code: "destructuring",
    title: { en: "Destructuring with the wrong brackets", nl: "Uit elkaar halen met de verkeerde haken" },
    messages: {
      en: "Square brackets take an array apart, by position. Braces take an object apart, by name. This value needs the other kind.",
      nl: "Vierkante haken halen een array uit elkaar, op positie. Accolades halen een object uit elkaar, op naam. Deze waarde heeft de andere soort nodig.",
    },
    find(say, node, { code }) {
      if (node.type !== "ArrayPattern" && node.type !== "ObjectPattern") return [];
      const inner = code.source(node).slice(1, -1);
      return pitfall(
        node,
        [replace(node, node.type === "ArrayPattern" ? `{${inner}}` : `[${inner}]`)],
        say(),
      );
    },
  }),
  pitfallRule({
    code: "read-twice",
    title: { en: "Two values taken where one is meant", nl: "Twee waarden genomen waar er één bedoeld is" },
    messages: {
      en: "Each call of $1 takes the next value, so this is not the one that the condition looked at. Keep it in a variable.",
      nl: "Elke oproep van $1 neemt de volgende waarde, dus is dit niet die waar de voorwaarde naar keek. Bewaar ze in een variabele.",
    },
    find(say, node, { code }) {
      const isReading = (own: Node): boolean =>
        own.type === "CallExpression" &&
        /^prompt$|\.(pop|shift|next|question)$/.test(code.source(own.callee));
      const test = node.type === "WhileStatement" || node.type === "IfStatement" ? node.test : undefined;
      const first = test && [test, ...inside(test, code)].find(isReading);
      const again =
        first &&
        inside(node, code).filter(
          (own) =>
            own.start > first.end && code.source(own) === code.source(first) && isPlainValue(own, code),
        );
      return first && again?.[0]
        ? pitfall(
            again[0],
            [[...wrap(first, "(globalThis.kept = ", ")"), ...again.map((own) => replace(own, "kept"))]],
            say(code.quote(first)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "swallowed-error",
    title: { en: "An error that never reaches the caller", nl: "Een fout die de oproeper nooit bereikt" },
    messages: {
      en: "This `catch` takes the error, so the caller never gets it. Let it through, or throw it again.",
      nl: "Deze `catch` vangt de fout op, dus krijgt de oproeper ze nooit te zien. Laat ze door, of gooi ze opnieuw op.",
    },
    find(say, node, { code }) {
      return node.type === "CatchClause" && node.param
        ? pitfall(
            node,
            [adding(`throw ${code.source(node.param)}`, node.body, "start")],
            say(),
            COST.pitfall + 0.5,
          )
        : [];
    },
  }),
];
