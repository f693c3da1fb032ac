import type { Node } from "../../analysis/syntax.ts";
import { identity, isNumber } from "../../value/value.ts";
import { type EditableFile, isLoop } from "../editable-file.ts";
import { quoteValue } from "../evidence.ts";
import { functionCalled, inside, isWithin, writtenBy } from "../nodes.ts";
import type { Told } from "../rule.ts";
import type { Seen } from "../trace.ts";
import { traceRule } from "./observed.ts";

const LEAST_ROUNDS = 60;

const numberOf = ({ value }: Seen): number => (isNumber(value) ? Number(value.value) : NaN);

type Reason = [message: "stuck" | "noNearer", first: string, second: string];

/** Why a condition stays true, if the values show it. A loop that is only long shows nothing. */
function reasonFor(test: Node, rounds: Seen[], code: EditableFile): Reason | undefined {
  const seriesOf = (node: Node): Seen[] => rounds.filter((seen) => seen.node === node).slice(-LEAST_ROUNDS);
  const parts = [...new Set(rounds.map(({ node }) => node))].filter(
    (node) => isWithin(node, test) && /^(Identifier|MemberExpression)$/.test(node.type),
  );
  const isStuck = (node: Node): boolean =>
    new Set(seriesOf(node).map(({ value, size }) => `${size} ${identity(value)}`)).size === 1;
  const [first] = parts.filter((node) => code.parentOf(node)?.type !== "MemberExpression");
  const writes = inside(code.parentOf(test)!, code).filter((own) => {
    const target = writtenBy(own);
    return target !== undefined && parts.some((part) => code.source(part) === code.source(target));
  });
  const names = [...new Set(rounds.map(({ node }) => node))].filter(({ type }) => type === "Identifier");
  // A flag that the loop may yet set is only waiting, as long as something else moves on.
  if (
    parts.every(isStuck) &&
    writes.some((own) => seriesOf(own).length < LEAST_ROUNDS) &&
    !names.every(isStuck)
  )
    return undefined;
  if (first && parts.every(isStuck) && !code.source(test).includes("("))
    return ["stuck", code.quote(first), quoteValue(seriesOf(first)[0]!.value)];
  if (test.type !== "BinaryExpression") return undefined;
  const sideOf = (node: Node): number[] =>
    node.type === "Literal" ? Array(LEAST_ROUNDS).fill(Number(node.value)) : seriesOf(node).map(numberOf);
  const [left, right] = [sideOf(test.left), sideOf(test.right)];
  const gaps = left.map((own, index) => Math.abs(own - right[index]!));
  const neverNears =
    gaps.length === LEAST_ROUNDS && gaps.every((gap, index) => index === 0 || gap >= gaps[index - 1]!);
  return neverNears ? ["noNearer", code.quote(test.left), code.quote(test.right)] : undefined;
}

export const ENDLESS_WORK = [
  traceRule({
    code: "endless-loop",
    title: { en: "A loop that never ends", nl: "Een lus die nooit eindigt" },
    messages: {
      here: { en: "This loop", nl: "Deze lus" },
      elsewhere: { en: "The loop on line $1", nl: "De lus op regel $1" },
      stuck: {
        en: "$1 never ends: $2 stays $3 in every round, so $4 stays true.",
        nl: "$1 eindigt nooit: $2 blijft in elke ronde $3, dus blijft $4 waar.",
      },
      noNearer: {
        en: "$1 never ends: $2 gets no nearer to $3, so $4 stays true.",
        nl: "$1 eindigt nooit: $2 komt niet dichter bij $3, dus blijft $4 waar.",
      },
    },
    find(say, { ending, events }, { codes }) {
      if (ending.kind !== "endless" && ending.kind !== "too-large") return undefined;
      for (const code of codes) {
        for (const loop of code.nodes.filter(isLoop).toReversed()) {
          // A loop that can be left in another way need not be the one that hangs.
          const hasExit =
            inside(loop, code).some((own) => /^(Break|Return)/.test(own.type)) &&
            code.ancestorsOf(loop).some(isLoop);
          const test = "test" in loop && !hasExit ? loop.test : null;
          const lastExit = events.findLastIndex(
            ({ node, value }) =>
              node === test && (value.kind === "none" || ("value" in value && !value.value)),
          );
          const rounds = events.slice(lastExit + 1);
          const reason =
            test && rounds.filter(({ node }) => node === test).length >= LEAST_ROUNDS
              ? reasonFor(test, rounds, code)
              : undefined;
          const place = reason && code.placeOf(loop);
          if (!place) continue;
          const [message, first, second] = reason;
          const about = ({ said }: Told): Told => say[message](said, first, second, code.quote(test!));
          return { place, ...about(say.here()), lead: about(say.elsewhere(place.line)).said };
        }
      }
      return undefined;
    },
  }),
  traceRule({
    code: "endless-recursion",
    title: { en: "Recursion that never ends", nl: "Recursie die nooit eindigt" },
    messages: {
      en: "$1 keeps calling itself, with $2 and so on, and never stops.",
      nl: "$1 blijft zichzelf oproepen, met $2 enzovoort, en stopt nooit.",
    },
    /** It calls itself with the very arguments that it got, or with a number that runs away from all that it tests. */
    find(say, { ending, events }, { codes }) {
      if (ending.kind !== "endless") return undefined;
      for (const code of codes) {
        for (const call of code.nodes) {
          if (
            call.type !== "CallExpression" ||
            !code.functionOf(call) ||
            functionCalled(call.callee, code) !== code.functionOf(call)
          )
            continue;
          const series = call.arguments.map((own) => events.filter(({ node }) => node === own));
          const hasReturned = events.some(({ node }) => node === call);
          const [first] = series;
          if (hasReturned || !first || first.length < LEAST_ROUNDS) continue;
          const isStuck = series.every(
            (own) => new Set(own.slice(-LEAST_ROUNDS).map(({ value }) => identity(value))).size <= 1,
          );
          const place = isStuck || numberOf(first.at(-1)!) < 0 ? code.placeOf(call) : undefined;
          if (!place) continue;
          const values = first.slice(0, 4).map(({ value }) => quoteValue(value));
          const told = say(code.quote(call.callee), values.join(", "));
          return { place, ...told, lead: told.said };
        }
      }
      return undefined;
    },
  }),
];
