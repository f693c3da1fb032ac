import { expect, test } from "vitest";
import { judge } from "../../testing/command.ts";
import { RIGHT, TRIPLE_PLAN, exercise, siteWith } from "../../testing/site.ts";
import { needTool } from "../../testing/tools.ts";

const PASSWORD = "correct hörse";
const pathOf = (link) => new URL(link).pathname;

async function school() {
  const site = await siteWith(exercise("triple"));
  const staff = await site.person("staff", "--staff");
  const signIn = (id, password, more = {}) => site.stranger.form("/sign-in", { id, password, ...more });
  const openJoinLink = async () => /\/join\/\w+/.exec((await staff.form("/staff/join-link")).text)[0];
  return { site, staff, signIn, openJoinLink };
}

test("the teacher's link is printed until someone on the staff has signed in", async () => {
  const site = await siteWith(exercise("triple"));
  await site.stop();
  await site.start();
  await expect.poll(() => site.output).toContain("/link/");
  const teacher = site.sessionFrom(await site.stranger.send(/\/link\/\w+/.exec(site.output)[0]));
  await site.stop();
  await site.start();
  expect((await teacher.send("/staff/people")).status).toBe(200);
  expect(site.output).not.toContain("/link/");
});

test("a password ends the personal link and other sessions, and no secret is stored as it is", async () => {
  const { site, signIn } = await school();
  const ann = await site.person("Ann");
  for (const secret of [
    ann.token,
    ann.link.split("/").at(-1),
    /session-\w+=(\w+)/.exec(ann.headers.cookie)[1],
  ])
    expect(await site.holds(secret)).toBe(false);
  const again = site.sessionFrom(await ann.form("/account/password", { password: PASSWORD }));
  expect(await site.holds(PASSWORD)).toBe(false);
  expect([
    (await again.send("/")).status,
    (await ann.send("/")).status,
    (await site.stranger.send(pathOf(ann.link))).status,
  ]).toEqual([200, 303, 404]);
  expect((await again.form("/account/password", { password: "another one" })).status).toBe(403);
  const signedIn = await signIn(" aNN ", PASSWORD.normalize("NFD"), { next: "/exercises/triple" });
  expect(signedIn.headers.get("location")).toBe("/exercises/triple");
  expect(signedIn.headers.getSetCookie().at(-1)).toMatch(
    /^session-\w+=\w+; Path=\/; HttpOnly; SameSite=Lax$/,
  );
  for (const next of [
    "//elsewhere.example",
    "/\\elsewhere.example",
    "/\t/elsewhere.example",
    "https://elsewhere.example",
  ])
    expect((await signIn("ann", PASSWORD, { next })).headers.get("location")).toBe("/");
});

test("guessing stops after ten tries, also when they come at once or the site restarts", async () => {
  const { site, signIn } = await school();
  for (const id of ["ann", "bo"])
    await (await site.person(id)).form("/account/password", { password: PASSWORD });
  const statuses = (
    await Promise.all(Array.from({ length: 14 }, (_, index) => signIn("ann", `guess ${index}`)))
  ).map(({ status }) => status);
  expect(statuses.sort()).toEqual([...Array(10).fill(403), ...Array(4).fill(429)]);
  await site.stop();
  await site.start();
  expect([(await signIn("ann", PASSWORD)).status, (await signIn("bo", PASSWORD)).status]).toEqual([429, 303]);
});

test("behind a proxy, guessing is counted by the visitor's address, whatever port it comes with", async (context) => {
  needTool("bubblewrap", context);
  const site = await siteWith(exercise("triple"), ["--url", "https://course.example"]);
  const guess = async (from) =>
    (await site.stranger.form("/sign-in", { id: "ann", password: "guess" }, { "x-forwarded-for": from }))
      .status;
  for (const [address, withPort] of [
    ["192.0.2.1", "192.0.2.1"],
    ["2001:db8::1", "[2001:db8::1]"],
  ]) {
    const statuses = await Promise.all(
      Array.from({ length: 10 }, (_, index) => guess(`${withPort}:${5000 + index}`)),
    );
    expect([...statuses, await guess(`${withPort}:6000`), await guess(address)]).toEqual([
      ...Array(10).fill(403),
      429,
      429,
    ]);
  }
});

