// Signing in through a real OpenID Connect provider, request by request.
import { describe, expect, test } from "vitest";
import { judge } from "../../../testing/command.ts";
import { CLIENT_SECRET, TestSchool, sheetOf, siteAtSchool } from "../../../testing/school.ts";
import { RIGHT, eventually } from "../../../testing/site.ts";
import { needTool } from "../../../testing/tools.ts";

const CLASS = "id,name,email,role\nr1,Ann Aa,Ann@School.example,student\nr2,Bo Bb,bo@school.example,teacher";
const PASSWORD = "correct horse";

async function classAtSchool(moreFlags = []) {
  const setting = await siteAtSchool(moreFlags);
  const { site, school } = setting;
  const staff = await site.person("staff", "--staff");
  async function upload(text) {
    const form = sheetOf(text);
    const preview = await staff.send("/staff/class-list", form);
    const [, seal] = /name="seal" value="([^"]+)"/.exec(preview.text);
    for (const [name, value] of Object.entries({ seal, apply: "yes", "accept-all": "yes" }))
      form.set(name, value);
    return staff.send("/staff/class-list", form);
  }
  await upload(CLASS);

  /** Goes to the provider, and stops just before the way back. */
  async function begin(answers, { next = "/", edit = () => {}, provider = school } = {}) {
    const start = await site.stranger.send(`/sign-in/school?${new URLSearchParams({ next })}`);
    const address = new URL(start.headers.get("location"));
    edit(address.searchParams);
    const { pathname, search } = await provider.visit(address.href, answers);
    return { start, browser: site.sessionFrom(start), callback: pathname + search };
  }
  async function signIn(subject, options) {
    const { browser, callback } = await begin({ subject }, options);
    const answer = await browser.send(callback);
    return { ...answer, client: site.sessionFrom(answer) };
  }
  return { ...setting, staff, upload, begin, signIn };
}

const idOf = async ({ client }) => /<code>(.*?)<\/code>/.exec((await client.send("/account")).text)?.[1];
const keyOf = async ({ client }) => /data-user="(\w+)"/.exec((await client.send("/account")).text)[1];

function expectRefusal(answer, status, text) {
  expect([answer.status, answer.text]).toEqual([status, expect.stringContaining(text)]);
  expect(answer.headers.getSetCookie().join()).not.toContain("session-");
}

test("the class list decides who gets in, and who is staff", async () => {
  const { school, staff, signIn, upload } = await classAtSchool();
  const [ann, bo] = [await signIn("ann"), await signIn("bo")];
  expect([await idOf(ann), await idOf(bo)]).toEqual(["r1", "r2"]);
  expect((await ann.client.send("/staff/people")).status).toBe(403);
  expect((await bo.client.send("/staff/people")).status).toBe(200);

  school.accounts.cy = { email: "<i>cy@school.example", email_verified: true };
  const cy = await signIn("cy");
  expectRefusal(cy, 403, "You are not on the class list");
  expect(cy.text).toContain("&lt;i&gt;cy@school.example");
  expect(await staff.grades()).toHaveLength(1);

  const { text } = await upload("id,name\n<i>cy@school.example,Cy\nr4,Di");
  expect(text).not.toContain("/link/");
  expect(text).toMatch(/cannot use their school account yet[^<]*: Di \(r4\)</);
  expect((await signIn("cy")).status).toBe(303);
  await upload("id,email\nr4,di@school.example");
  await staff.form("/staff/people", { id: "r5", name: "Ed", email: "ed@school.example" });
  for (const name of ["di", "ed"])
    school.accounts[name] = { email: `${name}@school.example`, email_verified: true };
  expect([await idOf(await signIn("di")), await idOf(await signIn("ed"))]).toEqual(["r4", "r5"]);

  await staff.form(`/staff/people/${await keyOf(ann)}/remove`, { id: "r1" });
  expectRefusal(await signIn("ann"), 403, "You are not on the class list");
});

test("a sign-in leads on to a page of this site only, also through a restart", async () => {
  const { site, flags, env, begin, signIn } = await classAtSchool();
  for (const next of ["//elsewhere.example", "https://elsewhere.example", `/${"%".repeat(2000)}`])
    expect((await signIn("ann", { next })).headers.get("location")).toBe("/");
  const { browser, callback } = await begin({ subject: "ann" }, { next: "/exercises/triple?a=%20;b" });
  await site.stop();
  await site.start(flags, env);
  expect((await browser.send(callback)).headers.get("location")).toBe("/exercises/triple?a=%20;b");
});

test("an e-mail address counts only if the provider has verified it, and one person has it", async () => {
  const { site, school, staff, signIn } = await classAtSchool();
  for (const claims of [{ email_verified: false }, { preferred_username: "r1" }]) {
    school.accounts.eve = { email: "ann@school.example", ...claims };
    expectRefusal(await signIn("eve"), 403, "did not confirm who you are");
  }
  await eventually(() => site.output).toContain("sent no verified e-mail address");
  await staff.send("/api/users", { id: "bo@school.example" });
  expectRefusal(await signIn("bo"), 403, "on the class list twice");
});

