// From one course that is its folder, to a record of several. It must never change once it is released.
import { type ColumnDefinitionBuilder as Column, type Kysely, sql } from "kysely";

/** The key of the one course that 0.2.0 had. */
const COURSE = "first";

const required = (column: Column): Column => column.notNull();
const primary = (column: Column): Column => column.notNull().primaryKey();
const partOf = (owner: string) => (column: Column) => column.notNull().references(owner).onDelete("cascade");
const startingAt = (value: string | number) => (column: Column) => column.notNull().defaultTo(value);

type Schema = Kysely<unknown>["schema"];
type Step = { execute: () => Promise<unknown> };

function peopleSteps(schema: Schema): Step[] {
  return [
    schema
      .createTable("courses")
      .addColumn("key", "text", primary)
      .addColumn("id", "text", (column) => column.notNull().unique())
      .addColumn("has_own_id", "integer", startingAt(0))
      .addColumn("has_file", "integer", startingAt(0))
      .addColumn("folder", "text", startingAt(""))
      .addColumn("position", "integer")
      .addColumn("title", "text", startingAt(""))
      .addColumn("timezone", "text", startingAt("UTC"))
      .addColumn("join_hash", "text")
      .addColumn("next_edition", "text")
      .addColumn("proposed_id", "text")
      .addColumn("problem", "text")
      .addColumn("warnings", "text", startingAt("[]"))
      .addColumn("revision", "integer", startingAt(0)),
    schema
      .createTable("memberships")
      .addColumn("course", "text", partOf("courses.key"))
      .addColumn("user_key", "text", partOf("users.key"))
      .addColumn("role", "text", required)
      .addColumn("groups", "text", startingAt("[]"))
      .addColumn("active_at", "bigint")
      .addPrimaryKeyConstraint("memberships_key", ["user_key", "course"]),
    schema.createIndex("memberships_by_course").on("memberships").columns(["course", "role"]),
    schema
      .createTable("identifiers")
      .addColumn("user_key", "text", partOf("users.key"))
      .addColumn("kind", "text", required)
      .addColumn("value", "text", required)
      .addPrimaryKeyConstraint("identifiers_key", ["user_key", "kind", "value"]),
    schema.alterTable("users").addColumn("teaches_all", "integer", startingAt(0)),
  ];
}

function exerciseSteps(schema: Schema, bytes: "blob" | "bytea"): Step[] {
  return [
    schema.alterTable("exercises").renameTo("earlier_exercises"),
    schema
      .createTable("exercises")
      .addColumn("key", "text", required)
      .addPrimaryKeyConstraint("exercises_key", ["key"])
      .addColumn("course", "text", partOf("courses.key"))
      .addColumn("path", "text", required)
      .addColumn("state", "text", required)
      .addColumn("position", "integer", startingAt(0))
      .addColumn("series", "text", startingAt('{"number":0,"title":""}'))
      .addColumn("points", "double precision")
      .addColumn("plan_points", "double precision", startingAt(0))
      .addColumn("counted_points", "double precision", startingAt(0))
      .addColumn("plan_hash", "text")
      .addColumn("version", "text", startingAt(""))
      .addColumn("build", "text", startingAt(""))
      .addColumn("stamp", "text", startingAt(""))
      .addColumn("student_stamp", "text", startingAt(""))
      .addColumn("titles", "text", startingAt("{}"))
      .addColumn("problem", "text")
      .addColumn("warnings", "text", startingAt("[]"))
      .addColumn("reference_stamp", "text", startingAt(""))
      .addColumn("reference_fault", "text")
      .addColumn("pending_cause", "text"),
    schema
      .createTable("exercise_contents")
      .addColumn("exercise", "text", partOf("exercises.key"))
      .addColumn("content", bytes, required)
      .addColumn("student_content", bytes, required)
      .addPrimaryKeyConstraint("exercise_contents_key", ["exercise"]),
    schema
      .createTable("exercise_media")
      .addColumn("exercise", "text", partOf("exercises.key"))
      .addColumn("name", "text", required)
      .addColumn("type", "text", required)
      .addColumn("content", bytes, required)
      .addPrimaryKeyConstraint("exercise_media_key", ["exercise", "name"]),
  ];
}

