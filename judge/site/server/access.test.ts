// Every route, as a stranger, as another student, as the student whose work it is, and as staff.
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { folderWith } from "../../testing/folders.ts";
import { COURSE, Client, HALF, RIGHT, SECRETS, TRIPLE_PLAN, TestSite } from "../../testing/site.ts";
import { ROUTES } from "./routes.ts";

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
const site = new TestSite(
  folderWith({
    ...COURSE,
    "course/triple/description.en.md":
      "# Triple\n\n![a](media/a.svg) <script>alert(1)</script> [b](solution.ts)",
    "course/triple/media/a.svg": PICTURE,
    "course/triple/media/unused.txt": "from-the-reference",
    "course/future/description.en.md": "# Unannounced\n\n![a](media/a.svg)",
    "course/future/media/a.svg": PICTURE,
  }),
);
let ann, bo, staff, victim, attempt, tryOut, regrade, comment, join;

const sheet = () => {
  const form = new FormData();
  form.set("sheet", new Blob(["id,name,grade\nann,Ann,\n"]), "sheet.csv");
  return form;
};
const fields = (values = {}) => new URLSearchParams(values);
const work = { exercise: "triple", files: { "mine.ts": HALF } };

beforeAll(async () => {
  await site.start();
  [ann, bo, staff, victim] = await Promise.all([
    site.person("ann"),
    site.person("bo"),
    site.person("staff", "--staff"),
    site.person("victim"),
  ]);
  attempt = (
    await ann.graded(
      "triple",
      "export function triple(n) { console.log(n); throw new Error(n); } // ann's own",
    )
  ).id;
  tryOut = (await ann.send("/try-outs", { ...work, call: "triple(2)", stdin: "" })).json().id;
  await ann.send(`/try-outs/${tryOut}?wait=60`);
  await ann.send("/drafts", {
    exercise: "triple",
    id: "a1",
    edit: 1,
    age: 0,
    language: "typescript",
    text: "ann's own",
  });
  comment = (await staff.form(`/staff/attempts/${attempt}/comments`, { text: "Hm" })).headers
    .get("location")
    .split("comment-")[1];
  site.folder.write({ "course/triple/testplan.yaml": `config: { timeLimit: 3 }\n${TRIPLE_PLAN}` });
  const startRegrade = async () =>
    (await staff.form("/staff/regrades?exercise=triple")).headers.get("location");
  regrade = await vi.waitUntil(startRegrade, { timeout: 60_000, interval: 100 });
  join = /\/join\/\w+/.exec((await staff.form("/staff/join-link")).text)[0];
});
afterAll(() => site.stop());

const STAFF = [401, 403, 403, 200];
const STAFF_FORM = [401, 403, 403, 303];
const USERS = [401, 200, 200, 200];
const ANYONE = [200, 200, 200, 200];

