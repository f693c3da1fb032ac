// From failed cases to their causes: suspect by pattern, and confirm by repair.
import { tooDeepAt } from "../analysis/nesting.ts";
import { firstOfEach } from "../collections.ts";
import { studentModules } from "../compile/program.ts";
import { type BaselineRun, takeBaseline } from "./baseline.ts";
import { type Candidate, candidatesIn, joined } from "./candidates.ts";
import { type Ranked, contenders, couldBeRivalled, linesOf, ranked } from "./choice.ts";
import { cluesFor } from "./clues/clues.ts";
import { type EditableFile, editableFiles } from "./editable-file.ts";
import { isExit, stopsInFirstRound } from "./exits.ts";
import { findingsOf } from "./explain.ts";
import type { FoundClue, Finding } from "./finding.ts";
import type { DiagnosisInput, VisibleCase } from "./input.ts";
import { inside } from "./nodes.ts";
import { ReferenceRunner, agreementOf } from "./reference.ts";
import { type RepairContext, type Repair, tryCandidates } from "./repairs.ts";
import { COST } from "./suspect.ts";
import { observe } from "./value-tracing/observe.ts";
import type { Observed } from "./value-tracing/observed.ts";
import { misnamed } from "./value-tracing/unreachable.ts";
import { VariantJudge } from "./variant-judge.ts";
import { VariantRunner } from "./variant-runner.ts";

const MAX_CODE_LENGTH = 30_000;
const MAX_SUBJECTS = 4;
/** Each candidate is compiled with all of the code, so a longer submission gets fewer. */
const MAX_CANDIDATES = { count: 2500, characters: 5_000_000 };
const MAX_FINALISTS = 40;
const MAX_HALF_REPAIRS = 2;
/** Each tier is tried only if the ones before it left room for a better answer. */
const TIERS = [COST.pitfall, COST.likely, COST.unusual, Infinity];
const UNWRITTEN = /not (yet )?(written|implemented)|implement this|\btodo\b|nog niet/i;

/** The function or method whose answer a case looks at. */
function subjectOf({ input, code }: VisibleCase): string {
  if (code === undefined) return "";
  let bare = input.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, "").replace(/^console\.log\(/, "");
  for (let before = ""; before !== bare;) [before, bare] = [bare, bare.replace(/\([^()]*\)/g, "")];
  return /[\p{L}\d_$]+(?=[^\p{L}\d_$]*$)/u.exec(bare)?.[0] ?? "";
}

/** An edit within a loop that never gets past its first round, and that leaves it so, passes by chance. */
function keepsOneRound({ edits }: Repair): boolean {
  return edits.every(({ file, at, splices, isPitfall }) => {
    const loop = file.nodes.find(
      (node) => node.start <= at.start && at.start < node.end && stopsInFirstRound(node, file),
    );
    if (!loop || isPitfall || !splices.every((splice) => splice.start < loop.end)) return false;
    const exits = inside(loop, file).filter(isExit);
    return !splices.some(({ start, end }) => exits.some((exit) => start <= exit.start && exit.start <= end));
  });
}

/** The search for one function's fault. */
class Inquiry {
  readonly runs: BaselineRun[];
  private readonly repairs: Repair[] = [];
  private questions: ReturnType<ReferenceRunner["questionsLike"]> | undefined;

  constructor(
    private readonly failed: VisibleCase[],
    private readonly repairContext: RepairContext,
    private readonly reference: ReferenceRunner,
  ) {
    const subject = subjectOf(failed[0]!);
    this.runs = repairContext.baseline.runs.filter(({ cases }) =>
      cases.some((own) => subjectOf(own) === subject),
    );
  }

  /** The best repair and its rivals. */
  async run(): Promise<Ranked[]> {
    const [probe] = this.failed as [VisibleCase];
    const { evidence } = this.repairContext.baseline;
    const length = evidence.codes.reduce((sum, { text }) => sum + text.length, 0);
    const functions = new Set(this.runs.find(({ cases }) => cases.includes(probe))!.run.functions);
    const candidates = candidatesIn(functions, evidence).slice(
      0,
      Math.min(MAX_CANDIDATES.count, MAX_CANDIDATES.characters / length),
    );
    let best: Ranked[] = [];
    for (const [tier, most] of TIERS.entries()) {
      // A tier also takes the costs that lie between its own and the next whole number.
      const least = tier === 0 ? 0 : TIERS[tier - 1]! + 1;
      const next = candidates.filter(({ cost }) => cost >= least && cost < most + 1);
      if (next.length === 0 || !couldBeRivalled(best[0], next[0]!.cost)) continue;
      this.repairs.push(...(await tryCandidates(next, probe, this.repairContext)));
      best = await this.bestOf(this.repairs);
    }
    return best.length > 0 ? best : this.inTwoSteps(candidates.filter(({ cost }) => cost <= COST.ordinary));
  }

