// The search for a function that no likely edit mends, or that two mend equally well. It tries far more, so it
// believes only a repair that answers every call as the reference does.
import { spliced } from "../../analysis/splice.ts";
import { firstOfEach } from "../../collections.ts";
import type { Lender } from "../borrowing/lender.ts";
import { type Candidate, type FileEdit, joined } from "../candidates.ts";
import { linesOf } from "../choice.ts";
import type { Evidence } from "../evidence.ts";
import { passesByChance } from "../exits.ts";
import type { Finding } from "../finding.ts";
import { type Inquiry, subjectOf } from "../inquiry.ts";
import type { ReferenceRunner } from "../reference.ts";
import type { RepairContext } from "../repairs.ts";
import { HOLE } from "../suspect.ts";
import { blame } from "./blame.ts";
import { sampleOf, withFewSteps } from "./calls.ts";
import { climb } from "./climb.ts";
import { type OwnNode, bolderEdits } from "./edits.ts";
import { RepairGuard } from "./guard.ts";
import { UNCHANGED, VersionScorer, isRight } from "./scorer.ts";

const INVENTED = 80;
/** Each version is compiled with all of the code, so a submission of more characters gets fewer edits. */
const MAX_EDITS = { likely: 350, bolder: 100, borrowed: 200, characters: 1000 };
const MAX_FINALISTS = 10;
/** A repair that costs this much more than the cheapest casts no doubt on that one. */
const MARGIN = 1;

/** The top level, and the functions that the subject's cases ran. */
function partsOf({ runs }: Inquiry, { codes }: Evidence): OwnNode[] {
  const ran = new Set<number | undefined>([undefined, ...runs.flatMap(({ run }) => run.functions ?? [])]);
  return codes.flatMap((code) =>
    code.nodes.slice(1).flatMap((node) => (ran.has(code.functionIdOf(node)) ? { node, code } : [])),
  );
}

async function editsFor(
  inquiry: Inquiry,
  parts: OwnNode[],
  evidence: Evidence,
  lender: Lender,
): Promise<Candidate[]> {
  const length = evidence.codes.reduce((sum, { text }) => sum + text.length, 0);
  const cheapest = (edits: FileEdit[], most: number): FileEdit[] =>
    firstOfEach(edits.toSorted((a, b) => a.cost - b.cost).slice(0, 2 * most), ({ file, splices }) =>
      spliced(file.text, splices).replace(/[\s;]+/g, " "),
    ).slice(0, most);
  const share = Math.min(1, MAX_EDITS.characters / length);
  // A hole is filled with what one case expects, which is no answer to any other call.
  const likely = inquiry.candidates.flatMap(({ edits }) =>
    edits.length === 1 && !edits[0]!.splices.some(({ text }) => text.includes(HOLE)) ? edits : [],
  );
  const borrowed = await lender.editsOf(
    subjectOf(inquiry.failed[0]!),
    parts.map(({ node }) => node),
    evidence,
  );
  const all = [
    ...cheapest(likely, share * MAX_EDITS.likely),
    ...cheapest(bolderEdits(parts, evidence), share * MAX_EDITS.bolder),
    ...borrowed.slice(0, share * MAX_EDITS.borrowed),
  ];
  return cheapest(all, Infinity).flatMap((edit) => joined([edit], edit.cost));
}

/** None if no repair is found. */
export async function severalFaults(
  inquiry: Inquiry,
  context: RepairContext,
  reference: ReferenceRunner,
  lender: Lender,
): Promise<Finding[]> {
  const { baseline } = context;
  const answers = await reference.answersTo(inquiry.runs, context, INVENTED);
  if (!answers) return [];
  const scorer = new VersionScorer(context, lender);
  const calls = await withFewSteps([...answers.visible, ...answers.invented], context);
  const { scores } = (await scorer.scored([UNCHANGED], calls))[0]!;
  const sample = sampleOf(calls, (call) => scores[calls.indexOf(call)]! < 1);
  const parts = partsOf(inquiry, baseline.evidence);
  const hasRun = ({ node, code }: OwnNode): boolean =>
    inquiry.failed.some((own) => baseline.coverage.runs(own, code, node));
  const guard = new RepairGuard(
    parts,
    hasRun,
    [...new Set([...sample, ...calls.slice(0, answers.visible.length)])],
    scorer,
  );
  const mends = async (version: Candidate): Promise<boolean> => {
    if (!isRight((await scorer.scored([version], calls))[0]!)) return false;
    const passed = await scorer.passedBy(version, baseline.runs);
    const wanted = baseline.runs.flatMap(({ cases }) => cases.filter((own) => baseline.passed.has(own)));
    return [...wanted, ...inquiry.failed].every((own) => passed.has(own)) && guard.allows(version);
  };

  const edits = await editsFor(inquiry, parts, baseline.evidence, lender);
  for await (const versions of climb(edits, sample, scorer)) {
    const repairs: Candidate[] = [];
    let left = MAX_FINALISTS;
    for (const version of versions.filter(
      (own) => isRight(own) && !passesByChance(own, inquiry.failed, baseline),
    )) {
      // A second repair of the same lines tells nothing new.
      if (repairs.some((own) => String(linesOf(own).sort()) === String(linesOf(version).sort()))) continue;
      if (left-- === 0 || version.cost >= (repairs[0]?.cost ?? Infinity) + MARGIN) break;
      if (await mends(version)) repairs.push(version);
    }
    // A repair of lines that no failed case runs gives none.
    const causes = repairs.length > 0 ? await blame(repairs, inquiry, baseline, scorer) : [];
    if (causes.length > 0) return causes;
  }
  return [];
}
