import { insert, replace, wrap } from "../../analysis/splice.ts";
import { type Node, isFunction, keyName } from "../../analysis/syntax.ts";
import { functionCalled, inside, isDiscarded, methodCall, siblingsOf } from "../nodes.ts";
import { adding } from "../rewrites.ts";
import { COST, type Finder } from "../suspect.ts";
import { isPlainValue } from "../../instrument/values.ts";
import { pitfall } from "./pitfall.ts";

const missingReturn: Finder = (node, { code }) => {
  const owner =
    node.type === "ExpressionStatement" || node.type === "LabeledStatement"
      ? code.functionOf(node)
      : undefined;
  if (!owner || (siblingsOf(node, code).at(-1) !== node && code.parentOf(node)!.type !== "IfStatement"))
    return [];
  if (node.type === "LabeledStatement")
    return pitfall(
      "arrow-object",
      node,
      [replace(owner.body!, `(${code.source(owner.body!).replace(/\/\*\$call\d+\*\/|;\s*(?=\}$)/g, "")})`)],
      "After `=>`, braces start a block of code, and not an object. Put round brackets around the object: `=> ({ … })`.",
      "Na `=>` beginnen accolades een blok code, en geen object. Zet ronde haakjes rond het object: `=> ({ … })`.",
    );
  const expression = (node as Node & { type: "ExpressionStatement" }).expression;
  if (/^(Assignment|Update)/.test(expression.type) || code.source(expression).startsWith("console."))
    return [];
  const isArrow = owner.type === "ArrowFunctionExpression";
  return pitfall(
    "missing-return",
    node,
    [insert(node.start, "return ")],
    `${code.quote(expression)} is worked out, but its value is thrown away${isArrow ? ": an arrow function with braces returns nothing by itself" : ""}. Put \`return\` in front of it.`,
    `${code.quote(expression)} wordt uitgerekend, maar de waarde gaat verloren${isArrow ? ": een pijlfunctie met accolades geeft uit zichzelf niets terug" : ""}. Zet er \`return\` voor.`,
  );
};

const callbackWithoutResult: Finder = (node, { code }) => {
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
    "missing-return",
    callback,
    code
      .namesAt(body)
      .slice(0, 4)
      .map((name) => insert(body.end - 1, `;return ${name};`)),
    `The function that you give to \`${call.name}\` does not always return something, and then its result is \`undefined\`. End it with a \`return\`.`,
    `De functie die je aan \`${call.name}\` geeft, geeft niet altijd iets terug, en dan is haar resultaat \`undefined\`. Eindig ze met een \`return\`.`,
    COST.pitfall + 0.5,
  );
};

const returns: Finder = (node, { code }) => {
  if (node.type === "ThrowStatement")
    return /^(New|Identifier)/.test(node.argument.type)
      ? []
      : pitfall(
          "throw-text",
          node,
          [wrap(node.argument, "new Error(", ")")],
          `This throws a plain value, not an error. Write ${code.quote(`throw new Error(${code.source(node.argument)})`)}.`,
          `Dit gooit een gewone waarde op, en geen fout. Schrijf ${code.quote(`throw new Error(${code.source(node.argument)})`)}.`,
        );
  if (node.type === "NewExpression" && code.source(node.callee).endsWith("Error")) {
    const parent = code.parentOf(node)!;
    return /^(Return|Expression)Statement$/.test(parent.type)
      ? pitfall(
          "error-not-thrown",
          parent,
          [replace(parent, `throw ${code.source(node)};`)],
          "This makes an error, but does not throw it. Write `throw` in front of `new`.",
          "Dit maakt een fout, maar gooit ze niet op. Schrijf `throw` voor `new`.",
        )
      : [];
  }
  if (node.type !== "ReturnStatement") return [];
  const siblings = siblingsOf(node, code);
  const next = siblings[siblings.indexOf(node) + 1];
  if (!node.argument)
    return pitfall(
      "return-newline",
      node,
      next ? [replace({ start: node.start, end: next.start }, "return ")] : [],
      "A `return` with nothing after it on its line returns `undefined`, and the next line never runs. Start the value on the same line.",
      "Een `return` met niets erachter op dezelfde regel geeft `undefined` terug, en de volgende regel wordt nooit uitgevoerd. Begin de waarde op dezelfde regel.",
    );
  return pitfall(
    "returns-for-prints",
    node,
    [replace(node, `return console.log(${code.source(node.argument)});`)],
    "`return` hands the value back, and shows nothing. This exercise wants it printed, with `console.log`.",
    "`return` geeft de waarde terug, en toont niets. Deze oefening wil dat je ze afdrukt, met `console.log`.",
  );
};

