import path from "node:path";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import type { InputError } from "../../files/input-error.ts";
import { isFolder } from "../../files/tree.ts";
import { filesIn } from "../../plan/layout.ts";

/** How the reader of plans refuses a suite whose code is not ours. */
const FOREIGN_CODE = /^this suite's code is in |^this case has no code for typescript or javascript/;

/**
 * Whether an exercise that does not open was never meant for TypeScript: it has no solution of ours, and
 * its tests are for another of Dodona's judges or in another language.
 */
export function isForAnotherLanguage(location: string, error: InputError): boolean {
  const evaluation = path.join(location, "evaluation");
  const solutions = [
    ...filesIn(location, /^solution\.[cm]?[jt]s$/),
    ...filesIn(path.join(location, "solution"), SOURCE_FILE),
  ];
  if (solutions.length > 0) return false;
  const hasSuite =
    [...filesIn(evaluation, /\.ya?ml$/i), ...filesIn(location, /^testplan\.ya?ml$/)].length > 0;
  const hasOtherTests = isFolder(evaluation) && filesIn(evaluation, /./).length > 0;
  return hasSuite || !hasOtherTests ? FOREIGN_CODE.test(error.reason) : true;
}
