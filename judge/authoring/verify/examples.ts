// Holds the reference against a statement's examples in TypeScript.
import { isTooDeep } from "../../analysis/nesting.ts";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { declaredNames, parse } from "../../analysis/syntax.ts";
import type { Sources } from "../../compile/program.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { readText } from "../../files/text.ts";
import { isBuiltIn, namesDeclaredBy, parseCase, usesOf } from "../../import/code.ts";
import type { DraftContext } from "../../import/draft.ts";
import { CHANCE } from "../../import/examples/follow.ts";
import { readExamples } from "../../import/examples/read.ts";
import { hasCases, importDraft } from "../../import/import.ts";
import { casesOf, generatorsOf } from "../../plan/plan.ts";
import { failedChecks } from "../../report/checks.ts";
import { type Remark, note, problem } from "../remark.ts";
import { runSolution } from "../run-solution.ts";
import { disagreementText, notChecked } from "./example-remarks.ts";
import { calleeOf, examplesAsExercise } from "./examples-as-exercise.ts";

function namesOfReference({ files }: Sources): Set<string> {
  return new Set(
    files.flatMap(({ name, text = "" }) =>
      SOURCE_FILE.test(name) && !isTooDeep(text) ? parse(name, text).tree.body.flatMap(declaredNames) : [],
    ),
  );
}

/** A statement also shows code of its own, to explain something. An example calls the reference, and nothing else. */
function isAboutReference({ cases }: DraftContext, names: Set<string>): boolean {
  const statements = cases.flatMap(
    (own) => parseCase(own.expression ?? own.statement ?? "")?.tree.body ?? [],
  );
  const declared = new Set(statements.flatMap(namesDeclaredBy));
  const uses = statements.map(usesOf);
  const isOutside = (name: string): boolean => !declared.has(name) && !isBuiltIn(name);
  const needed = uses.flatMap((own) => [...own.names]).filter(isOutside);
  return needed.length > 0 && needed.every((name) => names.has(name));
}

/** A comment is less plainly an example than a doctest is. Where there is room for doubt, a disagreement is a note. */
export async function verifyExamples(
  exercise: Exercise,
  file: string,
  reference: Sources,
  grader: Grader,
): Promise<Remark[]> {
  const own = casesOf(exercise.plan);
  if (own.every(({ action }) => action.kind === "program") && generatorsOf(exercise.plan).length === 0)
    return [];
  const statement = readText(file);
  const names = namesOfReference(reference);
  const withCheck = own.filter(
    ({ expected }) => expected.return?.check ?? expected.return?.inlineCheck ?? expected.stdout?.check,
  );
  const takesAnyAnswer = new Set(withCheck.map(calleeOf));
  const isByChance = reference.files.some(({ text = "" }) => CHANCE.test(text));
  const draft = readExamples(file, statement);
  const doubted = new Set(draft.warnings.map(({ place }) => place.line));

  const disagreements = async (read: typeof draft): Promise<Remark[]> => {
    const tabs = read.tabs
      .map((tab) => ({
        ...tab,
        contexts: tab.contexts.filter((context) => isAboutReference(context, names)),
      }))
      .filter(({ contexts }) => contexts.length > 0);
    const imported = importDraft("examples", { ...read, tabs });
    if (!hasCases(imported)) return [];
    const examples = examplesAsExercise(exercise, file, imported.text);
    const { cases } = await runSolution(examples, reference, grader);
    const failed = cases.filter(({ verdict }) => verdict.status !== "correct");
    const broken = new Set(
      failed.map(({ testCase }) => testCase).filter(({ expectsNothing }) => expectsNothing),
    );
    // What follows a line that only prepares, and fails, says nothing of the reference.
    const unprepared = new Set(
      examples.plan.tabs
        .flatMap(({ contexts }) => contexts)
        .flatMap((context) => {
          const first = context.cases.findIndex((testCase) => broken.has(testCase));
          return first < 0 ? [] : context.cases.slice(first);
        }),
    );
    return failed.map(({ testCase, shown }) => {
      const line = imported.exampleLine(testCase.place.line);
      // Behind a call that returns nothing, a comment shows what became of its argument.
      const showsEffect = failedChecks(shown).some(
        ({ channel, actual }) => channel === "return" && actual === "undefined",
      );
      // A suite may sort before it compares, and nothing tells whether it does.
      const mayTakeAnyOrder =
        exercise.plan.tabs.some(({ suite }) => suite) &&
        shown.hints.some(({ code }) => code === "wrong-order");
      const isInDoubt =
        mayTakeAnyOrder ||
        isByChance ||
        showsEffect ||
        doubted.has(line) ||
        unprepared.has(testCase) ||
        takesAnyAnswer.has(calleeOf(testCase));
      return (isInDoubt ? note : problem)({ file, line }, disagreementText(shown));
    });
  };
  const apart = await disagreements(draft);
  const joined = apart.length > 0 ? readExamples(file, statement, true) : undefined;
  const contexts = joined?.tabs.flatMap((tab) => tab.contexts) ?? [];
  const together =
    joined && contexts.every((context) => isAboutReference(context, names))
      ? await disagreements(joined)
      : apart;
  const unchecked = draft.leftOut
    .filter(({ written = [] }) =>
      written
        .join(" ")
        .match(/[\p{L}\d_$]+(?=\()/gu)
        ?.some((word) => names.has(word)),
    )
    .map(notChecked);
  return [...(together.length < apart.length ? together : apart), ...unchecked];
}