test("capitals outside ASCII make no other address", async () => {
  const { school, signIn, upload } = await classAtSchool();
  await upload("id,name,email\nr3,Élise Ee,Élise@school.example\nr4,Émile Ff,émile@school.example");
  school.accounts.elise = { email: "élise@school.example", email_verified: true };
  school.accounts.emile = { email: "E\u0301MILE@school.example", email_verified: true };
  expect([await idOf(await signIn("elise")), await idOf(await signIn("emile"))]).toEqual(["r3", "r4"]);
});

test("a place stays with the first school account, until staff make a new link", async () => {
  const { school, staff, signIn } = await classAtSchool();
  const ann = await signIn("ann");
  school.accounts.namesake = school.accounts.ann;
  school.accounts.ann = { email: "bo@school.example", email_verified: true };
  expectRefusal(await signIn("namesake"), 403, "Another account has your place");
  expect(await idOf(await signIn("ann"))).toBe("r1");

  await staff.form(`/staff/people/${await keyOf(ann)}/link`);
  expect([await idOf(ann), await idOf(await signIn("namesake"))]).toEqual([undefined, "r1"]);
});

test("of several accounts that claim one place at once, one gets it", async () => {
  const { school, begin } = await classAtSchool();
  const subjects = ["ann", "second", "third"];
  for (const subject of subjects) school.accounts[subject] = school.accounts.ann;
  const attempts = await Promise.all(subjects.map((subject) => begin({ subject })));
  const answers = await Promise.all(attempts.map(({ browser, callback }) => browser.send(callback)));
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 403, 403]);
});

test("a subject means nothing at another provider", async () => {
  const { site, env, signIn } = await classAtSchool();
  await signIn("bo");
  const provider = await new TestSchool().listen();
  provider.register(site.url);
  provider.accounts.bo = { email: "other@school.example", email_verified: true };
  provider.accounts.b2 = { email: "bo@school.example", email_verified: true };
  await site.stop();
  await site.start(["--oidc-issuer", provider.issuer, "--oidc-client", "judge"], env);
  expectRefusal(await signIn("bo", { provider }), 403, "not on the class list");
  expect(await idOf(await signIn("b2", { provider }))).toBe("r2");
});

test("the school account replaces the link and the password, and keeps the work", async () => {
  const { site, signIn } = await classAtSchool();
  const before = await site.person("r1");
  await before.graded("triple", RIGHT);
  const { client } = await signIn("ann");
  expect((await client.send("/")).text).toContain("1 of 1 solved");
  expect([
    (await before.send("/")).status,
    (await before.send("/api/exercises")).status,
    (await site.stranger.send(new URL(before.link).pathname)).status,
    (await client.form("/account/password", { password: PASSWORD })).status,
  ]).toEqual([303, 401, 404, 409]);
  await signIn("ann");
  expect((await client.send("/")).status).toBe(200);
});

test("an id from the join link lets no school account in, until the list has it and its owner comes", async () => {
  const { site, school, staff, signIn, upload } = await classAtSchool();
  const [joinLink] = /\/join\/\w+/.exec((await staff.form("/staff/join-link")).text);
  const join = (id) => site.stranger.form(joinLink, { id, name: "Eve", password: PASSWORD });
  await join("ann@school.example");
  expect(await idOf(await signIn("ann"))).toBe("r1");

  const id = "cy@school.example";
  const squatter = site.sessionFrom(await join(id));
  school.accounts.cy = { email: id, email_verified: true };
  expectRefusal(await signIn("cy"), 403, "not on the class list");
  await upload(`email\n${id}`);
  expect(await idOf(await signIn("cy"))).toBe(id);
  expect((await squatter.send("/")).status).toBe(303);
  expect((await site.stranger.form("/sign-in", { id, password: PASSWORD })).status).toBe(403);
});

test("--oidc-claim names what is looked up, and never finds the teacher that the site made itself", async () => {
  const { site, school, signIn } = await classAtSchool(["--oidc-claim", "uids"]);
  Object.assign(school.accounts, { listed: { uids: ["x", "R1"] }, chancer: { uids: "teacher" } });
  expect(await idOf(await signIn("listed"))).toBe("r1");
  expectRefusal(await signIn("chancer"), 403, "not on the class list");
  expectRefusal(await signIn("bo"), 403, "did not confirm");
  await eventually(() => site.output).toContain("sent no claim named uids");
});

