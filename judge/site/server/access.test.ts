// Every route, as each role, from another course, and on an earlier edition.
import fs from "node:fs";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { RUBRIC } from "../../testing/exam.ts";
import { folderWith } from "../../testing/folders.ts";
import { COURSE, Client, HALF, RIGHT, SECRETS, TRIPLE_PLAN, TestSite, exercise } from "../../testing/site.ts";
import { ROUTES } from "./routes.ts";

/**
 * Ann is in group A, and the requests are about her and her work. Bo is in group B.
 * The outsider teaches another course, which is the one that a request means if it names none.
 */
const ASKERS = [
  "stranger",
  "bo",
  "ann",
  "assistantOfB",
  "assistantOfA",
  "outsider",
  "outsiderNamingIt",
  "teacher",
];

// Who gets in, as a status for each of the askers. `own` is the outsider's, in their own course.
const anyone = (ok = 200) => ASKERS.map(() => ok);
const members = (ok = 200, own = ok) => [401, ok, ok, ok, ok, own, 404, ok];
const staff = (ok = 200, own = ok) => [401, 403, 403, ok, ok, own, 404, ok];
const teachers = (ok = 200, own = ok) => [401, 403, 403, 403, 403, own, 404, ok];
const onlyAnn = (ok = 200) => [401, 404, ok, 404, 404, 404, 404, 404];
const onlyBo = (ok = 200) => [401, ok, 404, 404, 404, 404, 404, 404];
const annAndHerStaff = (ok = 200) => [401, 404, ok, 404, ok, 404, 404, ok];
const herStaff = (ok = 200) => [401, 403, 403, 404, ok, 404, 404, ok];

/** An earlier edition refuses each POST with 409, but for those with this. */
const LASTS = { lasts: true };

/**
 * For each route: the statuses, and what its request has besides the fields of `usual`.
 * `:name` fills that part of the path, and a value such as `$draft` is one of the `things`.
 */
