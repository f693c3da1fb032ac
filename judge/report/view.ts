import type { Messages } from "../messages/catalogue.ts";
import type { Report } from "./schema.ts";

/** What a renderer needs beside the report. */
export interface View {
  report: Report;
  words: Messages;
  /** The submission's files, by the names that annotations use. */
  files: { name: string; text: string | undefined }[];
  /** Whose work this is, and for which exercise. */
  title?: { student?: string; exercise?: string };
  /** The teacher's mark, which replaces the judge's, and their comment. */
  judgement?: {
    points?: number;
    comment?: string;
    /** What `points` is out of, if not the score's total. */ possible?: number;
  };
}
