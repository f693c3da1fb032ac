// A later deadline, more attempts or more time, for one student.
import { HttpError } from "../http-error.ts";
import type { Database, ExtensionRow } from "../store/tables.ts";
import type { SiteExercise } from "./exercises.ts";
import type { Author } from "./mark-entries.ts";
import { lockMarks, recordMarks } from "./marks.ts";
import type { Extension } from "./series-rules.ts";

const MAX_ATTEMPTS = 1000;

interface NewExtension {
  user: string;
  exercises: SiteExercise[];
  author: Author;
  /** What is undefined stays as it was, and 0 takes that part away. */
  extension: Partial<Extension>;
}

export function extend(
  database: Database,
  { user, exercises, author, extension }: NewExtension,
): Promise<void> {
  const { deadline, attempts, minutes } = extension;
  const { series } = exercises[0]!;
  if (deadline && !series.deadline) throw new HttpError(400, (words) => words.noDeadline);
  if (deadline && deadline <= series.deadline!) throw new HttpError(400, (words) => words.notLater);
  if (attempts !== undefined && !(Number.isInteger(attempts) && attempts >= 0 && attempts <= MAX_ATTEMPTS))
    throw new HttpError(400, (words) => words.unfitAttempts(MAX_ATTEMPTS));
  return database.transaction().execute(async (transaction) => {
    for (const exercise of await lockMarks(
      transaction,
      user,
      exercises.map(({ key }) => key),
    )) {
      const owner = { user_key: user, exercise: exercise.key };
      const [before] = await transaction
        .deleteFrom("extensions")
        .where((own) => own.and(owner))
        .returningAll()
        .execute();
      const after = {
        deadline: deadline ?? before?.deadline ?? 0,
        attempts: attempts ?? before?.attempts ?? 0,
        minutes: minutes ?? before?.minutes ?? 0,
      };
      if (Object.values(after).some(Boolean))
        await transaction
          .insertInto("extensions")
          .values({ ...owner, ...after })
          .execute();
      // Late work that a marker passed over may be in time now.
      if (after.deadline > (before?.deadline ?? 0) || after.minutes > (before?.minutes ?? 0))
        await transaction
          .updateTable("rubric_marks")
          .set({ attempts_seen: 0 })
          .where((own) => own.and(owner))
          .execute();
      if (
        (["deadline", "attempts", "minutes"] as const).some((part) => after[part] !== (before?.[part] ?? 0))
      )
        await recordMarks(transaction, exercise, [user], { reason: { kind: "extension", ...after }, author });
    }
  });
}

/** In a whole course, or of some of its people. */
export function extensionsIn(database: Database, course: string, users?: string[]): Promise<ExtensionRow[]> {
  return database
    .selectFrom("extensions")
    .innerJoin("exercises", "exercises.key", "exercise")
    .selectAll("extensions")
    .where("course", "=", course)
    .$if(users !== undefined, (query) => query.where("user_key", "in", ["", ...users!]))
    .execute();
}
