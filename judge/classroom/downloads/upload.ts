import type { Person } from "../../gradebook/person.ts";
import type { ClassSheet } from "../../gradebook/sheets/class-sheet.ts";
import type { Item } from "../../hand-in/item.ts";

/** One file of a download, and whose it is. */
export interface DownloadedFile {
  /** Equal for the files of one person, and for no others. */
  owner: string;
  person: Person;
  /** Under its name within the hand-in. Absent for a receipt or typed text, which only show that there was an attempt. */
  item?: Item;
  /** Later attempts have higher numbers. A text tells attempts apart, but not which came last. */
  attempt?: number | string;
  /** Attempts with different values here are for different exercises, and do not replace each other. */
  exercise?: string;
  /** When it was handed in, on the school's clock, as `2025-10-01T09:00:00`. */
  time?: string;
  isLate?: boolean;
  /** The folder in which Moodle takes this person's feedback back. */
  feedbackFolder?: string;
  /** The group of whose work this is one member's copy. */
  group?: string;
}

/** For each item whose it is, or undefined where its name does not have this system's form. */
export type DownloadReader = (
  items: Item[],
  exerciseNames: string[],
  sheet?: ClassSheet,
) => (DownloadedFile | undefined)[] | Promise<(DownloadedFile | undefined)[]>;
