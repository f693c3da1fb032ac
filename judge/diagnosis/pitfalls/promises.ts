import { type Splice, insert, replace, wrap } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { typeOf } from "../evidence.ts";
import { inside, isDiscarded, methodCall, siblingsOf } from "../nodes.ts";
import { adding } from "../rewrites.ts";
import { LOOP_MARK } from "../step-marks.ts";
import { COST, type Scene } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

/** The edit that lets this place use `await`. */
function allowingAwait(node: Node, code: EditableFile): Splice[] {
  const owner = code.functionOf(node);
  if (!owner || owner.async) return [];
  const holder = code.parentOf(owner)!;
  return [insert(holder.type === "MethodDefinition" ? holder.key.start : owner.start, "async ")];
}

/** Whether this call hands each item to a function that gives a promise. */
function makesPromises(node: Node, callback: Node, { code, evidence }: Scene): boolean {
  if (
    isFunction(callback) &&
    (callback.async || inside(callback, code).some((own) => evidence.wasEver(own, "promise")))
  )
    return true;
  return evidence
    .valuesOf(node)
    .some((own) => own.kind === "list" && own.items[0] && typeOf(own.items[0]) === "promise");
}

export const missingAwait = pitfallRule({
  code: "missing-await",
  title: { en: "A promise that is not awaited", nl: "Een promise waarop niet gewacht wordt" },
  messages: {
    goesOn: {
      en: "$1 gives a promise, and the code goes on before its result is there. Put `await` in front of it.",
      nl: "$1 geeft een promise, en de code gaat verder voor het resultaat er is. Zet er `await` voor.",
    },
    notAsync: {
      en: "$1 gives a promise, and the code goes on before its result is there. Put `await` in front of it, and `async` in front of the function that it stands in.",
      nl: "$1 geeft een promise, en de code gaat verder voor het resultaat er is. Zet er `await` voor, en `async` voor de functie waarin het staat.",
    },
    inTry: {
      en: "Without `await`, the promise of $1 leaves the `try` before it fails, so the `catch` never sees that. Write `return await`.",
      nl: "Zonder `await` verlaat de promise van $1 de `try` voor ze mislukt, dus merkt de `catch` daar niets van. Schrijf `return await`.",
    },
    usedAsResult: {
      en: "$1 gives a promise, which is then used as if it were its result.",
      nl: "$1 geeft een promise, die daarna gebruikt wordt alsof ze het resultaat is.",
    },
  },
  find(say, node, { code, evidence }) {
    const parent = code.parentOf(node)!;
    if (
      !/^(Call|New)Expression$/.test(node.type) ||
      parent.type === "AwaitExpression" ||
      !evidence.wasEver(node, "promise")
    )
      return [];
    const allowed = allowingAwait(node, code);
    const edit = [...allowed, ...wrap(node, isDiscarded(node, code) ? "void 0, (await " : "(await ", ")")];
    const message =
      parent.type === "ReturnStatement" ? say.inTry : allowed.length > 0 ? say.notAsync : say.goesOn;
    return pitfall(node, [edit], message(code.quote(node)));
  },
});

export const PROMISE_PITFALLS = [
  missingAwait,
  pitfallRule({
    code: "array-of-promises",
    title: {
      en: "An array of promises taken for their results",
      nl: "Een array van promises gezien als de resultaten",
    },
    messages: {
      en: "This `map` gives an array of promises, and not of their results. Wait for them with `await Promise.all(…)`.",
      nl: "Deze `map` geeft een array van promises, en niet van hun resultaten. Wacht erop met `await Promise.all(…)`.",
    },
    find(say, node, scene) {
      const { code } = scene;
      const call = methodCall(node, "map");
      if (!call?.given[0] || !makesPromises(node, call.given[0], scene)) return [];
      return pitfall(
        call.property,
        [[...allowingAwait(node, code), ...wrap(node, "(await Promise.all(", "))")]],
        say(),
      );
    },
  }),
  pitfallRule({
    code: "async-callback",
    title: { en: "An async callback that nothing waits for", nl: "Een async callback waarop niets wacht" },
    messages: {
      en: "`$1` does not wait for an `async` function, so the code goes on before any of them is done. Use a `for…of` loop with `await` in it.",
      nl: "`$1` wacht niet op een `async` functie, dus gaat de code verder voor er één klaar is. Gebruik een `for…of`-lus met `await` erin.",
    },
    find(say, node, scene) {
      const { code } = scene;
      const call = methodCall(node, "forEach", "filter", "some", "every", "find");
      if (!call?.given[0] || !makesPromises(node, call.given[0], scene)) return [];
      const [list, visit] = [code.source(call.owner), code.source(call.given[0])];
      const edit =
        call.name === "forEach" && isDiscarded(node, code)
          ? replace(
              code.parentOf(node)!,
              `for (const [place, item] of ${list}.entries()) ${LOOP_MARK}await (${visit})(item, place);`,
            )
          : replace(
              node,
              `(await Promise.all(${list}.map(${visit})).then((results) => ${list}.${call.name}((_, place) => results[place])))`,
            );
      return pitfall(call.property, [[...allowingAwait(node, code), edit]], say(call.name));
    },
  }),
  pitfallRule({
    code: "never-resolved",
    title: { en: "A promise that is never settled", nl: "Een promise die nooit afgerond wordt" },
    messages: {
      en: "`return` does not settle a promise. Hand the value to `$1(…)`.",
      nl: "`return` rondt een promise niet af. Geef de waarde aan `$1(…)`.",
    },
    find(say, node, { code }) {
      const [executor] =
        node.type === "NewExpression" && code.source(node.callee) === "Promise" ? node.arguments : [];
      if (!isFunction(executor) || !executor.params[0]) return [];
      const resolve = code.source(executor.params[0]);
      return inside(executor, code).flatMap((own) =>
        own.type === "ReturnStatement" && own.argument
          ? pitfall(own, [wrap(own.argument, `${resolve}(`, ")")], say(resolve))
          : [],
      );
    },
  }),
  pitfallRule({
    code: "too-early",
    title: { en: "Code that runs before a callback has", nl: "Code die voor een callback uitgevoerd wordt" },
    messages: {
      en: "This line runs at once, before the function that you gave to $1 has had its turn. Do this only when that work is done.",
      nl: "Deze regel wordt meteen uitgevoerd, nog voor de functie die je aan $1 gaf aan de beurt komt. Doe dit pas als dat werk klaar is.",
    },
    /** The statements after a call that runs its callback only later. */
    find(say, node, { code }) {
      const call =
        node.type === "ExpressionStatement" && node.expression.type === "CallExpression"
          ? node.expression
          : undefined;
      const name = call && code.source(call.callee);
      if (!call || !/^setTimeout$|\.(on|then|question)$/.test(name!)) return [];
      const siblings = siblingsOf(node, code);
      const next = siblings[siblings.indexOf(node) + 1];
      const last = siblings.at(-1)!;
      const callback = call.arguments.find(isFunction);
      if (!next || !callback?.body) return [];
      const rest = { start: next.start, end: last.end };
      const edits = [
        [
          ...allowingAwait(node, code),
          insert(next.start, ";await new Promise((done) => setTimeout(done, 1e6));"),
        ],
        ...(callback.body.type === "BlockStatement"
          ? [[...adding(code.source(rest), callback.body, "end"), replace(rest, "")]]
          : []),
      ];
      return pitfall(next, edits, say(code.quote(name!)), COST.pitfall + 0.5);
    },
  }),
];
