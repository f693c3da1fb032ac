// From finished results to the report.
import type { Program } from "../../compile/program.ts";
import { byText } from "../../files/tree.ts";
import { VERSION } from "../../installation.ts";
import type { Language, Messages } from "../../messages/catalogue.ts";
import type { Context, Generator, Plan, Question, Tab } from "../../plan/plan.ts";
import { longTexts } from "../../report/full-texts.ts";
import { fitReport } from "../../report/json.ts";
import { brokenRules } from "../../report/lost-points.ts";
import { casesIn, mapCases, scoreOf } from "../../report/report.ts";
import type {
  Annotation,
  CaseReport,
  ContextReport,
  Report,
  ShownCase,
  TabReport,
} from "../../report/schema.ts";
import { worstOf } from "../../report/status.ts";
import type { SandboxLevel } from "../../sandbox/command.ts";
import { fileOfModule } from "../../value/environment.ts";
import { camelCase } from "../../value/names.ts";
import { excerpt } from "../../value/show.ts";
import { SHOWN_TEXT } from "../../verdicts/channels.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { Review } from "../review/review.ts";
import type { CaseResult, PlanResults } from "../run/results.ts";
import { type CaseText, caseTexts } from "./case-text.ts";

const MAX_ANNOTATIONS = 50;

type Shown = Pick<
  ShownCase,
  "status" | "checks" | "hints" | "output" | "place" | "code" | "page" | "response"
>;

const NOT_RUN: Shown = { status: "not run", checks: [], hints: [], output: "" };

const shownOf = ({ verdict, place }: CaseResult): Shown => ({ ...verdict, place });

function shownCase(
  { full: given, ...text }: CaseText,
  possible: number,
  { status, checks, hints, output, place, code, page, response }: Shown = NOT_RUN,
): ShownCase {
  const made = longTexts({ output, page, response }, SHOWN_TEXT);
  const isFailure = status !== "correct" && status !== "not run";
  return {
    ...text,
    code,
    status,
    points: { earned: status === "correct" ? possible : 0, possible },
    checks,
    hints,
    output: excerpt(output, SHOWN_TEXT),
    page: page && excerpt(page, SHOWN_TEXT),
    response: response && excerpt(response, SHOWN_TEXT),
    place: place && { ...place, file: fileOfModule(place.file) },
    ...(isFailure && (given ?? made) && { full: { ...given, ...made } }),
  };
}

function withoutPoints(testCase: CaseReport): CaseReport {
  return { ...testCase, points: { ...testCase.points, earned: 0 } };
}

function generatedCase(
  generator: Generator,
  result: CaseResult | undefined,
  program: Program | undefined,
  words: Messages,
): ShownCase {
  const { function: name, count, hidden, weight } = generator;
  if (result && result.verdict.status !== "correct") {
    const [text] = caseTexts(result.drawn!.context, program, words);
    return shownCase({ ...text!, description: words.view.shrunkInput }, weight, shownOf(result));
  }
  const text = {
    hidden: hidden || result?.hidden || undefined,
    input: `${camelCase(name)}(…)`,
    description: words.view.randomInputs(count),
  };
  return shownCase(text, weight, result && { ...NOT_RUN, status: "correct" });
}

/** The report's tabs mirror the plan. Without `results`, nothing in them ran. Those with questions stay empty. */
export function codeTabsOf(
  plan: Plan,
  results: PlanResults<CaseResult | undefined> | undefined,
  program: Program | undefined,
  words: Messages,
): TabReport[] {
  const contextOf = (context: Context, ran: (CaseResult | undefined)[] = []): ContextReport => {
    const cases = caseTexts(context, program, words).map((text, index) =>
      // A visible case that needed a hidden file ran as a hidden one.
      shownCase(
        ran[index]?.hidden ? { ...text, hidden: true } : text,
        context.cases[index]!.weight,
        ran[index] && shownOf(ran[index]),
      ),
    );
    const earnsNothing = context.allOrNothing && cases.some(({ status }) => status !== "correct");
    return {
      description: context.title && excerpt(context.title, 200),
      cases: earnsNothing ? cases.map(withoutPoints) : cases,
    };
  };
  return plan.tabs.map(({ name, contexts, generator }, tab) => ({
    name: excerpt(name, 200),
    contexts: [
      ...contexts.map((context, index) => contextOf(context, results?.tabs[tab]?.contexts[index])),
      ...(generator
        ? [{ cases: [generatedCase(generator, results?.tabs[tab]?.generated, program, words)] }]
        : []),
    ],
  }));
}

