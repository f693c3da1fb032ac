// From failed cases to their causes: suspect by pattern, and confirm by repair.
import { tooDeepAt } from "../analysis/nesting.ts";
import type { SourceFile } from "../analysis/source-file.ts";
import { firstOfEach } from "../collections.ts";
import { type Program, studentModules } from "../compile/program.ts";
import { takeBaseline } from "./baseline.ts";
import { Lender } from "./borrowing/lender.ts";
import { type Ranked, linesOf } from "./choice.ts";
import { cluesFor } from "./clues/clues.ts";
import { isStillStarter, stillStarter } from "./clues/starter.ts";
import { type EditableFile, editableFiles } from "./editable-file.ts";
import { findingsOf } from "./explain.ts";
import type { FoundClue, Finding } from "./finding.ts";
import type { DiagnosisInput } from "./input.ts";
import { Inquiry, subjectOf } from "./inquiry.ts";
import { ReferenceRunner } from "./reference.ts";
import type { RepairContext } from "./repairs.ts";
import { severalFaults } from "./several/several.ts";
import { COST } from "./suspect.ts";
import { observe } from "./value-tracing/observe.ts";
import type { Observed } from "./value-tracing/observed.ts";
import { misnamed } from "./value-tracing/unreachable.ts";
import { VariantJudge } from "./variant-judge.ts";
import { VariantRunner } from "./variant-runner.ts";

const MAX_CODE_LENGTH = 30_000;
const MAX_SUBJECTS = 4;
/** Of those, so many get the costly search for several faults. */
const MAX_HARD_SUBJECTS = 2;
const UNWRITTEN = /not (yet )?(written|implemented)|implement this|\btodo\b|nog niet/i;

/** An endless loop is said first, since it is why the student got no answer at all. */
function withLead(finding: Finding, observed: Observed | undefined): Finding {
  const lead = observed?.lead && (observed.place.line === finding.place.line ? observed.said : observed.lead);
  return lead
    ? { ...finding, said: { en: `${lead.en} ${finding.said.en}`, nl: `${lead.nl} ${finding.said.nl}` } }
    : finding;
}

function misnamedIn({ contexts }: DiagnosisInput, entry: EditableFile): Finding[] {
  const cases = contexts.flatMap((context) => context.cases);
  const asked = new Set(cases.flatMap(({ input }) => input.match(/[\p{L}\d_$]+/gu) ?? []));
  return cases.flatMap(({ input, isMissing }) => (isMissing && misnamed(input, asked, entry)) || []);
}

async function findCauses(
  repairContext: RepairContext,
  reference: ReferenceRunner,
  lender: Lender,
  starters: SourceFile[],
): Promise<(Finding | FoundClue)[]> {
  const { runs, passed, traces, evidence, coverage } = repairContext.baseline;
  const untouched = new Set<string>();
  // After a failed case, the rest of its context may fail for no fault of its own.
  let open = runs.flatMap(({ cases, run }) => {
    const index = cases.findIndex((own) => !passed.has(own));
    const ending = run.cases[index]?.ending;
    if (!ending || cases[index]!.isMissing) return [];
    const name = subjectOf(cases[index]!);
    if (isStillStarter(name, run.functions ?? [], evidence.codes, starters)) {
      untouched.add(name);
      return [];
    }
    const isUnwritten = "thrown" in ending && UNWRITTEN.test(ending.thrown.message);
    return isUnwritten ? [] : [cases[index]!];
  });
  const findings: (Finding | FoundClue)[][] = [];
  const hard: { at: number; inquiry: Inquiry }[] = [];
  for (let round = 0; round < MAX_SUBJECTS && open.length > 0; round++) {
    const failed = open.filter((own) => subjectOf(own) === subjectOf(open[0]!));
    const observed = observe(
      failed.flatMap((own) => traces.get(own) ?? []),
      evidence,
    );
    const inquiry = new Inquiry(failed, repairContext, reference);
    const best = await inquiry.run();
    const isObserved = (own: Ranked): boolean =>
      linesOf(own).includes(`${observed?.place.line} ${observed?.place.file}`);
    const repair = best.length === 1 ? best[0] : best.find(isObserved);
    const isOverruled =
      observed &&
      (observed.isCertain || (repair && repair.cost >= COST.remote)) &&
      !repair?.edits.every(({ isPitfall }) => isPitfall);
    if (repair && !isOverruled)
      findings.push(findingsOf(repair, coverage).map((own) => withLead(own, observed)));
    else if (
      observed &&
      (isOverruled || best.length === 0) &&
      (observed.isCertain || !(await reference.alsoFails(failed[0]!, repairContext)))
    )
      findings.push([observed]);
    else {
      // That search cannot try a text that is not known, so it could not weigh such a rival.
      if (best.every(({ filling }) => filling === undefined)) hard.push({ at: findings.length, inquiry });
      const failing = { name: subjectOf(failed[0]!), failed, runs: inquiry.runs };
      findings.push(await cluesFor(failing, repairContext, reference));
    }
    open = open.filter((own) => !failed.includes(own) && !best[0]?.gained.has(own));
  }
  // This comes last, so that the steps that it takes cost no other function its cause.
  for (const { at, inquiry } of hard.slice(0, MAX_HARD_SUBJECTS)) {
    const causes = await severalFaults(inquiry, repairContext, reference, lender);
    if (causes.length > 0) findings[at] = causes;
  }
  return [...findings.flat(), ...stillStarter([...untouched])];
}

export function isSearchable(program: Program): boolean {
  const own = studentModules(program);
  return (
    own.reduce((sum, { code }) => sum + code.length, 0) <= MAX_CODE_LENGTH &&
    own.every(({ code }) => tooDeepAt(code) === undefined)
  );
}

export async function searchCauses(diagnosisInput: DiagnosisInput): Promise<(Finding | FoundClue)[]> {
  const { program, contexts } = diagnosisInput;
  if (!isSearchable(program)) return [];
  const codes = editableFiles(program);
  const newRunner = (): VariantRunner => new VariantRunner(program, codes, diagnosisInput);
  const runner = newRunner();
  const reference = new ReferenceRunner(diagnosisInput);
  const solutions = diagnosisInput.mayBorrow
    ? diagnosisInput
    : { reference: async () => undefined, alternatives: [] };
  const lender = new Lender(solutions, codes, newRunner);
  try {
    const judge = new VariantJudge(diagnosisInput.passes);
    const found = await findCauses(
      { baseline: await takeBaseline(contexts, codes, runner, judge), runner, judge },
      reference,
      lender,
      diagnosisInput.starters,
    );
    const findings = [...misnamedIn(diagnosisInput, codes[0]!), ...found];
    return firstOfEach(findings, (own) => (own.place ? `${own.place.line} ${own.place.file}` : own.said.en));
  } finally {
    runner.close();
    lender.close();
    await reference.close();
  }
}