const TABLE = {
  "GET /api/courses": [members()],
  "GET /api/exercises": [members()],
  "GET /api/notices": [staff()],
  "POST /api/regrades": [teachers(202, 404), { exercise: "past" }],
  "POST /api/submissions": [members(202, 404)],
  "GET /api/submissions/:id": [annAndHerStaff()],
  "GET /api/submissions/:id/files.zip": [annAndHerStaff()],
  "GET /api/marks": [annAndHerStaff()],
  "POST /api/marks": [herStaff(), { points: 1, seen: "$seen" }],
  "POST /api/extensions": [herStaff()],
  "GET /api/grades.csv": [staff()],
  "POST /api/users": [teachers(), { id: "new" }],
  "POST /api/class-list": [teachers(), { text: "id,name\nr9,Di" }],
  "GET /api/queue": [staff()],
  "GET /health": [anyone()],
  "GET /sign-in": [anyone(303).with(0, 200)],
  "POST /sign-in": [anyone(403), { id: "$unused", ...LASTS }],
  "POST /sign-out": [anyone(401), LASTS],
  // This site has no provider. oidc-routes.test.ts tries these two on one that has.
  "GET /sign-in/school": [anyone(404)],
  "GET /sign-in/school/callback": [anyone(404)],
  "GET /link/:secret": [anyone().with(0, 303), { ":secret": "$link" }],
  "POST /link/:secret": [anyone(303), { ":secret": "$link", ...LASTS }],
  "GET /join/:secret": [anyone(), { ":secret": "$join", earlier: anyone(404) }],
  "POST /join/:secret": [anyone(409), { ":secret": "$join", id: "TEACHER", earlier: anyone(404) }],
  "POST /language": [anyone(303), LASTS],
  "GET /account": [members()],
  "POST /account/password": [members(400), { password: "short", ...LASTS }],
  "POST /account/token": [members(), LASTS],
  "GET /": [members()],
  "GET /courses": [members()],
  "POST /staff/view": [staff(303), LASTS],
  "GET /exercises/*": [members(200, 404)],
  "GET /media": [members(200, 404), { exercise: "$triple", name: "media/a.svg" }],
  "GET /standing": [members(200, 404), { exercise: "$triple" }],
  "POST /attempts": [members(202, 404), { exercise: "$triple" }],
  "GET /attempts/:id": [onlyAnn()],
  "GET /attempts/:id/files.zip": [annAndHerStaff()],
  "POST /drafts": [members(200, 404), { exercise: "$triple", id: "b2" }],
  "GET /drafts/:id": [onlyAnn(), { exercise: "$triple", ":id": "a1" }],
  "GET /try-outs/:id": [onlyAnn(), { ":id": "$tryOut" }],
  "GET /traces/:id": [onlyBo(), { ":id": "$trace" }],
  "POST /assist": [members(200, 404), { exercise: "$triple" }],
  // It has no page. preview.test.ts tries one that has.
  "POST /preview": [members(400, 404), { exercise: "$triple" }],
  "POST /editor-files": [members(200, 404), { exercise: "$triple" }],

  "POST /try-outs": [members(202, 404), { exercise: "$triple" }],
  "POST /traces": [members(202, 404), { exercise: "$triple" }],
  "POST /attempts/:id/traces": [onlyAnn(202), { case: 1, earlier: onlyAnn(409) }],
  "GET /staff/scoresheet": [staff()],
  "GET /staff/exercises": [staff()],
  "POST /staff/left": [teachers(303, 404), { exercise: "gone", retire: "yes" }],
  "POST /staff/course-id": [teachers(409), { id: "not-proposed" }],
  "POST /staff/retry": [staff(303)],
  "GET /staff/exercises/*": [staff(200, 404)],
  "POST /staff/card-comments": [herStaff(303), { to: "$card" }],
  "GET /staff/regrades/:id": [staff(200, 404), { ":id": "$regrade" }],
  "POST /staff/regrades/:id": [teachers(303, 404), { ":id": "$regrade" }],
  "POST /staff/regrades": [teachers(303, 404)],
  "GET /staff/similarity": [staff(200, 404)],
  "GET /staff/marks": [staff()],
  "GET /staff/grades.csv": [staff()],
  "POST /staff/gradebook": [staff(), { sheet: "id,name,grade\nr1,,\nr2,,\nr3,,", ...LASTS }],
  "GET /staff/people": [staff()],
  "POST /staff/people": [teachers(), { id: "$unused" }],
  "POST /staff/invitations": [teachers()],
  "POST /staff/join-link": [teachers()],
  "GET /staff/people/:key": [herStaff()],
  "POST /staff/people/:key": [teachers(303, 404), { id: "r1", name: "Annabel Aa" }],
  "POST /staff/people/:key/membership": [teachers(303, 404), { groups: "A" }],
  "POST /staff/people/:key/merge": [teachers(200, 404), { other: "r2" }],
  "POST /staff/people/:key/link": [teachers(200, 404), { ":key": "$spare", ...LASTS }],
  "POST /staff/people/:key/remove": [teachers(303, 404), { ":key": "$spare", id: "$spareId", ...LASTS }],
  "POST /staff/class-list": [teachers(), { sheet: "id,name\nr9,Di" }],
  "GET /staff/people/:key/work/*": [herStaff()],
  "POST /staff/people/:key/adjustment": [herStaff(303), { points: "1.5", seen: "$seen" }],
  "POST /staff/people/:key/extension": [herStaff(303)],
  "POST /staff/attempts/:id/comments": [herStaff(303)],
  // An assistant removes only their own comments.
  "POST /staff/comments/:id/remove": [herStaff(303).with(4, 403), { ":id": "$comment" }],
  "POST /staff/people/:key/rubric": [herStaff(303), { exercise: "project", "item names": "1", seen: "99" }],
  "GET /attempts/:id/file": [annAndHerStaff(), { name: "mine.ts" }],
  // Nobody starts a sitting here, since that closes all else. exams.test.ts tries every route during one.
  "POST /api/sittings": [members(403, 404), { series: "Final", code: "rose" }],
  "POST /sitting": [members(403, 404), { series: "$final", code: "rose" }],
  "POST /sitting/end": [members(403, 404), { series: "$final" }],
  "GET /sitting": [members()],
  "GET /staff/exam": [staff(200, 404), { series: "$final" }],
  "POST /staff/exam": [teachers(303, 404), { series: "$final", minutes: "5" }],
  "POST /staff/exam/minutes": [herStaff(303).with(3, 400), { series: "$final", minutes: "5" }],
  "POST /staff/people/:key/sitting": [herStaff(303), { series: "$final", action: "move" }],
  "GET /staff/marking": [staff()],
  "GET /staff/marking/next": [staff(303, 404), { exercise: "project" }],
  "POST /api/releases": [teachers(200, 404), { series: "Project" }],
  "POST /staff/releases": [teachers(303, 404), { series: "$project" }],
  "POST /mark-questions": [members(303, 404), { exercise: "project" }],
  "GET /staff/questions": [staff()],
  // The assistant has answered by then.
  "POST /staff/people/:key/answer": [herStaff(303).with(7, 409), { exercise: "project" }],
};

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
const COURSE_FILE = `id: numbers\n${COURSE["course/course.yaml"]}  - { title: Project, exercises: [project] }
  - { title: Final, exam: { code: from-the-reference }, exercises: [final] }
`;
const COPIED = `export function triple(n) {
  const parts = [];
  for (let count = 0; count < 3; count++) parts.push(Math.abs(n) * Math.sign(n));
  console.log(parts.map((part) => String(part)).join(", "), n);
  if (parts.length > 2 && parts.every((part) => part === n)) throw new Error(n);
}`;
const site = new TestSite(
  folderWith({
    ...COURSE,
    ...exercise("project", RUBRIC + TRIPLE_PLAN),
    ...exercise("final", TRIPLE_PLAN.replace("shown", "final")),
    "course/final/description.en.md": "# Unannounced",
    ...exercise("gone", TRIPLE_PLAN.replace("shown", "gone")),
    "course/course.yaml": COURSE_FILE.replace("[triple]", "[triple, gone]"),
    "course/triple/description.en.md":
      "# Triple\n\n![a](media/a.svg) <script>alert(1)</script> [b](solution.ts)",
    "course/triple/media/a.svg": PICTURE,
    "course/triple/testplan.yaml": `config: { diagnosis: "off" }\n${TRIPLE_PLAN}`,
    "course/triple/media/unused.txt": "from-the-reference",
    "course/future/description.en.md": "# Unannounced\n\n![a](media/a.svg)",
    "course/future/media/a.svg": PICTURE,
    "other/letters/testplan.yaml": "- tab: t\n  testcases: [{ expression: f(), return: 1 }]",
  }),
);
const people = { stranger: site.stranger };
const things = {};
let spares;