const printing: Finder = (node, { code }) => {
  const call = methodCall(node, "log", "error");
  if (!call || code.source(call.owner) !== "console") return [];
  const parts = call.given.map((own) => `(${code.source(own)})`);
  const statement = code.parentOf(node)!;
  const isAlone = isDiscarded(node, code);
  const printed = parts.length > 1 ? `[${parts}].join(" ")` : parts[0];
  const isQuestion = call.given.length === 1 && call.given[0]!.type === "Literal";
  // Before a `return` of something that was worked out, printing is only a way to look at a value.
  const isAnsweredLater = siblingsOf(statement, code)
    .filter(({ start }) => start > statement.start)
    .flatMap((later) => [later, ...inside(later, code)])
    .some((own) => own.type === "ReturnStatement" && own.argument && own.argument.type !== "Literal");
  return [
    ...pitfall(
      "prints-for-returns",
      node,
      code.functionOf(node) && printed && !isAnsweredLater
        ? [isAlone ? replace(statement, `return ${printed};`) : replace(node, printed)]
        : [],
      "`console.log` only shows the value, and the caller gets nothing. Use `return` to hand it back.",
      "`console.log` toont de waarde alleen, en de oproeper krijgt niets. Gebruik `return` om ze terug te geven.",
    ),
    ...pitfall(
      "log-spaces",
      node,
      parts.length > 1
        ? parts
            .slice(1)
            .flatMap((_, at) => [
              `${parts.slice(0, at + 1)} + "" + ${parts.slice(at + 1)}`,
              parts.join(' + "" + '),
            ])
            .map((text) => replace(node, `console.log(${text})`))
        : [],
      "`console.log` puts a space between its arguments. Where there must be none, join the parts with `+`.",
      "`console.log` zet een spatie tussen zijn argumenten. Plak de delen met `+` aan elkaar waar er geen mag staan.",
    ),
    ...pitfall(
      "extra-output",
      node,
      // The arguments stay, since the fault may be in one of them.
      [replace(node, `void [${parts}]`)],
      `Everything that you print counts as your answer, also ${isQuestion ? "this text" : "what this line prints"}. The exercise does not expect it.`,
      `Alles wat je afdrukt, telt als je antwoord, ook ${isQuestion ? "deze tekst" : "wat deze regel afdrukt"}. De oefening verwacht dat niet.`,
      COST.pitfall + 0.75,
    ),
    ...pitfall(
      "log-newline",
      node,
      parts.length === 1 ? [replace(node, `process.stdout.write(String${parts[0]})`)] : [],
      "`console.log` ends the line each time. Build the whole line first, and print it once.",
      "`console.log` begint telkens een nieuwe regel. Bouw eerst de hele regel op, en druk die in één keer af.",
      COST.likely,
    ),
  ];
};

const notCalled: Finder = (node, { code, evidence }) => {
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
    "not-called",
    node,
    given.map((name) => insert(node.end, `(${name})`)),
    `Without brackets, ${code.quote(node)} is the function itself, and not its result. Call it with \`(…)\`.`,
    `Zonder haakjes is ${code.quote(node)} de functie zelf, en niet haar resultaat. Roep ze op met \`(…)\`.`,
  );
};

