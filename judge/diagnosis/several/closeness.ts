// How near a wrong answer is to the right one. With several faults, mending one often makes no case pass.
import { type Value, entriesOf, identity, isNumber, string } from "../../value/value.ts";
import { fromWire } from "../../value/wire.ts";
import { typeOf } from "../evidence.ts";
import { type AnsweredCall, agrees } from "../reference.ts";

export type Run = AnsweredCall["answer"];
type Step = Run["cases"][number];

function partsOf(value: Value): string[] {
  if (value.kind === "string") return value.value.split(/\s/.test(value.value) ? /\s+/ : "");
  return "items" in value
    ? value.items.map(identity)
    : (entriesOf(value) ?? []).map((entry) => entry.map(identity).join());
}

/** From 0 to 1. */
function shared(a: string[], b: string[]): number {
  const left = [...b];
  const both = a.filter((own) => left.includes(own) && left.splice(left.indexOf(own), 1)).length;
  return (2 * both) / (a.length + b.length || 1);
}

/** In either direction, so that a list the wrong way round is nearly right. */
const neighbours = (parts: string[]): string[] =>
  parts.slice(1).map((own, index) => [own, parts[index]].sort().join());

function answerOf({ ending, stdout }: Step, isPrinted: boolean): Value | undefined {
  if (isPrinted) return string(stdout ?? "");
  return ending.kind === "returned" && ending.value !== undefined ? fromWire(ending.value) : undefined;
}

function nearness(wanted: Step, given: Step, isPrinted: boolean): number {
  if (given.ending.kind !== "returned") return 0;
  const [a, b] = [answerOf(wanted, isPrinted), answerOf(given, isPrinted)];
  if (!a || !b || typeOf(a) !== typeOf(b)) return 0.1;
  if (isNumber(a) && isNumber(b)) return Math.abs(Number(a.value) - Number(b.value)) <= 1 ? 0.4 : 0.25;
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  return 0.2 + 0.35 * shared(ours, theirs) + 0.25 * shared(neighbours(ours), neighbours(theirs));
}

/** 1 if the run does as the reference did, and less if not. */
export function closeness({ cases, answer }: AnsweredCall, run: Run | undefined): number {
  const scores = answer.cases.map((wanted, step) => {
    const [own, given] = [cases[step], run?.cases[step]];
    if (!own || !given) return 0;
    return agrees(own, wanted, given)
      ? 1
      : nearness(wanted, given, own.testCase.expected.stdout !== undefined);
  });
  return scores.reduce((sum, own) => sum + own, 0) / scores.length;
}
