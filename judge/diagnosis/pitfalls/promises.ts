import { type Splice, insert, replace, wrap } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { inside, isDiscarded, methodCall, siblingsOf } from "../nodes.ts";
import { adding } from "../rewrites.ts";
import { LOOP_MARK } from "../../instrument/step-marks.ts";
import { COST, type Finder } from "../suspect.ts";
import { pitfall } from "./pitfall.ts";

/** The edit that lets this place use `await`. */
function allowingAwait(node: Node, code: EditableFile): Splice[] {
  const owner = code.functionOf(node);
  if (!owner || owner.async) return [];
  const holder = code.parentOf(owner)!;
  return [insert(holder.type === "MethodDefinition" ? holder.key.start : owner.start, "async ")];
}

const missingAwait: Finder = (node, { code, evidence }) => {
  const parent = code.parentOf(node)!;
  if (
    !/^(Call|New)Expression$/.test(node.type) ||
    parent.type === "AwaitExpression" ||
    !evidence.wasEver(node, "promise")
  )
    return [];
  const edit = [...allowingAwait(node, code), ...wrap(node, "void 0, (await ", ")")];
  const edits = [
    isDiscarded(node, code) ? edit : [...allowingAwait(node, code), ...wrap(node, "(await ", ")")],
  ];
  if (parent.type === "ReturnStatement")
    return pitfall(
      "missing-await",
      node,
      edits,
      `Without \`await\`, the promise of ${code.quote(node)} leaves the \`try\` before it fails, so the \`catch\` never sees that. Write \`return await\`.`,
      `Zonder \`await\` verlaat de promise van ${code.quote(node)} de \`try\` voor ze mislukt, dus merkt de \`catch\` daar niets van. Schrijf \`return await\`.`,
    );
  return pitfall(
    "missing-await",
    node,
    edits,
    `${code.quote(node)} gives a promise, and the code goes on before its result is there. Put \`await\` in front of it.`,
    `${code.quote(node)} geeft een promise, en de code gaat verder voor het resultaat er is. Zet er \`await\` voor.`,
  );
};

const asyncCallback: Finder = (node, { code, evidence }) => {
  const call = methodCall(node, "forEach", "map", "filter", "some", "every", "find");
  const [callback] = call?.given ?? [];
  if (!call || !callback) return [];
  const isAsync =
    isFunction(callback) &&
    (callback.async || inside(callback, code).some((own) => evidence.wasEver(own, "promise")));
  const holdsPromises = evidence
    .valuesOf(node)
    .some(
      (own) => own.kind === "list" && own.items[0]?.kind === "other" && own.items[0].label === "[Promise]",
    );
  if (!isAsync && !holdsPromises) return [];
  const list = code.source(call.owner);
  const visit = code.source(callback);
  const allowed = allowingAwait(node, code);
  if (call.name === "map")
    return pitfall(
      "array-of-promises",
      call.property,
      [[...allowed, ...wrap(node, "(await Promise.all(", "))")]],
      "This `map` gives an array of promises, and not of their results. Wait for them with `await Promise.all(…)`.",
      "Deze `map` geeft een array van promises, en niet van hun resultaten. Wacht erop met `await Promise.all(…)`.",
    );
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
  return pitfall(
    "async-callback",
    call.property,
    [[...allowed, edit]],
    `\`${call.name}\` does not wait for an \`async\` function, so the code goes on before any of them is done. Use a \`for…of\` loop with \`await\` in it.`,
    `\`${call.name}\` wacht niet op een \`async\` functie, dus gaat de code verder voor er één klaar is. Gebruik een \`for…of\`-lus met \`await\` erin.`,
  );
};

const neverResolved: Finder = (node, { code }) => {
  const [executor] =
    node.type === "NewExpression" && code.source(node.callee) === "Promise" ? node.arguments : [];
  if (!isFunction(executor) || !executor.params[0]) return [];
  const resolve = code.source(executor.params[0]);
  return inside(executor, code).flatMap((own) =>
    own.type === "ReturnStatement" && own.argument
      ? pitfall(
          "never-resolved",
          own,
          [wrap(own.argument, `${resolve}(`, ")")],
          `\`return\` does not settle a promise. Hand the value to \`${resolve}(…)\`.`,
          `\`return\` rondt een promise niet af. Geef de waarde aan \`${resolve}(…)\`.`,
        )
      : [],
  );
};

/** The statements after a call that runs its callback only later. */
const tooEarly: Finder = (node, { code }) => {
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
  return pitfall(
    "too-early",
    next,
    edits,
    `This line runs at once, before the function that you gave to ${code.quote(name!)} has had its turn. Do this only when that work is done.`,
    `Deze regel wordt meteen uitgevoerd, nog voor de functie die je aan ${code.quote(name!)} gaf aan de beurt komt. Doe dit pas als dat werk klaar is.`,
    COST.pitfall + 0.5,
  );
};

export const PROMISE_PITFALLS: Finder[] = [missingAwait, asyncCallback, neverResolved, tooEarly];
