import type { LearningSystem } from "../person.ts";
import { type StudentRow, entriesOf } from "./entries.ts";
import { indexBy } from "./keys.ts";
import type { SheetLayout } from "./layout.ts";
import { type SheetFile, readSheet } from "./sheet.ts";
import { recognise } from "./systems/recognise.ts";

/** Who is in a gradebook. It helps to tell whose each file of a download is. */
export interface ClassSheet {
  layout: SheetLayout;
  entries: StudentRow[];
  /** The row with one of a system's own ids. */
  rowOf: (system: LearningSystem, id: string | undefined) => StudentRow | undefined;
}

export function readClassSheet({ bytes, file }: SheetFile): ClassSheet {
  const layout = recognise(readSheet(bytes, file));
  const entries = entriesOf(layout);
  const withKey = indexBy(entries, ({ keys }) => keys.map(({ kind, value }) => `${kind} ${value}`));
  return { layout, entries, rowOf: (system, id) => withKey(`${system} ${id}`)[0] };
}