function markSteps(schema: Schema, bytes: "blob" | "bytea"): Step[] {
  return [
    schema
      .createTable("gradings")
      .addColumn("id", "text", primary)
      .addColumn("submission", "text", partOf("submissions.id"))
      .addColumn("graded_at", "bigint", required)
      .addColumn("regrade", "text")
      .addColumn("version", "text")
      .addColumn("status", "text", required)
      .addColumn("earned", "double precision", required)
      .addColumn("possible", "double precision", required)
      .addColumn("may_have_causes", "integer", startingAt(0))
      .addColumn("content", bytes, required),
    schema.createIndex("gradings_by_submission").on("gradings").column("submission"),
    schema.createIndex("gradings_by_regrade").on("gradings").column("regrade"),
    schema
      .createTable("marks")
      .addColumn("user_key", "text", partOf("users.key"))
      .addColumn("exercise", "text", required)
      .addColumn("points", "double precision")
      .addColumn("possible", "double precision", startingAt(0))
      .addColumn("status", "text", startingAt("not submitted"))
      .addColumn("is_blank", "integer", startingAt(0))
      .addColumn("is_adjusted", "integer", startingAt(0))
      .addColumn("is_solved", "integer", startingAt(0))
      .addColumn("attempts", "integer", startingAt(0))
      .addColumn("attempts_used", "integer", startingAt(0))
      .addColumn("counted", "text")
      .addPrimaryKeyConstraint("marks_key", ["exercise", "user_key"]),
    // It holds all that the totals read, so that they need not open the table.
    schema
      .createIndex("marks_by_user_key")
      .on("marks")
      .columns(["user_key", "exercise", "points", "status", "attempts"]),
    schema
      .createTable("mark_entries")
      .addColumn("id", "text", primary)
      .addColumn("user_key", "text", partOf("users.key"))
      .addColumn("exercise", "text", required)
      .addColumn("number", "integer", required)
      .addColumn("made_at", "bigint", required)
      .addColumn("author", "text")
      .addColumn("author_id", "text")
      .addColumn("regrade", "text")
      .addColumn("reason", "text", required)
      .addColumn("points", "double precision", required)
      .addColumn("possible", "double precision", required),
    schema
      .createIndex("mark_entries_by_user_key")
      .on("mark_entries")
      .columns(["user_key", "exercise", "number"]),
    schema.createIndex("mark_entries_by_exercise").on("mark_entries").columns(["exercise", "regrade"]),
    schema.alterTable("submissions").addColumn("grading", "text"),
    schema.alterTable("submissions").addColumn("is_free", "integer", startingAt(0)),
    schema.dropIndex("submissions_by_exercise"),
    schema
      .createIndex("submissions_by_exercise")
      .on("submissions")
      .columns(["exercise", "version", "status", "user_key"]),
    schema.alterTable("adjustments").addColumn("possible", "double precision", startingAt(0)),
    schema.alterTable("extensions").addColumn("attempts", "integer", startingAt(0)),
    schema.alterTable("regrades").addColumn("author", "text"),
    schema.alterTable("regrades").addColumn("version", "text", startingAt("")),
    schema.alterTable("regrades").addColumn("state", "text", startingAt("applied")),
    schema.alterTable("regrades").addColumn("is_automatic", "integer", startingAt(0)),
    schema.alterTable("searches").renameTo("diagnosis_jobs"),
  ];
}

/** An exercise's path becomes its key. The first start gives it its place, and each mark its first entry. */
const DATA_STEPS = [
  sql`insert into courses (key, id, join_hash)
    select ${sql.lit(COURSE)}, '', (select value from settings where name = 'join')
    where exists (select 1 from users) or exists (select 1 from earlier_exercises)`,
  sql`delete from settings where name = 'join'`,
  sql`insert into memberships (course, user_key, role, active_at)
    select ${sql.lit(COURSE)}, key, case staff when 1 then 'teacher' else 'student' end, seen_at from users`,
  sql`alter table users drop column staff`,
  sql`insert into exercises (key, course, path, state, plan_points, counted_points, version)
    select id, ${sql.lit(COURSE)}, id, 'unlisted', possible, possible, version from earlier_exercises`,
  sql`drop table earlier_exercises`,
  sql`insert into gradings (id, submission, graded_at, version, status, earned, possible, content)
    select id, id, received_at, version, coalesce(status, 'internal error'), earned, possible, content
    from reports join submissions on id = submission`,
  sql`drop table reports`,
  sql`update submissions set grading = id where state = 'done'`,
  sql`update diagnosis_jobs set id = submission`,
  sql`update regrade_items set state = 'failed' where state = 'queued'`,
  sql`update adjustments set possible = coalesce((select plan_points from exercises where key = exercise), points)`,
  // They were typed in whole minutes, which now last to their end.
  sql`update extensions set deadline = deadline + 59999 where deadline % 60000 = 0`,
  sql`insert into marks (user_key, exercise, attempts, is_adjusted)
    select user_key, exercise, sum(attempt), sum(adjusted) from (
      select user_key, exercise, 1 as attempt, 0 as adjusted from submissions
      union all select user_key, exercise, 0, 1 from adjustments
    ) as work group by user_key, exercise`,
];

export async function addRecord(database: Kysely<unknown>, bytes: "blob" | "bytea"): Promise<void> {
  const { schema } = database;
  for (const step of [...peopleSteps(schema), ...exerciseSteps(schema, bytes), ...markSteps(schema, bytes)])
    await step.execute();
  for (const step of DATA_STEPS) await step.execute(database);
}
