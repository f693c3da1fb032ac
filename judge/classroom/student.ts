import { createHash } from "node:crypto";
import { groupsOf } from "../collections.ts";
import type { Person } from "../gradebook/person.ts";
import type { Received } from "../hand-in/read.ts";

/** A file name has 255 bytes, and ours get an extension. */
const MAX_NAME_BYTES = 240;
const UNFIT_NAME = process.platform === "win32" ? /[\0-\x1f/\\:*?"<>|]|[. ]$/g : /[\0/]|^\.+$/g;

/** Someone who can get a mark and a page. */
export interface Recipient {
  /** As it stands in `grades.csv`. No two students have the same. */
  name: string;
  person: Person;
}

export interface GroupMember extends Recipient {
  /** Where their row starts in the teacher's sheet. */
  line: number;
}

/** A person or a group that handed in work. */
export interface Student extends Recipient {
  /** Rejects for a fault that is not the student's. */
  read: () => Promise<Received>;
  /** The learning system's own verdict. */
  isLate?: boolean;
  /** When a file was handed in, on the school's clock. */
  timeOf?: (file: string | undefined) => string | undefined;
  feedbackFolder?: string;
  /** Who is in this group, if the sheet says so. */
  members?: GroupMember[];
  /** Why it is not sure which rows of the sheet are this group's. */
  doubt?: string;
  /** The group of whose work this is one member's copy. */
  group?: string;
}

export interface Roster {
  /** In a fixed order. */
  students: Student[];
  warnings: string[];
}

/** The student's name as it stands in the names of result files. */
export function fileStem({ name }: Recipient): string {
  const fit = name.replace(UNFIT_NAME, "_");
  if (fit === name && Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  return `${[...fit].slice(0, 50).join("")}-${createHash("sha256").update(name).digest("hex").slice(0, 16)}`;
}

/** Two names that give the same are one file on Windows and macOS, and one person to a reader. */
export function folded({ name }: { name: string }): string {
  return name.normalize().toLowerCase();
}

/** Numbers the students who still share a name, as a last resort. */
export function numberNamesakes(students: Recipient[], keyOf: (student: Recipient) => string): void {
  for (;;) {
    const namesakes = groupsOf(students, keyOf).filter((group) => group.length > 1);
    if (namesakes.length === 0) return;
    for (const group of namesakes) group.forEach((student, index) => (student.name += ` (${index + 1})`));
  }
}