test("a join link adds a course to the account that someone has, and changes no role", async () => {
  const files = { ...exercise("triple"), "other/f/testplan.yaml": TRIPLE_PLAN };
  const site = await siteWith(files, (folder) => [folder.path("other")]);
  const staff = await site.person("staff", "--staff");
  const ann = await site.member(staff, { id: "ann", name: "Ann Aa" });
  const [link] = /\/join\/\w+/.exec((await staff.form("/staff/join-link?course=other")).text);
  const rolesOf = async (client) =>
    (await client.send("/api/courses")).json().map(({ id, role }) => `${id} ${role}`);
  expect((await site.stranger.send(link)).text).toContain(`/sign-in?next=${encodeURIComponent(link)}`);
  expect((await site.stranger.form(link, { as: ann.key })).status).toBe(400);
  expect((await site.stranger.form(link, { id: "ANN", name: "Eve", password: PASSWORD })).status).toBe(409);
  expect((await ann.send(link)).text).toContain(`value="${ann.key}"`);
  expect(await rolesOf(ann)).toEqual(["course student"]);
  for (const client of [ann, ann, staff])
    expect((await client.form(link, { as: client.key })).headers.get("location")).toBe("/?course=other");
  expect([await rolesOf(ann), await rolesOf(staff)]).toEqual([
    ["course student", "other student"],
    ["course teacher", "other teacher"],
  ]);
});

test("a session ends when it has not been used", async () => {
  const { site, staff } = await school();
  await site.execute("update credentials set expires_at = expires_at - 12 * 3600 * 1000");
  expect((await staff.send("/staff/marks")).headers.get("location")).toBe("/sign-in?next=%2Fstaff%2Fmarks");
});

test("a link that is followed from another site asks first", async () => {
  const { site } = await school();
  const answer = await site.stranger.send(pathOf((await site.account("ann")).link), undefined, {
    "sec-fetch-site": "cross-site",
  });
  expect([answer.headers.getSetCookie(), answer.text.includes("Continue as ann")]).toEqual([[], true]);
});

test("a join link can be replaced and closed, and gives no way to the staff's pages", async () => {
  const { site, staff, signIn, openJoinLink } = await school();
  const join = (link, id) => site.stranger.form(link, { id, name: id, password: PASSWORD, staff: "on" });
  const [old, link] = [await openJoinLink(), await openJoinLink()];
  expect([(await join(old, "early")).status, await site.holds(link.split("/").at(-1))]).toEqual([404, false]);
  const squatter = site.sessionFrom(await join(link, "assistant"));
  expect((await squatter.send("/staff/people")).status).toBe(403);
  await site.account("assistant", "--staff");
  expect([
    (await squatter.send("/staff/people")).status,
    (await signIn("assistant", PASSWORD)).status,
  ]).toEqual([303, 403]);
  await staff.form("/staff/join-link", { close: "yes" });
  expect((await join(link, "late")).status).toBe(404);
});

test("a new link from the teacher shuts every old way in, and keeps the work", async () => {
  const { site, staff } = await school();
  const ann = await site.person("ann");
  await ann.graded("triple", RIGHT);
  const link = /\/link\/\w+/.exec((await staff.form(`/staff/people/${ann.key}/link`)).text)[0];
  expect([
    (await ann.send("/")).status,
    (await ann.send("/api/exercises")).status,
    (await site.stranger.send(pathOf(ann.link))).status,
  ]).toEqual([303, 401, 404]);
  expect((await site.sessionFrom(await site.stranger.send(link)).send("/")).text).toContain("1 of 1 solved");
});

test("removing a student leaves nothing of them in the files", async () => {
  const { site, staff } = await school();
  const ann = await site.person("ann", "--name", "Name-to-forget");
  const { id } = await ann.graded("triple", RIGHT);
  await ann.send("/drafts", {
    exercise: await ann.keyOf("triple"),
    id: "1",
    edit: 1,
    age: 0,
    language: "typescript",
    text: "draft-to-forget",
  });
  await staff.form(`/staff/attempts/${id}/comments`, { text: "comment-to-forget" });
  await staff.form(`/staff/people/${ann.key}/adjustment?exercise=triple`, {
    points: "1",
    reason: "reason-to-forget",
  });
  expect((await staff.form(`/staff/people/${ann.key}/remove`, { id: "bo" })).status).toBe(400);
  expect((await staff.form(`/staff/people/${staff.key}/remove`, { id: "staff" })).status).toBe(409);
  const traces = () =>
    Promise.all(
      ["Name-to-forget", "reason-to-forget", "comment-to-forget", id, ann.key].map((text) =>
        site.holds(text),
      ),
    );
  expect(await traces()).toEqual(Array(5).fill(true));
  await staff.form(`/staff/people/${ann.key}/remove`, { id: "ann" });
  expect([await traces(), await staff.grades()]).toEqual([Array(5).fill(false), []]);
  expect(await site.holds("-to-forget")).toBe(false);
});

test("judge user refuses a name that cannot be seen, and the API makes no token for staff", async () => {
  const { site, staff } = await school();
  expect(await judge(["user", "a\u202eb", ...site.place])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("can be seen"),
  });
  expect((await staff.send("/api/users", { id: "teacher" })).status).toBe(409);
});
