// What reading the code, without running it, says about the submission.
import { SOURCE_FILE, languageOf } from "../../analysis/source-file.ts";
import type { PartUsage } from "../../analysis/usage.ts";
import { type Program, studentModules } from "../../compile/program.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import { checkTypes } from "../../compile/tsc/check.ts";
import type { Messages } from "../../messages/catalogue.ts";
import { type Plan, type RootConfig, hasCatches } from "../../plan/plan.ts";
import { FRAMEWORKS, globalsOf, isShipped } from "../../value/frameworks.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { reviewRules } from "../rules/review-rules.ts";
import { CLEAN, type Review, annotate } from "./review.ts";

const MODULE_NOT_FOUND = 2307;

/** The judge has the frameworks, and not their types. */
function lacksFrameworkTypes(error: string): boolean {
  const [, name = ""] = /^Cannot find (?:name|module|namespace) '(.+?)'/.exec(error) ?? [];
  return (
    isShipped(name) ||
    FRAMEWORKS.flatMap(globalsOf).includes(name) ||
    /^Parameter .* implicitly has an 'any' type/.test(error)
  );
}

export async function reviewTypes(
  plan: Plan,
  program: Program,
  tools: Toolchain,
  words: Messages,
): Promise<Review> {
  const { typecheck } = plan.config;
  if (typecheck === "skip" || !program.modules.some(({ name }) => languageOf(name) === "typescript"))
    return CLEAN;
  const found = await checkTypes(program, typecheck === "warn", tools);
  const status = typecheck === "error" ? "compilation error" : "correct";
  if (!found)
    return {
      ...CLEAN,
      status,
      messages: [{ code: "typecheck-unfinished", text: words.whole.typecheckUnfinished }],
    };
  const isWithheld = (number: number): boolean =>
    number === MODULE_NOT_FOUND && program.library.withheld !== undefined;
  const errors = found
    .filter(({ number, text }) => !isWithheld(number) && !(hasCatches(plan) && lacksFrameworkTypes(text)))
    .map((error) => {
      const plain = words.typeError(error.number, error.text);
      return plain ? { ...error, text: `${plain}\nTypeScript: ${error.text}` } : error;
    });
  if (typecheck === "warn" || errors.length === 0)
    return { ...CLEAN, annotations: annotate(errors, "warning") };
  return {
    status,
    messages: [{ code: "type-errors", text: words.whole.typeErrors }],
    annotations: annotate(errors, "error"),
  };
}

async function reviewStyle(
  { plan, names }: Exercise,
  { modules }: Program,
  { scratch, signal }: Toolchain,
  words: Messages,
): Promise<Review> {
  if (!plan.config.lint) return CLEAN;
  const { lint } = await import("../../compile/lint.ts");
  const notes = await lint({ entry: modules[0]!.name, files: modules }, names, scratch, signal);
  if (notes) return { ...CLEAN, annotations: annotate(notes, "info") };
  return { ...CLEAN, messages: [{ code: "lint-unfinished", text: words.whole.lintUnfinished }] };
}

function reviewLanguages({ languages }: RootConfig, program: Program, words: Messages): Review {
  const places = studentModules(program)
    .filter(({ name }) => SOURCE_FILE.test(name) && !languages.includes(languageOf(name)))
    .map(({ name }) => ({
      file: name,
      line: 1,
      column: 1,
      text: words.rules.wrongLanguage[languageOf(name)],
    }));
  return places.length > 0
    ? { ...CLEAN, status: "compilation error", annotations: annotate(places, "error") }
    : CLEAN;
}

export async function reviewCode(
  exercise: Exercise,
  program: Program,
  uses: PartUsage[],
  tools: Toolchain,
  words: Messages,
): Promise<Review[]> {
  const { config } = exercise.plan;
  const ofLanguages = reviewLanguages(config, program, words);
  if (ofLanguages !== CLEAN) return [ofLanguages];
  const [ofTypes, ofStyle] = await Promise.all([
    reviewTypes(exercise.plan, program, tools, words),
    reviewStyle(exercise, program, tools, words),
  ]);
  return [ofTypes, ...reviewRules(exercise, uses, program.language, words), ofStyle];
}
