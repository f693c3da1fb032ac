import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { examCourse, markOf, pointsOf } from "../../testing/exam.ts";
import { Client, HALF, RIGHT, SECRETS, eventually, siteWith } from "../../testing/site.ts";
import { readableComments, reportFor } from "../policies/release.ts";
import { ROUTES } from "../server/routes.ts";

const EARLIER = `${HALF} // earlier-work`;

async function examRoom(files = examCourse()) {
  const site = await siteWith(files);
  const staff = await site.person("staff", "--staff");
  const [ann, bo] = [await site.person("ann"), await site.person("bo")];
  const handle = /\/staff\/exam\?series=(\w+)/.exec((await staff.send("/staff/marking")).text)[1];
  return { site, staff, ann, bo, handle };
}

const sit = (student, more = {}) =>
  student.send("/api/sittings", { series: "Final", code: " Tulip", ...more });
const listed = async (student) => (await student.send("/api/exercises")).json().map(({ id }) => id);
const type = (student, exercise, text, more = {}) =>
  student.send("/drafts", { exercise, id: "1", edit: 1, age: 0, language: "typescript", text, ...more });

test("no route gives a student in a sitting anything but the exam, and none works in a second place", async () => {
  const { site, staff, ann, bo, handle } = await examRoom();
  const week = await staff.keyOf("week");
  const { id } = await ann.graded("week", EARLIER);
  await type(ann, week, EARLIER);
  await staff.form(`/staff/attempts/${id}/comments`, { text: "earlier-work", line: "" });
  const trial = (
    await ann.send("/try-outs", {
      exercise: week,
      files: { "a.ts": 'console.log("earlier-work")' },
      call: "",
      stdin: "",
    })
  ).json().id;
  await ann.send(`/try-outs/${trial}?wait=60`);
  const join = /\/join\/(\w+)/.exec((await staff.form("/staff/join-link")).text)[1];
  expect((await ann.form(`/sitting?series=${handle}`, { code: "tulip" })).status).toBe(303);
  const elsewhere = await site.account("ann");
  const second = site.sessionFrom(await site.stranger.send(new URL(elsewhere.link).pathname), {
    authorization: `Bearer ${elsewhere.token}`,
  });
  const botoken = new Client(site, { authorization: `Bearer ${bo.token}` });
  await bo.graded("week", EARLIER);
  await sit(botoken);

  const open = { session: [], token: [], second: [] };
  for (const { method, url, access } of ROUTES.filter(({ url }) => !/sign-out|\/end$/.test(url))) {
    const own = url.includes("try-outs") ? trial : url.includes("drafts") ? "1" : id;
    const address = url
      .replace(":id", own)
      .replace(":key", ann.key)
      .replace(":secret", join)
      .replace("*", "week");
    for (const exercise of ["week", week]) {
      const query = new URLSearchParams({ exercise, name: "mine.ts" });
      const body =
        method === "GET"
          ? undefined
          : {
              exercise,
              files: { "a.ts": RIGHT },
              call: "",
              stdin: "",
              id: "2",
              edit: 1,
              age: 0,
              language: "typescript",
              text: "x",
              series: "Week",
            };
      for (const [name, client] of [
        url.startsWith("/api/") ? ["token", botoken] : ["session", ann],
        ["second", second],
      ]) {
        const { status, text } = await client.send(`${address}?${query}`, body);
        expect(text, `${name}: ${method} ${url}`).not.toMatch(/earlier-work|About week|tulip/);
        expect(status, `${name}: ${method} ${url}`).toBeLessThan(500);
        if (status < 300 && access !== "anyone") open[name].push(`${method} ${url}`);
      }
    }
  }
  expect([...new Set(open.session)]).toEqual(["GET /", "GET /courses", "GET /sitting"]);
  expect([...new Set(open.token)]).toEqual(["GET /api/courses", "GET /api/exercises"]);
  expect(open.second).toEqual([]);
  expect((await staff.send(`/staff/exam?series=${handle}`)).text).toContain("tried from a second place");
});

