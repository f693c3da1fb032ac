// Tries the edits that suit one function: each by itself, and then the likeliest in pairs.
import type { BaselineRun } from "./baseline.ts";
import { type Candidate, candidatesIn, joined } from "./candidates.ts";
import { type Ranked, contenders, couldBeRivalled, linesOf, ranked } from "./choice.ts";
import { passesByChance } from "./exits.ts";
import type { VisibleCase } from "./input.ts";
import { type ReferenceRunner, agreementOf } from "./reference.ts";
import { type RepairContext, type Repair, tryCandidates } from "./repairs.ts";
import { COST } from "./suspect.ts";

/** Each candidate is compiled with all of the code, so a longer submission gets fewer. */
const MAX_CANDIDATES = { count: 2500, characters: 5_000_000 };
const MAX_FINALISTS = 40;
const MAX_HALF_REPAIRS = 2;
/** Each tier is tried only if the ones before it left room for a better answer. */
const TIERS = [COST.pitfall, COST.likely, COST.unusual, Infinity];

/** The function or method whose answer a case looks at. */
export function subjectOf({ input, code }: VisibleCase): string {
  if (code === undefined) return "";
  let bare = input.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, "").replace(/^console\.log\(/, "");
  for (let before = ""; before !== bare;) [before, bare] = [bare, bare.replace(/\([^()]*\)/g, "")];
  return /[\p{L}\d_$]+(?=[^\p{L}\d_$]*$)/u.exec(bare)?.[0] ?? "";
}

/** The search for one function's fault. */
export class Inquiry {
  readonly runs: BaselineRun[];
  readonly candidates: Candidate[];
  private readonly repairs: Repair[] = [];
  private questions: ReturnType<ReferenceRunner["questionsLike"]> | undefined;

  constructor(
    readonly failed: VisibleCase[],
    private readonly repairContext: RepairContext,
    private readonly reference: ReferenceRunner,
  ) {
    const subject = subjectOf(failed[0]!);
    this.runs = repairContext.baseline.runs.filter(({ cases }) =>
      cases.some((own) => subjectOf(own) === subject),
    );
    const [probe] = failed as [VisibleCase];
    const { evidence } = repairContext.baseline;
    const length = evidence.codes.reduce((sum, { text }) => sum + text.length, 0);
    const functions = new Set(this.runs.find(({ cases }) => cases.includes(probe))!.run.functions);
    this.candidates = candidatesIn(functions, evidence).slice(
      0,
      Math.min(MAX_CANDIDATES.count, MAX_CANDIDATES.characters / length),
    );
  }

  /** The best repair and its rivals. */
  async run(): Promise<Ranked[]> {
    const { candidates } = this;
    const [probe] = this.failed as [VisibleCase];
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
    const whole = repairs
      .filter((own) => this.isWhole(own) && !passesByChance(own, this.failed, this.repairContext.baseline))
      .slice(0, MAX_FINALISTS);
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
