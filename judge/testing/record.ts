// Looks at a site's record, through its API and in its database.
import Sqlite from "libsql";
import { expect } from "vitest";
import { query } from "./postgres.ts";
import { type Client, RIGHT, type TestSite } from "./site.ts";

/** A plan that `name` tells from others. `HALF` passes only its first case. */
export function planNamed(name: string, cases = 2) {
  const lines = Array.from(
    { length: cases },
    (_, n) => `{ expression: triple(${n + 1}), return: ${3 * n + 3} }`,
  );
  return `config: { diagnosis: "off" }\ntabs: [{ tab: ${name}, testcases: [${lines.join(", ")}] }]\n`;
}

export function exerciseAt(folder: string, plan: string, solution = RIGHT) {
  return { [`${folder}/testplan.yaml`]: plan, [`${folder}/solution.ts`]: solution };
}

export async function rowsOf({ database, data }: TestSite, statement: string) {
  if (database) return query(database, statement);
  const connection = new Sqlite(`${data}/site.db`, { timeout: 10_000 });
  try {
    return connection.prepare(statement).all() as Record<string, unknown>[];
  } finally {
    connection.close();
  }
}

export async function markOf(staff: Client, student: string, exercise: string, course = "") {
  const { status, text, json } = await staff.send(
    `/api/marks?${new URLSearchParams({ student, exercise, course })}`,
  );
  expect(status, text).toBe(200);
  return json();
}

/** The text of each notice, by its code. */
export async function noticesOf(staff: Client, course = "") {
  const notices: { code: string; text: string }[] = (
    await staff.send(`/api/notices?course=${course}`)
  ).json();
  return Object.fromEntries(notices.map(({ code, text }) => [code, text]));
}

/** The lines of `grades.csv`, with its headings. */
export async function gradeLines(staff: Client, course = "") {
  return (await staff.send(`/api/grades.csv?course=${course}`)).text.trim().split("\r\n");
}
