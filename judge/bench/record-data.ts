// A term's work, written straight into a site's database, since grading it all would take hours.
import assert from "node:assert/strict";
import path from "node:path";
import Sqlite from "libsql";
import type { Served } from "./served.ts";
import { calls, solution } from "./workloads.ts";

export interface Term {
  students: number;
  exercises: number;
  attempts: number;
}

const GROUP_SIZE = 25;
const SERIES_SIZE = 20;
/** Every student makes so many attempts at the first exercise, and one at each of their others. */
const TRIES_AT_FIRST = 3;
const FIRST_ATTEMPT = Date.UTC(2025, 0, 1);
const YEAR_MILLISECONDS = 365 * 24 * 3_600_000;
export const DEADLINES = { afterAll: "2090-01-01 22:00", halfway: "2025-07-01 22:00" };

/** The site grades these, and every attempt is a copy of one. The first is correct, and no other is. */
const SAMPLES = [
  solution(0),
  solution(0).replace("slice(cut)", "slice(cut + 1)"),
  solution(0).replace("const cut", 'if (words[0]! < "word 6") words.reverse();\n  const cut'),
  solution(0).replace("words.length", "words[9]!.length"),
];
const FIRST_NAMES = ["Anaïs", "Bram", "Chloé", "Daan", "Élise", "Farid", "Griet"];

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
export const studentId = (student: number): string => `r${100_000 + student}`;

export function courseFile({ exercises }: Term, deadline: string): string {
  const series = range(exercises / SERIES_SIZE).map((week) => ({
    title: `Week ${week + 1}`,
    deadline,
    exercises: range(SERIES_SIZE).map((place) => String(week * SERIES_SIZE + place)),
  }));
  return JSON.stringify({ title: "A large course", series });
}

export function courseFiles(term: Term): Record<string, string> {
  const plan = calls(10).files["testplan.yaml"];
  return {
    ...Object.fromEntries(
      range(term.exercises).map((id) => [`course/${id}/testplan.yaml`, `${plan}# ${id}\n`]),
    ),
    "course/course.yaml": courseFile(term, DEADLINES.afterAll),
  };
}

/** With another `shift`, everyone is in another group. */
export function classList({ students }: Term, shift = 0): string {
  const rows = range(students).map((student) => {
    const surname = [...String(student * 7919)].map((digit) => "aebidokums"[Number(digit)]).join("");
    const name = `${FIRST_NAMES[student % FIRST_NAMES.length]} V${surname}`;
    const group = shift + Math.floor(student / GROUP_SIZE);
    return `${studentId(student)},${name},${studentId(student)}@school.example,Group ${group}`;
  });
  return ["id,name,email,group", ...rows].join("\n");
}

function inDatabase<T>(folder: string, work: (database: Sqlite.Database) => T): T {
  const database = new Sqlite(path.join(folder, "judge-data", "site.db"), { timeout: 30_000 });
  try {
    database.exec("pragma cache_size = -500000; begin immediate");
    const result = work(database);
    database.exec("commit; pragma wal_checkpoint(truncate)");
    return result;
  } finally {
    database.close();
  }
}

const SAMPLE_TABLE = `create temp table samples as
  select number - 1 as kind, gradings.status, gradings.earned, gradings.possible, gradings.content as report, sources.content as source
  from submissions join gradings on gradings.id = grading join sources on sources.submission = submissions.id
  where user_key = (select key from users where login = 'teacher')`;

/** The site must have its students. Each attempt gets a real report, and each mark its entries. */
export async function addAttempts({ ask, token }: Served, folder: string, term: Term): Promise<void> {
  for (const text of SAMPLES) {
    const { id } = await ask<{ id: string }>(token, "/api/submissions", {
      exercise: "0",
      files: { "mine.ts": text },
    });
    const { state } = await ask<{ state: string }>(token, `/api/submissions/${id}?wait=60&until=causes`);
    assert.equal(state, "done");
  }
  const { students, exercises, attempts } = term;
  inDatabase(folder, (database) => {
    database.exec(`${SAMPLE_TABLE};
      create temp table class as select row_number() over (order by user_key) - 1 as place, user_key from memberships where role = 'student';
      create temp table made as
        with recursive n(i) as (select 0 union all select i + 1 from n where i < ${attempts - 1}),
        turns as (select i, i % ${students} as place, i / ${students} as turn from n)
        select lower(hex(randomblob(10))) as id, user_key, key as exercise, version,
          iif(turn < ${TRIES_AT_FIRST}, turn + 1, 1) as number, (place + turn) % ${SAMPLES.length} as kind,
          ${FIRST_ATTEMPT} + i * ${Math.floor(YEAR_MILLISECONDS / attempts)} as time
        from turns join class using (place)
        join exercises on path = cast(iif(turn < ${TRIES_AT_FIRST}, 0, 1 + (place * 7 + turn) % ${exercises - 1}) as text);
      create temp view graded as select * from made join samples using (kind);
      insert into submissions (id, user_key, exercise, number, received_at, size, language, state, status, earned, possible, version, grading)
        select id, user_key, exercise, number, time, 200, 'en', 'done', status, earned, possible, version, id from graded;
      insert into sources (submission, content) select id, source from graded;
      insert into gradings (id, submission, graded_at, version, status, earned, possible, content)
        select id, id, time, version, status, earned, possible, report from graded;
      create temp table steps as
        select id, user_key, exercise, number, time, status, earned, possible,
          count(*) over mark as tries, max(earned) over (mark order by number rows between unbounded preceding and 1 preceding) as best_before,
          row_number() over (mark order by earned desc, number desc) as rank
        from graded window mark as (partition by user_key, exercise);
      insert into marks (user_key, exercise, points, possible, status, is_solved, attempts, attempts_used, counted)
        select user_key, exercise, earned, possible, status, status = 'correct', tries, tries, id from steps where rank = 1;
      insert into mark_entries (id, user_key, exercise, number, made_at, reason, points, possible)
        select id, user_key, exercise, row_number() over (partition by user_key, exercise order by number), time,
          json_object('kind', 'attempt', 'number', number), earned, possible
        from steps where best_before is null or earned > best_before`);
    assert.deepEqual(database.prepare("select count(*) as count from made").all(), [{ count: attempts }]);
  });
}

const FIRST_EXERCISE = "(select key from exercises where path = '0')";

/** Makes every attempt at the first exercise look graded by an earlier plan. */
export function outdateAttempts(folder: string): void {
  inDatabase(folder, (database) =>
    database.exec(`update submissions set version = 'earlier' where exercise = ${FIRST_EXERCISE}`),
  );
}

/** A regrade of the first exercise that waits to be applied, in which every attempt is correct. Gives its id. */
export function addRegrade(folder: string): string {
  outdateAttempts(folder);
  inDatabase(folder, (database) =>
    database.exec(`${SAMPLE_TABLE};
      insert into regrades (id, exercise, started_at, version, state)
        select 'preview', key, ${Date.now()}, version, 'open' from exercises where path = '0';
      insert into regrade_items (id, regrade, submission, state, old_status, old_earned, old_possible, new_status, new_earned, new_possible)
        select 'preview' || id, 'preview', id, 'done', old.status, old.earned, old.possible, samples.status, samples.earned, samples.possible
        from submissions as old join samples on samples.kind = 0 where exercise = ${FIRST_EXERCISE};
      insert into gradings (id, submission, graded_at, regrade, version, status, earned, possible, content)
        select item.id, submission, started_at, regrade, version, new_status, new_earned, new_possible, report
        from regrade_items as item join regrades on regrades.id = regrade join samples on samples.kind = 0`),
  );
  return "preview";
}
