// The commands that work on a site's data.
import { InputError } from "../files/input-error.ts";
import { HttpError } from "../site/http-error.ts";
import { courseRows } from "../site/models/courses.ts";
import { newAccess } from "../site/models/enrolment.ts";
import { FIRST_TEACHER, enrolByOperator, hasStaff } from "../site/models/operator.ts";
import { loginOf } from "../site/models/users.ts";
import { readSetting } from "../site/store/settings.ts";
import { backUp, hasData, lockData, openSqlite } from "../site/store/sqlite.ts";
import type { CourseRow, Database } from "../site/store/tables.ts";
import { EXIT } from "./exit.ts";
import { SITE_DEFAULTS } from "./site-defaults.ts";
import { print, say, warn } from "./terminal.ts";

interface DataFlags {
  data: string;
  database?: string;
}

function needData(folder: string): void {
  if (!hasData(folder))
    throw new InputError({ file: folder }, "there is no site's data here. Name its folder with --data");
}

async function withData(
  { data, database: url }: DataFlags,
  work: (database: Database) => Promise<void>,
): Promise<number> {
  const database =
    url === undefined
      ? await openSqlite(data)
      : (await (await import("../site/store/postgres.ts")).openPostgres(url)).database;
  try {
    await work(database);
    return EXIT.ok;
  } finally {
    await database.destroy();
  }
}

async function courseWithId(database: Database, wanted: string): Promise<CourseRow> {
  const courses = (await courseRows(database)).filter(({ id }) => id);
  const course = courses.find(({ id }) => id === wanted.normalize());
  if (course) return course;
  const advice =
    courses.length > 0 ? `It has: ${courses.map(({ id }) => id).join(", ")}` : "Start judge serve first";
  throw new InputError({ file: "--course" }, `the site has no course "${wanted}". ${advice}`);
}

export function userCommand(
  id: string,
  { name, staff = false, course, ...place }: DataFlags & { name?: string; staff?: boolean; course?: string },
): Promise<number> {
  if (place.database === undefined && !hasData(place.data))
    warn(`${place.data} held no site's data, so this starts a new one`);
  return withData(place, async (database) => {
    const address =
      (await readSetting(database, "address")) ?? `http://${SITE_DEFAULTS.host}:${SITE_DEFAULTS.port}`;
    const row = course === undefined ? undefined : await courseWithId(database, course);
    const invite = async (transaction: Database): ReturnType<typeof newAccess> => {
      const isStaff = staff || (loginOf(id) === FIRST_TEACHER.id && !(await hasStaff(transaction)));
      return newAccess(transaction, await enrolByOperator(transaction, { id, name }, isStaff, row), address);
    };
    const access = await database
      .transaction()
      .execute(invite)
      .catch((error: unknown) => {
        throw error instanceof HttpError ? new InputError({ file: "judge user" }, error.message) : error;
      });
    print(`${JSON.stringify(access, undefined, 2)}\n`);
  });
}

export async function backupCommand({
  data,
  database: url,
  out,
}: DataFlags & { out: string }): Promise<number> {
  if (url !== undefined)
    throw new InputError(
      { file: "judge backup" },
      "this copies only the embedded database. For PostgreSQL, use pg_dump",
    );
  needData(data);
  return withData({ data }, async (database) => {
    await backUp(database, out);
    say(`The backup is in ${out}. To restore it, serve the course with that folder as --data.`);
  });
}

export async function moveCommand({ data, database: url }: Required<DataFlags>): Promise<number> {
  needData(data);
  const { moveIn } = await import("../site/cluster/move-in.ts");
  // A site that still ran would take in work that is left behind.
  const unlock = lockData(data, "judge serve uses this data. Stop it first");
  return withData({ data }, async (database) => {
    const { users, submissions } = await moveIn(database, url);
    say(
      `Moved everything (users: ${users}, submissions: ${submissions}). From now on, serve the course with --database.`,
    );
    say(`${data} is as it was. Delete it once the site works.`);
  }).finally(unlock);
}
