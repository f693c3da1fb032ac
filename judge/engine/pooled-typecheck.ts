import type { Scratch } from "../files/scratch.ts";
import { needsNodeTypes } from "../submission/type-environment.ts";
import { type TypeFindings, checkTypes } from "../submission/typecheck.ts";
import { type Prepared, hasTypes } from "./prepare.ts";

const MAX_POOLED_CHARACTERS = 50_000;

/** A lone module without ambient declarations cannot change what the checker says of another. */
function keepsToItself({ sources: { files } }: Prepared): boolean {
  const text = files[0]?.text ?? "";
  return (
    files.length === 1 &&
    text.length < MAX_POOLED_CHARACTERS &&
    !/\b(declare|global|module|namespace)\b(?!\s*\.)|\\u/.test(text)
  );
}

/** Starts one checker for many submissions. Those that do not qualify get their own when they are graded. */
export function poolTypeChecks(submissions: Prepared[], scratch: Scratch): void {
  const eligible = submissions.filter((prepared) => hasTypes(prepared) && keepsToItself(prepared));
  for (const withNode of [false, true]) {
    const pool = eligible.filter(({ sources }) => needsNodeTypes(sources.files[0]!.text!) === withNode);
    if (pool.length < 2) continue;
    const together = checkTypes(
      pool.map(({ sources }) => sources),
      scratch,
    );
    together.catch(() => {});
    pool.forEach((prepared, index) => {
      // When one of them spoils the shared run, each is checked alone.
      const findings = async (): Promise<TypeFindings> =>
        (await together)[index] ?? (await checkTypes([prepared.sources], scratch))[0];
      prepared.typeCheck = { findings, cancel: () => {} };
    });
  }
}