const wronglyCalled: Finder = (node, { code, evidence }) => {
  if (node.type !== "CallExpression") return [];
  const { callee, arguments: given } = node;
  const hasRun = evidence.seenAt(node).length > 0 || !evidence.hasThrown(/is not a function/);
  const isPassed =
    /^(setTimeout|.*\.(map|filter|forEach|then|sort|find|some|every|reduce|on))$/.test(
      code.source(Reflect.get(code.parentOf(node)!, "callee") ?? node),
    ) && code.parentOf(node)!.type === "CallExpression";
  const target = functionCalled(callee, code);
  const lacking = target?.params.slice(given.length).find((own) => own.type === "Identifier");
  return [
    ...pitfall(
      "no-function",
      node,
      hasRun || given.length > 1
        ? []
        : [
            replace(
              node,
              given[0] ? `${code.source(callee)}[${code.source(given[0])}]` : code.source(callee),
            ),
          ],
      `${code.quote(callee)} is not a function, so it cannot be called. ${given[0] ? "For an item, use square brackets." : "Leave the brackets out."}`,
      `${code.quote(callee)} is geen functie, dus kan je het niet oproepen. ${given[0] ? "Gebruik vierkante haken voor een element." : "Laat de haakjes weg."}`,
    ),
    ...pitfall(
      "called-too-soon",
      node,
      isPassed ? [replace(node, code.source(callee)), insert(node.start, "() => ")] : [],
      `${code.quote(node)} is called at once, and only its result is passed on. Pass a function instead.`,
      `${code.quote(node)} wordt meteen opgeroepen, en alleen het resultaat wordt doorgegeven. Geef een functie door.`,
    ),
    ...pitfall(
      "missing-argument",
      node,
      lacking
        ? code
            .namesAt(node)
            .slice(0, 6)
            .flatMap((name) => [
              insert(node.end - 1, given[0] ? `, ${name}` : name),
              ...(given[0] ? [insert(given[0].start, `${name}, `)] : []),
            ])
        : [],
      `This call gives ${code.quote(callee)} fewer arguments than it has parameters, so ${lacking && code.quote(lacking)} is \`undefined\`.`,
      `Deze oproep geeft ${code.quote(callee)} minder argumenten dan het parameters heeft, dus is ${lacking && code.quote(lacking)} \`undefined\`.`,
    ),
  ];
};

const neverCalled: Finder = (node, { code }) => {
  const name =
    node.type === "FunctionDeclaration" || (node.type === "VariableDeclarator" && isFunction(node.init))
      ? code.source(node.id!)
      : undefined;
  const isUnused =
    name && !code.functionOf(node) && !code.nodes.some((own) => code.isReference(own) && own.name === name);
  return isUnused
    ? pitfall(
        "never-called",
        node,
        [insert(code.text.length, `\n;${name}();`)],
        `\`${name}\` is declared, but nothing calls it, so it never runs. Add \`${name}();\` at the end of the file.`,
        `\`${name}\` is gedeclareerd, maar wordt nergens opgeroepen, en dus nooit uitgevoerd. Zet \`${name}();\` onderaan het bestand.`,
      )
    : [];
};

const destructuring: Finder = (node, { code }) => {
  if (node.type !== "ArrayPattern" && node.type !== "ObjectPattern") return [];
  const inner = code.source(node).slice(1, -1);
  return pitfall(
    "destructuring",
    node,
    [replace(node, node.type === "ArrayPattern" ? `{${inner}}` : `[${inner}]`)],
    "Square brackets take an array apart, by position. Braces take an object apart, by name. This value needs the other kind.",
    "Vierkante haken halen een array uit elkaar, op positie. Accolades halen een object uit elkaar, op naam. Deze waarde heeft de andere soort nodig.",
  );
};

const readTwice: Finder = (node, { code }) => {
  const isReading = (own: Node): boolean =>
    own.type === "CallExpression" && /^prompt$|\.(pop|shift|next|question)$/.test(code.source(own.callee));
  const test = node.type === "WhileStatement" || node.type === "IfStatement" ? node.test : undefined;
  const first = test && [test, ...inside(test, code)].find(isReading);
  const again =
    first &&
    inside(node, code).filter(
      (own) => own.start > first.end && code.source(own) === code.source(first) && isPlainValue(own, code),
    );
  return first && again?.[0]
    ? pitfall(
        "read-twice",
        again[0],
        [[...wrap(first, "(globalThis.kept = ", ")"), ...again.map((own) => replace(own, "kept"))]],
        `Each call of ${code.quote(first)} takes the next value, so this is not the one that the condition looked at. Keep it in a variable.`,
        `Elke oproep van ${code.quote(first)} neemt de volgende waarde, dus is dit niet die waar de voorwaarde naar keek. Bewaar ze in een variabele.`,
      )
    : [];
};

const swallowedError: Finder = (node, { code }) =>
  node.type === "CatchClause" && node.param
    ? pitfall(
        "swallowed-error",
        node,
        [adding(`throw ${code.source(node.param)}`, node.body, "start")],
        "This `catch` takes the error, so the caller never gets it. Let it through, or throw it again.",
        "Deze `catch` vangt de fout op, dus krijgt de oproeper ze nooit te zien. Laat ze door, of gooi ze opnieuw op.",
        COST.pitfall + 0.5,
      )
    : [];

export const FUNCTION_PITFALLS: Finder[] = [
  missingReturn,
  callbackWithoutResult,
  returns,
  printing,
  notCalled,
  wronglyCalled,
  neverCalled,
  destructuring,
  readTwice,
  swallowedError,
];
