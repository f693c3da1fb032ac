// Follows an `undefined`, a `NaN` or a promise back from where it did harm to where it was made.
import { type Node, childNodes } from "../../analysis/syntax.ts";
import { readLiteral } from "../../compile/literal.ts";
import { type Value, holds } from "../../value/value.ts";
import { fromWire } from "../../value/wire.ts";
import type { EditableFile } from "../editable-file.ts";
import { type Evidence, quoteValue, typeOf } from "../evidence.ts";
import { MAX_EVENTS } from "../lab/protocol.ts";
import { functionCalled, writtenBy } from "../nodes.ts";
import { missingAwait } from "../pitfalls/promises.ts";
import { type Told, family, firstFound } from "../rule.ts";
import type { Seen, Trace } from "../trace.ts";
import type { Observed } from "./observed.ts";

const IN_TEXT = /undefined|NaN|\[object Promise\]/;

function isBad(value: Value): boolean {
  return holds(value, (part) =>
    part.kind === "float"
      ? !Number.isFinite(part.value)
      : part.kind === "string"
        ? IN_TEXT.test(part.value)
        : ["undefined", "promise"].includes(typeOf(part)),
  );
}

/** The event at which a bad value did its harm. */
function harmIn({ ending, events, expectsBadValue, stdout }: Trace): number {
  if ("thrown" in ending) {
    const isAbsent = ({ value, node, code }: Seen): boolean =>
      value.kind === "none" && Reflect.get(code.parentOf(node)!, "object") === node;
    const last = events.findLastIndex(isAbsent);
    return /^Cannot (read|set) properties of/.test(ending.thrown.message) && last >= events.length - 6
      ? last
      : -1;
  }
  const result =
    ending.kind === "returned" && ending.value !== undefined ? fromWire(ending.value) : undefined;
  const isShown = (node: Node, parent: Node): boolean =>
    parent.type === "ReturnStatement" ||
    Reflect.get(parent, "body") === node ||
    (IN_TEXT.test(stdout) && parent.type === "CallExpression");
  if (expectsBadValue || !((result && isBad(result)) || IN_TEXT.test(stdout))) return -1;
  return events.findLastIndex(({ node, code, value }) => isBad(value) && isShown(node, code.parentOf(node)!));
}

/** The earlier event from which this one has its bad value, or -1 if it made the value itself. */
function sourceOf(events: Seen[], at: number): number {
  const { node, code, value } = events[at]!;
  const latest = (test: (seen: Seen) => boolean): number =>
    events.findLastIndex((seen, index) => index < at && test(seen));
  const isSpoilt = (index: number): boolean =>
    index >= 0 && (isBad(events[index]!.value) || events[index]!.value.kind === "none");
  const operands =
    node.type === "MemberExpression" && value.kind === "none" ? [node.property] : childNodes(node);
  // Of a branch that was not taken, the latest value is from an earlier round.
  const previous = latest((seen) => seen.node === node);
  const operand = operands
    .map((child) => latest((seen) => seen.node === child))
    .find((index) => index > previous && isSpoilt(index));
  if (operand !== undefined) return operand;
  if (node.type === "CallExpression") {
    const callee = functionCalled(node.callee, code);
    const last = events[at - 1];
    const isReturned =
      last &&
      (last.code.parentOf(last.node)?.type === "ReturnStatement" ||
        Reflect.get(last.code.parentOf(last.node)!, "body") === last.node);
    return isReturned && isSpoilt(at - 1) && (callee || value.kind !== "none") ? at - 1 : -1;
  }
  if (!/^(Identifier|(Member|Assignment|Update)Expression)$/.test(node.type)) return -1;
  const name = code.source(writtenBy(node) ?? node);
  const writes = (seen: Seen): boolean => {
    const parent = seen.code.parentOf(seen.node)!;
    const target = parent.type === "VariableDeclarator" ? parent.id : writtenBy(seen.node);
    return (
      target !== undefined &&
      seen.code.source(target) === name &&
      seen.code.bindingOf(name, target) === code.bindingOf(name, node)
    );
  };
  const written = latest(writes);
  if (isSpoilt(written) || (node.type === "MemberExpression" && value.kind === "none"))
    return isSpoilt(written) ? written : -1;
  // It came in as an argument, or as an item that was added.
  const isWayIn = (seen: Seen): boolean => {
    const call = seen.code.parentOf(seen.node)!;
    if (call.type !== "CallExpression" || !isBad(seen.value)) return false;
    return (
      functionCalled(call.callee, seen.code) === code.functionOf(node) ||
      seen.code.source(call.callee).startsWith(`${name}.`)
    );
  };
  return node.type === "Identifier" ? latest(isWayIn) : -1;
}