  private isWhole({ gained }: Repair): boolean {
    return this.failed.every((own) => gained.has(own));
  }

  private async bestOf(repairs: Repair[]): Promise<Ranked[]> {
    const whole = repairs.filter((own) => this.isWhole(own) && !keepsOneRound(own)).slice(0, MAX_FINALISTS);
    if (whole.length === 0) return [];
    const isPlain =
      whole.every(({ cost }) => cost < COST.likely) &&
      new Set(whole.map((own) => linesOf(own)[0])).size === 1;
    const questions = isPlain
      ? undefined
      : await (this.questions ??= this.reference.questionsLike(this.runs, this.repairContext));
    const agreements = questions && (await agreementOf(whole, questions, this.repairContext));
    return contenders(ranked(whole, agreements));
  }

  /** For a function with two faults. A known pitfall that mends some cases is believed by itself. */
  private async inTwoSteps(candidates: Candidate[]): Promise<Ranked[]> {
    const halves = this.repairs
      .filter(
        ({ cost, filling, gained }) =>
          cost <= COST.ordinary && filling === undefined && this.failed.some((own) => !gained.has(own)),
      )
      .slice(0, MAX_HALF_REPAIRS);
    const pairs: Repair[] = [];
    for (const half of halves) {
      const both = candidates.flatMap(({ edits, cost }) =>
        joined([...half.edits, ...edits], half.cost + cost),
      );
      pairs.push(
        ...(await tryCandidates(
          both,
          this.failed.find((own) => !half.gained.has(own))!,
          this.repairContext,
        )),
      );
    }
    const best = await this.bestOf(pairs.sort((a, b) => a.cost - b.cost));
    // One half may do by itself. The reference then objected on inputs outside the exercise, or to a fault that no case shows.
    const single = this.repairs.find(
      (own) => this.isWhole(own) && best.length === 1 && linesOf(best[0]!).includes(linesOf(own)[0]!),
    );
    if (single) return [{ ...single, score: single.cost }];
    return best.length > 0
      ? best
      : contenders(
          ranked(
            halves.filter(
              ({ cost, edits }) => cost < COST.likely && !edits.some(({ mustMendAll }) => mustMendAll),
            ),
            undefined,
          ),
        );
  }
}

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
): Promise<(Finding | FoundClue)[]> {
  const { runs, passed, traces, evidence, coverage } = repairContext.baseline;
  // After a failed case, the rest of its context may fail for no fault of its own.
  let open = runs.flatMap(({ cases, run }) => {
    const index = cases.findIndex((own) => !passed.has(own));
    const ending = run.cases[index]?.ending;
    const isUnwritten = ending && "thrown" in ending && UNWRITTEN.test(ending.thrown.message);
    return ending && !isUnwritten && !cases[index]!.isMissing ? [cases[index]!] : [];
  });
  const findings: (Finding | FoundClue)[] = [];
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
      findings.push(...findingsOf(repair, coverage).map((own) => withLead(own, observed)));
    else if (observed && (isOverruled || best.length === 0)) findings.push(observed);
    else
      findings.push(
        ...(await cluesFor(
          { name: subjectOf(failed[0]!), failed, runs: inquiry.runs },
          repairContext,
          reference,
        )),
      );
    open = open.filter((own) => !failed.includes(own) && !best[0]?.gained.has(own));
  }
  return findings;
}

export async function searchCauses(diagnosisInput: DiagnosisInput): Promise<(Finding | FoundClue)[]> {
  const { program, contexts } = diagnosisInput;
  const own = studentModules(program);
  if (
    own.reduce((sum, { code }) => sum + code.length, 0) > MAX_CODE_LENGTH ||
    own.some(({ code }) => tooDeepAt(code) !== undefined)
  )
    return [];
  const codes = editableFiles(program);
  const runner = new VariantRunner(program, codes, diagnosisInput);
  const reference = new ReferenceRunner(diagnosisInput);
  try {
    const judge = new VariantJudge(diagnosisInput.passes);
    const found = await findCauses(
      { baseline: await takeBaseline(contexts, codes, runner, judge), runner, judge },
      reference,
    );
    const findings = [...misnamedIn(diagnosisInput, codes[0]!), ...found];
    return firstOfEach(findings, (own) => (own.place ? `${own.place.line} ${own.place.file}` : own.said.en));
  } finally {
    runner.close();
    await reference.close();
  }
}