const usual = {
  ":id": "$attempt",
  ":key": "$ann",
  "*": "triple",
  exercise: "triple",
  student: "r1",
  attempt: "$attempt",
  files: { "mine.ts": HALF },
  name: "Cy",
  password: "long enough",
  language: "typescript",
  text: "Hm",
  edit: 1,
  age: 0,
  call: "",
  stdin: "",
  reason: "Fair",
  deadline: "2091-01-01",
};

/** `eventually` works only inside a test. */
const until = (holds) => vi.waitUntil(holds, { timeout: 60_000, interval: 50 });

async function startTryOut() {
  const trial = {
    exercise: things.triple,
    files: { "a.ts": `console.log("ann's own")` },
    call: "",
    stdin: "",
  };
  things.tryOut = (await people.ann.send("/try-outs", trial)).json().id;
  await people.ann.send(`/try-outs/${things.tryOut}?wait=60`);
  // A trace would take the place of her try-out.
  const traced = { ...trial, files: { "a.ts": `console.log("bo's own")` } };
  things.trace = (await people.bo.send("/traces", traced)).json().id;
  await people.bo.send(`/traces/${things.trace}?wait=60`);
}

function takeSpare() {
  const { key, id, link } = spares.pop();
  Object.assign(things, { spare: key, spareId: id, link: link.split("/").at(-1) });
}

