import type { Scratch } from "../files/scratch.ts";
import type { Messages } from "../messages/catalogue.ts";
import type { KnownMessage } from "../report/codes.ts";
import type { Annotation } from "../report/schema.ts";
import type { Status } from "../report/status.ts";
import { findUsage } from "../submission/guarded.ts";
import type { Rejection, Sources } from "../submission/program.ts";
import type { Finding } from "../submission/typecheck.ts";
import type { Exercise } from "./exercise.ts";
import { type Prepared, startTypeCheck } from "./prepare.ts";
import { rejectionText } from "./teacher-code.ts";

/** What reading the code, without running it, says about the submission as a whole. */
export interface Review {
  status: Status;
  messages: KnownMessage[];
  annotations: Annotation[];
}

const CLEAN: Review = { status: "correct", messages: [], annotations: [] };

const annotate = (findings: Finding[], severity: Annotation["severity"]): Annotation[] =>
  findings.map(({ file, line, column, text }) => ({ file, line, column, severity, text }));

export function reviewRejections(rejections: Rejection[], words: Messages): Review {
  const findings = rejections.map((rejection) => ({
    line: 1,
    column: 1,
    ...rejection,
    text: rejectionText(rejection, words),
  }));
  return { ...CLEAN, status: "compilation error", annotations: annotate(findings, "error") };
}

async function reviewTypes(
  prepared: Prepared,
  { plan }: Exercise,
  scratch: Scratch,
  words: Messages,
): Promise<Review> {
  const { typecheck } = plan.config;
  if (typecheck === "skip") prepared.typeCheck?.cancel();
  else startTypeCheck(prepared, scratch);
  if (typecheck === "skip" || !prepared.typeCheck) return CLEAN;
  const findings = await prepared.typeCheck.findings();
  const status = typecheck === "error" ? "compilation error" : "correct";
  if (!findings)
    return {
      ...CLEAN,
      status,
      messages: [{ code: "typecheck-unfinished", text: words.whole.typecheckUnfinished }],
    };
  if (typecheck === "warn" || findings.length === 0)
    return { ...CLEAN, annotations: annotate(findings, "warning") };
  return {
    status,
    messages: [{ code: "type-errors", text: words.whole.typeErrors }],
    annotations: annotate(findings, "error"),
  };
}

async function reviewStyle(
  sources: Sources,
  { plan, names }: Exercise,
  scratch: Scratch,
  words: Messages,
): Promise<Review> {
  if (!plan.config.lint) return CLEAN;
  const { lint } = await import("../submission/lint.ts");
  const findings = await lint(sources, names, scratch);
  if (findings) return { ...CLEAN, annotations: annotate(findings, "info") };
  return { ...CLEAN, messages: [{ code: "lint-unfinished", text: words.whole.lintUnfinished }] };
}

async function reviewRules(
  sources: Sources,
  { plan }: Exercise,
  scratch: Scratch,
  words: Messages,
): Promise<Review> {
  const { forbid, require: required } = plan.config;
  if (forbid.length + required.length === 0) return CLEAN;
  const uses = await findUsage(sources, scratch);
  if (!uses) return reviewRejections([{ code: "too-complex", file: sources.entry }], words);

  const subjectOf = (rule: string): string => rule.replace(/^\w+\.prototype\./, "");
  const named = (rule: string): string =>
    rule === "loops" || rule === "recursion" ? words.whole[rule] : rule;
  const messages: KnownMessage[] = [];
  const findings: Finding[] = [];
  for (const rule of forbid) {
    const text = words.whole.forbidden(named(rule));
    const offences = uses.filter(({ subject, isCertain }) => subject === subjectOf(rule) && isCertain);
    if (offences.length > 0) messages.push({ code: "forbidden", text });
    findings.push(...offences.map((use) => ({ ...use, text })));
  }
  for (const rule of required.filter((own) => !uses.some(({ subject }) => subject === subjectOf(own)))) {
    messages.push({ code: "required", text: words.whole.required(named(rule)) });
  }
  return {
    status: messages.length > 0 ? "wrong" : "correct",
    messages,
    annotations: annotate(findings, "error"),
  };
}

export function review(
  prepared: Prepared,
  exercise: Exercise,
  scratch: Scratch,
  words: Messages,
): Promise<Review[]> {
  return Promise.all([
    reviewTypes(prepared, exercise, scratch, words),
    reviewRules(prepared.sources, exercise, scratch, words),
    reviewStyle(prepared.sources, exercise, scratch, words),
  ]);
}
