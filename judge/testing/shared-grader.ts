import path from "node:path";
import { parseArgs } from "node:util";
import { readExercise } from "../engine/exercise/read.ts";
import { Grader } from "../engine/grader.ts";
import { readSubmission } from "../hand-in/read.ts";
import type { Language } from "../messages/catalogue.ts";
import { renderJson } from "../report/json.ts";
import { studentView } from "../report/report.ts";
import { PROJECT } from "./folders.ts";

export interface Circumstances {
  cwd?: string;
  env?: Record<string, string>;
  /** The search for causes takes longer than the grading, so a test that looks at them must ask. */
  withCauses?: boolean;
}

/** One for each sandbox level. They last as long as this worker, and clean up by themselves when it ends. */
const graders = new Map<string, Grader>();

function graderAt(level: string): Grader {
  if (!graders.has(level)) {
    const { env } = process;
    // A grader picks its level as it is made.
    process.env = { ...env, JUDGE_SANDBOX: level };
    graders.set(level, new Grader());
    process.env = env;
  }
  return graders.get(level)!;
}

/** What `judge grade` would print for these arguments. Undefined if they or `env` need the command itself. */
export async function gradeOnShared(
  args: string[],
  { cwd = PROJECT, env = {}, withCauses }: Circumstances,
): Promise<string | undefined> {
  const { positionals, values } = parseArgs({ args, strict: false, options: { lang: { type: "string" } } });
  const { lang, staff, ...otherFlags } = values;
  const { JUDGE_SANDBOX: level = process.env.JUDGE_SANDBOX ?? "", ...otherVariables } = env;
  if (Object.keys({ ...otherFlags, ...otherVariables }).length > 0) return undefined;
  const [exercise, submission] = positionals.map((name) => path.resolve(cwd, name));
  const { report } = await graderAt(level).grade(readExercise(exercise!), await readSubmission(submission!), {
    language: lang as Language | undefined,
    withoutCauses: !withCauses,
  });
  return renderJson(staff ? report : studentView(report));
}
