import { SOURCE_FILE, type SourceFile } from "../analysis/source-file.ts";
import { firstOfEach } from "../collections.ts";
import type { Compilation } from "../compile/compile.ts";
import type { Program, Rejection } from "../compile/program.ts";
import type { Toolchain } from "../compile/toolchain.ts";
import { checkTypes } from "../compile/tsc/check.ts";
import { TYPE_MESSAGES } from "../messages/types.ts";
import type { Report } from "../report/schema.ts";
import type { Finding } from "./finding.ts";
import type { CauseRule } from "./rule.ts";
import { syntaxCauses } from "./syntax/search.ts";

function unparsedCauses(rejections: Rejection[], files: SourceFile[]): Finding[] {
  const unparsed = rejections.filter(({ code }) => code === "syntax" || code === "unclosed");
  return files
    .filter(({ name }) => SOURCE_FILE.test(name) && unparsed.some(({ file }) => file === name))
    .flatMap(({ name, text = "" }) => syntaxCauses(name, text));
}

/** One rule for them all. A cause's code ends in the error's number, and its text is that of the annotation. */
export const TYPE_ERROR: CauseRule = {
  code: "type-error",
  title: { en: "A type error", nl: "Een typefout" },
  messages: {},
};

async function typeCauses(program: Program, tools: Toolchain): Promise<Finding[]> {
  const errors = (await checkTypes(program, false, tools)) ?? [];
  const findings = errors.flatMap(({ file, line, column, number, text }) => {
    const [en, nl] = [TYPE_MESSAGES.en(number, text), TYPE_MESSAGES.nl(number, text)];
    return en && nl
      ? [{ place: { file, line, column }, code: `${TYPE_ERROR.code}-${number}`, said: { en, nl } }]
      : [];
  });
  return firstOfEach(findings, ({ place }) => `${place.line} ${place.file}`);
}

/** Why a submission got a compilation error. */
export async function staticCauses(
  submission: Compilation & { files: SourceFile[] },
  report: Report,
  tools: Toolchain,
): Promise<Finding[]> {
  const hasTypeErrors = report.messages.some(({ code }) => code === "type-errors");
  const findings = !submission.program
    ? unparsedCauses(submission.rejections, submission.files)
    : hasTypeErrors
      ? await typeCauses(submission.program, tools)
      : [];
  // One habit, or one missing name, shows on many lines.
  return firstOfEach(findings, ({ said }) => said.en);
}