/** For each route: the request, and the statuses for a stranger, Bo, Ann and staff. */
const EXPECTED = {
  "GET /api/exercises": () => ["/api/exercises", undefined, USERS],
  "POST /api/submissions": () => ["/api/submissions", work, [401, 202, 202, 202]],
  "GET /api/submissions/:id": () => [`/api/submissions/${attempt}`, undefined, [401, 404, 200, 200]],
  "POST /api/users": () => ["/api/users", { id: "new" }, STAFF],
  "GET /api/grades.csv": () => ["/api/grades.csv", undefined, STAFF],
  "GET /api/queue": () => ["/api/queue", undefined, STAFF],
  "GET /health": () => ["/health", undefined, ANYONE],
  "GET /sign-in": () => ["/sign-in", undefined, [200, 303, 303, 303]],
  "POST /sign-in": () => ["/sign-in", fields({ id: "ann", password: "" }), [403, 403, 403, 403]],
  // This site has no provider. school.test.ts tries these on one that has.
  "GET /sign-in/school": () => ["/sign-in/school", undefined, [404, 404, 404, 404]],
  "GET /sign-in/school/callback": () => ["/sign-in/school/callback", undefined, [404, 404, 404, 404]],
  "GET /link/:secret": () => [new URL(victim.link).pathname, undefined, [303, 200, 200, 200]],
  "POST /link/:secret": () => [`/link/${ann.token}`, fields(), [404, 404, 404, 404]],
  "GET /join/:secret": () => [join, undefined, ANYONE],
  "POST /join/:secret": () => [
    join,
    fields({ id: "ANN", name: "Ann", password: "12345678" }),
    [409, 409, 409, 409],
  ],
  "POST /language": () => ["/language", fields({ language: "nl" }), [303, 303, 303, 303]],
  "GET /account": () => ["/account", undefined, USERS],
  "POST /account/password": () => ["/account/password", fields({ password: "short" }), [401, 400, 400, 400]],
  "POST /account/token": () => ["/account/token", fields(), USERS],
  "GET /": () => ["/", undefined, USERS],
  "GET /exercises/*": () => [`/exercises/triple?attempt=${attempt}`, undefined, USERS],
  "GET /media": () => ["/media?exercise=triple&name=media/a.svg", undefined, USERS],
  "POST /attempts": () => ["/attempts", work, [401, 202, 202, 202]],
  "GET /attempts/:id": () => [`/attempts/${attempt}`, undefined, [401, 404, 200, 404]],
  "POST /drafts": () => [
    "/drafts",
    { exercise: "triple", id: "b2", edit: 1, age: 0, language: "typescript", text: "" },
    USERS,
  ],
  "GET /drafts/:id": () => ["/drafts/a1?exercise=triple", undefined, [401, 404, 200, 404]],
  "GET /try-outs/:id": () => [`/try-outs/${tryOut}`, undefined, [401, 404, 200, 404]],
  "POST /try-outs": () => ["/try-outs", { ...work, call: "", stdin: "" }, [401, 202, 202, 202]],
  "GET /staff/scoresheet": () => ["/staff/scoresheet", undefined, STAFF],
  "GET /staff/exercises": () => ["/staff/exercises", undefined, STAFF],
  "GET /staff/exercises/*": () => ["/staff/exercises/week%202/twice", undefined, STAFF],
  "GET /staff/similarity": () => ["/staff/similarity?exercise=triple", undefined, STAFF],
  "POST /staff/regrades": () => ["/staff/regrades?exercise=past", fields(), [401, 403, 403, 409]],
  "GET /staff/regrades/:id": () => [regrade, undefined, STAFF],
  "POST /staff/retry": () => ["/staff/retry", fields(), STAFF_FORM],
  "GET /staff/marks": () => ["/staff/marks", undefined, STAFF],
  "GET /staff/grades.csv": () => ["/staff/grades.csv", undefined, STAFF],
  "POST /staff/gradebook": () => ["/staff/gradebook", sheet(), STAFF],
  "POST /staff/view": () => ["/staff/view", fields(), STAFF_FORM],
  "GET /staff/people": () => ["/staff/people", undefined, STAFF],
  "POST /staff/people": () => ["/staff/people", fields({ id: "more", staff: "on" }), STAFF],
  "POST /staff/class-list": () => ["/staff/class-list", sheet(), STAFF],
  "POST /staff/invitations": () => ["/staff/invitations", fields(), STAFF],
  "POST /staff/join-link": () => ["/staff/join-link", fields({ close: "yes" }), STAFF_FORM],
  "GET /staff/people/:key": () => [`/staff/people/${ann.key}`, undefined, STAFF],
  "POST /staff/people/:key": () => [`/staff/people/${ann.key}`, fields({ name: "Ann" }), STAFF_FORM],
  "POST /staff/people/:key/link": () => [`/staff/people/${victim.key}/link`, fields(), STAFF],
  "POST /staff/people/:key/remove": () => [
    `/staff/people/${victim.key}/remove`,
    fields({ id: "victim" }),
    STAFF_FORM,
  ],
  "GET /staff/people/:key/work/*": () => [`/staff/people/${ann.key}/work/triple`, undefined, STAFF],
  "POST /staff/people/:key/adjustment": () => [
    `/staff/people/${ann.key}/adjustment?exercise=triple`,
    fields({ points: "1", reason: "r" }),
    STAFF_FORM,
  ],
  "POST /staff/people/:key/extension": () => [
    `/staff/people/${ann.key}/extension?exercise=past`,
    fields({ deadline: "2080-01-01" }),
    STAFF_FORM,
  ],
  "POST /staff/attempts/:id/comments": () => [
    `/staff/attempts/${attempt}/comments`,
    fields({ text: "Ha" }),
    STAFF_FORM,
  ],
  "POST /staff/comments/:id/remove": () => [`/staff/comments/${comment}/remove`, fields(), STAFF_FORM],
};

