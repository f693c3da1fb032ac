import type { Node } from "../../analysis/syntax.ts";
import { identity, isNumber } from "../../value/value.ts";
import { type EditableFile, isLoop } from "../editable-file.ts";
import { type Evidence, quoteValue } from "../evidence.ts";
import type { Said } from "../finding.ts";
import { functionCalled, inside, isWithin, writtenBy } from "../nodes.ts";
import type { Seen, Trace } from "../trace.ts";
import type { Observed } from "./observed.ts";

const LEAST_ROUNDS = 60;

const numberOf = ({ value }: Seen): number => (isNumber(value) ? Number(value.value) : NaN);

/** Why a condition stays true, if the values show it. A loop that is only long shows nothing. */
function reasonFor(test: Node, rounds: Seen[], code: EditableFile): Said | undefined {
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
  if (first && parts.every(isStuck) && !code.source(test).includes("(")) {
    const name = code.quote(first);
    const value = quoteValue(seriesOf(first)[0]!.value);
    return { en: `${name} stays ${value} in every round`, nl: `${name} blijft in elke ronde ${value}` };
  }
  if (test.type !== "BinaryExpression") return undefined;
  const sideOf = (node: Node): number[] =>
    node.type === "Literal" ? Array(LEAST_ROUNDS).fill(Number(node.value)) : seriesOf(node).map(numberOf);
  const [left, right] = [sideOf(test.left), sideOf(test.right)];
  const gaps = left.map((own, index) => Math.abs(own - right[index]!));
  const neverNears =
    gaps.length === LEAST_ROUNDS && gaps.every((gap, index) => index === 0 || gap >= gaps[index - 1]!);
  const [a, b] = [code.quote(test.left), code.quote(test.right)];
  return neverNears
    ? { en: `${a} gets no nearer to ${b}`, nl: `${a} komt niet dichter bij ${b}` }
    : undefined;
}

export function endlessWork({ ending, events }: Trace, { codes }: Evidence): Observed | undefined {
  if (ending.kind !== "endless" && ending.kind !== "too-large") return undefined;
  for (const code of codes) {
    for (const loop of code.nodes.filter(isLoop).toReversed()) {
      // A loop that can be left in another way need not be the one that hangs.
      const hasExit =
        inside(loop, code).some((own) => /^(Break|Return)/.test(own.type)) &&
        code.ancestorsOf(loop).some(isLoop);
      const test = "test" in loop && !hasExit ? loop.test : null;
      const lastExit = events.findLastIndex(
        ({ node, value }) => node === test && (value.kind === "none" || ("value" in value && !value.value)),
      );
      const rounds = events.slice(lastExit + 1);
      const reason =
        test && rounds.filter(({ node }) => node === test).length >= LEAST_ROUNDS
          ? reasonFor(test, rounds, code)
          : undefined;
      const place = reason && code.placeOf(loop);
      if (!place) continue;
      const ending = (en: string, nl: string): Said => ({
        en: `${en} never ends: ${reason.en}, so ${code.quote(test!)} stays true.`,
        nl: `${nl} eindigt nooit: ${reason.nl}, dus blijft ${code.quote(test!)} waar.`,
      });
      return {
        place,
        code: "endless-loop",
        said: ending("This loop", "Deze lus"),
        lead: ending(`The loop on line ${place.line}`, `De lus op regel ${place.line}`),
      };
    }
  }
  return undefined;
}

/** A function that calls itself with the very arguments that it got, or with a number that runs away from all that it tests. */
export function endlessRecursion({ ending, events }: Trace, { codes }: Evidence): Observed | undefined {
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
      const name = code.quote(call.callee);
      const values = first
        .slice(0, 4)
        .map(({ value }) => quoteValue(value))
        .join(", ");
      const lead = {
        en: `${name} keeps calling itself, with ${values} and so on, and never stops.`,
        nl: `${name} blijft zichzelf oproepen, met ${values} enzovoort, en stopt nooit.`,
      };
      return { place, code: "endless-recursion", lead, said: lead };
    }
  }
  return undefined;
}
