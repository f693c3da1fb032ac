import type { SourceFile } from "../../analysis/source-file.ts";
import type { Submission } from "../../hand-in/read.ts";
import type { Plan } from "../../plan/plan.ts";
import { fitReport } from "../../report/json.ts";
import { casesIn, scoreOf, withCauses } from "../../report/report.ts";
import type { ManualPart, Message, TabReport } from "../../report/schema.ts";
import { type Status, worstOf } from "../../report/status.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { Grading, GradingOptions } from "../grade-submission.ts";
import type { Tools } from "../tools.ts";

export interface GradingJob {
  exercise: Exercise;
  submission: Submission;
  tools: Tools;
  options: GradingOptions;
}

/** One kind of work that a plan can ask for. A plan may ask for several, and each is graded whatever became of the others. */
export interface WorkKind {
  isAskedBy: (plan: Plan) => boolean;
  /** Adds its own part to what the kinds before it have found. */
  grade: (job: GradingJob, earlier: Grading) => Promise<Grading> | Grading;
}

interface Addition {
  status?: Status;
  messages?: Message[];
  /** By their index. They take the place of empty ones. */
  tabs?: Map<number, TabReport>;
  manual?: ManualPart;
  files?: SourceFile[];
}

export function extended({ report, files, results }: Grading, addition: Addition): Grading {
  const { causes, clues, messages, annotations, tabs: before, ...head } = report;
  const tabs = before.map((tab, index) => addition.tabs?.get(index) ?? tab);
  const status = worstOf([report.status, addition.status ?? "correct"]);
  const left = results.values();
  const whole = {
    ...head,
    accepted: status === "correct",
    status,
    score: scoreOf(tabs),
    manual: addition.manual ?? report.manual,
    messages: [...messages, ...(addition.messages ?? [])],
    annotations,
    tabs,
  };
  return {
    report: fitReport(withCauses(whole, { causes, clues })),
    files: [...files, ...(addition.files ?? [])],
    results: tabs.flatMap((tab, index) =>
      casesIn([tab]).map(() => (addition.tabs?.has(index) ? undefined : left.next().value)),
    ),
  };
}