/** Only a question with an answer is a case. */
export function questionTab(
  { name, questions = [] }: Tab,
  language: Language,
  verdictOn: (question: Question) => Partial<ShownCase>,
): TabReport {
  const caseOf = (question: Question): ShownCase => {
    const text = {
      hidden: question.hidden || undefined,
      input: excerpt(question.ask[language].trim(), SHOWN_TEXT),
    };
    return { ...shownCase(text, question.points), question: question.id, ...verdictOn(question) };
  };
  const contexts = questions
    .filter(({ answer }) => answer)
    .map((question) => ({ cases: [caseOf(question)] }));
  return { name: excerpt(name, 200), kind: "questions", contexts };
}

/** As `codeTabsOf`, and with the questions as cases that were not graded. */
export function tabsOf(
  plan: Plan,
  results: PlanResults<CaseResult | undefined> | undefined,
  program: Program | undefined,
  words: Messages,
): TabReport[] {
  return codeTabsOf(plan, results, program, words).map((tab, index) =>
    plan.tabs[index]!.questions ? questionTab(plan.tabs[index]!, words.code as Language, () => ({})) : tab,
  );
}

/** Errors first. Staff notes come last, so that their number never changes what a student sees. */
function keepAnnotations(annotations: Annotation[]): Annotation[] {
  const rank = ({ staff, severity }: Annotation): number =>
    staff ? 3 : ["error", "warning", "info"].indexOf(severity);
  return annotations
    .toSorted((a, b) => rank(a) - rank(b) || byText(a.file, b.file) || a.line - b.line || a.column - b.column)
    .slice(0, MAX_ANNOTATIONS)
    .map((annotation) => ({
      ...annotation,
      file: fileOfModule(annotation.file),
      text: excerpt(annotation.text, 1000),
    }));
}

export function assemble(
  graded: TabReport[],
  reviews: Review[],
  sandbox: SandboxLevel,
  entry?: string,
): Report {
  const messages = reviews.flatMap((review) => review.messages);
  const broken = brokenRules({ messages });
  const tabs = graded.flatMap((own, index) =>
    broken.some(({ tab }) => tab === undefined || tab === index) ? mapCases([own], withoutPoints) : own,
  );
  const statuses = casesIn(tabs).map(({ status }) => (status === "not run" ? "wrong" : status));
  const status = worstOf([...statuses, ...reviews.map((own) => own.status)]);
  return fitReport({
    version: 1,
    judge: VERSION,
    accepted: status === "correct",
    status,
    score: scoreOf(tabs),
    sandbox,
    entry,
    messages,
    annotations: keepAnnotations(reviews.flatMap(({ annotations }) => annotations)),
    tabs,
  });
}

/** The report for when the judge, the machine or the exercise failed. Only staff see the cause. */
export function internalErrorReport(
  cause: unknown,
  exercise: Exercise | undefined,
  sandbox: SandboxLevel,
  words: Messages,
): Report {
  const text = excerpt(cause instanceof Error ? cause.message : String(cause), 2000);
  const whole: Review = {
    status: "internal error",
    messages: [{ code: "internal-error", text, staff: true }],
    annotations: [],
  };
  return assemble(exercise ? tabsOf(exercise.plan, undefined, undefined, words) : [], [whole], sandbox);
}
