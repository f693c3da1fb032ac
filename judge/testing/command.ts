import { type Options, execa } from "execa";
import { expect } from "vitest";
import { casesIn } from "../report/report.ts";
import { type Report, type ShownCase, reportSchema } from "../report/schema.ts";
import { type Files, PROJECT, folderWith, project } from "./folders.ts";

export const COMMAND = project.path("dist/judge.cjs");

/** What would change the command's output or slow it down is taken out of the environment. */
const QUIET_ENVIRONMENT = Object.fromEntries(
  ["NODE_EXTRA_CA_CERTS", "NO_COLOR", "FORCE_COLOR", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"].map(
    (name) => [name, undefined],
  ),
);

export function run(file: string, args: string[], options: Options = {}) {
  return execa(file, args, {
    cwd: PROJECT,
    reject: false,
    stripFinalNewline: false,
    ...options,
    env: { ...QUIET_ENVIRONMENT, ...options.env },
  } as { reject: false });
}

/** Starts the built command, as a user would. */
export function judge(args: string[], options: Options = {}) {
  return run(process.execPath, [COMMAND, ...args], options);
}

export async function reportOf(args: string[], options: Options = {}) {
  const { stdout, stderr, exitCode } = await judge(["grade", ...args], options);
  expect(exitCode, stderr).toBeLessThan(2);
  const report: Report = JSON.parse(stdout);
  expect(reportSchema.parse(report)).toEqual(report);
  expect(exitCode).toBe(report.accepted ? 0 : 1);
  const cases = casesIn(report.tabs) as ShownCase[];
  return {
    ...report,
    json: stdout,
    cases,
    statuses: cases.map(({ status }) => status),
    hintCodes: cases.map(({ hints = [] }) => hints.map(({ code }) => code)),
  };
}

export interface GradeCall {
  /** YAML, or data that is written as YAML's JSON subset. */
  plan: string | object;
  /** One file's text, or a folder's files. */
  code: string | Uint8Array | Files;
  name?: string;
  exercise?: Files;
  flags?: string[];
  env?: Record<string, string>;
}

/** Writes an exercise and a submission. Gives the arguments that grade the one against the other. */
export function setUp({ plan, code, name = "mine.ts", exercise, flags = [] }: GradeCall) {
  const testplan = typeof plan === "string" ? plan : JSON.stringify(plan, undefined, 1);
  const isFile = typeof code === "string" || code instanceof Uint8Array;
  const submission = isFile ? folderWith({ [name]: code }).path(name) : folderWith(code).root;
  return [folderWith({ "testplan.yaml": testplan, ...exercise }).root, submission, ...flags];
}

export function grade(attempt: GradeCall) {
  return reportOf(setUp(attempt), { env: attempt.env });
}

export function gradeAs(format: string, attempt: GradeCall) {
  return judge(["grade", ...setUp(attempt), "--format", format], { env: attempt.env });
}

/** A plan of one tab. A list is a context; a lone case gets a context of its own. */
export function planOf(contexts: (object | object[])[], root: object = {}) {
  return {
    ...root,
    tabs: [{ tab: "t", contexts: contexts.map((cases) => ({ testcases: [cases].flat() })) }],
  };
}

export const returns = (expression: string, value: unknown) => ({ expression, return: value });
