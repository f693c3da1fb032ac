import type { Database, Tables } from "./tables.ts";

type Name = Tables["settings"]["name"];

export async function readSetting(database: Database, name: Name): Promise<string | undefined> {
  return (await database.selectFrom("settings").select("value").where("name", "=", name).executeTakeFirst())
    ?.value;
}

export async function writeSetting(database: Database, name: Name, value: string | undefined): Promise<void> {
  if (value === undefined) await database.deleteFrom("settings").where("name", "=", name).execute();
  else
    await database
      .insertInto("settings")
      .values({ name, value })
      .onConflict((old) => old.column("name").doUpdateSet({ value }))
      .execute();
}
