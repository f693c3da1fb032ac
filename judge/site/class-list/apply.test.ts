// Class lists, through the site.
import { expect, test } from "vitest";
import { sheetOf } from "../../testing/school.ts";
import { Client, RIGHT, exercise, siteWith } from "../../testing/site.ts";

const apply = (teacher, text, more = {}) => teacher.send("/api/class-list", { text, apply: true, ...more });
const roleOf = async (person) => (await person.send("/api/courses")).json()[0]?.role;
const namesIn = async (staff) => (await staff.grades()).map((row) => row.split(",").at(-1)).sort();

/** The preview, and then its button. */
async function applyOnPage(teacher, text, fields = {}) {
  const form = sheetOf(text);
  const [, seal] = /name="seal" value="([^"]+)"/.exec((await teacher.send("/staff/class-list", form)).text);
  for (const [name, value] of Object.entries({ seal, apply: "yes", ...fields })) form.set(name, value);
  return teacher.send("/staff/class-list", form);
}

test("lists in turn keep each person's work, and a doubt stops a list until it is accepted", async () => {
  const site = await siteWith(exercise("triple"));
  const staff = await site.person("staff", "--staff");
  const first = "id,name,email,group\n00123,Ann Aa,a@x.example,A\n124,Bo Bb,b@x.example,B\n125,Cy Cc,,B";
  expect((await apply(staff, first, { apply: false })).json().added).toEqual(["00123", "124", "125"]);
  expect(await staff.grades()).toEqual([]);
  await apply(staff, first);
  await (await site.person("00123")).graded("triple", RIGHT);

  const second = "Nr;Studentennr.;Naam;E-mail;Groep\n1;;Bo Bb;b@x.example;A\n2;123;Ann Dd;;\n3;126;Eef Ee;;B";
  const refused = await apply(staff, second);
  expect([refused.status, refused.json()]).toMatchObject([
    409,
    { added: ["126"], absent: ["125"], doubts: [{ line: 3 }] },
  ]);
  expect(await namesIn(staff)).toEqual(["Ann Aa", "Bo Bb", "Cy Cc"]);
  expect((await apply(staff, second, { accept: [3] })).json().changed).toEqual(["124", "00123"]);
  expect(await namesIn(staff)).toEqual(["Ann Dd", "Bo Bb", "Cy Cc", "Eef Ee"]);
  expect((await staff.send("/api/marks?student=00123&exercise=triple")).json().points).toBe(2);

  const assistant = await site.person("ta");
  await apply(staff, "id,role,group\nta,TA,a");
  expect(await namesIn(assistant)).toEqual(["Ann Dd", "Bo Bb"]);
  expect((await apply(assistant, "id,role\nta,teacher")).status).toBe(403);

  expect((await applyOnPage(staff, "id\n127", { seal: "old" })).text).toContain("since the last preview");
  await applyOnPage(staff, "id\n123", { "remove-absent": "on" });
  expect([await namesIn(staff), await roleOf(assistant)]).toEqual([["Ann Dd"], "assistant"]);
});

test("a list changes roles, but never the uploader's, and shuts out whoever took a new teacher's id", async () => {
  const site = await siteWith(exercise("triple"));
  const people = [];
  for (const id of ["me", "down", "same"]) people.push(await site.person(id, "--staff"));
  people.push(await site.person("up"));
  const [joinLink] = /\/join\/\w+/.exec((await people[0].form("/staff/join-link")).text);
  const given = { id: "new", name: "Eve", password: "correct horse" };
  const squatter = site.sessionFrom(await site.stranger.form(joinLink, given));

  const list = "id,role\nME,student\ndown,student\nsame,\nup,assistant\nnew,staff\nteacher,student";
  expect((await people[0].send("/staff/class-list", sheetOf(list))).text).toContain("you stay a teacher");
  const { text } = await applyOnPage(people[0], list);
  expect(await Promise.all(people.map(roleOf))).toEqual(["teacher", "student", "teacher", "assistant"]);
  const colleague = site.sessionFrom(await site.stranger.send(/\/link\/\w+/.exec(text)[0]));
  expect([
    (await squatter.send("/staff/people")).status,
    (await site.stranger.form("/sign-in", given)).status,
    (await colleague.send("/staff/people")).status,
  ]).toEqual([303, 403, 200]);

  await apply(people[0], "id,role\nsame,student\nnew,student\nme,student");
  expect(await roleOf(people[0])).toBe("teacher");
  expect((await people[0].form(`/staff/people/${people[0].key}/membership`, { leave: "yes" })).status).toBe(
    409,
  );
});

test("a list gives no link to, and changes nothing of, an account in someone else's course", async () => {
  const site = await siteWith({
    ...exercise("triple"),
    "other/triple/testplan.yaml": "- tab: t\n  testcases: [{ expression: triple(1), return: 3 }]",
  });
  await site.stop();
  await site.start([site.folder.path("other")]);
  const head = await site.person("head", "--staff");
  const teacher = await site.person("own", "--staff", "--course", "course");
  const { token } = (await head.send("/api/users?course=other", { id: "r1", name: "Ann Aa" })).json();
  const list = "id,name,email,group\nr1,Ann Bb,mine@x.example,Lab 7";
  expect((await applyOnPage(teacher, list, { "accept 2": "on" })).text).not.toContain("/link/");
  expect(await namesIn(teacher)).toEqual(["Ann Aa"]);
  expect((await teacher.send("/staff/people")).text).toContain("Lab 7");
  expect(await site.holds("mine@x.example")).toBe(false);
  const ann = new Client(site, { authorization: `Bearer ${token}` });
  expect((await ann.send("/api/courses")).json()).toHaveLength(2);
});