test("this file knows every route", () => {
  expect(ROUTES.map(({ method, url }) => `${method} ${url}`).sort()).toEqual(
    [...Object.keys(EXPECTED), "POST /sign-out"].sort(),
  );
});

test.for(Object.keys(EXPECTED))("%s", async (route) => {
  const [path, body, statuses] = EXPECTED[route]();
  if (body !== undefined && !path.startsWith("/api/")) {
    for (const from of [
      { "sec-fetch-site": "same-site" },
      { origin: "http://elsewhere.example" },
      { origin: "null" },
    ])
      expect((await staff.send(path, body, from)).text).toContain("came from another site");
  }
  const answers = [];
  for (const client of [site.stranger, bo, ann, staff]) answers.push(await client.send(path, body));
  const isSentToSignIn = ({ headers }) => headers.get("location")?.startsWith("/sign-in");
  expect(answers.map((answer) => (isSentToSignIn(answer) ? 401 : answer.status))).toEqual(statuses);
  const [ofStranger, ofBo, ofAnn] = answers.map(({ text }) => text);
  expect(ofStranger + ofBo + ofAnn).not.toMatch(SECRETS);
  expect(ofStranger + ofBo).not.toMatch(/ann(.|&#39;)s own/);
  expect(ofStranger + ofBo + ofAnn).not.toContain("Unannounced");
  for (const { headers } of answers) {
    expect(headers.get("cache-control")).toBe("no-store");
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'/);
  }
});

describe("a student", () => {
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
      `/media?exercise=triple&name=${name}`,
      `/exercises/triple/${encodeURIComponent(name)}`,
      `/assets/${encodeURIComponent(name)}`,
    ]);
    for (const path of paths) expect((await ann.send(path)).status, path).toBe(404);
    expect((await ann.send("/exercises/triple")).text).not.toContain("alert(1)");
    expect(
      (await ann.send("/media?exercise=triple&name=media/a.svg")).headers.get("content-security-policy"),
    ).toContain("sandbox");
  });

  test("cannot tell a series that has not opened from one that does not exist", async () => {
    const answersFor = async (exercise) => {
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
      const posts = ["/api/submissions", "/attempts", "/try-outs", "/drafts"].map((path) =>
        ann.send(path, given),
      );
      const gets = [`/exercises/${exercise}`, `/media?exercise=${exercise}&name=media/a.svg`].map((path) =>
        ann.send(path, undefined, { "x-user": ann.key }),
      );
      return (await Promise.all([...posts, ...gets])).map(({ status, text }) => `${status} ${text}`);
    };
    expect(await answersFor("future")).toEqual(await answersFor("nothing"));
    expect((await answersFor("future")).map((answer) => answer.slice(0, 3))).toEqual(Array(6).fill("404"));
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
    expect((await bo.send("/attempts", work, { "x-user": ann.key })).status).toBe(401);
  });

  test("has no session left after signing out", async () => {
    expect((await bo.form("/sign-out", {}, { "sec-fetch-site": "cross-site" })).status).toBe(403);
    await bo.form("/sign-out");
    expect((await bo.send("/")).headers.get("location")).toBe("/sign-in");
  });
});
