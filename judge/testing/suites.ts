import { grade } from "./command.ts";
import type { Files } from "./folders.ts";

interface SuiteCall {
  /** The test file's text, and its name. */
  tests: string;
  file?: string;
  /** One text is `double.js`. */
  code: string | Files;
  /** More keys of the tab, and of the plan. */
  tab?: object;
  root?: object;
  exercise?: Files;
  env?: Record<string, string>;
  flags?: string[];
}

export function suiteAttempt({ tests, file = "double.test.js", tab, root, exercise, ...rest }: SuiteCall) {
  const plan = { ...root, tabs: [{ tab: "t", suite: file, ...tab }] };
  return { plan, name: "double.js", exercise: { [file]: tests, ...exercise }, ...rest };
}

export const gradeSuite = (call: SuiteCall) => grade(suiteAttempt(call));

/** The status of each test, by its name. */
export async function statusesByName(call: SuiteCall) {
  const { cases } = await gradeSuite(call);
  return Object.fromEntries(cases.map(({ input, status }) => [input, status]));
}
