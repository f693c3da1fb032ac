// FUZZ_SEED gives another semester.
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exerciseAt, markOf, planNamed, rowsOf } from "../../testing/record.ts";
import { HALF, RIGHT, classOf, eventually, siteWith } from "../../testing/site.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const STUDENTS = 4;
const DEADLINES = ["2020-01-15 22:00", "2090-01-15 22:00", "2091-01-15 22:00"];

/** One statement, so that it sees one moment. Each mark comes with its last entry. */
const MARKS = `select marks.*, path, state, last.points as last_points, last.possible as last_possible, users.id as student,
    coalesce(exercises.points, counted_points) as worth, series
  from marks join exercises on exercises.key = marks.exercise join users on users.key = marks.user_key
  left join mark_entries as last on last.user_key = marks.user_key and last.exercise = marks.exercise and last.number =
    (select max(number) from mark_entries where user_key = marks.user_key and exercise = marks.exercise)`;
/** A link gives an entry another exercise and number, and a merge another owner. */
const ENTRIES = "select id, made_at, author, reason, points, possible from mark_entries";

/** By the rules as written, and without the site's own code. */
function pointsAfresh({ user_key: user, exercise, worth, series }, tables) {
  const [attempts, [adjustment], [extension]] = tables.map((rows) =>
    rows.filter((row) => row.user_key === user && row.exercise === exercise),
  );
  if (adjustment) return (worth * adjustment.points) / adjustment.possible;
  const deadline = Math.max(JSON.parse(series).deadline ?? Infinity, extension?.deadline ?? 0);
  const inTime = attempts.filter(({ received_at: time }) => time <= deadline);
  return worth * Math.max(0, ...inTime.map(({ earned, possible }) => earned / possible));
}

