import { csvText } from "../gradebook/sheets/write.ts";
import type { Similarity } from "./find.ts";

/** The text of `similarity.csv`. An exercise's `id` is empty outside a course. */
export function similarityCsv(exercises: { id: string; result: Similarity }[]): string {
  const rows = exercises.flatMap(({ id, result }) =>
    result.pairs.map(({ first, second, similarity }) => [id, first, second, similarity]),
  );
  return csvText([["exercise", "first", "second", "similarity"], ...rows]);
}
