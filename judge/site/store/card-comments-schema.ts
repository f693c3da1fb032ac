// Comments that go to everyone with one mistake. It must never change once it is released.
import type { Kysely } from "kysely";

export async function addCardComments({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("comments").addColumn("sending", "text").execute();
  await schema.alterTable("comments").addColumn("mistake", "text").execute();
  // With these, a page can count thousands of copies, or pass them over, without reading their text.
  await schema.dropIndex("comments_by_submission").execute();
  await schema
    .createIndex("comments_by_submission")
    .on("comments")
    .columns(["submission", "sending", "mistake", "id"])
    .execute();
}