/** Its finder gets the event that made the bad value, and the last that was seen of each part before it. */
const originRule = family<[origin: Seen, seenOf: (part: Node) => Seen | undefined], Told | undefined>();

const shown = (part: Node, seen: Seen | undefined, code: EditableFile): string =>
  seen ? quoteValue(seen.value) : code.quote(part);

export const BAD_VALUES = [
  originRule({
    code: "index-outside",
    title: { en: "A position outside the array or text", nl: "Een positie buiten de array of tekst" },
    messages: {
      en: "$1 is $2 here: $3 has length $4, so it has nothing at position $5. What should happen then?",
      nl: "$1 is hier $2: $3 heeft lengte $4, en dus niets op positie $5. Wat moet er dan gebeuren?",
    },
    find(say, { node, code, value }, seenOf) {
      if (node.type !== "MemberExpression" || !node.computed || value.kind !== "none") return undefined;
      const [size, key] = [seenOf(node.object)?.size, seenOf(node.property)];
      const [index] = key
        ? [key.value]
        : node.property.type === "Literal"
          ? [readLiteral(node.property)]
          : [];
      // An item can itself be `undefined` or `null`.
      const isInside = index?.kind === "integer" && index.value >= 0 && index.value < (size ?? 0);
      if (size === undefined || isInside) return undefined;
      return say(
        code.quote(node),
        quoteValue(value),
        code.quote(node.object),
        size,
        shown(node.property, key, code),
      );
    },
  }),
  originRule({
    code: "missing-key",
    title: { en: "A property that is not there", nl: "Een eigenschap die er niet is" },
    messages: {
      en: "$1 is $2 here: $3 has no value for $4. What should happen then?",
      nl: "$1 is hier $2: $3 heeft geen waarde voor $4. Wat moet er dan gebeuren?",
    },
    find(say, { node, code, value }, seenOf) {
      if (node.type !== "MemberExpression" || value.kind !== "none") return undefined;
      const key = shown(node.property, node.computed ? seenOf(node.property) : undefined, code);
      return say(code.quote(node), quoteValue(value), code.quote(node.object), key);
    },
  }),
  originRule({
    code: "not-a-number",
    title: { en: "A calculation that gives NaN or Infinity", nl: "Een berekening die NaN of Infinity geeft" },
    messages: {
      en: "$1 gives $2 here, since it works with $3 and $4. What should happen then?",
      nl: "$1 geeft hier $2, want het rekent met $3 en $4. Wat moet er dan gebeuren?",
    },
    find(say, { node, code, value }, seenOf) {
      if (node.type !== "BinaryExpression" || value.kind !== "float") return undefined;
      const [left, right] = [node.left, node.right].map((part) => shown(part, seenOf(part), code));
      return say(code.quote(node), quoteValue(value), left!, right!);
    },
  }),
  originRule({
    code: "no-result",
    title: { en: "A call that gives no usable value", nl: "Een oproep die geen bruikbare waarde geeft" },
    messages: {
      en: "$1 gives $2 here, and the code goes on with that as if it were a proper value. What should happen then?",
      nl: "$1 geeft hier $2, en de code gaat daarmee verder alsof het een gewone waarde is. Wat moet er dan gebeuren?",
    },
    find: (say, { node, code, value }) =>
      node.type === "CallExpression" && !functionCalled(node.callee, code)
        ? say(code.quote(node), quoteValue(value))
        : undefined,
  }),
];

function explain(events: Seen[], at: number): Told | undefined {
  const origin = events[at]!;
  if (typeOf(origin.value) === "promise")
    return missingAwait.say.usedAsResult(origin.code.quote(origin.node));
  return firstFound(BAD_VALUES, origin, (part) => events.slice(0, at).findLast((seen) => seen.node === part));
}

export function badValue(trace: Trace, { traces }: Evidence): Observed | undefined {
  // The end of a long trace is cut off, and that is where the harm is done.
  if (trace.earlier.length + trace.events.length >= MAX_EVENTS) return undefined;
  const events = [...trace.earlier, ...trace.events];
  let at = harmIn({ ...trace, events });
  for (let source = at; source >= 0; source = sourceOf(events, at)) at = source;
  const isHarmless = traces.some(
    (own) =>
      !own.hasFailed && own.events.some(({ node, value }) => node === events[at]?.node && isBad(value)),
  );
  const explained = at >= 0 && !isHarmless ? explain(events, at) : undefined;
  const place = explained && events[at]!.code.placeOf(events[at]!.node);
  return place && { place, ...explained };
}
