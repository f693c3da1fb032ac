// The commands that work on a site's data, also while that site runs.
import { InputError } from "../files/input-error.ts";
import { invite } from "../site/accounts/invitation.ts";
import { Refusal } from "../site/refusal.ts";
import { readSetting } from "../site/store/settings.ts";
import { backUp, hasData, openSqlite } from "../site/store/sqlite.ts";
import type { Database } from "../site/store/tables.ts";
import { EXIT } from "./exit.ts";
import { SITE_DEFAULTS } from "./site-defaults.ts";
import { print, say, warn } from "./terminal.ts";

async function withData(folder: string, work: (database: Database) => Promise<void>): Promise<number> {
  const database = await openSqlite(folder);
  try {
    await work(database);
    return EXIT.ok;
  } finally {
    await database.destroy();
  }
}

export function userCommand(
  id: string,
  { name, staff = false, data }: { name?: string; staff?: boolean; data: string },
): Promise<number> {
  if (!hasData(data)) warn(`${data} held no site's data, so this starts a new one`);
  return withData(data, async (database) => {
    const address =
      (await readSetting(database, "address")) ?? `http://${SITE_DEFAULTS.host}:${SITE_DEFAULTS.port}`;
    const invitation = await invite(database, { id, name }, staff, address).catch((error: unknown) => {
      throw error instanceof Refusal ? new InputError({ file: "judge user" }, error.message) : error;
    });
    print(`${JSON.stringify(invitation, undefined, 2)}\n`);
  });
}

export async function backupCommand({ data, out }: { data: string; out: string }): Promise<number> {
  if (!hasData(data))
    throw new InputError({ file: data }, "there is no site's data here. Name its folder with --data");
  return withData(data, async (database) => {
    await backUp(database, out);
    say(`The backup is in ${out}. To restore it, serve the course with that folder as --data.`);
  });
}
