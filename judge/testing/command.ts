import { type Options, execa } from "execa";
import { expect } from "vitest";
import { casesIn } from "../report/report.ts";
import { type Report, type ShownCase, reportSchema } from "../report/schema.ts";
import { type Files, PROJECT, folderWith, project } from "./folders.ts";
import { type Circumstances, gradeOnShared } from "./shared-grader.ts";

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

export async function reportOfCommand(args: string[], options: Options = {}) {
  const { stdout, stderr, exitCode } = await judge(["grade", ...args], options);
  expect(exitCode, stderr).toBeLessThan(2);
  const report = readReport(stdout);
  expect(exitCode).toBe(report.accepted ? 0 : 1);
  return { ...report, json: stdout };
}

/** Takes the arguments of `judge grade`, and starts the command only where they ask for it. */
export async function reportOf(args: string[], options: Circumstances = {}) {
  const json = await gradeOnShared(args, options);
  if (json === undefined) return reportOfCommand(args, { cwd: options.cwd, env: options.env });
  // A test that searches the whole text for a secret must search the causes too.
  return { ...readReport(json), ...(options.withCauses && { json }) };
}

function readReport(json: string) {
  const report: Report = JSON.parse(json);
  expect(reportSchema.parse(report)).toEqual(report);
  const cases = casesIn(report.tabs) as ShownCase[];
  return {
    ...report,
    cases,
    statuses: cases.map(({ status }) => status),
    hintCodes: cases.map(({ hints = [] }) => hints.map(({ code }) => code)),
  };
}

export interface GradeCall extends Omit<Circumstances, "cwd"> {
  /** YAML, or data that is written as YAML's JSON subset. */
  plan: string | object;
  /** One file's text, or a folder's files. */
  code: string | Uint8Array | Files;
  name?: string;
  exercise?: Files;
  flags?: string[];
}

/** Writes an exercise and a submission. Gives the arguments that grade the one against the other. */
export function setUp({ plan, code, name = "mine.ts", exercise, flags = [] }: GradeCall) {
  const testplan = typeof plan === "string" ? plan : JSON.stringify(plan, undefined, 1);
  const isFile = typeof code === "string" || code instanceof Uint8Array;
  const submission = isFile ? folderWith({ [name]: code }).path(name) : folderWith(code).root;
  return [folderWith({ "testplan.yaml": testplan, ...exercise }).root, submission, ...flags];
}

export function grade(attempt: GradeCall) {
  return reportOf(setUp(attempt), attempt);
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