beforeAll(async () => {
  await site.start([site.folder.path("other")]);
  const teacher = (people.teacher = await site.person("t1", "--staff", "--course", "numbers"));
  const outsider = (people.outsider = await site.person("t2", "--staff", "--course", "other"));
  await site.member(outsider, { id: "r3", name: "Odile Oo" });
  for (const [asker, id, name, role, group] of [
    ["ann", "r1", "Annabel Aa", "student", "A"],
    ["bo", "r2", "Boudewijn Bb", "student", "B"],
    ["assistantOfA", "a1", "First assistant", "assistant", "A"],
    ["assistantOfB", "a2", "Second assistant", "assistant", "B"],
  ])
    people[asker] = await site.member(teacher, { id, name, role, groups: [group] });
  spares = [await site.member(teacher, { id: "x1" }), await site.member(teacher, { id: "x2" })];
  takeSpare();

  const { ann, bo } = people;
  things.ann = ann.key;
  things.triple = await ann.keyOf("triple");
  things.future = await teacher.keyOf("future");
  things.attempt = (await ann.graded("triple", `${COPIED} // ann's own`)).id;
  things.card = `${things.attempt}.mistake.0.`;
  await bo.graded("triple", `${COPIED} // bo's own`);
  await Promise.all([ann.graded("gone", RIGHT), bo.graded("past", RIGHT), ann.graded("project", RIGHT)]);
  await startTryOut();
  await ann.send("/drafts", { ...usual, exercise: things.triple, id: "a1", text: "ann's own" });
  const { headers } = await teacher.form(`/staff/attempts/${things.attempt}/comments`, { text: "ann's own" });
  things.comment = headers.get("location").split("comment-")[1];
  const marking = (await teacher.send("/staff/marking")).text;
  [things.project, things.final] = new Set(marking.match(/(?<=series=)\w+/g));
  await teacher.send("/api/releases", { series: "Project" });
  things.join = /\/join\/(\w+)/.exec((await teacher.form("/staff/join-link")).text)[1];

  site.folder.write({
    "course/course.yaml": COURSE_FILE,
    "course/triple/testplan.yaml": `config: { diagnosis: "off", timeLimit: 3 }\n${TRIPLE_PLAN}`,
  });
  fs.rmSync(site.folder.path("course/gone"), { recursive: true });
  for (const code of ["exercise-left", "needs-regrade"])
    await until(async () => (await teacher.send("/api/notices")).text.includes(code));
  const regrade = (await teacher.form("/staff/regrades?exercise=triple")).headers.get("location");
  things.regrade = /regrades\/(\w+)/.exec(regrade)[1];
  await until(async () => (await teacher.send(regrade)).text.includes(">Apply<"));
});
afterAll(() => site.stop());

async function valueOf(value) {
  if (value === "$unused") return crypto.randomUUID();
  if (value === "$seen")
    return (await people.teacher.send("/api/marks?course=numbers&student=r1&exercise=triple")).json().history
      .length;
  return String(value).startsWith("$") ? things[value.slice(1)] : value;
}

async function send(client, route, course, headers) {
  const [method, url] = route.split(" ");
  const { lasts: _lasts, earlier: _earlier, sheet, ...given } = { ...usual, ...TABLE[route][1] };
  const all = {};
  for (const [name, value] of Object.entries(given)) all[name] = await valueOf(value);
  const fields = Object.fromEntries(Object.entries(all).filter(([name]) => /^\w/.test(name)));
  const query = new URLSearchParams(
    method === "GET" ? fields : { exercise: fields.exercise, series: fields.series ?? "" },
  );
  if (course) query.set("course", course);
  let body = method === "GET" ? undefined : url.startsWith("/staff/") ? new URLSearchParams(fields) : fields;
  if (sheet) (body = new FormData()).set("sheet", new Blob([sheet]), "sheet.csv");
  return client.send(`${url.replace(/:\w+|\*/g, (part) => all[part])}?${query}`, body, headers);
}

