// A few cases let some edits pass by chance. The reference tells those apart, on more inputs.
import { checksIn } from "../plan/plan.ts";
import { equal } from "../value/equal.ts";
import { asExpected } from "../value/expected.ts";
import { holds } from "../value/value.ts";
import { fromWire } from "../value/wire.ts";
import type { BaselineRun } from "./baseline.ts";
import { variantOf } from "./candidates.ts";
import { editableFiles } from "./editable-file.ts";
import { filled } from "./holes.ts";
import type { DiagnosisInput, VisibleCase } from "./input.ts";
import type { CaseRun, ContextRun, RunRequest } from "./runs.ts";
import { moreInputs } from "./more-inputs.ts";
import type { RepairContext, Repair } from "./repairs.ts";
import { searchScriptOf } from "./variant-judge.ts";
import { VariantRunner } from "./variant-runner.ts";

const STEPS = 20_000;
const LEAST_INPUTS = 4;

export interface AnsweredCall {
  cases: VisibleCase[];
  request: RunRequest;
  answer: ContextRun;
  isBold: boolean;
}

/** The share of the questions that a repair answers as the reference does. */
export interface Agreement {
  ofAll: number;
  /** Without the bold ones, if that leaves enough. */
  ofSafe: number;
}

/** An input on which the reference fails, or gives no proper value, is taken to be outside the exercise. */
function isProper({ ending }: CaseRun, mayThrow: boolean): boolean {
  if (ending.kind !== "returned") return ending.kind === "exited" || (mayThrow && ending.kind === "threw");
  const value = ending.value === undefined ? undefined : fromWire(ending.value);
  return !value || !holds(value, (part) => part.kind === "float" && !Number.isFinite(part.value));
}

export function agrees({ testCase }: VisibleCase, wanted: CaseRun, given: CaseRun | undefined): boolean {
  const { expected, config } = testCase;
  if (
    !given ||
    (wanted.ending.kind === "threw") !== (given.ending.kind === "threw") ||
    !isProper(given, true)
  )
    return false;
  const texts = ({ stdout = "", prompted = stdout }: CaseRun): string[] => [
    stdout.trimEnd(),
    prompted.trimEnd(),
  ];
  if (expected.stdout && !texts(wanted).some((text) => texts(given).includes(text))) return false;
  if (wanted.ending.kind !== "returned" || given.ending.kind !== "returned") return true;
  if (given.ending.hasChangedArguments) return false;
  const [answer, value] = [wanted.ending.value, given.ending.value].map((wire) =>
    wire === undefined ? undefined : fromWire(wire),
  );
  const comparable = answer && asExpected(answer);
  return !comparable || (value !== undefined && equal(comparable, value, config));
}

/** The reference runs in a process of its own, since it may never meet a submission. */
export class ReferenceRunner {
  private runner: Promise<VariantRunner | undefined> | undefined;

  constructor(private readonly diagnosisInput: DiagnosisInput) {}

  async questionsLike(
    baselineRuns: BaselineRun[],
    context: RepairContext,
    count?: number,
  ): Promise<AnsweredCall[] | undefined> {
    return (await this.answersTo(baselineRuns, context, count))?.invented;
  }

  /** Undefined without a reference that passes these contexts, or where no more inputs can be made. */
  async answersTo(
    baselineRuns: BaselineRun[],
    { baseline, judge }: RepairContext,
    count?: number,
  ): Promise<{ visible: AnsweredCall[]; invented: AnsweredCall[] } | undefined> {
    const isPlain = ({ testCase: { expected } }: VisibleCase): boolean =>
      checksIn(expected).length === 0 && !expected.return?.inlineCheck;
    const models = baselineRuns.filter(({ cases }) => cases.every(isPlain));
    const runner = models.length > 0 ? await (this.runner ??= this.open()) : undefined;
    if (!runner) return undefined;
    const invented = moreInputs(models, baseline.evidence.codes, count);
    const contexts = [...invented, ...models];
    const requests = contexts.map((context) => ({ context: searchScriptOf(context), steps: STEPS }));
    const runs = (await runner.run([[]], requests))[0]!;
    const visible = models.flatMap(({ cases }) => cases);
    if ((await judge.passedIn(models, runs.slice(invented.length))).size < visible.length) return undefined;
    const mayThrow = visible.some(({ testCase }) => testCase.expected.exception);
    const questions = invented
      .map(({ cases, isBold }, index) => ({ cases, isBold, request: requests[index]!, answer: runs[index]! }))
      .filter(({ answer }) => answer.cases.every((run) => isProper(run, mayThrow)));
    const given = models.map(({ cases, request }, index) => ({
      cases,
      request,
      isBold: false,
      answer: runs[invented.length + index]!,
    }));
    return questions.length >= LEAST_INPUTS ? { visible: given, invented: questions } : undefined;
  }

  /** Whether the reference gives a wrong answer for this case too. The plan may then be at fault, and not the student. */
  async alsoFails(failed: VisibleCase, { baseline, judge }: RepairContext): Promise<boolean> {
    const home = baseline.runs.find(({ cases }) => cases.includes(failed))!;
    const runner = home.request.context.suite ? undefined : await (this.runner ??= this.open());
    const runs = await runner?.run([[]], [{ context: searchScriptOf(home), steps: STEPS }]);
    const run = runs?.[0]![0]?.cases[home.cases.indexOf(failed)];
    return run?.ending.kind === "returned" && !(await judge.accepts(failed, home, run));
  }

  async close(): Promise<void> {
    (await this.runner?.catch(() => undefined))?.close();
  }

  private async open(): Promise<VariantRunner | undefined> {
    const program = await this.diagnosisInput.reference();
    return program && new VariantRunner(program, editableFiles(program), this.diagnosisInput);
  }
}

export async function agreementOf(
  repairs: Repair[],
  questions: AnsweredCall[],
  { runner }: RepairContext,
): Promise<Agreement[]> {
  const all = await runner.run(
    repairs.map(variantOf),
    questions.map(({ request }) => request),
  );
  return repairs.map(({ filling }, at) => {
    const runs = filled(all[at]!, filling);
    const isRight = ({ cases, answer }: AnsweredCall, index: number): boolean =>
      answer.cases.every(
        (wanted, step) => cases[step] && agrees(cases[step], wanted, runs[index]?.cases[step]),
      );
    const right = new Set(questions.filter(isRight));
    const shareOf = (some: AnsweredCall[]): number =>
      some.filter((own) => right.has(own)).length / some.length;
    const safe = questions.filter(({ isBold }) => !isBold);
    return { ofAll: shareOf(questions), ofSafe: shareOf(safe.length >= LEAST_INPUTS ? safe : questions) };
  });
}