test(`no mark changes without an entry, whatever happens in a semester (seed ${SEED})`, async () => {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 5000 });
  const pick = (items) => items[numbers.pop() % items.length];
  const listed = ["a", "b", "c", "d"].map((path) => ({ path, name: path, cases: 2, points: undefined }));
  const removed = [];
  let [deadline, version] = [DEADLINES[1], 0];
  const files = () => {
    const entries = listed.map(({ path, points }) => ({ exercise: path, points }));
    const series = [
      { title: "Homework", deadline, exercises: entries.slice(0, -1) },
      { title: "Exam", attempts: 2, exercises: entries.slice(-1) },
    ];
    return Object.assign(
      { "course/course.yaml": JSON.stringify({ title: `Version ${version}`, series }) },
      ...listed.map(({ path, name, cases }) => exerciseAt(`course/${path}`, planNamed(name, cases))),
    );
  };
  const site = await siteWith(files());
  const teacher = await site.person("teacher", "--staff");
  const students = await classOf(site, teacher, STUDENTS);
  const anyStudent = () => `s${students.indexOf(pick(students))}`;
  const pathsIn = async (state) =>
    (await rowsOf(site, `select path from exercises where state = '${state}' order by path`)).map(
      ({ path }) => path,
    );
  const anyExercise = async () => pick(await pathsIn("listed"));
  const courseRow = async () => (await rowsOf(site, "select title, problem from courses"))[0];
  const erase = ({ path }) => fs.rmSync(site.folder.path(`course/${path}`), { recursive: true });

  /** The folder may have changed under a request, so it may be refused. It may never fail. */
  async function post(client, address, body) {
    const answer = await client.send(address, body);
    expect(answer.status, `${address}: ${answer.text}`).toBeLessThan(500);
    return answer;
  }
  const [acknowledged, setByHand, applied] = [[], [], []];
  async function handIn(student, exercise, code) {
    const { status, json } = await post(student, "/api/submissions", {
      exercise,
      files: { "mine.ts": code },
    });
    if (status === 202) acknowledged.push(json().id);
  }
  /** Every other edit is left to race with what follows. */
  const edit = (change) => async () => {
    change(pick(listed));
    version++;
    site.folder.write(files());
    if (pick([true, false]))
      await eventually(courseRow).toEqual({ title: `Version ${version}`, problem: null });
  };
  const spoil = (change) => async () => {
    change(site.folder.path("course/course.yaml"));
    await eventually(async () => (await courseRow()).problem).not.toBeNull();
  };

  const submit = async () => handIn(pick(students), await anyExercise(), pick([HALF, HALF, RIGHT]));
  const actions = {
    ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((count) => [`submit ${count}`, submit])),
    async mark() {
      const [student, exercise, reason] = [anyStudent(), await anyExercise(), `reason ${numbers.length}`];
      const points = pick([0, 0.5, 1, 2, null]);
      const { status } = await post(teacher, "/api/marks", { student, exercise, points, reason });
      if (status === 200 && points !== null) setByHand.push(reason);
    },
    async extend() {
      const extension = pick([{ deadline: "2095-01-01 12:00" }, { deadline: null }, { attempts: 2 }]);
      await post(teacher, "/api/extensions", {
        student: anyStudent(),
        exercise: await anyExercise(),
        ...extension,
      });
    },
    async regrade() {
      for (const exercise of await pathsIn("listed")) await post(teacher, "/api/regrades", { exercise });
    },
    async regradeOnPage() {
      const own = pick(listed);
      own.cases = pick([2, 3, 4, 5].filter((cases) => cases !== own.cases));
      version++;
      site.folder.write(files());
      await eventually(courseRow).toEqual({ title: `Version ${version}`, problem: null });
      await eventually(() =>
        rowsOf(site, `select plan_points from exercises where state = 'listed' and path = '${own.path}'`),
      ).toEqual([{ plan_points: own.cases }]);
      const start = () => post(teacher, `/staff/regrades?exercise=${own.path}`, new URLSearchParams());
      // Applying is refused until all is graded again, and starting again goes on with what is under way.
      await eventually(async () => {
        const preview = (await start()).headers.get("location");
        const isApplied = preview && (await post(teacher, preview, new URLSearchParams())).status === 303;
        return isApplied && applied.push(preview);
      }).toBeTruthy();
    },
    async merge() {
      const [id, into] = [`twin${numbers.length}`, anyStudent()];
      const twin = await site.member(teacher, { id });
      const [exercise, reason] = [await anyExercise(), `reason ${numbers.length}`];
      await handIn(twin, exercise, pick([HALF, RIGHT]));
      if (pick([true, false])) {
        const { status } = await post(teacher, "/api/marks", { student: id, exercise, points: 1, reason });
        if (status === 200) setByHand.push(reason);
      }
      await checkRecord();
      const [{ key }] = await rowsOf(site, `select key from users where id = '${into}'`);
      const fields = { other: id, confirmed: "1" };
      expect((await teacher.form(`/staff/people/${key}/merge`, fields)).status).toBe(303);
    },
    async decide() {
      const [exercise, fields] = [
        pick(await pathsIn("left")),
        pick([{ retire: "1" }, { to: await anyExercise() }]),
      ];
      if (exercise) await post(teacher, `/staff/left?exercise=${exercise}`, new URLSearchParams(fields));
    },
    async classList() {
      const rows = [...new Set([anyStudent(), anyStudent(), `new${version}`])].map(
        (id) => `${id},${pick(["A", "B"])}`,
      );
      const { status, text } = await post(teacher, "/api/class-list", {
        text: ["username,group", ...rows].join("\n"),
        apply: true,
      });
      expect(status, text).toBe(200);
    },
    async kill() {
      const exercise = await anyExercise();
      const rush = students.map((student) =>
        // `fetch` fails with a TypeError when the site is gone.
        handIn(student, exercise, pick([HALF, RIGHT])).catch((error) =>
          expect(error).toBeInstanceOf(TypeError),
        ),
      );
      await Promise.race(rush);
      await site.stop("SIGKILL");
      await Promise.all(rush);
      await site.start();
    },
    move: edit((own) => (erase(own), (own.path = `moved${version}`))),
    swap: edit((own) => {
      const other = pick(listed.filter((each) => each !== own));
      [own.path, other.path] = [other.path, own.path];
    }),
    copy: edit((own) => listed.unshift({ ...own, path: `copy${version}` })),
    remove: edit(
      (own) => listed.length > 2 && (erase(own), removed.push(...listed.splice(listed.indexOf(own), 1))),
    ),
    bringBack: edit(() => listed.unshift(...removed.splice(0, 1))),
    editPlan: edit((own) => (own.cases = pick([2, 3, 4, 5].filter((cases) => cases !== own.cases)))),
    points: edit((own) => (own.points = pick([undefined, 5, 10, 20]))),
    deadline: edit(() => (deadline = pick(DEADLINES.filter((own) => own !== deadline)))),
    breakFile: spoil((file) => fs.writeFileSync(file, "series: [")),
    loseFile: spoil((file) => fs.rmSync(file, { force: true })),
  };

  let entries = [];
  const done = [];
  async function checkRecord() {
    const now = await rowsOf(site, ENTRIES);
    expect(now, done.join()).toEqual(expect.arrayContaining(entries));
    entries = now;
    for (const mark of await rowsOf(site, MARKS)) {
      expect(mark.state, done.join()).not.toBe("gone");
      // Only a link leaves a mark without points, until its entry is made.
      if (mark.points !== null)
        expect([mark.points, mark.possible], done.join()).toEqual([
          mark.last_points ?? 0,
          mark.last_possible ?? mark.possible,
        ]);
    }
  }
  for (
    const deck = [...Object.keys(actions), ...Object.keys(actions)];
    deck.length > 0;
    await checkRecord()
  ) {
    done.push(...deck.splice(deck.indexOf(pick(deck)), 1));
    await actions[done.at(-1)]();
  }

  site.folder.write(files());
  await site.stop("SIGKILL");
  await site.start();
  await eventually(() =>
    rowsOf(
      site,
      `select id from submissions where status is null union all select id from regrades where state = 'open'
      union all select key from exercises where pending_cause is not null`,
    ),
  ).toEqual([]);
  await checkRecord();
  const tables = await Promise.all(
    ["submissions", "adjustments", "extensions"].map((name) => rowsOf(site, `select * from ${name}`)),
  );
  const marks = await rowsOf(site, MARKS);
  expect(acknowledged.length).toBeGreaterThan(5);
  expect(applied).toHaveLength(2);
  for (const id of acknowledged) expect((await teacher.report(id)).status).toMatch(/^(correct|wrong)$/);
  expect(entries.map(({ reason }) => JSON.parse(reason).text)).toEqual(expect.arrayContaining(setByHand));
  for (const { user_key, exercise } of tables.flat())
    expect(marks).toContainEqual(expect.objectContaining({ user_key, exercise }));
  for (const mark of marks) {
    const afresh = { points: expect.closeTo(pointsAfresh(mark, tables), 1), possible: mark.worth };
    expect(mark, done.join()).toMatchObject(afresh);
    if (mark.state === "listed") expect(await markOf(teacher, mark.student, mark.path)).toMatchObject(afresh);
  }
});