const ANNS = /Annabel|ann(.|&#39;)s own/;
const BOS = /Boudewijn|bo(.|&#39;)s own/;
const FOR_STAFF = [SECRETS, /Unannounced/];
const ELSEWHERE = /Odile|letters/;
const HIDDEN_FROM = {
  stranger: [ANNS, BOS, ELSEWHERE, ...FOR_STAFF],
  bo: [ANNS, ELSEWHERE, ...FOR_STAFF],
  ann: [BOS, ELSEWHERE, ...FOR_STAFF],
  assistantOfB: [ANNS, ELSEWHERE],
  assistantOfA: [BOS, ELSEWHERE],
  outsider: [ANNS, BOS, ...FOR_STAFF],
  outsiderNamingIt: [ANNS, BOS, ...FOR_STAFF],
  teacher: [ELSEWHERE],
};

/** The teacher comes last, so that what they remove is still there for all the others to be refused. */
async function expectAccess(route, statuses, course) {
  const found = {};
  for (const asker of ASKERS) {
    const who = asker === "outsiderNamingIt" ? "outsider" : asker;
    const named = { outsider: "", outsiderNamingIt: "numbers" }[asker] ?? course;
    const { status, headers, text } = await send(people[who], route, named);
    found[asker] = headers.get("location")?.startsWith("/sign-in") ? 401 : status;
    const [, job] = (status === 202 && /(try-outs|traces)$/.exec(route)) || [];
    const result = job ? (await people[who].send(`/${job}/${JSON.parse(text).id}?wait=60`)).text : "";
    for (const hidden of HIDDEN_FROM[asker]) expect.soft(text + result, asker).not.toMatch(hidden);
    expect(headers.get("cache-control")).toBe("no-store");
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'/);
    if (who !== "stranger" && /^POST \/(sign-out|link)/.test(route)) {
      const { id, link, token } = people[who];
      people[who] = await site.signedIn({ id, link, token });
    }
  }
  expect(found).toEqual(Object.fromEntries(ASKERS.map((asker, index) => [asker, statuses[index]])));
}

test("the table has a row for every route", () => {
  expect(Object.keys(TABLE).sort()).toEqual(ROUTES.map(({ method, url }) => `${method} ${url}`).sort());
});

test("what the others must not see is there for those who may", async () => {
  for (const [asker, route, patterns] of [
    ["teacher", "GET /staff/similarity", [ANNS, BOS]],
    ["teacher", "GET /staff/scoresheet", [ANNS, BOS, /Unannounced/]],
    ["assistantOfA", "GET /staff/people/:key/work/*", [ANNS, SECRETS]],
    ["outsider", "GET /staff/scoresheet", [ELSEWHERE]],
  ]) {
    const { text } = await send(people[asker], route);
    for (const pattern of patterns) expect(text, route).toMatch(pattern);
  }
});

test.for(Object.keys(TABLE))("%s", async (route) => {
  if (/^POST (?!\/api\/)/.test(route))
    for (const from of [
      { "sec-fetch-site": "same-site" },
      { origin: "http://elsewhere.example" },
      { origin: "null" },
    ])
      expect((await send(people.teacher, route, "", from)).text).toContain("came from another site");
  await expectAccess(route, TABLE[route][0]);
});

describe("a student", () => {
  let ann, bo;
  beforeAll(() => void ({ ann, bo } = people));

  test("gets nothing of an exercise but its statement, the media that it uses and its starter", async () => {
    const names = [
      "testplan.yaml",
      "solution.ts",
      "media/unused.txt",
      "media/../solution.ts",
      "../future/media/a.svg",
      "/etc/passwd",
    ];
    const paths = names.flatMap((name) => [
      `/media?exercise=${things.triple}&name=${name}`,
      `/exercises/triple/${encodeURIComponent(name)}`,
      `/assets/${encodeURIComponent(name)}`,
    ]);
    for (const path of paths) expect((await ann.send(path)).status, path).toBe(404);
    expect((await ann.send("/exercises/triple")).text).not.toContain("alert(1)");
    expect(
      (await ann.send(`/media?exercise=${things.triple}&name=media/a.svg`)).headers.get(
        "content-security-policy",
      ),
    ).toContain("sandbox");
  });

  test("cannot tell a series that has not opened from one that does not exist", async () => {
    const answersFor = async (path, exercise) => {
      const given = {
        exercise,
        files: { "a.ts": RIGHT },
        call: "",
        stdin: "",
        id: "1",
        edit: 1,
        age: 0,
        language: "typescript",
        text: "",
      };
      const posts = [
        ann.send("/api/submissions", { ...given, exercise: path }),
        ...["/attempts", "/try-outs", "/traces", "/drafts"].map((own) =>
          ann.send(own, given, { "x-user": ann.key }),
        ),
      ];
      const gets = [
        `/exercises/${path}`,
        `/api/marks?exercise=${path}`,
        `/standing?exercise=${exercise}`,
        `/media?exercise=${exercise}&name=media/a.svg`,
      ].map((own) => ann.send(own, undefined, { "x-user": ann.key }));
      return (await Promise.all([...posts, ...gets])).map(({ status, text }) => `${status} ${text}`);
    };
    expect(await answersFor("future", things.future)).toEqual(await answersFor("nothing", "c0ffee"));
    expect((await answersFor("future", things.future)).map((answer) => answer.slice(0, 3))).toEqual(
      Array(9).fill("404"),
    );
  });

  test("cannot use a token for a page, a session for the API, or either as a link", async () => {
    const session = ann.headers.cookie.match(/session-\w+=(\w+)/)[1];
    expect((await new Client(site, { cookie: ann.headers.cookie }).send("/api/exercises")).status).toBe(401);
    expect(
      (await new Client(site, { authorization: `Bearer ${session}` }).send("/api/exercises")).status,
    ).toBe(401);
    expect((await new Client(site, { authorization: ann.headers.authorization }).send("/")).status).toBe(303);
    expect((await site.stranger.send(`/link/${session}`)).status).toBe(404);
  });

  test("cannot write into the account of whoever signed in after them", async () => {
    expect(
      (await bo.send("/attempts", { ...usual, exercise: things.triple }, { "x-user": ann.key })).status,
    ).toBe(401);
  });

  test("has no session left after signing out", async () => {
    const again = await site.signedIn({ link: people.bo.link });
    await again.form("/sign-out");
    expect((await again.send("/")).headers.get("location")).toBe("/sign-in");
  });
});

describe("on an earlier edition", () => {
  beforeAll(async () => {
    const { teacher } = people;
    await startTryOut();
    takeSpare();
    things.join = /\/join\/(\w+)/.exec((await teacher.form("/staff/join-link")).text)[1];
    site.folder.write({ "course/course.yaml": COURSE_FILE.replace("id: numbers", "id: next-year") });
    const choose = () => teacher.form("/staff/course-id", { id: "next-year", edition: "yes" });
    await until(async () => (await choose()).status === 303);
  });

  test.for(Object.keys(TABLE))("%s", async (route) => {
    const [statuses, { lasts, earlier } = {}] = TABLE[route];
    const isChange = route.startsWith("POST") && !lasts;
    const { access } = ROUTES.find(({ method, url }) => `${method} ${url}` === route);
    const passes = (asker) =>
      access === "teacher"
        ? asker === "teacher"
        : /^(assistant|teacher)/.test(asker) || (access !== "staff" && /^(ann|bo)$/.test(asker));
    const refused = statuses.map((status, index) => (isChange && passes(ASKERS[index]) ? 409 : status));
    await expectAccess(route, earlier ?? refused, "numbers");
  });
});