test("until the release, nothing that a student can ask tells right work from wrong", async () => {
  const { staff, ann, bo, handle } = await examRoom();
  const views = [];
  for (const [student, code, largest] of [
    [ann, RIGHT, "26093"],
    [bo, HALF, "26094"],
  ]) {
    await student.form(`/sitting?series=${handle}`, { code: "tulip" });
    const ids = [
      (
        await student.send("/attempts", { exercise: await staff.keyOf("code"), files: { "a.ts": code } })
      ).json().id,
      (
        await student.send("/attempts", {
          exercise: await staff.keyOf("theory"),
          answers: { largest, why: "So." },
        })
      ).json().id,
    ];
    for (const id of ids) await staff.report(id);
    if (student === ann) {
      await staff.form(`/staff/attempts/${ids[0]}/comments`, {
        text: "held-comment",
        line: "1",
        file: "a.ts",
      });
      await staff.send("/api/marks", {
        student: "ann",
        exercise: "code",
        points: 0.5,
        reason: "held-reason",
      });
    }
    const pages = [];
    for (const address of [
      "/",
      "/exercises/code",
      "/exercises/theory",
      ...ids.map((id) => `/attempts/${id}`),
    ])
      pages.push((await student.send(address)).text);
    await student.form(`/sitting/end?series=${handle}`);
    pages.push((await student.send("/")).text);
    expect(await student.send(`/api/submissions/${ids[0]}`)).toMatchObject({ status: 404 });
    // Their own name, work, secrets and times are all that may differ.
    views.push(
      pages
        .join("\n")
        .replace(
          /[\da-f]{20,}|\b(ann|bo)\b|<time.*?<\/time>|data-(now|left)="\d+"|age&quot;:\d+|2609\d|3 \* n|(?<==&gt; |=> )3/g,
          "",
        ),
    );
  }
  expect(views[0]).toBe(views[1]);
  expect(views[0]).not.toMatch(SECRETS);

  expect((await staff.send("/api/releases", { series: "Final" })).status).toBe(200);
  expect([
    (await markOf(ann, "code")).points,
    (await markOf(bo, "code")).points,
    (await markOf(ann, "theory")).points,
  ]).toEqual([0.5, 1, null]);
  expect((await ann.send("/exercises/code")).text).toContain("held-reason");
  await bo.graded("code", RIGHT);
  expect((await markOf(bo, "code")).points).toBe(1);
  expect((await sit(bo)).status).toBe(403);
});

test("a project that is typed when a sitting ends is handed in whole, in place of an earlier upload", async () => {
  const { staff, ann, handle } = await examRoom();
  const code = await staff.keyOf("code");
  await ann.form(`/sitting?series=${handle}`, { code: "tulip" });
  await ann.send("/attempts", { exercise: code, files: { "submission.ts": HALF } });
  const files = { "main.ts": 'export { triple } from "./lib/a.ts";', "lib/a.ts": RIGHT };
  await type(ann, code, JSON.stringify(files), { language: "files" });
  await ann.form(`/sitting/end?series=${handle}`);
  await pointsOf(staff, "code", "ann").toBe(2);
});

test("what is typed when a sitting ends is handed in, whatever the limit, and lowers no mark", async () => {
  const { site, staff, ann, bo, handle } = await examRoom();
  const [code, theory] = [await staff.keyOf("code"), await staff.keyOf("theory")];
  for (const [student, submitted, typed] of [
    [ann, HALF, RIGHT],
    [bo, RIGHT, "export const triple = ("],
  ]) {
    await student.form(`/sitting?series=${handle}`, { code: "tulip" });
    for (let count = 0; count < 2; count++)
      await staff.report(
        (await student.send("/attempts", { exercise: code, files: { "a.ts": submitted } })).json().id,
      );
    await type(student, code, typed);
  }
  await type(
    ann,
    theory,
    JSON.stringify({ largest: "26 093", rows: "E, O\n-\nA", pick: ["four", "two"], why: "Typed only." }),
    { language: "answers" },
  );
  expect((await staff.send("/api/releases", { series: "Final" })).status).toBe(409);
  await site.stop("SIGKILL");
  // The sitting outlasts a new title too. Its time is up by the new rule.
  site.folder.write(examCourse("{ minutes: 0.0001, code: tulip }", "Renamed"));
  await site.start();
  await eventually(async () => (await staff.send(`/staff/exam?series=${handle}`)).text).toContain(
    "0 at work, 2 done",
  );
  await staff.send("/api/extensions", { student: "ann", series: "Renamed", minutes: 0 });
  await pointsOf(staff, "code", "ann").toBe(2);
  await pointsOf(staff, "code", "bo").toBe(2);
  await eventually(async () => (await staff.send(`/staff/people/${bo.key}/work/code`)).text).toContain(
    "typed when the exam ended",
  );
  await eventually(
    async () =>
      (await staff.send("/api/marks", { student: "ann", exercise: "theory", rubric: { why: 2 } })).json()
        .points,
  ).toBe(5);
});

test("staff move a sitting, give it more time, end it and reopen it", async () => {
  const { site, staff, ann, bo, handle } = await examRoom();
  expect([
    (await sit(ann, { code: "rose" })).status,
    (await sit(staff)).status,
    (await sit(ann, { series: "Week" })).status,
  ]).toEqual([403, 403, 400]);
  const endOf = async (student) => Date.parse((await sit(student)).json().ends);
  const first = await endOf(ann);
  for (const minutes of [20, 10])
    await staff.send("/api/extensions", { student: "ann", series: "Final", minutes });
  await staff.form(`/staff/exam?series=${handle}`, { minutes: "5" });
  expect((await endOf(ann)) - first).toBe(15 * 60_000);

  const other = new Client(site, { authorization: `Bearer ${(await site.account("ann")).token}` });
  expect((await sit(other)).status).toBe(403);
  const act = (action) => staff.form(`/staff/people/${ann.key}/sitting?series=${handle}`, { action });
  await act("move");
  expect([
    (await ann.send("/api/exercises")).status,
    (await sit(other, { code: "" })).status,
    await endOf(other),
  ]).toEqual([403, 403, first + 15 * 60_000]);
  expect([await listed(other), (await ann.send("/api/exercises")).status]).toEqual([["code", "theory"], 403]);

  await act("end");
  expect([await listed(other), (await sit(other)).status]).toEqual([["week", "project"], 403]);
  await act("reopen");
  expect(await listed(other)).toEqual(["code", "theory"]);

  const guesses = [];
  for (let count = 0; count < 21; count++) guesses.push((await sit(bo, { code: `guess ${count}` })).status);
  expect([guesses.at(-2), guesses.at(-1), (await sit(bo)).status]).toEqual([403, 429, 429]);
});