test("a provider may put its claims in the ID token, and want the secret in a header", async () => {
  const { site, school, signIn } = await classAtSchool();
  school.register(site.url, {
    conformIdTokenClaims: false,
    clientAuthMethods: ["client_secret_basic"],
    features: { devInteractions: { enabled: false }, userinfo: { enabled: false } },
  });
  school.accounts.ann = { email: "ann@school.example", xms_edov: "1" };
  expect(await idOf(await signIn("ann"))).toBe("r1");
});

test("behind a proxy, the provider gets the public address, and only this host can set the cookie", async (context) => {
  needTool("bubblewrap", context);
  const { site, school, begin } = await classAtSchool(["--url", "https://course.example"]);
  school.register("https://course.example");
  const { start, browser, callback } = await begin({ subject: "ann" });
  expect(start.headers.getSetCookie()[0]).toMatch(/^__Host-school-.*; HttpOnly; Secure; SameSite=Lax$/);
  expect(await idOf({ client: site.sessionFrom(await browser.send(callback)) })).toBe("r1");
});

describe("the way back", () => {
  test("works once, and only in the browser that set out", async () => {
    const { site, begin } = await classAtSchool();
    const [ann, bo] = [await begin({ subject: "ann" }), await begin({ subject: "bo" })];
    const stateOf = ({ callback }) => /state=\w+/.exec(callback)[0];
    for (const [browser, callback] of [
      [site.stranger, bo.callback],
      [site.stranger, "/sign-in/school/callback"],
      [ann.browser, bo.callback],
      [ann.browser, bo.callback.replace(stateOf(bo), stateOf(ann))],
      [ann.browser, ann.callback.replace(stateOf(ann), "state=wrong")],
    ])
      expectRefusal(await browser.send(callback), 400, "has expired");
    expect((await ann.browser.send(ann.callback)).status).toBe(303);
    expectRefusal(await ann.browser.send(ann.callback), 400, "has expired");
  });

  test("takes no token that was made for another request", async () => {
    const { signIn } = await classAtSchool();
    expectRefusal(
      await signIn("ann", { edit: (query) => query.set("nonce", "other") }),
      503,
      "does not work",
    );
  });

  test("takes no password that was typed long ago", async () => {
    const { site, school, begin } = await classAtSchool();
    school.register(site.url, {}, { require_auth_time: true });
    const edit = (query) => ["prompt", "max_age"].forEach((name) => query.delete(name));
    const { browser, callback } = await begin({ subject: "ann", secondsAgo: "3600" }, { edit });
    expectRefusal(await browser.send(callback), 400, "has expired");
  });

  test("after cancelling offers another try at the same page", async () => {
    const { begin } = await classAtSchool();
    const { browser, callback } = await begin({ cancel: "yes" }, { next: "/account" });
    const answer = await browser.send(callback);
    expectRefusal(answer, 403, "was cancelled");
    expect(answer.text).toContain('href="/sign-in/school?next=%2Faccount"');
  });
});

test("a provider that is down or refuses the site stops only the sign-in, and the log says why", async () => {
  const { site, school, staff, begin, signIn } = await classAtSchool();
  school.isDown = true;
  expectRefusal(await site.stranger.send("/sign-in/school"), 503, "Try again in a few minutes");
  expect((await staff.send("/staff/people")).status).toBe(200);
  await eventually(() => site.output).toContain(`settings cannot be read from ${school.issuer}`);

  school.isDown = false;
  const { browser, callback } = await begin({ subject: "ann" });
  school.isDown = true;
  expectRefusal(await browser.send(callback), 503, "Try again in a few minutes");
  school.isDown = false;
  expect(await idOf(await signIn("ann"))).toBe("r1");

  school.register(site.url, {}, { client_secret: "a newer secret" });
  expectRefusal(await signIn("ann"), 503, "Try again in a few minutes");
  await eventually(() => site.output).toContain("invalid_client");
  for (const secret of [CLIENT_SECRET, /code=([^&]+)/.exec(callback)[1]])
    expect(site.output).not.toContain(secret);
});

const CLIENT = ["--oidc-client", "judge"];

test.for([
  [CLIENT, "--oidc-issuer: give the provider's address"],
  [["--oidc-issuer", "login.school.example", ...CLIENT], "--oidc-issuer: give the provider's address"],
  [["--oidc-issuer", "http://127.0.0.1.school.example", ...CLIENT], "--oidc-issuer: give an https address"],
  [["--oidc-issuer", "https://school.example/.well-known/openid-configuration"], "without /.well-known/"],
  [["--oidc-issuer", "https://login.microsoftonline.com/common/v2.0"], "your school's own tenant"],
  [["--oidc-issuer", "https://school.example"], "--oidc-client: give the client id"],
  [["--oidc-issuer", "https://school.example", ...CLIENT], "JUDGE_OIDC_SECRET: set this"],
])("serve refuses %j", async ([flags, cause]) => {
  expect(await judge(["serve", "absent", ...flags], { env: { JUDGE_OIDC_SECRET: "" } })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(cause),
  });
});
