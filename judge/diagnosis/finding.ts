import type { Place } from "../files/input-error.ts";
import type { Language } from "../messages/catalogue.ts";
import type { Case } from "../plan/plan.ts";
import type { RepairForm } from "../report/schema.ts";

/** An explanation stands beside the code that finds it, in every language. */
export type Said = Record<Language, string>;

/** A cause, before it is put in one language. */
export interface Finding {
  /** In the student's own text. */
  place: Required<Place>;
  /** What kind of fault it is, such as `sort-as-text`. */
  code: string;
  said: Said;
  /** For `diagnosis: fix`, where `said` keeps the answer back. */
  fix?: Said;
  /** Where a repair confirms it: the cases that then pass, and the edit. Both are for staff. */
  mends?: Case[];
  repair?: RepairForm;
}

/** What running the code has shown. It blames no line. */
export interface FoundClue extends Pick<Finding, "code" | "said"> {
  place?: undefined;
}
