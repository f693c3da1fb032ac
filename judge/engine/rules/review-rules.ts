import { isConstruct, subjectOf } from "../../analysis/constructs.ts";
import { PartGraph } from "../../analysis/reachability/reached.ts";
import type { SourceLanguage } from "../../analysis/source-file.ts";
import { MAX_PLACES_PER_SUBJECT, type Occurrence, type PartUsage } from "../../analysis/usage.ts";
import { byText } from "../../files/tree.ts";
import type { Messages } from "../../messages/catalogue.ts";
import { handsObjectsBack } from "../../plan/hand-backs.ts";
import type { Rules, Tab } from "../../plan/plan.ts";
import { excerpt } from "../../value/show.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { CLEAN, type Review, annotate } from "../review/review.ts";
import { askedInTab } from "./tab-names.ts";

/** The code that rules are held against. Doubt goes in the student's favour, so there are two readings. */
interface Covered {
  /** For `forbid`. */
  surely: Occurrence[];
  /** For `require`. */
  perhaps: Occurrence[];
}

/** The first place on each line, for the first few lines. */
function firstPlaces(occurrences: Occurrence[]): Occurrence[] {
  return occurrences
    .toSorted((a, b) => byText(a.file, b.file) || a.line - b.line || a.column - b.column)
    .filter((own, index, all) => own.file !== all[index - 1]?.file || own.line !== all[index - 1]?.line)
    .slice(0, MAX_PLACES_PER_SUBJECT);
}

class RuleReviewer {
  private graph: PartGraph | undefined;
  private handsBack: boolean | undefined;

  constructor(
    private readonly exercise: Exercise,
    private readonly uses: PartUsage[],
    private readonly language: SourceLanguage,
    private readonly words: Messages["rules"],
  ) {}

  ofExercise(): Review {
    const covered = this.everything();
    return this.review(this.exercise.plan.config, covered, covered, this.words);
  }

  ofTab(tab: Tab, index: number): Review {
    if (tab.rules.forbid.length + tab.rules.require.length === 0) return CLEAN;
    const { words } = this;
    const name = excerpt(tab.name, 80);
    const visible = {
      contexts: tab.contexts.filter(({ hidden }) => !hidden),
      generator: tab.generator?.hidden ? undefined : tab.generator,
    };
    const { messages, ...rest } = this.review(tab.rules, this.coveredBy(tab), this.coveredBy(visible), {
      forbidden: (subject) => words.forbiddenInTab(name, subject),
      required: (subject) => words.requiredInTab(name, subject),
    });
    return { ...rest, messages: messages.map((message) => ({ ...message, tab: index })) };
  }

  private everything(): Covered {
    const all = this.uses.flatMap(({ occurrences }) => occurrences);
    return { surely: all, perhaps: all };
  }

  private coveredBy(cases: Pick<Tab, "contexts" | "generator">): Covered {
    const asked = askedInTab(cases, this.exercise, this.language);
    if (asked === "everything") return this.everything();
    const { surely, perhaps } = (this.graph ??= new PartGraph(this.uses)).reachedBy(asked);
    const within = (parts: Set<number>): Occurrence[] =>
      [...parts].flatMap((id) => this.uses[id]!.occurrences);
    return { surely: within(surely), perhaps: [...within(surely), ...within(perhaps)] };
  }

  private isBeyondDoubt({ isCertain, isOnArgument }: Occurrence): boolean {
    return isCertain || (isOnArgument === true && !(this.handsBack ??= handsObjectsBack(this.exercise.plan)));
  }

  /** A place that only hidden cases reach would tell what they call, so it is for staff. */
  private review(
    { forbid, require }: Rules,
    covered: Covered,
    visible: Covered,
    say: Pick<Messages["rules"], "forbidden" | "required">,
  ): Review {
    const named = (rule: string): string => (isConstruct(rule) ? this.words.constructs[rule] : rule);
    const { messages, annotations }: Omit<Review, "status"> = { messages: [], annotations: [] };
    for (const { name } of forbid) {
      const offencesIn = ({ surely }: Covered): Occurrence[] =>
        surely.filter((own) => own.subject === subjectOf(name) && this.isBeyondDoubt(own));
      const offences = offencesIn(covered);
      if (offences.length === 0) continue;
      const text = say.forbidden(named(name));
      const marks = (own: Occurrence[]): Review["annotations"] =>
        annotate(
          firstPlaces(own).map((place) => ({ ...place, text })),
          "error",
        );
      const shown = new Set(offencesIn(visible));
      messages.push({ code: "forbidden", text });
      annotations.push(
        ...marks(offences.filter((own) => shown.has(own))),
        ...marks(offences.filter((own) => !shown.has(own))).map((own) => ({ ...own, staff: true as const })),
      );
    }
    for (const { name } of require) {
      if (!covered.perhaps.some(({ subject }) => subject === subjectOf(name)))
        messages.push({ code: "required", text: say.required(named(name)) });
    }
    return { status: messages.length > 0 ? "wrong" : "correct", messages, annotations };
  }
}

/** One review for the rules of the whole exercise, and one for those of each tab. */
export function reviewRules(
  exercise: Exercise,
  uses: PartUsage[],
  language: SourceLanguage,
  words: Messages,
): Review[] {
  const reviewer = new RuleReviewer(exercise, uses, language, words.rules);
  return [reviewer.ofExercise(), ...exercise.plan.tabs.map((tab, index) => reviewer.ofTab(tab, index))];
}
