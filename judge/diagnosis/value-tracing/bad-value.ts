// Follows an `undefined`, a `NaN` or a promise back from where it did harm to where it was made.
import { type Node, childNodes } from "../../analysis/syntax.ts";
import { type Value, holds } from "../../value/value.ts";
import { fromWire } from "../../value/wire.ts";
import { type Evidence, quoteValue, typeOf } from "../evidence.ts";
import type { Said } from "../finding.ts";
import { MAX_EVENTS } from "../../sandbox/recording-protocol.ts";
import { functionCalled, writtenBy } from "../nodes.ts";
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

function explain(events: Seen[], at: number): Pick<Observed, "code" | "said"> | undefined {
  const { node, code, value } = events[at]!;
  const seenOf = (part: Node): Seen | undefined => events.slice(0, at).findLast((seen) => seen.node === part);
  const shown = (part: Node): string => (seenOf(part) ? quoteValue(seenOf(part)!.value) : code.quote(part));
  const what = code.quote(node);
  const gives = quoteValue(value);
  const saying = (kind: string, said: Said): Pick<Observed, "code" | "said"> => ({ code: kind, said });
  if (typeOf(value) === "promise")
    return saying("missing-await", {
      en: `${what} gives a promise, which is then used as if it were its result.`,
      nl: `${what} geeft een promise, die daarna gebruikt wordt alsof ze het resultaat is.`,
    });
  if (node.type === "MemberExpression" && value.kind === "none") {
    const owner = code.quote(node.object);
    const size = seenOf(node.object)?.size;
    const key = node.computed ? shown(node.property) : code.quote(node.property);
    return size !== undefined && node.computed
      ? saying("index-outside", {
          en: `${what} is ${gives} here: ${owner} has length ${size}, so it has nothing at position ${key}. What should happen then?`,
          nl: `${what} is hier ${gives}: ${owner} heeft lengte ${size}, en dus niets op positie ${key}. Wat moet er dan gebeuren?`,
        })
      : saying("missing-key", {
          en: `${what} is ${gives} here: ${owner} has no value for ${key}. What should happen then?`,
          nl: `${what} is hier ${gives}: ${owner} heeft geen waarde voor ${key}. Wat moet er dan gebeuren?`,
        });
  }
  if (node.type === "BinaryExpression" && value.kind === "float")
    return saying("not-a-number", {
      en: `${what} gives ${gives} here, since it works with ${shown(node.left)} and ${shown(node.right)}. What should happen then?`,
      nl: `${what} geeft hier ${gives}, want het rekent met ${shown(node.left)} en ${shown(node.right)}. Wat moet er dan gebeuren?`,
    });
  if (node.type === "CallExpression" && !functionCalled(node.callee, code))
    return saying("no-result", {
      en: `${what} gives ${gives} here, and the code goes on with that as if it were a proper value. What should happen then?`,
      nl: `${what} geeft hier ${gives}, en de code gaat daarmee verder alsof het een gewone waarde is. Wat moet er dan gebeuren?`,
    });
  return undefined;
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