test("an exercise that is added to a released series is not released, and a title that fits two series is refused", async () => {
  const { site, staff, ann } = await examRoom();
  await staff.send("/api/releases", { series: "Final" });
  // Its release does not carry over to the exam that it joins.
  await staff.send("/api/releases", { series: "Project" });
  site.folder.write({
    "course/course.yaml":
      "series:\n  - { title: Twice, exercises: [week] }\n  - { title: Twice, exam: true, exercises: [code, project] }\n",
  });
  await eventually(() => listed(ann)).toEqual(["week", "code"]);
  expect((await staff.send("/api/releases", { series: "Twice" })).status).toBe(409);
});

test("an emptied form is not handed in, nor is a request that outlasts its sitting", async () => {
  const { site, staff, ann, bo, handle } = await examRoom();
  const theory = await staff.keyOf("theory");
  await ann.form(`/sitting?series=${handle}`, { code: "tulip" });
  await type(ann, theory, JSON.stringify({ why: " ", pick: [] }), { language: "answers" });
  await ann.form(`/sitting/end?series=${handle}`);
  expect((await markOf(staff, "theory", "ann")).points).toBe(0);

  await sit(bo);
  const slow = request(new URL("/api/submissions", site.url), {
    method: "POST",
    headers: { authorization: `Bearer ${bo.token}`, "content-type": "application/json" },
  });
  const answered = once(slow, "response");
  await new Promise((sent) => slow.write('{"exercise":"code",', sent));
  await listed(bo);
  await sit(bo, { end: true });
  expect(await listed(bo)).toEqual(["week", "project"]);
  slow.end(`"files":${JSON.stringify({ "a.ts": RIGHT })}}`);
  expect([403, 404]).toContain((await answered)[0].resume().statusCode);
});

test("a fault in a hidden case does not show during an exam", () => {
  const report = (status) => ({ status, messages: [], annotations: [], tabs: [] });
  const work = { report: report("internal error"), visible: report("correct") };
  expect(reportFor({}, { series: { exam: {} } }, work).status).toBe("correct");
});

test("a held comment shows once its exercise has nothing left to release", () => {
  const readable = (series) =>
    readableComments({}, { series, items: [], next: { items: [] } }, [{ is_held: 1 }]).length;
  expect([readable({ exam: {} }), readable({})]).toEqual([0, 1]);
});

test("text that comes long after a sitting's end is kept and pointed out, and is handed in only after more time", async () => {
  const { site, staff, ann, handle } = await examRoom();
  await ann.form(`/sitting?series=${handle}`, { code: "tulip" });
  await site.execute("update sittings set started_at = started_at - 31 * 60000");
  const board = async () => (await staff.send(`/staff/exam?series=${handle}`)).text;
  await eventually(board).toContain("0 at work, 1 done");
  expect((await type(ann, await staff.keyOf("code"), RIGHT, { age: 600_000 })).status).toBe(200);
  expect(await board()).toContain("text came in after the end");
  expect((await markOf(staff, "code", "ann")).history).toEqual([]);
  await staff.send("/api/extensions", { student: "ann", series: "Final", minutes: 30 });
  expect((await ann.send("/exercises/code")).text).toContain("3 * n");
  await ann.form(`/sitting/end?series=${handle}`);
  await pointsOf(staff, "code", "ann").toBe(2);
});

test("a sitting outlasts the loss of all its exercises, and the release reaches those that left", async () => {
  const { site, staff, ann } = await examRoom();
  await staff.send("/api/extensions", { student: "ann", series: "Final", minutes: 10 });
  const { ends } = (await sit(ann)).json();
  await staff.report(await ann.submit("code", RIGHT));
  site.folder.write({
    "course/course.yaml":
      "series:\n  - { title: Final, exam: { minutes: 30, code: tulip }, exercises: [week] }\n",
  });
  await eventually(() => listed(ann)).toEqual(["week"]);
  expect((await sit(ann)).json()).toEqual({ ends });
  await sit(ann, { end: true });
  expect((await sit(ann)).status).toBe(403);
  await staff.send("/api/releases", { series: "Final" });
  expect((await markOf(ann, "code")).points).toBe(2);
});
