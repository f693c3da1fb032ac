// Clues from which calls fail and which do not.
import { show } from "../../value/show.ts";
import { fromWire } from "../../value/wire.ts";
import { asCode, shortestFirst } from "../explain.ts";
import type { FoundClue, Said } from "../finding.ts";
import { type Condition, conditionsOn } from "./conditions.ts";
import type { FailingFunction } from "./failing-function.ts";
import type { Trial } from "./trials.ts";

/** With fewer calls, a condition fits by chance. */
const LEAST = { invented: 10, meeting: 4, passing: 3, others: 8 };
const MAX_CONDITIONS = 2;
const MAX_ARGUMENTS = 6;
const MAX_CALL_LENGTH = 120;

function argumentNames({ written }: FailingFunction, trials: Trial[]): Said[] {
  const count = Math.min(MAX_ARGUMENTS, ...trials.map(({ given }) => given.length));
  return Array.from({ length: count }, (_, at) => {
    const parameter = written?.node.params[at];
    return parameter?.type === "Identifier"
      ? { en: asCode(parameter.name), nl: asCode(parameter.name) }
      : { en: `argument ${at + 1}`, nl: `argument ${at + 1}` };
  });
}

const hasEnough = (trials: Trial[]): boolean =>
  trials.filter(({ origin }) => origin !== "visible").length >= LEAST.invented;

export function failsWhen(subject: FailingFunction, trials: Trial[]): FoundClue | undefined {
  const passing = trials.filter(({ hasFailed }) => !hasFailed);
  if (!hasEnough(trials) || passing.length < LEAST.passing) return undefined;
  const names = argumentNames(subject, trials);
  const sufficient = conditionsOn(names).filter(({ holds }) => !passing.some(({ given }) => holds(given)));
  const chosen: Condition[] = [];
  let left = trials.filter(({ hasFailed }) => hasFailed);
  while (chosen.length < MAX_CONDITIONS) {
    const [best] = sufficient
      .map((condition) => ({ condition, met: left.filter(({ given }) => condition.holds(given)) }))
      .filter(
        ({ condition, met }) =>
          met.some(({ origin }) => origin === "visible") &&
          (met.length >= LEAST.meeting || (condition.isOneValue && names.length === 1)),
      )
      .sort((a, b) => b.met.length - a.met.length);
    if (!best) break;
    chosen.push(best.condition);
    left = left.filter((own) => !best.met.includes(own));
  }
  // Where much else fails too, the condition would send the student after a side issue.
  if (chosen.length === 0 || left.length > passing.length / 4) return undefined;
  const en = chosen.map(({ said }) => said.en).join(", and whenever ");
  const nl = chosen.map(({ said }) => said.nl).join(", en als ");
  const rest: Said =
    left.length === 0
      ? { en: "It passes all the others.", nl: "Alle andere slagen." }
      : { en: "It passes most of the others.", nl: "De meeste andere slagen." };
  return {
    code: "fails-when",
    said: {
      en: `In ${trials.length} calls that the judge tried, \`${subject.name}\` fails whenever ${en}. ${rest.en}`,
      nl: `In ${trials.length} aanroepen die de judge probeerde, faalt \`${subject.name}\` telkens als ${nl}. ${rest.nl}`,
    },
  };
}

/** For a kind of input that the code does not handle, and now and then gets right by luck. */
export function failsOnlyWhen(subject: FailingFunction, trials: Trial[]): FoundClue | undefined {
  if (!hasEnough(trials)) return undefined;
  const failed = trials.filter(({ hasFailed }) => hasFailed);
  // That only the tiniest calls pass says nothing of a kind of input.
  const least = Math.min(...failed.map(({ input }) => input.length));
  const sizeable = trials.filter(({ input }) => input.length >= least);
  const [best] = conditionsOn(argumentNames(subject, trials))
    .filter(({ holds }) => sizeable.filter(({ given }) => !holds(given)).length >= LEAST.others)
    .filter(({ holds }) => failed.every(({ given }) => holds(given)))
    .map(({ said, holds }) => ({ said, met: trials.filter(({ given }) => holds(given)).length }))
    .sort((a, b) => a.met - b.met);
  if (!best || failed.length < Math.max(LEAST.meeting, best.met / 3)) return undefined;
  return {
    code: "fails-only-when",
    said: {
      en: `In ${trials.length} calls that the judge tried, \`${subject.name}\` fails only when ${best.said.en}.`,
      nl: `In ${trials.length} aanroepen die de judge probeerde, faalt \`${subject.name}\` alleen als ${best.said.nl}.`,
    },
  };
}

function answerOf({ ending }: Trial): string | undefined {
  const value = ending.kind === "returned" && ending.value !== undefined && fromWire(ending.value);
  return value ? show(value, Infinity) : undefined;
}

export function sameAnswer({ name }: FailingFunction, trials: Trial[]): FoundClue | undefined {
  const [answer, ...others] = new Set(trials.map(answerOf));
  if (!hasEnough(trials) || !answer || answer === "undefined" || others.length > 0) return undefined;
  return {
    code: "same-answer",
    said: {
      en: `\`${name}\` gives ${asCode(answer)} for all ${trials.length} calls that the judge tried, whatever the input.`,
      nl: `\`${name}\` geeft ${asCode(answer)} voor alle ${trials.length} aanroepen die de judge probeerde, wat de invoer ook is.`,
    },
  };
}

function resultOf(trial: Trial): Said {
  const { ending } = trial;
  if ("thrown" in ending) {
    const error = asCode(`${ending.thrown.name}: ${ending.thrown.message}`);
    return { en: ` Your code throws ${error}.`, nl: ` Je code gooit ${error}.` };
  }
  if (ending.kind === "endless")
    return { en: " Your code does not finish in time.", nl: " Je code is niet op tijd klaar." };
  const answer = answerOf(trial);
  return answer
    ? { en: ` Your code gives ${asCode(answer)}.`, nl: ` Je code geeft ${asCode(answer)}.` }
    : { en: "", nl: "" };
}

/** It keeps back what the reference gives, which the student can work out. */
export function smallestFailure(trials: Trial[]): FoundClue | undefined {
  const failed = trials.filter(({ hasFailed, origin }) => hasFailed && origin !== "bold");
  const [smallest] = shortestFirst(failed);
  // The report shows a lone failure already.
  if (!smallest || failed.length === 1 || smallest.input.length > MAX_CALL_LENGTH) return undefined;
  const { input } = smallest;
  const result = resultOf(smallest);
  return {
    code: "smallest-failure",
    said: {
      en: `The smallest failing call that the judge found is ${asCode(input)}.${result.en} Work out what should happen, and then follow your code by hand.`,
      nl: `De kleinste falende aanroep die de judge vond, is ${asCode(input)}.${result.nl} Bedenk wat er moet gebeuren, en volg dan je code met de hand.`,
    },
  };
}
