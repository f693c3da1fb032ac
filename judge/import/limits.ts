// A short test file can describe endless work, or an endless testplan.
import vm from "node:vm";
import { InputError, type Place } from "../files/input-error.ts";
import { MEGABYTE } from "../files/text.ts";
import { MAX_CASES, MAX_TABS, TOO_MANY_CASES } from "../plan/size.ts";
import type { DraftPlan, DraftCase } from "./draft.ts";

const MAX_SECONDS = 30;
export const MAX_PLAN_BYTES: number = 16 * MEGABYTE;
export const PLAN_TOO_LARGE = `its testplan would be larger than ${MAX_PLAN_BYTES / MEGABYTE} MB`;

/** Only a timeout of the engine's can stop a regular expression that a constant is worked out with. */
export function withinTime(file: string, read: () => DraftPlan): DraftPlan {
  try {
    return vm.runInNewContext("read()", { read }, { timeout: MAX_SECONDS * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new InputError({ file }, `working out its tests takes more than ${MAX_SECONDS} seconds`);
  }
}

/** Counts cases as they are made, to refuse before they fill the memory. */
export function caseCounter(): (cases: DraftCase[], place: Place) => void {
  let [count, characters] = [0, 0];
  return (cases, place) => {
    count += cases.length;
    characters += JSON.stringify(cases).length;
    if (count > MAX_CASES) throw new InputError(place, TOO_MANY_CASES);
    if (characters > MAX_PLAN_BYTES) throw new InputError(place, PLAN_TOO_LARGE);
  };
}

/** The tabs that a testplan has no room for become one, and the hidden ones another. */
export function withinTabLimit(tabs: DraftPlan["tabs"]): DraftPlan["tabs"] {
  if (tabs.length <= MAX_TABS) return tabs;
  const [kept, rest] = [tabs.slice(0, MAX_TABS - 2), tabs.slice(MAX_TABS - 2)];
  const joined = [undefined, true].map((hidden) => ({
    name: hidden ? "More hidden tests" : "More tests",
    hidden,
    contexts: rest.filter((tab) => !tab.hidden === !hidden).flatMap(({ contexts }) => contexts),
  }));
  return [...kept, ...joined.filter(({ contexts }) => contexts.length > 0)];
}
