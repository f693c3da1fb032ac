// Marking by hand, exams and questions. It must never change once it is released.
import type { ColumnDefinitionBuilder as Column, CreateTableBuilder, Kysely } from "kysely";

const required = (column: Column): Column => column.notNull();
const startingAt = (value: string | number) => (column: Column) => column.notNull().defaultTo(value);

export async function addMarking({ schema }: Kysely<unknown>): Promise<void> {
  const perMark = (name: string): CreateTableBuilder<string, string> =>
    schema
      .createTable(name)
      .addColumn("user_key", "text", (column) => column.notNull().references("users.key").onDelete("cascade"))
      .addColumn("exercise", "text", required)
      .addPrimaryKeyConstraint(`${name}_key`, ["user_key", "exercise"]);
  const steps = [
    schema.alterTable("exercises").addColumn("plan_items", "text", startingAt("[]")),
    schema.alterTable("exercises").addColumn("counted_items", "text", startingAt("[]")),
    schema.alterTable("exercises").addColumn("released_at", "bigint"),
    schema.alterTable("exercises").addColumn("extra_minutes", "double precision", startingAt(0)),
    schema.alterTable("submissions").addColumn("kind", "text", startingAt("plain")),
    schema.alterTable("extensions").addColumn("minutes", "double precision", startingAt(0)),
    schema.alterTable("marks").addColumn("needs_marker", "integer", startingAt(0)),
    schema.alterTable("marks").addColumn("has_later", "integer", startingAt(0)),
    schema.createIndex("marks_by_has_later").on("marks").columns(["has_later", "exercise"]),
    schema.alterTable("comments").addColumn("is_held", "integer", startingAt(0)),
    perMark("rubric_marks")
      .addColumn("submission", "text", required)
      .addColumn("attempts_seen", "integer", required)
      .addColumn("given", "text", required),
    perMark("marking_claims")
      .addColumn("marker", "text", required)
      .addColumn("opened_at", "bigint", required),
    perMark("mark_questions")
      .addColumn("submission", "text")
      .addColumn("file", "text", required)
      .addColumn("line", "integer", required)
      .addColumn("text", "text", required)
      .addColumn("asked_at", "bigint", required)
      .addColumn("answer", "text")
      .addColumn("answered_by", "text"),
    perMark("sittings")
      .addColumn("started_at", "bigint", required)
      .addColumn("ended_at", "bigint")
      .addColumn("ended_by", "text")
      .addColumn("holder", "text")
      .addColumn("other_tries", "integer", required)
      .addColumn("other_address", "text"),
    schema.createIndex("sittings_by_exercise").on("sittings").columns(["exercise", "ended_at"]),
    schema.createIndex("sittings_by_ended_at").on("sittings").column("ended_at"),
  ];
  for (const step of steps) await step.execute();
}
