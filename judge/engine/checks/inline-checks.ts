// The checks that stand in a testplan, gathered into one module.
import type { Compilation } from "../../compile/compile.ts";
import type { Program, Sources } from "../../compile/program.ts";
import { InputError } from "../../files/input-error.ts";
import { type Plan, casesOf } from "../../plan/plan.ts";
import { rejectionText } from "../review/review.ts";

const ENTRY = "inline checks.ts";

export interface InlineChecks {
  program: Program;
  /** The name that each is exported by, by its source. */
  names: Map<string, string>;
}

/** Undefined for a plan that has none. */
export async function compileInlineChecks(
  plan: Plan,
  compile: (sources: Sources) => Promise<Compilation>,
): Promise<InlineChecks | undefined> {
  const written = casesOf(plan).flatMap(({ expected }) => expected.return?.inlineCheck ?? []);
  const checks = [...new Map(written.map((check) => [check.source, check])).values()];
  if (checks.length === 0) return undefined;
  const names = new Map(checks.map(({ source }, index) => [source, `check${index}`]));
  const parts = checks.map(({ source }) => `export const ${names.get(source)} = (${source}\n);`);
  const { program, rejections } = await compile({
    entry: ENTRY,
    files: [{ name: ENTRY, text: parts.join("\n") }],
  });
  if (program) return { program, names };
  const ownerOfLine = parts.flatMap((part, index) => part.split("\n").map(() => checks[index]!));
  throw new InputError(ownerOfLine[(rejections[0]!.line ?? 1) - 1]!.place, rejectionText(rejections[0]!));
}
