import type { Scratch } from "../files/scratch.ts";
import { compile } from "../submission/guarded.ts";
import type { Compilation, Sources } from "../submission/program.ts";
import { type Submission, isRejection } from "../submission/read.ts";
import { type TypeFindings, checkTypes } from "../submission/typecheck.ts";

/** A submission as far as it gets without a testplan. */
export type Prepared = Compilation & {
  /** The files that take part: the entry and what it reaches. */
  sources: Sources;
  typeCheck?: { findings: () => Promise<TypeFindings>; cancel: () => void };
};

export async function prepare(submission: Submission, scratch: Scratch): Promise<Prepared> {
  if (isRejection(submission))
    return { rejections: [submission], sources: { entry: submission.file, files: [] } };
  const compilation = await compile(submission, scratch);
  const reached = compilation.program?.modules.map(({ name }) => name) ?? [
    submission.entry,
    compilation.rejections![0]!.file,
  ];
  return {
    ...compilation,
    sources: { ...submission, files: submission.files.filter(({ name }) => reached.includes(name)) },
  };
}

export function hasTypes({ program }: Prepared): boolean {
  return program?.modules.some(({ mappings }) => mappings !== undefined) ?? false;
}

/** Starts the checker in the background, unless it runs already. */
export function startTypeCheck(prepared: Prepared, scratch: Scratch): void {
  if (prepared.typeCheck || !hasTypes(prepared)) return;
  const controller = new AbortController();
  const findings = checkTypes([prepared.sources], scratch, controller.signal).then(([only]) => only);
  // Whoever needs the findings hears of a failure; an exercise that skips the check must not.
  findings.catch(() => {});
  prepared.typeCheck = { findings: () => findings, cancel: () => controller.abort() };
}
