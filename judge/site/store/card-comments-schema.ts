// Comments that go to everyone with one mistake. It must never change once it is released.
import type { Kysely } from "kysely";

export async function addCardComments({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("comments").addColumn("sending", "text").execute();
  await schema.alterTable("comments").addColumn("mistake", "text").execute();
}
